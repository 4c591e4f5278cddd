#include "result-store/formats/tools/nvbandwidth-rows.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/statistics.h"

#define MAX_GPUS 1024
#define MAX_MATRICES 1000

const BrTool br_tool_nvbandwidth = {"nvbandwidth", "nvbandwidth"};

typedef struct {
    char *test;
    guint lines;
    guint columns;
    double *figures; /* line by line, in the test's unit; NAN where nothing was measured */
    guint line_number;
} Matrix;

static void matrix_free(gpointer data)
{
    Matrix *matrix = data;
    g_free(matrix->test);
    g_free(matrix->figures);
    g_free(matrix);
}

BrNvbandwidthRun *br_nvbandwidth_run_new(void)
{
    BrNvbandwidthRun *run = g_new0(BrNvbandwidthRun, 1);
    run->about = br_identity_new("");
    run->gpus = json_object();
    run->matrices = g_ptr_array_new_with_free_func(matrix_free);
    return run;
}

gboolean br_nvbandwidth_run_has_results(const BrNvbandwidthRun *run)
{
    return run->matrices->len > 0;
}

void br_nvbandwidth_add_gpu(BrNvbandwidthRun *run, const char *column, const char *host, const char *index,
                            const char *text)
{
    g_autofree char *head = g_utf8_make_valid(text, (gssize)strnlen(text, BR_NVBANDWIDTH_MAX_NAME));
    g_auto(GStrv) parts =
        g_regex_split_simple(" \\([0-9a-f]{4}([0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2})\\).*", head, 0, 0);
    json_t *gpu = json_object();
    br_runs_set_text(gpu, "name", parts[0]);
    br_runs_set_text(gpu, "host", host);
    br_runs_set_text(gpu, "index", index);
    if (parts[0] && parts[1])
        json_object_set_new(gpu, "pci", json_sprintf("%s.0", parts[1]));
    g_autofree char *number = g_strdup_printf("%u", (guint)g_ascii_strtoull(column, NULL, 10));
    json_object_set_new(run->gpus, number, gpu);
}

static const char *unit_of(const char *test)
{
    return strstr(test, "latency") ? "ns" : "GB/s";
}

/* Whether the test has a line for each GPU, with a figure for each of the others. */
static gboolean is_between_peers(const char *test)
{
    return strstr(test, "device_to_device") && !strstr(test, "_all_");
}

void br_nvbandwidth_add_matrix(BrNvbandwidthRun *run, BrRuns *runs, const BrNvbandwidthCells *printed)
{
    if (printed->columns > MAX_GPUS || run->matrices->len >= MAX_MATRICES ||
        strlen(printed->test) > BR_NVBANDWIDTH_MAX_NAME) {
        br_runs_fail(runs, "a run has more than %d GPUs or %d matrices, or a name of over %d bytes", MAX_GPUS,
                     MAX_MATRICES, BR_NVBANDWIDTH_MAX_NAME);
        return;
    }
    const gboolean peers = is_between_peers(printed->test);
    if (peers && printed->lines != printed->columns) {
        br_runs_warn(runs, "the matrix of %s lacks a line for each GPU, and is left out", printed->test);
        return;
    }
    const gsize count = (gsize)printed->lines * printed->columns;
    Matrix *matrix = g_new(Matrix, 1);
    *matrix =
        (Matrix){g_strdup(printed->test), printed->lines, printed->columns, g_new(double, count), runs->line};
    g_ptr_array_add(run->matrices, matrix);
    /* Early versions print 0.00 where later ones print N/A, as a GPU's figure for itself shows. */
    const gboolean zero_is_blank = peers && !g_str_equal(printed->cells[0], "N/A");
    for (gsize i = 0; i < count; i++) {
        g_autoptr(BrValue) value = br_runs_figure(runs, printed->cells[i]);
        br_runs_convert(runs, value, printed->unit, unit_of(printed->test));
        if (value->status != BR_STATUS_OK && !g_str_equal(printed->cells[i], "N/A"))
            br_runs_fail(runs, "\"%.40s\" in the matrix of %s is no measurement", printed->cells[i],
                         printed->test);
        matrix->figures[i] = zero_is_blank && value->value == 0 ? NAN : value->value;
    }
}

static void open_gpu(const BrNvbandwidthRun *run, BrRuns *runs, guint column)
{
    g_autofree char *number = g_strdup_printf("%u", column);
    const json_t *gpu = json_object_get(run->gpus, number);
    const char *host = br_json_get_text(gpu, "host");
    const char *index = br_json_get_text(gpu, "index") ? br_json_get_text(gpu, "index") : number;
    br_runs_open(runs);
    BrIdentity *about = runs->about;
    g_free(about->id);
    about->id = g_strdup_printf("%s%sgpu%s", host ? host : "", host ? "-" : "", index);
    json_object_update(about->software, run->about->software);
    br_runs_set_text(about->details, "host", host);
    br_runs_set_number(about->device->json, "device_index", index);
    br_runs_set_device(about, "name", br_json_get_text(gpu, "name"));
    br_runs_set_device(about, "pci", br_json_get_text(gpu, "pci"));
    br_runs_set_device(about, "driver", run->about->device->driver);
    br_runs_set_device(about, "api", "cuda");
}

