/* How the FP32 rate and the memory's bandwidth move while the device stays under load.
 *
 * Settings: `duration` in seconds, and `load`: arithmetic, memory, or mixed, in which the two take turns. */
#include "wrappers/workloads/common/compute-task.h"
#include "wrappers/workloads/common/memory-task.h"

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

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const double seconds = br_read_duration_s(bench, "60");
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
        br_report(bench, chosen[i]->kept_key, br_percent_kept(curves[i].rates, points), BR_LIMIT_NONE);
    }
    br_require(bench, FALSE, "the load is %s alone", load);
}

static const BrCase cases[] = {
    {"sustained_arithmetic sustained_arithmetic_kept sustained_memory sustained_memory_kept", run, NULL},
    {0},
};

const BrWorkload br_workload_sustained = {.name = "sustained", .source = "sustained.cl", .cases = cases};
