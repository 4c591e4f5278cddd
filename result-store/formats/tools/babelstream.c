/* What BabelStream prints, as a table or with --csv, and GPU-STREAM, as it was first called. */
#include <math.h>
#include <string.h>

#include "result-store/formats/tools/babelstream-csv.h"
#include "result-store/formats/tools/stream-rows.h"
#include "result-store/model/unit.h"

#define KERNEL "(Copy|Mul|Add|Triad|Dot|Nstream)"
#define TABLE_HEADER "Function ([KMGT]i?)B(?:ytes)?/s(?:ec)? Min \\(sec\\)"
#define CSV_HEADER "(?i:max_[kmgt]i?b(?:ytes)?_per_sec)"

/* A rate of eight digits fills its column and touches the next. */
#define RATE "([0-9]{8,12}\\.[0-9]{3}|" BR_SCAN_FIGURE "(?= ))"

static const BrTool tool = {"babelstream", "BabelStream"};

typedef struct {
    double to_megabytes; /* per second, from the header's unit */
    gboolean wrong_sum;  /* the check of Dot's result failed, which says nothing of the other kernels */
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

static void on_header(const BrScan *scan)
{
    BabelstreamLog *log = scan->state;
    br_runs_split(scan->runs);
    g_autofree char *unit = g_strconcat(scan->group[1], "B/s", NULL);
    log->to_megabytes = br_unit_factor(unit, "MB/s");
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

static void put(const BrScan *scan, const char *kernel, const char *rate, const BrStreamTimes *times)
{
    BabelstreamLog *log = scan->state;
    if (isnan(log->to_megabytes)) {
        br_runs_warn(scan->runs,
                     "the table's header is missing, so its rates are taken as MB/s, the default");
        log->to_megabytes = 1;
    }
    BrValue *value = br_runs_figure(scan->runs, rate);
    br_value_scale(value, log->to_megabytes);
    if (log->wrong_sum && g_str_equal(kernel, "Dot"))
        reject_dot(value);
    br_stream_put(scan->runs, kernel, value, times);
}

static void on_row(const BrScan *scan)
{
    const BrStreamTimes times = {.lowest = scan->group[3], .highest = scan->group[4], .mean = scan->group[5]};
    put(scan, scan->group[1], scan->group[2], &times);
}

static void on_other_kernel(const BrScan *scan)
{
    br_runs_warn(scan->runs, "\"%.60s\" is not a kernel of BabelStream, and is left out", scan->rest);
}

static void on_triad_only(const BrScan *scan)
{
    BrValue *value = br_runs_figure(scan->runs, scan->group[2]);
    on_header(scan);
    br_value_scale(value, ((BabelstreamLog *)scan->state)->to_megabytes);
    const BrToolRow row = {"triad-only", "Triad alone, mean of all repeats", "MB/s", BR_PROPORTION_HIB,
                           .quantity = "memory-triad"};
    br_runs_put(scan->runs, &row, value);
}

static const BrScanRule rules[] = {
    {"(?:BabelStream|GPU-STREAM) (?:[0-9]{1,6}: )?Version: ([^ ]{1,20})", on_banner, "BabelStream"},
    {"Implementation:", on_setting, "Implementation"},
    {"Running (?:[A-Za-z]{1,10} ){1,3}([0-9]{1,9}) times", on_setting, "Repeats"},
    {"Number of elements: ([0-9]{1,20})", on_setting, "Array Elements"},
    {"Precision: (float|double)", on_setting, "Precision"},
    {"Array size: ([0-9.]{1,20} [KMGT]i?B)", on_setting, "Array Size"},
    {"Init: ([0-9.]{1,20} s)", on_setting, "Initialization Time"},
    {"Read: ([0-9.]{1,20} s)", on_setting, "Read-back Time"},
    {"Using ([A-Za-z0-9]{1,20}) device:?", on_device, NULL},
    {"Driver:", on_driver, "driver"},
    {"Reduction kernel config:|(?:function|phase)(?=,n| Function)", NULL, NULL},
    {"(?:Validation failed on|FAILED validation of) sum", on_wrong_sum, NULL},
    {"(?:Validation failed on|FAILED validation of) ([A-Za-z]{1,10})", on_wrong_array, NULL},
    {TABLE_HEADER, on_header, NULL},
    {BR_SCAN_WORD_START "(?:Kernel=)?" KERNEL " " RATE " ?(" BR_SCAN_FIGURE ") (" BR_SCAN_FIGURE
                        ") (" BR_SCAN_FIGURE ")",
     on_row, NULL},
    /* A row that was rewritten from CSV starts with this mark. */
    {"Kernel=", on_other_kernel, NULL},
    {BR_SCAN_WORD_START KERNEL "(?=[ ,;][0-9])", br_scan_broken_row, NULL},
    {"Bandwidth \\(([KMGT]i?)B/s\\): (" BR_SCAN_FIGURE ")", on_triad_only, NULL},
    {BR_SCAN_WORD_START "[A-Za-z_]{2,20}[:=]", NULL, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, "(?:BabelStream|GPU-STREAM) Version:|" TABLE_HEADER "|" CSV_HEADER)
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
    BabelstreamLog log = {.to_megabytes = NAN};
    br_scan(&plain, rules, runs, &log);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_babelstream = {
    .name = "babelstream",
    .summary = "what BabelStream and GPU-STREAM print, with or without --csv",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
