/* What the programs of NVIDIA's nccl-tests print: the ranks, then a line for each message size, with the
 * figures of the collective out of place and in place. */
#include <string.h>

#include "result-store/formats/tools/nccl-tests-rows.h"
#include "result-store/formats/tools/scan.h"

#define HEADER "size count type( redop)?( root)? (time|cputime) algbw busbw (error|#wrong)( i_min)?"
#define WORD "(?!nan|inf)[a-z][a-z0-9]{1,9}" BR_SCAN_WORD_END /* a type or an operation */
#define NEXT_LINE "[0-9]{1,15} [0-9]{1,15} " WORD
#define CELL " (?!" NEXT_LINE ")(?:" BR_SCAN_FIGURE "|N/A)" BR_SCAN_WORD_END
/* With NCCL_DEBUG set, the library prints these in the middle of the table's lines. */
#define DEBUG_LINE                                                                                           \
    "[A-Za-z][^\\s:]{0,63}+:[0-9]{1,9}:[0-9]{1,9} \\[[0-9]{1,3}\\] NCCL INFO [^\\n]{0,600}+(?=\\n)"

/* The cells of each half of a line; the figures of single iterations may follow them. */
enum {
    TIME,
    ALGORITHM_RATE,
    BUS_RATE,
    CHECK,
    HALF_CELLS,
};

typedef struct {
    BrNcclRun *run;
    char *program;     /* the collective that a command before the run names; empty if several are named */
    gboolean in_table; /* from its header to its last lines */
    gboolean has_root; /* a column of it */
    gboolean counts_wrong; /* its check is a count of wrong elements; early versions give the largest error */
    guint header_line;     /* 0 until the run has a table */
    guint half;            /* cells in each half of a line */
    GStrv units;           /* of each half's figures, in order; NULL until they are given */
} NcclLog;

static void end_run(BrRuns *runs, NcclLog *log)
{
    const guint line = runs->line;
    runs->line = log->header_line > 0 ? log->header_line : line;
    if (log->in_table && br_nccl_run_has_results(log->run))
        br_runs_warn(runs, "a table lacks its closing lines, so its run may have hung or been cut off");
    br_nccl_run_finish(log->run, runs);
    runs->line = line;
    g_strfreev(log->units);
    *log = (NcclLog){.program = log->program};
}

/* Whatever comes before a table belongs to the next run when it follows one. */
static BrNcclRun *in_opening(const BrScan *scan)
{
    NcclLog *log = scan->state;
    if (log->header_line > 0) {
        end_run(scan->runs, log);
        log->run = br_nccl_run_new();
    }
    return log->run;
}

static void on_command(const BrScan *scan)
{
    NcclLog *log = scan->state;
    if (!log->program)
        log->program = g_strdup(scan->group[1]);
    else if (!g_str_equal(log->program, scan->group[1]))
        *log->program = '\0';
}

static void on_name(const BrScan *scan)
{
    NcclLog *log = scan->state;
    g_free(log->program);
    log->program = g_strdup(scan->group[1]);
}

static void on_version(const BrScan *scan)
{
    br_runs_set_text(in_opening(scan)->about->software, scan->name, scan->group[1]);
}

static void on_settings(const BrScan *scan)
{
    BrNcclRun *run = in_opening(scan);
    run->started = TRUE;
    run->aggregated = (guint)g_ascii_strtoull(scan->group[1], NULL, 10);
    run->graph = g_ascii_strtoull(scan->group[2], NULL, 10) > 0;
}

static void on_rank(const BrScan *scan)
{
    br_nccl_add_rank(in_opening(scan), (guint)g_ascii_strtoull(scan->group[1], NULL, 10),
                     (guint)g_ascii_strtoull(scan->group[2], NULL, 10), scan->group[3], scan->rest);
}

static void on_header(const BrScan *scan)
{
    NcclLog *log = scan->state;
    BrNcclRun *run = in_opening(scan);
    run->started = TRUE;
    run->collective = log->program && *log->program ? g_strdup(log->program) : NULL;
    g_clear_pointer(&log->program, g_free);
    run->cpu_time = g_str_equal(scan->group[3], "cputime");
    log->header_line = scan->runs->line;
    log->in_table = TRUE;
    log->has_root = *scan->group[2] != '\0';
    log->counts_wrong = *scan->group[4] == '#';
    log->half = *scan->group[5] ? 2 * HALF_CELLS : HALF_CELLS;
}

static void on_units(const BrScan *scan)
{
    NcclLog *log = scan->state;
    if (!g_str_equal(scan->group[1], "B"))
        br_runs_fail(scan->runs, "its sizes are in \"%s\", and not in bytes", scan->group[1]);
    g_strfreev(log->units);
    log->units = br_scan_cells(g_strdelimit(scan->group[2], "()", ' '));
}

/* The check has no unit, so each half has one unit less than it has cells. */
static BrValue *figure(BrRuns *runs, NcclLog *log, char **cells, guint half, guint column)
{
    const char *unit = column == TIME ? BR_NCCL_TIME_UNIT : BR_NCCL_RATE_UNIT;
    const guint place = half * (log->half - 1) + column;
    BrValue *value = br_runs_figure(runs, cells[half * log->half + column]);
    if (place < g_strv_length(log->units))
        br_runs_convert(runs, value, log->units[place], unit);
    else if (*log->units)
        br_runs_fail(runs, "the table's header lacks some of its units");
    return value;
}

