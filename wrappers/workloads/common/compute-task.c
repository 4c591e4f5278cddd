#include "wrappers/workloads/common/compute-task.h"

#include <string.h>

#include "wrappers/measure/data.h"

enum {
    SEED = 21,
    CLASSES = 16,              /* distinct sets of starting values; each costs the host a replay */
    MOST_LANE_STEPS = 1 << 16, /* which bounds that replay, and leaves an item's set-up at about 0.1% */
    MOST_WAVES = 64,
};

/* Long enough for a launch's start and end to vanish, and far below any watchdog. */
static const double gpu_launch_s = 0.005;
static const double cpu_launch_s = 0.02; /* waking its threads can take milliseconds */

static const guint32 literal_bits = 0xBFF33333; /* the float -1.9 */

typedef struct {
    const BrArithmetic *arithmetic;
    guint chains;
    guint steps; /* in a round */
    guint rounds;
    gboolean has_literal; /* for c, in place of one for each class */
    guint64 lanes;
    gpointer kernel;
    BrGrid grid;
    BrBuffer *starts;
    BrBuffer *out;
    guint8 *host_out; /* from the first check on: fresh pages would slow each later one */
} Compute;

static guint64 start_value(const Compute *compute, guint which, guint class)
{
    if (compute->has_literal && which == compute->chains)
        return literal_bits;
    const guint index = which * CLASSES + class;
    return compute->arithmetic->start((guint64)br_noise(SEED, index) << 32 | br_noise(SEED + 1, index),
                                      which == compute->chains);
}

static void upload_starts(BrBench *bench, Compute *compute)
{
    const guint lane_bytes = compute->arithmetic->lane_bytes;
    guint8 starts[(BR_MAX_CHAINS + 1) * CLASSES * sizeof(guint64)];
    for (guint i = 0; i < (compute->chains + 1) * CLASSES; i++) {
        const guint64 value = GUINT64_TO_LE(start_value(compute, i / CLASSES, i % CLASSES));
        memcpy(starts + i * lane_bytes, &value, lane_bytes);
    }
    compute->starts = br_buffer_from(bench, starts, (compute->chains + 1) * CLASSES * lane_bytes);
}

static void step(BrBench *bench, gpointer state)
{
    const Compute *compute = state;
    br_launch(bench, compute->kernel, compute->grid, BR_BUFFER(compute->out), BR_BUFFER(compute->starts),
              BR_UINT(compute->rounds));
}

static void set_groups(BrBench *bench, Compute *compute, guint64 groups)
{
    compute->grid = BR_GRID(groups, br_parameter(bench, "GROUP", 1));
    compute->lanes = groups * compute->grid.items[0] * br_parameter(bench, "WIDTH", 1);
    compute->out = br_buffer(bench, compute->lanes * compute->arithmetic->lane_bytes);
}

/* Devices differ ten-thousandfold, so the work is doubled until a launch is long enough: first the chains'
 * length, then the number of groups. */
static void fit_work(BrBench *bench, Compute *compute)
{
    const guint most_rounds = MOST_LANE_STEPS / (compute->chains * compute->steps);
    const double launch_s = br_on_cpu(bench) ? cpu_launch_s : gpu_launch_s;
    const double wanted_s = br_scale(bench) == BR_SCALE_FULL ? launch_s : launch_s / 4;
    compute->rounds = MAX(most_rounds / 16, 1);
    double seconds = br_time_step(bench, step, compute);
    while (seconds < wanted_s && 2 * compute->rounds <= most_rounds) {
        compute->rounds *= 2;
        seconds *= 2;
    }
    guint waves = 1;
    while (seconds * waves < wanted_s && waves < MOST_WAVES)
        waves *= 2;
    set_groups(bench, compute, compute->grid.groups[0] * waves);
}

static double prepare(BrBench *bench, gpointer state)
{
    Compute *compute = state;
    compute->chains = br_parameter(bench, "CHAINS", 0);
    compute->steps = br_parameter(bench, "STEPS", 0);
    if (compute->chains == 0 || compute->chains > BR_MAX_CHAINS || compute->steps == 0)
        return 0;
    compute->has_literal = br_parameter(bench, "DUAL_ISSUE", 0) != 0;
    compute->kernel = br_kernel(bench, "compute");
    compute->rounds = 2;
    compute->host_out = NULL;
    upload_starts(bench, compute);
    set_groups(bench, compute, br_filling_groups(bench, br_parameter(bench, "GROUP", 1)));
    if (br_scale(bench) != BR_SCALE_TINY)
        fit_work(bench, compute);
    return (double)compute->lanes * compute->chains * compute->steps * compute->rounds *
           compute->arithmetic->operations;
}

