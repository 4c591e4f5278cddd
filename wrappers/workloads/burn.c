/* A load that takes a device to its power limit, in which every launch is checked exactly. burn.cl says how.
 *
 * The setting `duration` is in seconds. Beside the kernel's macros, a variant may give `dram`, the percentage
 * of the memory's limit to draw on, `launch_us`, and `groups`. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/load.h"
#include "wrappers/workloads/common/burn-data.h"
#include "wrappers/workloads/common/lag.h"

enum {
    MOST_PENDING = 256,
    LAUNCH_US = 5000,
    DRAM_PERCENT = 40,       /* near the limit, units would lag by their distance from the memory */
    LEAST_TIMED_ROUNDS = 15, /* fewer would time how cold a group starts */
    MOST_ROUNDS = 1 << 20,
    VECTOR_BYTES = 16,
    WARPGROUP_ARCH = 90,
    LEAST_MATRIX_ARCH = 75,
};

typedef struct {
    BrBurnData data;
    gpointer kernel;
    guint groups;
    guint rounds;
    guint far; /* of BR_BURN_FAR_PERIOD rounds */
    const BrBuffer *stream;
    guint64 near_bytes;
    guint32 expected[BR_BURN_SETS][BR_BURN_PARTS];

    /* Each launch that is pending has left its groups' records in a slot of these. */
    const BrBuffer *digests, *times;
    guint32 *host_digests;
    BrGroupTime *host_times;
    guint pending;
    guint64 launches;
    guint64 timed_launches;
    BrLag *lag; /* NULL until the launches have their length */
} Burn;

/* Only NVIDIA's devices tell a group which unit it is on. */
static gboolean has_real_units(const BrBench *bench)
{
    return br_info(bench)->nvidia_arch > 0;
}

static const char *unit_word(const BrBench *bench)
{
    return has_real_units(bench) ? "compute unit" : "group";
}

/* ---- Checking every launch ---- */

static void report_wrong_result(BrBench *bench, guint64 launch, guint unit, BrBurnPart part, guint records)
{
    g_assert(part < BR_BURN_PARTS);
    static const char *const names[BR_BURN_PARTS] = {"matrix", "fma", "memory"};
    static const char *const phrases[BR_BURN_PARTS] = {"a wrong result from the matrix units",
                                                       "a wrong FP32 result", "wrong data from memory"};
    br_detail_text(bench, "cause", "wrong-result");
    br_detail_count(bench, "launch", launch);
    br_detail_count(bench, "unit", unit);
    br_detail_text(bench, "part", names[part]);
    br_detail_count(bench, "errors", records);
    g_autofree char *others =
        records > 1 ? g_strdup_printf(", the first of %u errors", records) : g_strdup("");
    br_expect(bench, FALSE, "in launch %" G_GUINT64_FORMAT ", %s %u got %s%s%s", launch, unit_word(bench),
              unit, phrases[part], others,
              has_real_units(bench) ? "" : "; the device does not tell which compute unit ran it");
}

/* The first digest of a record that is wrong, or BR_BURN_PARTS. */
static BrBurnPart wrong_part(const Burn *burn, gsize record, guint32 launch)
{
    const guint32 *expected = burn->expected[(launch + (guint32)(record % burn->groups)) % BR_BURN_SETS];
    BrBurnPart part = 0;
    while (part < BR_BURN_PARTS &&
           burn->host_digests[record * BR_BURN_PARTS + part] == expected[part] + launch)
        part++;
    /* Matrix units that took no part cannot be to blame. */
    return part == BR_BURN_MATRIX && burn->data.mix.mmas == 0 ? BR_BURN_FMA : part;
}

