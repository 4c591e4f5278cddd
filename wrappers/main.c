/* benchrun-kernels: lists devices and runs workloads, printing JSON lines. */
#include <stdio.h>
#include <string.h>

#include "wrappers/device/backends.h"
#include "wrappers/device/limits.h"
#include "wrappers/measure/defect.h"
#include "wrappers/measure/fault.h"
#include "wrappers/measure/source.h"
#include "wrappers/workloads.h"

enum {
    EXIT_OK,
    EXIT_FAILED,
    EXIT_USAGE
};

static const char summary[] =
    "Commands:\n"
    "  devices      Describe the devices of one API\n"
    "  list         Name each workload's keys\n"
    "  run KEY...   Measure the keys (by default $BENCHRUN_KEYS) once\n"
    "  source FILE.cl [NAME=VALUE...]\n"
    "               Print a whole program, for an offline compiler\n\n"
    "benchrun calls this program; 'benchrun run' is the way to get results that are kept.";

typedef struct {
    char *api;
    char *device;
    char *size;
    char *binary;
    char *seed;
    char *faults;
    GStrv settings;
    gboolean quick;
    gboolean tiny;
    gint least_mib;
    BrRequest request;
} Options;

static void options_clear(Options *options)
{
    g_free(options->api);
    g_free(options->device);
    g_free(options->size);
    g_free(options->binary);
    g_free(options->seed);
    g_free(options->faults);
    g_clear_pointer(&options->request.binary, g_bytes_unref);
    g_strfreev(options->settings);
    g_strfreev(options->request.keys);
    g_free(options->request.kernel_folder);
    g_free(options->request.variants);
    g_free(options->request.defect);
    g_free(options->request.defect_macros);
    g_clear_pointer(&options->request.settings, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean parse(Options *options, int *argc, char ***argv, GError **error)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    BrRequest *request = &options->request;
    const GOptionEntry entries[] = {
        {"api", 0, 0, text, &options->api, "For devices: opencl (the default) or cuda", "API"},
        {"device", 0, 0, text, &options->device, "opencl:PLATFORM:N or cuda:N; default $BENCHRUN_DEVICE",
         "SELECTOR"},
        {"size", 0, 0, text, &options->size, "SHOC's size class, 1 to 4, or auto", "CLASS"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings, "A workload's setting", "NAME=VALUE"},
        {"binary", 0, 0, text, &options->binary, "Load the kernels from a prebuilt OpenCL binary", "FILE"},
        {"quick", 0, 0, flag, &options->quick, "Small sizes; also set by $BENCHRUN_QUICK", NULL},
        {"tiny", 0, 0, flag, &options->tiny,
         "The smallest sizes, run once: for checking kernels, not timing them", NULL},
        {"least-mib", 0, 0, G_OPTION_ARG_INT, &options->least_mib,
         "Make streamed buffers at least this large", "MIB"},
        {"kernels", 0, 0, text, &request->kernel_folder, "Take kernel sources from FOLDER where it has them",
         "FOLDER"},
        {"variants", 0, 0, text, &request->variants, "Choose among these variants: \"GROUP=128,256 COUNT=4\"",
         "LIST"},
        {"gpu-variants", 0, 0, flag, &request->gpu_variants, "Use the GPU's variants on a CPU too", NULL},
        {"every-variant", 0, 0, flag, &request->every_variant, "Measure, check and report each variant",
         NULL},
        {"seed", 0, 0, text, &options->seed, "Repeat the random choices of the checks and the faults", "N"},
        {"fault", 0, 0, text, &options->faults,
         "Test the checks: plant each of these faults, which must give a wrong answer", "nan,value,group"},
        {"defect", 0, 0, text, &request->defect,
         "Imitate stuck-bit, address-line, wrong-result or slow-unit; also $BENCHRUN_DEFECT",
         "NAME[,NUMBER=N...]"},
        {"verbose", 0, 0, flag, &request->verbose, "Tune again, and print each variant's rate", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("COMMAND");
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse(context, argc, argv, error);
}

static void print_line(json_t *json)
{
    json_dumpf(json, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(json);
}

static int list_devices(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) infos = br_device_list(options->api ? options->api : "opencl", error);
    for (guint i = 0; infos && i < infos->len; i++) {
        br_device_info_complete(infos->pdata[i]);
        json_t *device = br_device_info_to_json(infos->pdata[i]);
        if (!br_device_has_compiler(infos->pdata[i]))
            json_object_set_new(device, "lacks_compiler", json_true());
        print_line(device);
    }
    return infos ? EXIT_OK : EXIT_FAILED;
}

static GStrv keys_of(const BrWorkload *workload)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const BrCase *each = workload->cases; each->keys; each++)
        g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "", each->keys);
    return g_strsplit(keys->str, " ", -1);
}

