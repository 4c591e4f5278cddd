#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/plan/planner.h"
#include "runner/run/start.h"
#include "runner/slurm/fleet.h"
#include "runner/system/device-choice.h"
#include "runner/system/devices.h"
#include "runner/terminal/output.h"
#include "runner/terminal/shell.h"

#define MIN_TIMEOUT_S 0.001

typedef struct {
    char **argv;
    GStrv names;
    char *save;
    char *id;
    char *device;
    char *api;
    GStrv options;
    char *trials;
    char *timeout;
    gboolean quick;
    gboolean defaults;
    gboolean power;
    gboolean parallel;
    gboolean slurm;
    BrFleetOptions fleet; /* its `dry_run` and `json` hold for any run */
} Request;

static void request_clear(Request *request)
{
    g_strfreev(request->names);
    g_free(request->save);
    g_free(request->id);
    g_free(request->device);
    g_free(request->api);
    g_strfreev(request->options);
    g_free(request->trials);
    g_free(request->timeout);
    br_fleet_options_clear(&request->fleet);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static gboolean check_combination(const Request *request, GError **error)
{
    if (!request->slurm && br_fleet_options_given(&request->fleet))
        return br_fail(error, BR_ERROR_USAGE,
                       "--nodelist, --partition, --sbatch, --max-jobs and --no-wait need --slurm");
    return !request->parallel || br_device_means_many(request->device) ||
           (request->slurm && !request->device) ||
           br_fail(error, BR_ERROR_USAGE, "--parallel needs several devices: give --device all or all-gpus");
}

static gboolean parse(const BrCommand *command, Request *request, GError **error)
{
    const GOptionEntry entries[] = {
        BR_OPTION_TEXT("save", 0, &request->save, "RESULT",
                       "The result to add to; by default the first name"),
        BR_OPTION_TEXT("id", 0, &request->id, "ID", "This run's name in it; by default the next free letter"),
        BR_OPTION_TEXT("device", 0, &request->device, "D",
                       "An index, part of a name, a UUID, a PCI address, cpu, all or all-gpus"),
        BR_OPTION_FLAG("parallel", 0, &request->parallel, "Run a machine's devices together, not in turn"),
        BR_OPTION_TEXT("api", 0, &request->api, "API", "opencl or cuda"),
        BR_OPTION_LIST("option", 0, &request->options, "NAME=VALUE",
                       "Choose a test's option; may be repeated"),
        BR_OPTION_FLAG("defaults", 0, &request->defaults,
                       "Take each menu's default instead of all its entries"),
        BR_OPTION_TEXT("trials", 0, &request->trials, "N", "Exactly N trials, however noisy"),
        BR_OPTION_TEXT("timeout", 0, &request->timeout, "SECONDS", "The longest that one trial may take"),
        BR_OPTION_FLAG("quick", 0, &request->quick,
                       "Small sizes and 2 trials; never compared with a full run"),
        BR_OPTION_FLAG("power", 0, &request->power,
                       "Keep each kernel running for 2 s, long enough to read its power"),
        BR_OPTION_FLAG("slurm", 0, &request->slurm, "Submit one exclusive job per node, for all of its GPUs"),
        BR_OPTION_TEXT("nodelist", 0, &request->fleet.nodelist, "NODES",
                       "Slurm: such as 'gpu[01-16]'; by default the whole partition"),
        BR_OPTION_TEXT("partition", 0, &request->fleet.partition, "NAME", "Slurm: the partition"),
        BR_FLEET_OPTIONS(request->fleet),
        BR_OPTION_FLAG("dry-run", 0, &request->fleet.dry_run,
                       "Show the plan or the job scripts, and run and store nothing"),
        BR_OPTION_END,
    };
    request->names =
        br_command_parse_text_or_json(command, request->argv, entries, &request->fleet.json, error);
    return request->names && br_api_check(request->api, error) && check_combination(request, error);
}

/* The Phoronix Test Suite's variables stand in for options that are not given. */
static const char *given_or(const char *given, const char *variable)
{
    const char *value = g_getenv(variable);
    return given || !value || !*value ? given : value;
}

static gboolean read_settings(const Request *request, BrPlanSettings *settings, GError **error)
{
    *settings = (BrPlanSettings){.options = request->options,
                                 .presets = g_getenv("PRESET_OPTIONS"),
                                 .api = request->api,
                                 .needs_device = request->device != NULL,
                                 .defaults = request->defaults,
                                 .quick = request->quick,
                                 .power = request->power};
    return br_option_count(request->trials ? "--trials" : "FORCE_TIMES_TO_RUN",
                           given_or(request->trials, "FORCE_TIMES_TO_RUN"), 1, BR_MAX_TRIALS,
                           &settings->trials, error) &&
           br_option_number("--timeout", request->timeout, MIN_TIMEOUT_S, BR_MAX_TIMEOUT_S,
                            &settings->timeout_s, error);
}

/* A run is refused outright only if benchrun could do none of it on any machine. */
static gboolean check_profiles(const BrSelection *selection, const Request *request, GError **error)
{
    guint refused = 0;
    for (guint i = 0; i < selection->profiles->len; i++) {
        const BrProfile *profile = selection->profiles->pdata[i];
        if (profile->refusal && ++refused == selection->profiles->len)
            return br_fail(error, BR_ERROR_INPUT, "%s cannot run: %s", profile->name, profile->refusal);
        if (request->device && profile->installs && !profile->apis[0])
            br_print_warning("%s picks its own device, whatever --device says", profile->name);
        if (profile->installs && (request->parallel || request->slurm))
            br_print_warning(
                "%s has one installed folder, so runs at the same time share the files it writes there",
                profile->name);
    }
    return TRUE;
}

static int run_plan(const char *result_path, BrPlan *plan, const Request *request, GError **error)
{
    g_autofree char *command = br_command_line((const char *const *)request->argv);
    g_autofree char *token =
        request->slurm || br_device_means_many(request->device) ? br_order_token() : NULL;
    const BrOrder order = {.result_path = result_path,
                           .command = command,
                           .description = given_or(NULL, "TEST_RESULTS_DESCRIPTION"),
                           .id = given_or(request->id, "TEST_RESULTS_IDENTIFIER"),
                           .device = request->device,
                           .token = token,
                           .parallel = request->parallel};
    if (!request->fleet.dry_run && !br_store_check_version(result_path, error))
        return BR_EXIT_FAILED;
    if (request->slurm)
        return br_fleet_run(&order, plan, &request->fleet, error);
    return request->fleet.dry_run ? br_start_dry_run(&order, plan, request->fleet.json, error)
                                  : br_start_run(&order, plan, request->fleet.json, error);
}

static int run(const BrCommand *command, char **argv, GError **error)
{
    g_auto(Request) request = {.argv = argv};
    BrPlanSettings settings;
    if (!parse(command, &request, error) || !read_settings(&request, &settings, error))
        return BR_EXIT_USAGE;
    g_autoptr(BrSelection) selection = br_selection_new(request.names, FALSE, error);
    if (!selection || !check_profiles(selection, &request, error))
        return BR_EXIT_FAILED;
    const char *save = given_or(request.save, "TEST_RESULTS_NAME");
    g_autofree char *result_path = br_store_result_path(save ? save : selection->name, error);
    g_autoptr(BrPlan) plan = result_path ? br_plan_make(selection, &settings, error) : NULL;
    if (!plan)
        return BR_EXIT_FAILED;
    const int code = run_plan(result_path, plan, &request, error);
    if (request.fleet.dry_run || !g_error_matches(*error, BR_DRIVER_ERROR, BR_ERROR_SYSTEM) ||
        !br_plan_drop_device(plan, (*error)->message))
        return code;
    /* A broken driver costs only the tests that need it. */
    g_clear_error(error);
    return run_plan(result_path, plan, &request, error);
}

const BrCommand br_command_run = {
    .name = "run",
    .operands = "TEST|SUITE|DIR...",
    .summary = "Run tests or suites, and store every trial",
    .help = "The default device is the strongest GPU. 'benchrun list' shows the tests and suites, and\n"
            "'benchrun info TEST' a test's options. NAME may be TEST.NAME, VALUE may be a list with commas,\n"
            "and the option 'key' selects single rows. After Ctrl-C, 'benchrun resume' goes on.\n\n"
            "Examples:\n"
            "  benchrun run opencl-suite --save result-a\n"
            "  benchrun run shoc-style --device 1 --option benchmark=FFT,GEMM --option size=4\n"
            "  benchrun run clpeak-style --option key=fp32 --trials 10\n"
            "  benchrun run cuda-suite --device all-gpus --parallel\n"
            "  benchrun run cuda-suite --slurm --nodelist 'gpu[01-64]' --sbatch=--time=60\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    .run = run,
};
