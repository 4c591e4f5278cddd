/* What clpeak prints, from the first releases to 2.x; clpeak-lines.c reads 3. Labels repeat, so a row is
 * known by the heading above it. */
#include <string.h>

#include "result-store/formats/tools/clpeak-lines.h"
#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/scan.h"
#include "result-store/model/unit.h"

#define UNIT "\\((" BR_CLPEAK_UNIT ")\\)"
#define STATUS "\\[(unsupported|skipped|error)\\]"
#define LATENCY "Kernel launch latency"

/* Labels that no other program's line is likely to have, and then any label. */
#define SURE_LABEL                                                                                           \
    "(?:float|half|double|int|char|short|mp)[0-9]{0,2}|dispatch|roundtrip|memcpy (?:from|to) mapped ptr|"    \
    "enqueue[A-Za-z_]{1,40}(?: non-blocking| ?\\([a-z ]{1,20}\\))?"
#define ANY_LABEL "[A-Za-z0-9][^ :]{0,40}+(?: (?:ST|MT|8k|linear|miss|x[0-9]{1,3}))?"

/* A whole number is not a figure here: it is the start of a message such as "2 warnings generated". */
#define OUTCOME "(?: ?(?![0-9]+ )(" BR_SCAN_FIGURE ")(?![^ A-Z])(?: \\(was [^()]{1,60}\\))?| " STATUS ")"

typedef struct {
    char *backend; /* NULL in 1.x */
    char *platform;
    char *title; /* of the current heading; NULL before a device's first */
    char *unit;
    gboolean has_rows; /* under that heading */
    gboolean failed;   /* the last of them */
} ClpeakLog;

static void replace(char **text, const char *by)
{
    g_free(*text);
    *text = g_strdup(by);
}

static void set_heading(BrRuns *runs, ClpeakLog *log, const char *title, const char *unit)
{
    if (log->title && !log->has_rows)
        br_runs_warn(runs, "the test \"%s\" started and gave no result", log->title);
    replace(&log->title, title);
    replace(&log->unit, unit);
    log->has_rows = log->failed = FALSE;
}

static void on_backend(const BrScan *scan)
{
    ClpeakLog *log = scan->state;
    replace(&log->backend, scan->group[1]);
    replace(&log->platform, NULL);
}

static void on_platform(const BrScan *scan)
{
    ClpeakLog *log = scan->state;
    br_clpeak_set_platform(&log->backend, &log->platform, scan->rest);
}

static void on_device(const BrScan *scan)
{
    static const char *const backends[] = {"CUDA", "Vulkan", "Metal", NULL};
    ClpeakLog *log = scan->state;
    set_heading(scan->runs, log, NULL, NULL);
    if (g_strv_contains(backends, scan->before)) { /* 2.0 prints "CUDA Device:" */
        replace(&log->backend, scan->before);
        replace(&log->platform, NULL);
    }
    /* Only OpenCL has platforms, and 2.x leaves the line out for the other backends. */
    const char *platform = log->platform ? log->platform : log->backend;
    br_clpeak_open(scan->runs,
                   &(BrClpeakDevice){.backend = log->backend, .platform = platform, .device = scan->rest});
}

static void on_property(const BrScan *scan)
{
    const ClpeakLog *log = scan->state;
    if (!log->title)
        br_clpeak_set_property(scan->runs, scan->group[1], scan->rest);
}

static void on_known_heading(const BrScan *scan)
{
    set_heading(scan->runs, scan->state, scan->group[1], scan->group[2]);
}

static void on_other_heading(const BrScan *scan)
{
    set_heading(scan->runs, scan->state, *scan->before ? scan->before : "Untitled test", scan->group[1]);
}

static void put(const BrScan *scan, const char *label, BrValue *value)
{
    ClpeakLog *log = scan->state;
    g_autofree char *row = label ? br_clpeak_plain_label(label) : NULL;
    const gboolean own_unit =
        br_value_is_number(value) && br_unit_parse(scan->rest).dimension != BR_DIMENSION_UNKNOWN;
    const BrClpeakName name = {.title = log->title,
                               .unit = own_unit ? scan->rest : log->unit,
                               .row = row,
                               .same_run = log->has_rows};
    log->has_rows = TRUE;
    log->failed = value->status != BR_STATUS_OK;
    br_clpeak_put(scan->runs, &name, value);
}

/* clpeak prints two decimals, so fewer at the very end mean that the rest was cut off. */
static gboolean is_cut_off(const BrScan *scan, const char *figure)
{
    const char *point = strpbrk(figure, ".,");
    return scan->last && g_ascii_isdigit(*figure) && g_str_has_suffix(scan->group[0], figure) &&
           (!point || strlen(point) < strlen(".00"));
}

/* --verbose prints lines such as "global_memory_bandwidth float: local-offset 60.1". A row starts its line,
 * unless a scheduler's label does, or else has a space before its colon. */
static gboolean is_diagnostic(const BrScan *scan)
{
    return scan->before[strspn(scan->before, "0123456789:")] && scan->group[0][strlen(scan->group[1])] == ':';
}

/* Groups: the label, a figure, a status. With neither of those, 1.x has printed an error in their place. */
static void on_row(const BrScan *scan)
{
    const ClpeakLog *log = scan->state;
    const char *figure = scan->group[2];
    const char *status = scan->group[3];
    if (is_diagnostic(scan))
        return;
    if (!*figure && !*status && g_str_has_prefix(scan->rest, "not measurable"))
        status = "unsupported";
    if (!log->title)
        br_runs_warn(scan->runs, "the row \"%s\" has no heading above it, and is left out", scan->group[0]);
    else if (is_cut_off(scan, figure) || (!*figure && !*status && !*scan->rest))
        br_scan_broken_row(scan);
    else
        put(scan, scan->group[1],
            br_clpeak_value(scan->runs, *figure || *status ? status : "error", scan->rest, figure));
}