static gboolean is_type(const char *word)
{
    return g_regex_match_simple("^(u?int|half|b?float|double|f8)", word, 0, 0);
}

static void on_line(const BrScan *scan)
{
    NcclLog *log = scan->state;
    g_auto(GStrv) words = br_scan_cells(scan->group[4]);
    const guint count = g_strv_length(words);
    if (count < 2 * HALF_CELLS && !(log->in_table && is_type(scan->group[2])))
        return;
    if (!log->in_table || count != 2 * log->half + (guint)log->has_root) {
        br_runs_warn(scan->runs, "the line for %s bytes %s, and is left out", scan->group[1],
                     log->in_table ? "is cut off or damaged" : "has no header above it");
        return;
    }
    if (!log->units) {
        br_runs_warn(scan->runs, "no header gives the table's units, so they are taken as us and GB/s");
        log->units = g_new0(char *, 1);
    }
    char **cells = words + log->has_root;
    for (guint half = 0; half < 2; half++) {
        const char *check = cells[half * log->half + CHECK];
        const gboolean checked = log->counts_wrong && !g_str_equal(check, "N/A");
        const BrNcclTiming timing = {
            .bytes = g_ascii_strtoull(scan->group[1], NULL, 10),
            .type = scan->group[2],
            .operation = scan->group[3],
            .root = log->has_root ? words[0] : "",
            .in_place = half == 1,
            .time = figure(scan->runs, log, cells, half, TIME),
            .algorithm_rate = figure(scan->runs, log, cells, half, ALGORITHM_RATE),
            .bus_rate = figure(scan->runs, log, cells, half, BUS_RATE),
            .verified = checked,
        };
        if (checked && !g_str_equal(check, "0") && !log->run->failure)
            log->run->failure =
                g_strdup_printf("nccl-tests found %s wrong elements at %s bytes", check, scan->group[1]);
        br_nccl_add_timing(log->run, &timing);
    }
}

static void on_verdict(const BrScan *scan)
{
    NcclLog *log = scan->state;
    log->in_table = FALSE;
    if (g_str_equal(scan->group[1], "FAILED") && !log->run->failure)
        log->run->failure = g_strdup_printf("nccl-tests printed \"%s\"", scan->group[0]);
}

static void on_average(const BrScan *scan)
{
    NcclLog *log = scan->state;
    log->in_table = FALSE;
    if (!scan->last)
        br_runs_set_number(log->run->about->details, "average_bus_bandwidth", scan->group[1]);
}

static void on_error(const BrScan *scan)
{
    BrNcclRun *run = ((NcclLog *)scan->state)->run;
    if (br_nccl_run_has_results(run))
        br_runs_warn(scan->runs, "nccl-tests printed \"%s\"", scan->group[0]);
    else if (!run->failure)
        run->failure = g_strdup_printf("nccl-tests printed \"%s\"", scan->group[0]);
}

static const BrScanRule rules[] = {
    {"nccl-tests version ([0-9][0-9.]{0,12})", on_version, "nccl-tests"},
    {"nccl-library=([0-9]{1,9})", on_version, "NCCL"},
    {"Collective test starting: (?:[^ ]{0,200}/)?([a-z_]{1,30}?)_perf", on_name, NULL},
    {"\\b([a-z_]{1,30}?)_perf(?:_mpi)?(?= -)", on_command, NULL},
    {"nThread [0-9]{1,9} nGpus (?:.{1,200}? agg iters: ([0-9]{1,9}) validation: [0-9]{1,9} graph: "
     "([0-9]{1,9}))?",
     on_settings, NULL},
    {"Rank ([0-9]{1,6})(?: Group ([0-9]{1,6}))? Pid [0-9]{1,9} on ([^ ]{1,64}) device [0-9]{1,6} \\[[^ "
     "]{1,20}\\]",
     on_rank, NULL},
    {"#", NULL, NULL},
    {HEADER, on_header, NULL},
    {"\\(([A-Za-z]{1,9})\\) \\(elements\\)((?: \\([^ ()]{1,12}\\)){1,20}+)", on_units, NULL},
    {BR_SCAN_WORD_START "([0-9]{1,15}) [0-9]{1,15} (" WORD ")(?: (" WORD "))?((?:" CELL "){0,40}+)", on_line,
     NULL},
    {"Out of bounds values : [0-9]{1,20} (OK|FAILED)", on_verdict, NULL},
    {"Avg bus bandwidth : (" BR_SCAN_FIGURE ")", on_average, NULL},
    {"Test (?:NCCL|CUDA) failure [^ ]{1,60} '[^']{1,200}'|Test timeout", on_error, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, "nThread [0-9]+ nGpus [0-9]+ minBytes|" HEADER) ? BR_MATCH_LIKELY
                                                                                : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    g_autoptr(GRegex) debug_line = g_regex_new(DEBUG_LINE, G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(debug_line, input->text, -1, 0, "", 0, error);
    if (!text)
        return NULL;
    BrInput plain = *input;
    plain.text = text;
    plain.size = strlen(text);
    BrRuns *runs = br_runs_new(&br_tool_nccl);
    NcclLog log = {.run = br_nccl_run_new()};
    br_scan(&plain, rules, runs, &log);
    end_run(runs, &log);
    g_free(log.program);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_nccl_tests = {
    .name = "nccl-tests",
    .summary = "what all_reduce_perf and the other programs of nccl-tests print",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