static void poison(BrBench *bench, gpointer state)
{
    const Compute *compute = state;
    static const BrElement lanes[] = {
        [1] = BR_ELEMENT_BYTE, [2] = BR_ELEMENT_SHORT, [4] = BR_ELEMENT_WORD, [8] = BR_ELEMENT_LONG};
    br_output(bench, compute->out, lanes[compute->arithmetic->lane_bytes]);
}

static guint64 replay(const Compute *compute, guint class, gboolean fused)
{
    guint64 x[BR_MAX_CHAINS + 1], sum = 0;
    for (guint i = 0; i <= compute->chains; i++)
        x[i] = start_value(compute, i, class);
    compute->arithmetic->advance(x, compute->chains, (guint64)compute->steps * compute->rounds, fused);
    for (guint i = 0; i < compute->chains; i++)
        sum += x[i];
    return sum & compute->arithmetic->compared;
}

static guint64 lane_at(const Compute *compute, const guint8 *out, guint64 lane)
{
    guint64 value = 0;
    memcpy(&value, out + lane * compute->arithmetic->lane_bytes, compute->arithmetic->lane_bytes);
    return GUINT64_FROM_LE(value);
}

/* The first lane that differs from the replay, or the number of lanes. Lanes of one class must agree even in
 * the bits that the device may choose. */
static guint64 first_wrong_lane(const Compute *compute, const guint8 *out, gboolean fused)
{
    guint64 lane = 0;
    while (lane < CLASSES && (lane_at(compute, out, lane) & compute->arithmetic->compared) ==
                                 replay(compute, (guint)lane, fused))
        lane++;
    const guint lane_bytes = compute->arithmetic->lane_bytes;
    if (lane == CLASSES &&
        memcmp(out, out + CLASSES * lane_bytes, (compute->lanes - CLASSES) * lane_bytes) == 0)
        return compute->lanes;
    while (lane >= CLASSES && lane < compute->lanes &&
           lane_at(compute, out, lane) == lane_at(compute, out, lane - CLASSES))
        lane++;
    return lane;
}

static void check(BrBench *bench, gpointer state)
{
    Compute *compute = state;
    if (!compute->host_out)
        compute->host_out = br_pageable(bench, compute->out->size);
    guint8 *out = compute->host_out;
    br_download(bench, compute->out, 0, out, compute->out->size);
    if (!br_ok(bench))
        return;
    guint64 wrong = first_wrong_lane(compute, out, TRUE);
    if (wrong == 0 && compute->arithmetic->may_fuse)
        wrong = first_wrong_lane(compute, out, FALSE);
    br_expect(bench, wrong == compute->lanes, "lane %" G_GUINT64_FORMAT " differs from the host's replay",
              wrong);
}

/* The card may have an instruction that its driver does not offer, or whose variant did not build. */
static void note_unused_instruction(BrBench *bench, BrLimit limit)
{
    const BrDeviceInfo *info = br_info(bench);
    const BrCapabilities has =
        info->architecture ? info->architecture->family->capabilities | info->capabilities : 0;
    if (limit == BR_LIMIT_FP32 && has & BR_CAN_DUAL_ISSUE && !br_parameter(bench, "DUAL_ISSUE", 0))
        br_detail_instruction(bench, "fma", "dual-issue fma");
    if (limit == BR_LIMIT_INT8_DOT && has & BR_CAN_DOT_PRODUCT && !br_parameter(bench, "DOT_PRODUCT", 0))
        br_detail_instruction(bench, "multiply-add", "dot product");
}

BrLoad br_measure_compute(BrBench *bench, const BrComputeRate *rate)
{
    if (rate->limit == BR_LIMIT_FP64)
        br_require_fp64(bench);
    br_require(bench, rate->limit != BR_LIMIT_FP16 || br_info(bench)->has_fp16,
               "the device has no half precision");
    br_define(bench, "%s CLASSES=%d CONSTANT_BITS=%uu", rate->arithmetic->defines, CLASSES, literal_bits);
    Compute *compute = g_new0(Compute, 1);
    br_defer(bench, g_free, compute);
    compute->arithmetic = rate->arithmetic;
    const BrTask task = {
        .gpu_variants = rate->gpu_variants,
        .cpu_variants = rate->cpu_variants,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, compute);
    br_detail_count(bench, "lanes", compute->lanes);
    note_unused_instruction(bench, rate->limit);
    return (BrLoad){task, compute, timing};
}

const BrComputeRate br_fp32_rate = {&br_arithmetic_fp32, BR_LIMIT_FP32,
                                    "DUAL_ISSUE=1 GROUP=256 WIDTH=1 CHAINS=16 STEPS=64 | " BR_GPU_CHAINS,
                                    BR_CPU_CHAINS(8, 16)};