static void check(BrBench *bench, gpointer state)
{
    Burn *burn = state;
    const guint slots = burn->pending;
    const gsize records = (gsize)slots * burn->groups;
    const guint64 first_launch = burn->launches - slots + 1;
    burn->pending = 0;
    if (!br_expect(bench, slots > 0, "nothing was launched"))
        return;
    br_enqueue_download(bench, burn->digests, 0, burn->host_digests,
                        records * BR_BURN_PARTS * sizeof(guint32));
    br_download(bench, burn->times, 0, burn->host_times, records * sizeof(BrGroupTime));
    guint wrong = 0;
    gsize first_wrong = 0;
    for (gsize i = 0; i < records && br_ok(bench); i++)
        if (wrong_part(burn, i, (guint32)(first_launch + i / burn->groups)) < BR_BURN_PARTS && wrong++ == 0)
            first_wrong = i;
    if (wrong > 0) {
        const guint64 launch = first_launch + first_wrong / burn->groups;
        const guint unit =
            has_real_units(bench) ? burn->host_times[first_wrong].unit : (guint)(first_wrong % burn->groups);
        report_wrong_result(bench, launch, unit, wrong_part(burn, first_wrong, (guint32)launch), wrong);
    }
    for (gsize slot = 0; burn->lag && slot < slots; slot++, burn->timed_launches++)
        br_lag_add_launch(burn->lag, burn->host_times + slot * burn->groups, burn->groups);
}

static void step(BrBench *bench, gpointer state)
{
    Burn *burn = state;
    if (burn->pending == MOST_PENDING)
        check(bench, burn);
    const BrBurnData *data = &burn->data;
    br_launch(bench, burn->kernel, BR_GRID(burn->groups, data->mix.teams * BR_BURN_ITEMS),
              BR_BUFFER(burn->digests), BR_BUFFER(burn->times), BR_BUFFER(data->witnessed),
              BR_BUFFER(data->halves), BR_BUFFER(data->reals), BR_BUFFER(burn->stream),
              BR_UINT(burn->pending), BR_UINT(burn->launches + 1), BR_UINT(burn->rounds), BR_UINT(burn->far),
              BR_UINT(burn->stream->size / VECTOR_BYTES - 1), BR_UINT(burn->near_bytes / VECTOR_BYTES - 1),
              BR_UINT(0));
    burn->pending++;
    burn->launches++;
}

/* A digest holds its launch's number, so what an earlier launch left in a slot is poison enough. */
static void poison(BrBench *bench, gpointer state)
{
    Burn *burn = state;
    if (burn->pending == MOST_PENDING)
        check(bench, burn);
    const guint64 slot_bytes = burn->digests->size / MOST_PENDING;
    br_output_part(bench, burn->digests, burn->pending * slot_bytes, slot_bytes, BR_ELEMENT_WORD);
}

/* ---- Readying a variant ---- */

/* Odd, so that multiplying by it loses no bit of a digest. */
static void set_rounds(Burn *burn, double rounds)
{
    burn->rounds = (guint)CLAMP(rounds, 1, MOST_ROUNDS) | 1;
    for (guint set = 0; set < BR_BURN_SETS; set++)
        br_burn_digests(&burn->data, set, burn->rounds, burn->expected[set]);
}

static double stream_bytes_in_launch(const Burn *burn)
{
    const BrBurnMix *mix = &burn->data.mix;
    return (double)burn->groups * mix->teams * BR_BURN_ITEMS * burn->rounds * mix->loads * VECTOR_BYTES;
}

static void fit_launches(BrBench *bench, Burn *burn)
{
    const double launch_s = br_parameter(bench, "launch_us", LAUNCH_US) * 1e-6;
    double bytes_per_s = 0;
    /* The first launches are so short that their start and end weigh much. */
    for (guint i = 0; i < 3 && br_ok(bench); i++) {
        const double seconds = br_time_step(bench, step, burn);
        check(bench, burn);
        if (!br_ok(bench))
            return;
        bytes_per_s = stream_bytes_in_launch(burn) / seconds;
        set_rounds(burn, fmax(burn->rounds * launch_s / seconds,
                              burn->host_times[0].ticks ? LEAST_TIMED_ROUNDS : 1));
    }
    const double share = br_parameter(bench, "dram", DRAM_PERCENT) / 100.0,
                 limit = br_info(bench)->limits[BR_LIMIT_MEMORY];
    burn->far = (guint)lround(BR_BURN_FAR_PERIOD * fmin(limit > 0 ? share * limit / bytes_per_s : share, 1));
    burn->lag = br_lag_new(has_real_units(bench));
    br_defer(bench, (GDestroyNotify)br_lag_free, burn->lag);
}

