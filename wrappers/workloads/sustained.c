/* How the FP32 rate and the memory's bandwidth move while the device stays under load.
 *
 * Settings: `duration` in seconds, and `load`: arithmetic, memory, or mixed, in which the two take turns. */
#include "wrappers/workloads/common/compute-task.h"
#include "wrappers/workloads/common/memory-task.h"

enum {
    LONGEST_S = 24 * 3600, /* the profile's timeout allows for this */
    QUICK_S = 3,
    END_PARTS = 10, /* the start and the end are each a tenth of the points */
};

static BrLoad start_memory(BrBench *bench)
{
    return br_measure_memory(bench, &br_coalesced_copy);
}

static BrLoad start_arithmetic(BrBench *bench)
{
    return br_measure_compute(bench, &br_fp32_rate);
}

typedef struct {
    const char *name;
    BrLoad (*start)(BrBench *bench);
    const char *series_key;
    const char *kept_key;
    BrLimit limit;
} LoadKind;

/* Memory comes first, since the other's macros stay defined. */
static const LoadKind kinds[] = {
    {"memory", start_memory, "sustained_memory", "sustained_memory_kept", BR_LIMIT_MEMORY},
    {"arithmetic", start_arithmetic, "sustained_arithmetic", "sustained_arithmetic_kept", BR_LIMIT_FP32},
};

static double read_duration_s(BrBench *bench)
{
    const char *text = br_setting(bench, "duration", "60");
    char *end = NULL;
    const double seconds = g_ascii_strtod(text, &end);
    if (*end || !(seconds >= 1 && seconds <= LONGEST_S))
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED, "duration takes 1 to %d seconds, not '%s'",
                        LONGEST_S, text);
    const double most_s = (double)br_by_scale(bench, 0, QUICK_S, LONGEST_S);
    return br_ok(bench) ? MIN(seconds, most_s) : 0;
}

/* The rate at the end, in percent of that at the start. */
static double percent_kept(const double *rates, guint points)
{
    double start = 0, end = 0;
    for (guint i = 0; i < br_divide_up(points, END_PARTS); i++) {
        start += rates[i];
        end += rates[points - 1 - i];
    }
    return 100 * end / start;
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const double seconds = read_duration_s(bench);
    const char *load = br_setting(bench, "load", "mixed");
    const LoadKind *chosen[G_N_ELEMENTS(kinds)];
    BrLoadRates curves[G_N_ELEMENTS(kinds)];
    guint count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds) && br_ok(bench); i++) {
        if (g_str_equal(load, "mixed") || g_str_equal(load, kinds[i].name)) {
            chosen[count] = &kinds[i];
            curves[count++].load = kinds[i].start(bench);
        }
    }
    if (count == 0)
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "load takes arithmetic, memory or mixed, not '%s'", load);
    const guint points = br_sustain(bench, curves, count, seconds);
    for (guint i = 0; i < count && br_ok(bench); i++) {
        br_report_series(bench, chosen[i]->series_key, curves[i].rates, points, chosen[i]->limit);
        br_report(bench, chosen[i]->kept_key, percent_kept(curves[i].rates, points), BR_LIMIT_NONE);
    }
    br_require(bench, FALSE, "the load is %s alone", load);
}

static const BrCase cases[] = {
    {"sustained_arithmetic sustained_arithmetic_kept sustained_memory sustained_memory_kept", run, NULL},
    {0},
};

const BrWorkload br_workload_sustained = {.name = "sustained", .source = "sustained.cl", .cases = cases};
