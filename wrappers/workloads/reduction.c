/* SHOC's Reduction: the sum of an array, as one partial sum for each group.
 *
 * A term is 1, plus a random whole number for its place in its block, plus one for the block. They are small
 * enough for a tile's sum to be exact in any order, so each partial sum has one right value, which is cheap
 * to find and which no sum of fewer terms reaches. */
#include "wrappers/measure/data.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/sum-case.h"

enum {
    SEED = 31,
    BLOCK_TERMS = 1 << 16,
};

typedef struct {
    const BrSumCase *kind;
    BrBuffer *in;
    BrBuffer *sums;
    guint tile_terms;
    gpointer kernel;
    BrGrid grid;
} Reduction;

static double prepare(BrBench *bench, gpointer state)
{
    Reduction *reduction = state;
    const guint real_bytes = reduction->kind->real_bytes, items = br_parameter(bench, "GROUP", 1);
    reduction->tile_terms = items * br_parameter(bench, "COUNT", 1) * br_parameter(bench, "WIDTH", 1);
    const guint64 tiles = reduction->in->size / real_bytes / reduction->tile_terms;
    if (tiles == 0 || BLOCK_TERMS % reduction->tile_terms != 0)
        return 0;
    reduction->kernel = br_kernel(bench, "sum_tiles");
    reduction->grid = BR_GRID(tiles, items);
    reduction->sums = br_buffer(bench, tiles * real_bytes);
    br_launch(bench, br_kernel(bench, "reduction_fill"), reduction->grid, BR_BUFFER(reduction->in));
    return (double)reduction->in->size;
}

static void step(BrBench *bench, gpointer state)
{
    const Reduction *reduction = state;
    br_launch(bench, reduction->kernel, reduction->grid, BR_BUFFER(reduction->sums),
              BR_BUFFER(reduction->in));
}

static void poison(BrBench *bench, gpointer state)
{
    const Reduction *reduction = state;
    br_output(bench, reduction->sums, br_real_element(reduction->kind->real_bytes));
}

static void check(BrBench *bench, gpointer state)
{
    const Reduction *reduction = state;
    const BrSumCase *kind = reduction->kind;
    const guint tiles_per_block = BLOCK_TERMS / reduction->tile_terms;
    double *place_sums = br_pageable(bench, tiles_per_block * sizeof(double));
    gconstpointer sums = br_fetch(bench, reduction->sums);
    if (!br_ok(bench))
        return;
    for (guint i = 0; i < BLOCK_TERMS; i++)
        place_sums[i / reduction->tile_terms] += br_noise(SEED, i) >> kind->shift;
    for (guint64 tile = 0; tile < reduction->grid.groups[0] && br_ok(bench); tile++) {
        const double base = 1.0 + (br_noise(SEED + 1, tile / tiles_per_block) >> kind->shift);
        br_expect_near(bench, br_real_get(sums, kind->real_bytes, tile),
                       base * reduction->tile_terms + place_sums[tile % tiles_per_block], 0, "partial sum",
                       tile);
    }
}

static void run(BrBench *bench, gconstpointer data)
{
    const BrSumCase *kind = data;
    br_use_real(bench, kind->real_bytes);
    br_define(bench, "SEED=%d SHIFT=%u BLOCK_TERMS=%d", SEED, kind->shift, BLOCK_TERMS);
    const guint64 bytes = br_problem_bytes(bench, 1, 2 * BR_GIB, 256 * BR_MIB);
    Reduction reduction = {.kind = kind, .in = br_buffer(bench, bytes)};
    const BrTask task = {
        .gpu_variants = kind->gpu_variants,
        .cpu_variants = kind->cpu_variants,
        .warps = 16 | 32 | 64,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &reduction);
    br_detail_size(bench, bytes);
    br_detail_traffic(bench, timing.work, (double)bytes);
    if (br_ok(bench))
        br_report_with_bus(bench, kind->key, timing, BR_LIMIT_MEMORY, bytes, reduction.sums->size);
}

#define GPU " GROUP=256 COUNT=16,8"
#define CPU " GROUP=1 COUNT=1024"

static const BrCase cases[] = {
    {"reduction reduction_pcie", run,
     &(BrSumCase){"reduction", sizeof(float), 25, "WIDTH=4" GPU, "WIDTH=16" CPU}},
    {"reduction_dp reduction_dp_pcie", run,
     &(BrSumCase){"reduction_dp", sizeof(double), 0, "WIDTH=2" GPU, "WIDTH=16" CPU}},
    {0},
};

const BrWorkload br_workload_reduction = {.name = "reduction", .source = "reduction.cl", .cases = cases};