static int list_workloads(void)
{
    for (const BrWorkload *const *workload = br_workloads; *workload; workload++) {
        g_auto(GStrv) keys = keys_of(*workload);
        json_t *list = json_array();
        for (char **key = keys; *key; key++)
            json_array_append_new(list, json_string(*key));
        print_line(json_pack("{s:s, s:s, s:o}", "workload", (*workload)->name, "source", (*workload)->source,
                             "keys", list));
    }
    return EXIT_OK;
}

static int print_source(const Options *options, char **words, GError **error)
{
    g_autofree char *given = g_strjoinv(" ", words + 1);
    g_autofree char *defines = g_strconcat("CPU=0 NVIDIA=0 ", given, NULL);
    g_autofree char *text = br_source_assemble(options->request.kernel_folder, words[0], defines, error);
    return text && fputs(text, stdout) >= 0 ? EXIT_OK : EXIT_FAILED;
}

static gboolean is_key(const char *word)
{
    for (const BrWorkload *const *workload = br_workloads; *workload; workload++) {
        g_auto(GStrv) keys = keys_of(*workload);
        if (g_strv_contains((const char *const *)keys, word))
            return TRUE;
    }
    return FALSE;
}

static const char *environment(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

static gboolean load_binary(BrRequest *request, const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &bytes, &size, error))
        request->binary = g_bytes_new_take(g_steal_pointer(&bytes), size);
    return request->binary != NULL;
}

static gboolean read_seed(BrRequest *request, const char *text, GError **error)
{
    guint64 seed = g_random_int();
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &seed, NULL))
        return br_kernels_fail(error, BR_KERNELS_FAILED, "--seed takes 0 to %u, not '%s'", G_MAXUINT32, text);
    request->seed = (guint32)seed;
    return TRUE;
}

static gboolean read_faults(BrRequest *request, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(*text ? text : ",", ",", -1);
    for (char **name = names; *name; name++) {
        BrFault fault = 0;
        while (fault < BR_FAULTS && !g_str_equal(*name, br_fault_names[fault]))
            fault++;
        if (fault == BR_FAULTS)
            return br_kernels_fail(error, BR_KERNELS_FAILED, "--fault takes nan, value or group, not '%s'",
                                   *name);
        request->faults |= 1U << fault;
    }
    return TRUE;
}

static gboolean read_defect(BrRequest *request, GError **error)
{
    if (!request->defect)
        request->defect = g_strdup(environment("BENCHRUN_DEFECT", NULL));
    if (request->defect)
        request->defect_macros = br_defect_macros(request->defect, error);
    return !request->defect || request->defect_macros;
}

