/* What cl-mem prints: a line that names the test and a line with its rate or, in the 2017 build, both in one.
 */
#include "result-store/formats/tools/scan.h"

#define TEST "(write|read|copy)"
#define RATE "[0-9]{1,9} GB in " BR_SCAN_FIGURE " ms(?: \\(|: )(" BR_SCAN_FIGURE ") (" BR_SCAN_RATE_UNIT ")"

static const BrTool tool = {"cl-mem", "cl-mem"};

typedef struct {
    char *running; /* the test that has been named and has no rate yet */
} ClMemLog;

static void put(BrRuns *runs, const char *test, const char *unit, BrValue *value)
{
    g_autofree char *description = g_strdup_printf("Benchmark: %c%s", g_ascii_toupper(*test), test + 1);
    g_autofree char *quantity = g_strconcat("memory-", test, NULL);
    /* It divides a count of 2^30-byte sweeps by their time. */
    const char *true_unit = g_str_equal(unit, "GB/s") ? "GiB/s" : NULL;
    br_runs_put(runs,
                &(BrToolRow){test, description, unit, BR_PROPORTION_HIB, quantity, .true_unit = true_unit},
                value);
}

static void end_test(BrRuns *runs, ClMemLog *log)
{
    if (log->running)
        put(runs, log->running, "GB/s",
            br_value_new_missing(BR_STATUS_FAILED, "the test started and gave no result"));
    g_clear_pointer(&log->running, g_free);
}

static void on_test(const BrScan *scan)
{
    ClMemLog *log = scan->state;
    end_test(scan->runs, log);
    log->running = g_strdup(scan->group[1]);
}

static void on_rate(const BrScan *scan)
{
    ClMemLog *log = scan->state;
    g_autofree char *running = g_steal_pointer(&log->running);
    const char *test = *scan->group[1] ? scan->group[1] : running;
    if (test)
        put(scan->runs, test, scan->group[3], br_runs_figure(scan->runs, scan->group[2]));
    else
        br_runs_warn(scan->runs, "\"%s\" does not say which test it is of, and is left out", scan->group[0]);
}

static const BrScanRule rules[] = {
    {"Running " TEST " test", on_test, NULL},
    {"(?:" TEST ": |(?<![0-9]))" RATE, on_rate, NULL},
    {TEST ": (?=[0-9]{1,9} GB in)", br_scan_broken_row, NULL},
    {0},
};

static BrMatch detect(const BrInput *input)
{
    const gboolean found =
        br_scan_finds(input, "GB in " BR_SCAN_FIGURE " ms(?: \\(|: )" BR_SCAN_FIGURE " " BR_SCAN_RATE_UNIT);
    return found && br_scan_finds(input, "Running " TEST " test|" TEST ": [0-9]+ GB in") ? BR_MATCH_LIKELY
                                                                                         : BR_MATCH_NONE;
}

static BrResult *read_log(const BrInput *input, GError **error)
{
    BrRuns *runs = br_runs_new(&tool);
    ClMemLog log = {0};
    br_scan(input, rules, runs, &log);
    end_test(runs, &log);
    return br_runs_finish(runs, error);
}

const BrFormat br_format_cl_mem = {
    .name = "cl-mem",
    .summary = "what cl-mem prints",
    .detect = detect,
    .read = read_log,
    .skips_other_text = TRUE,
};
