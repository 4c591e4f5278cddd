/* What BabelStream prints, as a table or with --csv, and GPU-STREAM, as it was first called. */
#include <math.h>
#include <string.h>

#include "result-store/formats/tools/babelstream-csv.h"
#include "result-store/formats/tools/stream-rows.h"

#define KERNEL "(Copy|Mul|Add|Triad|Dot|Nstream)"
#define TABLE_HEADER "Function (" BR_SCAN_RATE_UNIT ") Min \\(([a-z]{1,12})\\)"
#define CSV_HEADER "(?i:(?:max_[kmgt]i?b(?:ytes)?|gi?bytes)_per_sec)"
#define TRIAD_ONLY "Bandwidth \\((" BR_SCAN_RATE_UNIT ")\\): (" BR_SCAN_FIGURE ")"
#define RUNTIME "Runtime \\(seconds\\): (" BR_SCAN_FIGURE ")"

/* A rate of eight digits fills its column and touches the next, as does one that Julia gives an exponent. */
#define RATE "([0-9]{8,12}\\.[0-9]{3}|[0-9]\\.[0-9]{1,16}e[6-9](?=[0-9]\\.)|" BR_SCAN_FIGURE "(?= ))"

static const BrTool tool = {"babelstream", "BabelStream"};

typedef struct {
    BrStreamUnits units;    /* first, for br_stream_on_header() */
    double runtime_seconds; /* of Triad alone; 0 when not given */
    gboolean wrong_sum;     /* the check of Dot's result failed, which says nothing of the other kernels */
} BabelstreamLog;

/* Everything but the rows comes before the table, so after one it belongs to the next run. */
static void before_table(const BrScan *scan)
{
    if (scan->runs->values->len > 0) {
        br_runs_open(scan->runs);
        ((BabelstreamLog *)scan->state)->wrong_sum = FALSE;
    }
}

static void on_banner(const BrScan *scan)
{
    br_runs_open(scan->runs);
    ((BabelstreamLog *)scan->state)->wrong_sum = FALSE;
    br_scan_software(scan);
}

static void on_setting(const BrScan *scan)
{
    if (scan->runs->values->len == 0)
        br_scan_software(scan);
}

/* A run of Triad alone has no banner in early versions. */
static void on_triad_repeats(const BrScan *scan)
{
    before_table(scan);
    br_scan_software(scan);
}

/* Sizes are in MiB when the rates are in MiB/s, which matters if the table's header is missing. */
static void on_array_size(const BrScan *scan)
{
    BabelstreamLog *log = scan->state;
    on_setting(scan);
    br_stream_units_clear(&log->units);
    if (g_str_has_suffix(scan->group[1], "iB"))
        log->units.rate_unit = g_strdup("MiB/s");
}

static void on_device(const BrScan *scan)
{
    before_table(scan);
    g_autofree char *api = g_ascii_strdown(scan->group[1], -1);
    br_runs_set_device(scan->runs->about, "api", api);
    br_runs_set_device(scan->runs->about, "name", scan->rest);
}

static void on_driver(const BrScan *scan)
{
    if (scan->runs->values->len == 0)
        br_scan_device(scan);
}

static void reject_dot(BrValue *value)
{
    br_runs_reject(value, "validation failed on the sum");
}

/* The check writes to standard error, so in a log it may come before or after the table. */
static void on_wrong_sum(const BrScan *scan)
{
    BabelstreamLog *log = scan->state;
    const GPtrArray *gathered = scan->runs->result->rows;
    log->wrong_sum = TRUE;
    for (guint i = 0; i < gathered->len; i++) {
        const BrRow *row = gathered->pdata[i];
        BrValue *value = br_runs_value(scan->runs, row);
        if (value && g_str_equal(row->key, "Dot"))
            reject_dot(value);
    }
}

static void on_wrong_array(const BrScan *scan)
{
    g_autofree char *reason = g_strdup_printf("validation failed on the array %s", scan->group[1]);
    br_runs_invalidate(scan->runs, reason);
}

static void on_row(const BrScan *scan)
{
    BabelstreamLog *log = scan->state;
    const BrStreamTimes times = {.lowest = scan->group[3], .highest = scan->group[4], .mean = scan->group[5]};
    BrValue *value = br_runs_figure(scan->runs, scan->group[2]);
    br_stream_put(scan->runs, &log->units, scan->group[1], value, &times);
    if (!scan->runs->error && log->wrong_sum && g_str_equal(scan->group[1], "Dot"))
        reject_dot(value);
}

static void on_other_kernel(const BrScan *scan)
{
    br_runs_warn(scan->runs, "\"%.60s\" is not a kernel of BabelStream, and is left out", scan->rest);
}

static void on_runtime(const BrScan *scan)
{
    ((BabelstreamLog *)scan->state)->runtime_seconds = g_ascii_strtod(scan->group[1], NULL);
}