/* A scheduler's "Run time : 12.50" has the form of a row too. clpeak's own labels are no capitalized words,
 * and the plain words among them follow the row or heading before at once. */
static void on_possible_row(const BrScan *scan)
{
    const ClpeakLog *log = scan->state;
    const char *label = scan->group[1];
    const gboolean capitalized = g_ascii_isupper(label[0]) && g_ascii_islower(label[1]);
    const gboolean plain_word = label[strspn(label, "abcdefghijklmnopqrstuvwxyz")] == '\0';
    if (!log->title) {
        g_autofree char *text = g_strjoin(" ", scan->group[2], scan->rest, NULL);
        br_clpeak_set_property(scan->runs, label, text);
    } else if (!capitalized && (scan->adjacent || !plain_word || (log->backend && !*scan->before)))
        on_row(scan);
    else
        br_runs_warn(scan->runs, "\"%s\" is not taken for one of clpeak's rows", scan->group[0]);
}

static void on_old_latency(const BrScan *scan)
{
    set_heading(scan->runs, scan->state, LATENCY, *scan->group[2] ? scan->group[2] : "us");
    if (*scan->group[1] || *scan->rest)
        put(scan, NULL,
            br_clpeak_value(scan->runs, *scan->group[1] ? "ok" : "error", scan->rest, scan->group[1]));
}

static void on_no_support(const BrScan *scan)
{
    set_heading(scan->runs, scan->state, scan->name, "GFLOPS");
    put(scan, NULL, br_value_new_missing(BR_STATUS_UNSUPPORTED, scan->group[1]));
}

static void on_status(const BrScan *scan)
{
    const ClpeakLog *log = scan->state;
    if (log->title && !log->has_rows)
        put(scan, NULL, br_clpeak_value(scan->runs, scan->group[1], scan->rest, NULL));
    else
        br_runs_warn(scan->runs, "clpeak printed \"%s %s\"", scan->group[0], scan->rest);
}

static void on_tests_skipped(const BrScan *scan)
{
    const ClpeakLog *log = scan->state;
    if (log->title && !log->has_rows)
        put(scan, NULL, br_value_new_missing(BR_STATUS_FAILED, scan->group[0]));
    else if (!log->failed)
        br_runs_warn(scan->runs, "clpeak skipped some tests after an error");
}

static BrMatch detect(const BrInput *input)
{
    const char *signs = UNIT " (?:[0-9]+: )?(?:[A-Za-z0-9_]+(?: [SM]T)? :|float:|" STATUS ")|" LATENCY
                             " : [0-9.]+ [mun]s|Driver version ?:.{1,200}Compute units ?:";
    const gboolean third =
        br_scan_finds(
            input,
            "Backend: [A-Za-z]+ (?:Platform|Device)|(?:float|half|double|int|roundtrip)[0-9]{0,2} : [0-9]") &&
        br_scan_finds(input, BR_CLPEAK_LINES_SIGN);
    return third || br_scan_finds(input, signs) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static void read_by_rules(BrRuns *runs, const BrInput *input)
{
    g_autofree char *titles = br_clpeak_title_pattern();
    g_autofree char *heading =
        g_strdup_printf("(%s) (?|" UNIT "(?! \\()|\\(([A-Za-z/]{1,12})\\)(?= (?:" SURE_LABEL ") :))", titles);
    const BrScanRule rules[] = {
        {"(?|Backend: ([A-Za-z]{1,20})|=== ([A-Za-z]{1,20}) backend ===)", on_backend, NULL},
        {"Platform(?: [0-9]{1,6})?:", on_platform, NULL},
        {"Device(?: [0-9]{1,6})?:", on_device, NULL},
        {BR_SCAN_WORD_START
         "(Driver(?: version)?|NVRTC|Compute units|Clock(?: frequency)?|API version|Apple family|GPU cores|"
         "Working set|Arch|Toolkit|Runtime|SMs|V?RAM|Vendor|Cores|ISA) ?:",
         on_property, NULL},
        {LATENCY " ?:(?: (" BR_SCAN_FIGURE ") ([mun]?s)\\b)?", on_old_latency, NULL},
        {heading, on_known_heading, NULL},
        {BR_SCAN_WORD_START UNIT "(?! \\()", on_other_heading, NULL},
        {"(?<!\\] )(No half precision support)! Skipped", on_no_support, "Half-precision compute"},
        {"(?<!\\] )(No double precision support)! Skipped", on_no_support, "Double-precision compute"},
        {BR_SCAN_WORD_START "(" SURE_LABEL ") ?:" OUTCOME "?", on_row, NULL},
        {BR_SCAN_WORD_START "(" ANY_LABEL ") :" OUTCOME, on_possible_row, NULL},
        {BR_SCAN_WORD_START "(L1d|L2|L3) :", on_property, NULL},
        {STATUS, on_status, NULL},
        {"Tests skipped", on_tests_skipped, NULL},
        {0},
    };
    ClpeakLog log = {0};
    br_scan(input, rules, runs, &log);
    set_heading(runs, &log, NULL, NULL);
    g_free(log.backend);
    g_free(log.platform);
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&br_tool_clpeak);
    if (br_scan_finds(input, BR_CLPEAK_LINES_SIGN))
        br_clpeak_read_lines(runs, input);
    else
        read_by_rules(runs, input);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_clpeak = {
    .name = "clpeak",
    .summary = "what clpeak 1, 2 and 3 print",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