/* `part` follows the test's name. A test that loads all GPUs at once depends on how many there are. All of
 * this is in the description, so that a line of CSV can name the row. */
static void put(const BrNvbandwidthRun *run, BrRuns *runs, const char *test, const char *part, guint gpus,
                BrValue *value)
{
    const char *unit = unit_of(test);
    const BrProportion proportion = br_unit_proportion(unit);
    g_autoptr(GString) name = g_string_new(test);
    g_string_append(name, part);
    if (gpus > 1 && (g_str_has_prefix(test, "all_") || strstr(test, "_all_")))
        g_string_append_printf(name, ", %u GPUs", gpus);
    if (run->small_buffer && proportion == BR_PROPORTION_HIB)
        g_string_append(name, ", small buffer");
    const char *quantity = g_str_equal(name->str, "host_to_device_memcpy_ce")   ? "upload-pinned"
                           : g_str_equal(name->str, "device_to_host_memcpy_ce") ? "download-pinned"
                                                                                : NULL;
    br_runs_put(runs, &(BrToolRow){name->str, name->str, unit, proportion, .quantity = quantity}, value);
}

static BrValue *value_of(double figure)
{
    return isnan(figure)
               ? br_value_new_missing(BR_STATUS_UNSUPPORTED, "nvbandwidth could not measure it (N/A)")
               : br_value_new(figure);
}

/* One bad link shows in the slowest peer of its two ends. A bad GPU is every other's slowest peer, so only
 * the median tells which it is. */
static void put_peers(const BrNvbandwidthRun *run, BrRuns *runs, const Matrix *matrix, guint gpu)
{
    const double *line = matrix->figures + (gsize)gpu * matrix->columns;
    const double sign = br_unit_proportion(unit_of(matrix->test)) == BR_PROPORTION_HIB ? 1 : -1;
    g_autofree double *measured = g_new(double, matrix->columns);
    g_autoptr(json_t) by_peer = json_array();
    guint count = 0, slowest = gpu;
    for (guint peer = 0; peer < matrix->columns; peer++) {
        json_array_append_new(by_peer, isfinite(line[peer]) ? json_real(line[peer]) : json_null());
        if (peer == gpu || isnan(line[peer]))
            continue;
        measured[count++] = line[peer];
        if (slowest == gpu || sign * line[peer] < sign * line[slowest])
            slowest = peer;
    }
    BrValue *worst = value_of(count > 0 ? line[slowest] : NAN);
    if (count > 0) {
        json_object_set_new(br_value_details(worst), "peer", json_integer(slowest));
        json_object_set(br_value_details(worst), "by_peer", by_peer);
    }
    put(run, runs, matrix->test, ": slowest peer", matrix->columns, worst);
    put(run, runs, matrix->test, ": median peer", matrix->columns,
        value_of(count > 0 ? br_median(measured, count) : NAN));
}

static void put_column(const BrNvbandwidthRun *run, BrRuns *runs, const Matrix *matrix, guint gpu)
{
    for (guint i = 0; i < matrix->lines; i++) {
        g_autofree char *part = i > 0 ? g_strdup_printf(": line %u", i) : g_strdup("");
        put(run, runs, matrix->test, part, matrix->columns,
            value_of(matrix->figures[(gsize)i * matrix->columns + gpu]));
    }
}

static void put_failure(const BrNvbandwidthRun *run, BrRuns *runs, guint gpus)
{
    put(run, runs, run->failed_test, is_between_peers(run->failed_test) ? ": slowest peer" : "", gpus,
        br_value_new_missing(BR_STATUS_FAILED,
                             run->failure ? run->failure : "it started and gave no result"));
}

static void put_gpus(const BrNvbandwidthRun *run, BrRuns *runs)
{
    guint gpus = run->failed_test ? CLAMP((guint)json_object_size(run->gpus), 1, MAX_GPUS) : 1;
    for (guint i = 0; i < run->matrices->len; i++)
        gpus = MAX(gpus, ((const Matrix *)run->matrices->pdata[i])->columns);
    for (guint gpu = 0; gpu < gpus && !runs->error; gpu++) {
        open_gpu(run, runs, gpu);
        for (guint i = 0; i < run->matrices->len; i++) {
            const Matrix *matrix = run->matrices->pdata[i];
            runs->line = matrix->line_number;
            if (gpu < matrix->columns)
                (is_between_peers(matrix->test) ? put_peers : put_column)(run, runs, matrix, gpu);
        }
        if (run->failed_test)
            put_failure(run, runs, gpus);
        else if (run->failure && run->matrices->len == 0)
            br_runs_invalidate(runs, run->failure);
    }
}

void br_nvbandwidth_run_finish(BrNvbandwidthRun *run, BrRuns *runs)
{
    const guint line = runs->line;
    if (run->matrices->len > 0 || run->failed_test || json_object_size(run->about->software) > 0)
        put_gpus(run, runs);
    runs->line = line;
    br_identity_free(run->about);
    g_free(run->failed_test);
    g_free(run->failure);
    json_decref(run->gpus);
    g_ptr_array_unref(run->matrices);
    g_free(run);
}