/* NVIDIA's OpenCL does not compile for the target that has Hopper's own instructions. */
static gboolean suits(const BrBench *bench, const BrBurnMix *mix)
{
    const BrDeviceInfo *info = br_info(bench);
    const gboolean has_warpgroups = info->nvidia_arch == WARPGROUP_ARCH && g_str_equal(info->api, "cuda");
    const gboolean has_matrix =
        br_parameter(bench, "WARPGROUP", 0) ? has_warpgroups : info->nvidia_arch >= LEAST_MATRIX_ARCH;
    return (mix->mmas == 0 || (has_matrix && mix->columns > 0)) && mix->teams > 0 && mix->fmas > 0 &&
           mix->loads > 0 && (mix->width == 4 || mix->width == 16) &&
           mix->teams * BR_BURN_ITEMS <= info->max_group_items;
}

static void make_stream(BrBench *bench, Burn *burn)
{
    burn->stream = br_buffer(bench, br_streaming_bytes(bench, 1, BR_GIB));
    br_launch(bench, br_kernel(bench, "fill_stream"),
              BR_GRID(burn->stream->size / VECTOR_BYTES / BR_BURN_ITEMS, BR_BURN_ITEMS),
              BR_BUFFER(burn->stream));
    burn->near_bytes = MIN(256 * BR_KIB, burn->stream->size);
    while (burn->near_bytes * 8 <= MIN(br_info(bench)->cache_bytes, burn->stream->size))
        burn->near_bytes *= 2;
}

static double prepare(BrBench *bench, gpointer state)
{
    Burn *burn = state;
    const BrBurnMix mix = {.teams = br_parameter(bench, "TEAMS", 0),
                           .mmas = br_parameter(bench, "MMAS", 0),
                           .columns = br_parameter(bench, "COLUMNS", 0),
                           .fmas = br_parameter(bench, "FMAS", 0),
                           .width = br_parameter(bench, "WIDTH", 0),
                           .loads = br_parameter(bench, "LOADS", 0)};
    if (!suits(bench, &mix))
        return 0;
    /* With one group on each unit, a group's time is its unit's. */
    const guint64 groups = has_real_units(bench) ? br_info(bench)->compute_units
                                                 : br_filling_groups(bench, mix.teams * BR_BURN_ITEMS);
    *burn = (Burn){.data = br_burn_data(bench, &mix), .kernel = br_kernel(bench, "burn"), .rounds = 1};
    burn->groups = MAX(br_parameter(bench, "groups", (guint)groups), BR_BURN_WITNESSES);
    make_stream(bench, burn);
    const guint64 records = (guint64)MOST_PENDING * burn->groups;
    burn->host_digests = br_pageable(bench, records * BR_BURN_PARTS * sizeof(guint32));
    burn->host_times = br_pageable(bench, records * sizeof(BrGroupTime));
    burn->digests = br_buffer_from(bench, burn->host_digests, records * BR_BURN_PARTS * sizeof(guint32));
    burn->times = br_buffer_from(bench, burn->host_times, records * sizeof(BrGroupTime));
    if (mix.mmas > 0) {
        for (guint set = 0; set < BR_BURN_SETS; set++)
            step(bench, burn);
        br_burn_learn_sums(bench, &burn->data);
    }
    if (!br_ok(bench))
        return 0;
    set_rounds(burn, 1);
    if (br_scale(bench) != BR_SCALE_TINY)
        fit_launches(bench, burn);
    return (br_burn_operations(&mix, BR_BURN_MATRIX) + br_burn_operations(&mix, BR_BURN_FMA)) * burn->rounds *
           burn->groups;
}

