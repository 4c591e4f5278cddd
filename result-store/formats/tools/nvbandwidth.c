/* What NVIDIA's nvbandwidth prints: for each test a title with the unit, a matrix, and its sum. */
#include <string.h>

#include "result-store/formats/tools/nvbandwidth-rows.h"
#include "result-store/formats/tools/scan.h"

#define BANNER "nvbandwidth Version:"
#define TEST "([a-z][a-z0-9]{1,20}(?:_[a-z0-9]{1,20}){2,12})"
#define SUM "(?:SUM|&&&& PERF) " TEST "(?= )"
/* Groups: the words that end the title, and the unit. */
#define TITLE "(?:GPU\\(column\\)|-> All Gpus)([A-Za-z0-9 <>-]{0,40}?) \\(([A-Za-z/]{1,12})\\)"

typedef struct {
    BrNvbandwidthRun *run;
    char *host;
    char *test;     /* the last that was started */
    gboolean waits; /* for its first matrix */
} NvbandwidthLog;

static void end_run(BrRuns *runs, NvbandwidthLog *log)
{
    if (log->waits)
        log->run->failed_test = g_steal_pointer(&log->test);
    br_nvbandwidth_run_finish(log->run, runs);
    g_free(log->host);
    g_free(log->test);
    *log = (NvbandwidthLog){0};
}

static void next_run(const BrScan *scan)
{
    NvbandwidthLog *log = scan->state;
    end_run(scan->runs, log);
    log->run = br_nvbandwidth_run_new();
}

/* Lines of a run's opening that follow results belong to a run whose banner was not copied. */
static NvbandwidthLog *in_opening(const BrScan *scan)
{
    NvbandwidthLog *log = scan->state;
    if (br_nvbandwidth_run_has_results(log->run))
        next_run(scan);
    return log;
}

static void on_version(const BrScan *scan)
{
    br_runs_set_text(in_opening(scan)->run->about->software, scan->name, scan->group[1]);
}

static void on_banner(const BrScan *scan)
{
    next_run(scan);
    on_version(scan);
}

static void on_driver(const BrScan *scan)
{
    NvbandwidthLog *log = in_opening(scan);
    br_runs_set_device(log->run->about, "driver", scan->group[1]);
    g_free(log->host);
    log->host = g_strdup(scan->group[2]);
}

static void on_small_buffer(const BrScan *scan)
{
    in_opening(scan)->run->small_buffer = TRUE;
}

static void on_device(const BrScan *scan)
{
    const NvbandwidthLog *log = in_opening(scan);
    br_nvbandwidth_add_gpu(log->run, scan->group[1], log->host, scan->group[1], scan->rest);
}

static void on_process(const BrScan *scan)
{
    br_nvbandwidth_add_gpu(in_opening(scan)->run, scan->group[1], scan->group[2], scan->group[3], scan->rest);
}

static void on_test(const BrScan *scan)
{
    NvbandwidthLog *log = scan->state;
    if (log->waits)
        br_runs_warn(scan->runs, "the test %s started and gave no result", log->test);
    g_clear_pointer(&log->run->failure, g_free);
    g_free(log->test);
    log->test = g_strdup(scan->group[1]);
    log->waits = TRUE;
}

static void on_waived(const BrScan *scan)
{
    ((NvbandwidthLog *)scan->state)->waits &= !scan->adjacent;
}

static void on_error(const BrScan *scan)
{
    BrNvbandwidthRun *run = ((NvbandwidthLog *)scan->state)->run;
    if (!run->failure)
        run->failure = g_strdup_printf("nvbandwidth printed \"%s\"", scan->group[0]);
}

static gboolean is_index(const char *cell, guint index)
{
    guint64 number;
    return g_ascii_string_to_unsigned(cell, 10, 0, G_MAXUINT, &number, NULL) && number == index;
}

