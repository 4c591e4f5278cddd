/* Latency and read bandwidth against the working set, and the levels of cache that the curves show. */
#include "wrappers/measure/data.h"
#include "wrappers/workloads/common/chase.h"
#include "wrappers/workloads/common/plateaus.h"
#include "wrappers/workloads/common/reread.h"

#define KEYS_OF_CACHE(name) name "_size " name "_latency " name "_bandwidth "
#define KEYS                                                                                                 \
    "latency_curve bandwidth_curve " KEYS_OF_CACHE("l1") KEYS_OF_CACHE("l2") KEYS_OF_CACHE("l2_far")         \
        KEYS_OF_CACHE("l3") KEYS_OF_CACHE("l4") "memory_latency memory_bandwidth"

static const char *const tier_names[BR_TIERS] = {"l1", "l2", "l2_far", "l3", "l4", "memory"};
static const char x_name[] = "Working set";

static char *key_of(BrTier tier, const char *figure)
{
    return g_strjoin("_", tier_names[tier], figure, NULL);
}

static gboolean wants_of_any_tier(const BrBench *bench, const char *figure)
{
    gboolean wanted = FALSE;
    for (BrTier tier = 0; tier < BR_TIERS; tier++) {
        g_autofree char *key = key_of(tier, figure);
        wanted |= br_wants(bench, key);
    }
    return wanted;
}

/* The same on most devices, so that their curves pair point by point. The chase's offsets have 32 bits. */
static guint64 largest_bytes(BrBench *bench)
{
    if (br_is_untimed(bench))
        return br_by_scale(bench, 64 * BR_KIB, 4 * BR_MIB, 256 * BR_MIB);
    guint64 bytes = 512 * BR_MIB;
    while (bytes < 4 * br_info(bench)->cache_bytes && bytes < 2 * BR_GIB)
        bytes *= 2;
    return br_fit_bytes(bench, bytes, 1);
}

/* Four for each doubling, or at quick scale one. Where only the checks count, three serve. */
static BrSweep working_sets(const BrBench *bench, guint64 largest)
{
    const guint64 least = 4 * BR_KIB;
    if (br_is_untimed(bench))
        return (BrSweep){.count = 3, .bytes = {(double)least, 3.0 * (double)least, (double)largest}};
    BrSweep sweep = {0};
    for (guint64 bytes = least; bytes <= largest;) {
        sweep.bytes[sweep.count++] = (double)bytes;
        const guint64 doubling = (guint64)1 << (g_bit_storage(bytes) - 1);
        bytes += br_scale(bench) == BR_SCALE_FULL ? MAX(doubling / 4, least) : doubling;
    }
    return sweep;
}

static void sweep_latency(BrBench *bench, const BrBuffer *buffer, BrSweep *sweep)
{
    /* The first call only finds how long a launch should be. */
    double seconds =
        br_is_untimed(bench) ? 1 : br_measure_chase(bench, buffer, (guint64)sweep->bytes[0], 1e-7);
    for (guint i = 0; i < sweep->count && br_ok(bench); i++) {
        sweep->figures[i] = seconds = br_measure_chase(bench, buffer, (guint64)sweep->bytes[i], seconds);
        br_add_point(bench, x_name, (guint64)sweep->bytes[i], seconds, BR_LIMIT_NONE);
    }
    br_report_curve(bench, "latency_curve");
}

static void sweep_bandwidth(BrBench *bench, const BrBuffer *buffer, BrSweep *sweep)
{
    br_fill_noise(bench, buffer, BR_REREAD_SEED, BR_NOISE_BITS);
    /* No compute unit reads much more than this from its L1. */
    double rate = 2.5e11 * br_info(bench)->compute_units;
    for (guint i = 0; i < sweep->count && br_ok(bench); i++) {
        sweep->figures[i] = rate = br_measure_rereading(bench, buffer, (guint64)sweep->bytes[i], rate);
        br_detail_size(bench, (guint64)sweep->bytes[i]);
        br_add_point(bench, x_name, (guint64)sweep->bytes[i], rate, BR_LIMIT_MEMORY);
    }
    br_report_curve(bench, "bandwidth_curve");
}

static void report_of_tier(BrBench *bench, BrTier tier, const char *figure, double value, BrLimit limit)
{
    g_autofree char *key = key_of(tier, figure);
    br_report(bench, key, value, limit);
}

static void report_latencies(BrBench *bench, const BrPlateau *plateaus)
{
    for (BrTier tier = 0; tier < BR_TIERS; tier++) {
        if (plateaus[tier].found)
            report_of_tier(bench, tier, "latency", plateaus[tier].latency, BR_LIMIT_NONE);
        if (plateaus[tier].found && tier != BR_TIER_MEMORY)
            report_of_tier(bench, tier, "size", plateaus[tier].bytes / BR_KIB, BR_LIMIT_NONE);
    }
}

static void report_bandwidths(BrBench *bench, const BrPlateau *plateaus, const BrSweep *bandwidths)
{
    /* From Volta on, L1 and local memory are one array. */
    const BrLimit limits[BR_TIERS] = {[BR_TIER_L1] =
                                          br_info(bench)->nvidia_arch >= 70 ? BR_LIMIT_LOCAL : BR_LIMIT_NONE,
                                      [BR_TIER_MEMORY] = BR_LIMIT_MEMORY};
    for (BrTier tier = 0; tier < BR_TIERS; tier++)
        if (plateaus[tier].found)
            report_of_tier(bench, tier, "bandwidth", br_plateau_figure(&plateaus[tier], bandwidths),
                           limits[tier]);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const gboolean tier_bandwidths = wants_of_any_tier(bench, "bandwidth");
    const BrBuffer *buffer = br_buffer_in_huge_pages(bench, largest_bytes(bench));
    BrSweep latencies = working_sets(bench, buffer->size), bandwidths = latencies;
    BrPlateau plateaus[BR_TIERS] = {0};
    gboolean noisy = FALSE;
    if (br_wants(bench, "latency_curve") || wants_of_any_tier(bench, "latency") ||
        wants_of_any_tier(bench, "size") || tier_bandwidths) {
        sweep_latency(bench, buffer, &latencies);
        noisy = br_ok(bench) && !br_is_untimed(bench) && !br_find_plateaus(&latencies, plateaus);
        /* With so little room, the last plateau may be a cache's. */
        plateaus[BR_TIER_MEMORY].found &= buffer->size >= 2 * br_info(bench)->cache_bytes;
        report_latencies(bench, plateaus);
    }
    if (br_wants(bench, "bandwidth_curve") || tier_bandwidths) {
        sweep_bandwidth(bench, buffer, &bandwidths);
        report_bandwidths(bench, plateaus, &bandwidths);
    }
    br_require(bench, FALSE, "the latency curve %s",
               noisy ? "is too noisy to show levels" : "shows no such level");
}

static const BrCase cases[] = {{KEYS, run, NULL}, {0}};

const BrWorkload br_workload_hierarchy = {.name = "hierarchy", .source = "hierarchy.cl", .cases = cases};