/* ---- Reporting ---- */

static void describe_load(BrBench *bench, const Burn *burn, const BrLoadRates *curve, guint points)
{
    const BrBurnMix *mix = &burn->data.mix;
    const double matrix = br_burn_operations(mix, BR_BURN_MATRIX);
    const double launches_per_s = curve->rates[points - 1] / curve->load.timing.work;
    br_detail_text(bench, "instruction",
                   mix->mmas == 0                        ? "fma"
                   : br_parameter(bench, "WARPGROUP", 0) ? "wgmma"
                                                         : "mma");
    br_detail_number(bench, "matrix_share", matrix / (matrix + br_burn_operations(mix, BR_BURN_FMA)));
    br_detail_number(bench, "dram_bytes_per_s",
                     stream_bytes_in_launch(burn) * burn->far / BR_BURN_FAR_PERIOD * launches_per_s);
    br_detail_number(bench, "launch_s", 1 / launches_per_s);
    br_detail_count(bench, "launches", burn->launches);
}

static void report_slowest_unit(BrBench *bench, Burn *burn)
{
    if (!br_require(bench, !br_only_checks(bench), "units are not timed in a run that only checks") ||
        !br_require(bench, burn->host_times[0].ticks > 0, "the device has no clock that a kernel can read"))
        return;
    if (burn->timed_launches < BR_LAG_LAUNCHES && !br_long_run_is_stopped()) {
        for (guint64 i = burn->timed_launches; i < BR_LAG_LAUNCHES; i++)
            step(bench, burn);
        check(bench, burn);
    }
    const BrSlowestUnit slowest = br_lag_slowest(burn->lag);
    if (!br_require(bench, slowest.units > 0, "too few launches had each unit to one group"))
        return;
    br_detail_count(bench, "units", slowest.units);
    br_detail_count(bench, "unit", slowest.unit);
    br_detail_number(bench, "lag", fmax(slowest.lag, 1));
    if (slowest.is_slow) {
        br_detail_text(bench, "cause", "slow-unit");
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "%s %u lags: it takes %.2f times as long as the median of %u%s", unit_word(bench),
                        slowest.unit, slowest.lag, slowest.units,
                        has_real_units(bench) ? "" : "; the device does not tell which compute unit ran it");
    }
    br_report(bench, "burn_slowest_unit", 100 / fmax(slowest.lag, 1), BR_LIMIT_NONE);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const double seconds = br_read_duration_s(bench, "60");
    Burn burn = {0};
    const BrTask task = {
        .gpu_variants = "WIDTH=4 TEAMS=3 WARPGROUP=1 COLUMNS=128 MMAS=1 FMAS=1 LOADS=3 | "
                        "WIDTH=4 TEAMS=3 COLUMNS=32 MMAS=4 FMAS=1 LOADS=3 | "
                        "WIDTH=4 TEAMS=2,1 FMAS=1 LOADS=4",
        .cpu_variants = "WIDTH=16 TEAMS=1 FMAS=1 LOADS=1",
        .first_suitable = TRUE,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    br_detail_text(bench, "units_are", has_real_units(bench) ? "compute units" : "groups");
    BrLoadRates curve = {.load = {task, &burn, br_measure(bench, &task, &burn)}};
    const guint points = br_sustain(bench, &curve, 1, seconds);
    if (!br_ok(bench))
        return;
    describe_load(bench, &burn, &curve, points);
    br_report_series(bench, "burn", curve.rates, points, BR_LIMIT_NONE);
    br_report(bench, "burn_kept", br_percent_kept(curve.rates, points), BR_LIMIT_NONE);
    report_slowest_unit(bench, &burn);
}

static const BrCase cases[] = {
    {"burn burn_kept burn_slowest_unit", run, NULL},
    {0},
};

const BrWorkload br_workload_burn = {.name = "burn", .source = "burn.cl", .cases = cases};