/* Takes the numbers of the columns and the lines out of `words`. FALSE unless they form a whole matrix. */
static gboolean find_cells(char **words, BrNvbandwidthCells *matrix, GPtrArray *cells)
{
    for (; *words && is_index(*words, matrix->columns); words++)
        matrix->columns++;
    for (; *words && is_index(*words, matrix->lines); matrix->lines++) {
        words++;
        for (guint i = 0; i < matrix->columns; i++, words++) {
            if (!*words || !(*words)[strspn(*words, "0123456789")])
                return FALSE;
            g_ptr_array_add(cells, *words);
        }
    }
    matrix->cells = (char **)cells->pdata;
    return !*words && cells->len > 0;
}

/* The sum names the matrix. Without it, a test of both directions has "Read1" or "Total" in its titles. */
static char *name_of(const BrScan *scan, const char *test)
{
    static const char *const parts[] = {"Read1", "Read2", "Write1", "Write2", "Total"};
    if (*scan->group[4] || !test)
        return g_strdup(scan->group[4]);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (strstr(scan->group[1], parts[i]))
            return g_strdup_printf("%s_%c%s", test, g_ascii_tolower(*parts[i]), parts[i] + 1);
    return g_strdup(test);
}

static void on_matrix(const BrScan *scan)
{
    NvbandwidthLog *log = scan->state;
    g_autofree char *test = name_of(scan, log->test);
    g_auto(GStrv) words = br_scan_cells(scan->group[3]);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    BrNvbandwidthCells matrix = {.test = test, .unit = scan->group[2]};
    log->waits = FALSE;
    if (!*test)
        br_runs_warn(scan->runs, "a matrix does not say which test it is of, and is left out");
    else if (!find_cells(words, &matrix, cells))
        br_runs_warn(scan->runs, "the matrix of %s is cut off or damaged, and is left out", test);
    else
        br_nvbandwidth_add_matrix(log->run, scan->runs, &matrix);
}

static void on_lone_sum(const BrScan *scan)
{
    ((NvbandwidthLog *)scan->state)->waits = FALSE;
    br_runs_warn(scan->runs, "the sum of %s follows no matrix that could be read", scan->group[1]);
}

static const BrScanRule rules[] = {
    {BANNER " ([^ ]{1,20})", on_banner, "nvbandwidth"},
    {"CUDA Runtime Version: ([0-9.]{1,20})", on_version, "CUDA"},
    {"(?<!CUDA )Driver Version: ([0-9.]{1,20})(?: (?:[0-9]{1,6}: )?([A-Za-z0-9][^ :]{0,63})"
     "(?= (?:[0-9]{1,6}: )?Device 0:))?",
     on_driver, NULL},
    {"chosen a buffer size that is smaller", on_small_buffer, NULL},
    {BR_SCAN_WORD_START "Device ([0-9]{1,6}):", on_device, NULL},
    {"Process ([0-9]{1,6}) \\(([^ ()]{1,64})\\): device ([0-9]{1,6}):", on_process, NULL},
    {"Running " TEST "\\.", on_test, NULL},
    {"Waived[:.]|Waiving ", on_waived, NULL},
    {"Invalid value when checking the pattern|ASSERT in "
     "expression|\\[(?:CUDA_ERROR_|cudaError)[A-Za-z_]{1,60}\\]",
     on_error, NULL},
    /* A figure has two decimals, so one that was cut off does not match. */
    {TITLE "((?: (?:[0-9]{1,12}(?:[.,][0-9]{2,6}|:)?|N/A|-?(?:inf|nan))" BR_SCAN_WORD_END ")*+)(?: " SUM ")?",
     on_matrix, NULL},
    {SUM, on_lone_sum, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    return br_scan_finds(input, BANNER "|GPU\\(column\\) (?:\\w{1,12} ){0,2}\\([A-Za-z/]{1,12}\\) 0 ")
               ? BR_MATCH_LIKELY
               : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&br_tool_nvbandwidth);
    NvbandwidthLog log = {.run = br_nvbandwidth_run_new()};
    br_scan(input, rules, runs, &log);
    end_run(runs, &log);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_nvbandwidth = {
    .name = "nvbandwidth",
    .summary = "what nvbandwidth prints",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