static gboolean complete_request(Options *options, char **keys, GError **error)
{
    BrRequest *request = &options->request;
    const gboolean quick = options->quick || environment("BENCHRUN_QUICK", NULL);
    request->scale = options->tiny ? BR_SCALE_TINY : quick ? BR_SCALE_QUICK : BR_SCALE_FULL;
    request->least_bytes = (guint64)MAX(options->least_mib, 0) * BR_MIB;
    request->sustain_s = g_ascii_strtod(environment("BENCHRUN_SUSTAIN_SECONDS", "0"), NULL);
    request->tells_progress = environment("BENCHRUN_TRIAL", NULL) != NULL;
    request->retune = environment("BENCHRUN_RETUNE", NULL);
    request->keys = *keys ? g_strdupv(keys) : g_strsplit(environment("BENCHRUN_KEYS", ""), " ", -1);
    request->settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    guint64 size_class = 0;
    if (options->size && !g_str_equal(options->size, "auto") &&
        !g_ascii_string_to_unsigned(options->size, 10, 1, 4, &size_class, NULL))
        return br_kernels_fail(error, BR_KERNELS_FAILED, "--size takes 1 to 4, or auto, not '%s'",
                               options->size);
    request->size_class = (guint)size_class;
    for (char **setting = options->settings; setting && *setting; setting++) {
        const char *equals = strchr(*setting, '=');
        if (!equals)
            return br_kernels_fail(error, BR_KERNELS_FAILED, "--set takes NAME=VALUE, not '%s'", *setting);
        g_hash_table_insert(request->settings, g_strndup(*setting, (gsize)(equals - *setting)),
                            g_strdup(equals + 1));
    }
    for (char **key = request->keys; *key; key++)
        if (!is_key(*key))
            return br_kernels_fail(error, BR_KERNELS_FAILED, "'%s' is not a key; 'list' names them", *key);
    if (request->kernel_folder && !g_file_test(request->kernel_folder, G_FILE_TEST_IS_DIR))
        return br_kernels_fail(error, BR_KERNELS_FAILED, "--kernels takes a folder, and '%s' is none",
                               request->kernel_folder);
    if (!read_seed(request, options->seed, error) || !read_defect(request, error) ||
        (options->faults && !read_faults(request, options->faults, error)))
        return FALSE;
    if (options->binary && request->faults & 1U << BR_FAULT_GROUP)
        return br_kernels_fail(error, BR_KERNELS_FAILED,
                               "--fault group needs the kernels' source, not --binary");
    if (options->binary && !load_binary(request, options->binary, error))
        return FALSE;
    return *request->keys || br_kernels_fail(error, BR_KERNELS_FAILED, "run needs keys; 'list' names them");
}

/* A metric that fails is a result like any other, and leaves the exit code 0. A fault that is not caught does
 * not. */
static int run(Options *options, char **keys, GError **error)
{
    if (!complete_request(options, keys, error))
        return EXIT_USAGE;
    g_autoptr(BrOpenDevice) device =
        br_device_open(options->device ? options->device : environment("BENCHRUN_DEVICE", NULL), error);
    if (!device)
        return EXIT_FAILED;
    g_autoptr(BrBench) bench = br_bench_new(device, &options->request);
    for (const BrWorkload *const *workload = br_workloads; *workload; workload++)
        br_bench_run(bench, *workload);
    if (bench->uncaught > 0)
        br_kernels_fail(error, BR_KERNELS_FAILED, "%u of the lines show no fault caught (--seed %u)",
                        bench->uncaught, options->request.seed);
    return bench->uncaught > 0 ? EXIT_FAILED : EXIT_OK;
}

static int dispatch(int argc, char **argv, GError **error)
{
    g_auto(Options) options = {0};
    if (!parse(&options, &argc, &argv, error))
        return EXIT_USAGE;
    const char *command = argc > 1 ? argv[1] : "";
    if (g_str_equal(command, "devices"))
        return list_devices(&options, error);
    if (g_str_equal(command, "list"))
        return list_workloads();
    if (g_str_equal(command, "source") && argc > 2)
        return print_source(&options, argv + 2, error);
    if (g_str_equal(command, "run"))
        return run(&options, argv + 2, error);
    br_kernels_fail(error, BR_KERNELS_FAILED,
                    "the command must be devices, list, run or source FILE; see --help");
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    const int code = dispatch(argc, argv, &error);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    return code;
}
