/* What SHOC's shocdriver prints: any number of runs, some of them aborted or with their opening lost. */
#include <string.h>

#include "result-store/formats/tools/scan.h"
#include "result-store/formats/tools/shoc-rows.h"

#define RESULT "result for ([a-z0-9_]{1,60}):"
#define BANNER "Welcome To The SHOC Benchmark Suite"

typedef struct {
    BrShocSetup setup;
    json_t *devices;   /* names by index, of the chosen platform */
    guint platform;    /* the chosen one */
    gboolean listing;  /* the devices being listed are that platform's */
    gboolean has_size; /* or its absence has been reported */
    char *running;     /* the benchmark that has started and given no result yet */
} ShocLog;

static guint whole(const char *digits)
{
    return (guint)g_ascii_strtoull(digits, NULL, 10);
}

static void end_benchmark(BrRuns *runs, ShocLog *log)
{
    if (log->running)
        br_runs_warn(runs, "the benchmark %s started and gave no result", log->running);
    g_clear_pointer(&log->running, g_free);
}

static void open_run(const BrScan *scan)
{
    ShocLog *log = scan->state;
    end_benchmark(scan->runs, log);
    br_runs_open(scan->runs);
    json_object_clear(log->devices);
    *log = (ShocLog){.devices = log->devices, .listing = TRUE};
}

/* Lines of a run's opening that follow results belong to a run whose banner was not copied. */
static ShocLog *in_opening(const BrScan *scan)
{
    if (scan->runs->values->len > 0)
        open_run(scan);
    return scan->state;
}

static void on_banner(const BrScan *scan)
{
    open_run(scan);
    br_scan_software(scan);
}

static void on_host(const BrScan *scan)
{
    in_opening(scan);
    br_runs_set_text(scan->runs->about->details, "host", scan->group[1]);
}

static void on_platform_choice(const BrScan *scan)
{
    in_opening(scan)->platform = whole(scan->group[1]);
}

static void on_platform(const BrScan *scan)
{
    ShocLog *log = in_opening(scan);
    log->listing = whole(scan->group[1]) == log->platform;
    if (log->listing)
        br_runs_set_text(scan->runs->about->software, "OpenCL Platform", scan->group[2]);
}

static void on_device(const BrScan *scan)
{
    ShocLog *log = in_opening(scan);
    if (!log->listing)
        return;
    const gboolean quoted = *scan->group[2] != '\0';
    br_runs_set_text(log->devices, scan->group[1], quoted ? scan->group[2] : scan->rest);
    br_runs_set_device(scan->runs->about, "api", quoted ? "cuda" : "opencl");
    if (g_str_equal(scan->group[1], "0"))
        br_runs_set_device(scan->runs->about, "name", br_json_get_text(log->devices, "0"));
}

static void on_device_choice(const BrScan *scan)
{
    ShocLog *log = in_opening(scan);
    BrIdentity *about = scan->runs->about;
    log->setup.devices = whole(scan->group[1]);
    br_device_set_text(about->device, "name", NULL);
    br_runs_set_device(about, "name", br_json_get_text(log->devices, scan->group[2]));
    br_runs_set_number(about->device->json, log->setup.devices > 1 ? "count" : "index",
                       scan->group[log->setup.devices > 1 ? 1 : 2]);
}

static void on_size(const BrScan *scan)
{
    ShocLog *log = in_opening(scan);
    log->setup.size_class = whole(scan->group[1]);
    log->has_size = TRUE;
    br_scan_software(scan);
}

static void on_abort(const BrScan *scan)
{
    if (scan->runs->values->len == 0)
        br_runs_invalidate(scan->runs, scan->group[0]);
}

static void on_benchmark(const BrScan *scan)
{
    ShocLog *log = scan->state;
    end_benchmark(scan->runs, log);
    log->running = g_strdup(scan->group[1]);
}

static void on_skip(const BrScan *scan)
{
    end_benchmark(scan->runs, scan->state);
    br_scan_device(scan);
}

static void on_result(const BrScan *scan)
{
    ShocLog *log = scan->state;
    const char *name = scan->group[1];
    if (!log->has_size)
        br_runs_warn(scan->runs, "this run does not give its size class; the default, 1, is assumed");
    log->has_size = TRUE;
    g_clear_pointer(&log->running, g_free);
    br_runs_set_device(scan->runs->about, "api", br_shoc_api_of(name));
    BrValue *value = br_shoc_driver_value(scan->runs, scan->group[*scan->group[2] ? 2 : 3]);
    br_shoc_put_driver_row(scan->runs, &log->setup, name, scan->group[4], value);
}

static const BrScanRule rules[] = {
    {"(?:--- )?" BANNER "(?: version ([0-9][^ ]{0,20}))?", on_banner, "SHOC"},
    {"Hostname: (?!Platform |Specified )([^ ]{1,100})", on_host, NULL},
    {"Specified platform IDs: ([0-9]{1,6})", on_platform_choice, NULL},
    {"Number of available devices on platform ([0-9]{1,6}) ?(?:'(.{0,100}?)')? ?:", on_platform, NULL},
    {"Device ([0-9]{1,6}):(?: '([^']{1,200})')?", on_device, NULL},
    {"Device selection not specified|--- Starting Benchmarks", NULL, NULL},
    {"Specified ([0-9]{1,6}) device IDs: ([0-9]{1,6})", on_device_choice, NULL},
    {"Using size class: ([0-9])", on_size, "Size Class"},
    {"Error collecting device info", on_abort, NULL},
    {"Running benchmark ([A-Z][A-Za-z0-9]{0,40})", on_benchmark, NULL},
    {"Skipping non-(cuda|opencl) benchmark", on_skip, "api"},
    {RESULT " ?(?:(BenchmarkError|NoResult)|(" BR_SCAN_FIGURE
            ") ([A-Za-z_]{1,20}/s(?:ec)?|[A-Z]F(?:LOPS|lops)|[mun]?s(?:ec)?)(?![A-Za-z]))",
     on_result, NULL},
    {RESULT, br_scan_broken_row, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, BANNER "|" RESULT " (?:[0-9]+\\.[0-9]{4}|BenchmarkError|NoResult)")
               ? BR_MATCH_LIKELY
               : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&br_tool_shoc);
    g_autoptr(json_t) devices = json_object();
    ShocLog log = {.devices = devices, .listing = TRUE};
    br_scan(input, rules, runs, &log);
    end_benchmark(runs, &log);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_shoc_driver = {
    .name = "shoc-driver",
    .summary = "what SHOC's shocdriver prints",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