/* What a run of Triad alone moved in all; 0 when its settings are not given. */
static double triad_megabytes(const json_t *settings)
{
    const char *elements = br_json_get_text(settings, "Array Elements");
    const char *repeats = br_json_get_text(settings, "Repeats");
    const double size = g_strcmp0(br_json_get_text(settings, "Precision"), "float") == 0 ? 4 : 8;
    return elements && repeats ? 3e-6 * size * g_ascii_strtod(elements, NULL) * g_ascii_strtod(repeats, NULL)
                               : 0;
}

static void on_triad_only(const BrScan *scan)
{
    BabelstreamLog *log = scan->state;
    if (scan->last && !strchr(scan->group[2], '.')) { /* it has decimals unless it was cut off */
        br_scan_broken_row(scan);
        return;
    }
    BrValue *value = br_runs_figure(scan->runs, scan->group[2]);
    br_runs_split(scan->runs);
    char *unit = scan->group[1];
    /* The Julia, Java and Scala programs print MB/s or MiB/s under the label GB/s or GiB/s. */
    const double megabytes = triad_megabytes(scan->runs->about->software);
    if (*unit == 'G' && fabs(value->value * log->runtime_seconds / megabytes - 1) < 0.2) {
        br_runs_warn(scan->runs, "by the run's size and time, its bandwidth is in M%s and not %s", unit + 1,
                     unit);
        *unit = 'M';
    }
    log->runtime_seconds = 0;
    br_runs_convert(scan->runs, value, unit, "MB/s");
    const BrToolRow row = {"triad-only", "Triad alone, mean of all repeats", "MB/s", BR_PROPORTION_HIB,
                           .quantity = "memory-triad"};
    br_runs_put(scan->runs, &row, value);
}

static const BrScanRule rules[] = {
    {"(?:BabelStream|GPU-STREAM) (?:[0-9]{1,6}: )?Version: ([^ ]{1,20})", on_banner, "BabelStream"},
    {"Implementation:", on_setting, "Implementation"},
    {"Running [tT]riad ([0-9]{1,9}) times", on_triad_repeats, "Repeats"},
    {"Running (?:[A-Za-z]{1,10} ){1,3}([0-9]{1,9}) times", on_setting, "Repeats"},
    {"Number of elements: ([0-9]{1,20})", on_setting, "Array Elements"},
    {"Precision: (float|double)", on_setting, "Precision"},
    {"Array size: ([0-9.]{1,20} [KMGT]i?B)", on_array_size, "Array Size"},
    {"Init: ([0-9.]{1,20} s)", on_setting, "Initialization Time"},
    {"Read: ([0-9.]{1,20} s)", on_setting, "Read-back Time"},
    {"Using (?:GPU )?([A-Za-z0-9]{1,20}) device:?", on_device, NULL},
    {"Driver:", on_driver, "driver"},
    {"Reduction kernel config:|-{10}|(?:function|phase)(?=,n| Function)", NULL, NULL},
    {"(?:Validation failed on|FAILED validation of) sum", on_wrong_sum, NULL},
    {"(?:Validation failed on|FAILED validation of) ([A-Za-z]{1,10})", on_wrong_array, NULL},
    {TABLE_HEADER, br_stream_on_header, NULL},
    {BR_SCAN_WORD_START "(?:Kernel=)?" KERNEL " " RATE " ?(" BR_SCAN_FIGURE ") (" BR_SCAN_FIGURE
                        ") (" BR_SCAN_FIGURE ")",
     on_row, NULL},
    /* A row that was rewritten from CSV starts with this mark. */
    {"Kernel=", on_other_kernel, NULL},
    {BR_SCAN_WORD_START KERNEL "(?=[ ,;][0-9])", br_scan_broken_row, NULL},
    {BR_STREAM_OTHER_ROW(""), br_scan_unknown_row, NULL},
    {RUNTIME, on_runtime, NULL},
    {TRIAD_ONLY, on_triad_only, NULL},
    {BR_SCAN_WORD_START "[A-Za-z_]{2,20}[:=]", NULL, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, "(?:BabelStream|GPU-STREAM) Version:|" TABLE_HEADER "|" CSV_HEADER "|" RUNTIME
                                " " TRIAD_ONLY)
               ? BR_MATCH_LIKELY
               : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    g_autofree char *table = NULL;
    BrInput plain = *input;
    if (br_scan_finds(input, CSV_HEADER)) {
        plain.text = table = br_babelstream_csv_as_table(input->text, error);
        if (!table)
            return NULL;
        plain.size = strlen(table);
    }
    BrRuns *runs = br_runs_new(&tool);
    BabelstreamLog log = {0};
    br_scan(&plain, rules, runs, &log);
    br_stream_units_clear(&log.units);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_babelstream = {
    .name = "babelstream",
    .summary = "what BabelStream and GPU-STREAM print, with or without --csv",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
