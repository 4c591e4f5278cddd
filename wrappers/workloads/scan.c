/* SHOC's Scan: the inclusive prefix sums of an array.
 *
 * The terms are the differences between successive random whole numbers. So those numbers are the answer, and
 * sums stay small and exact however long the array is. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/sum-case.h"

enum {
    SEED = 33,
    SAMPLES = 16,
    MAX_TILE_TERMS = 1 << 16, /* so that any of a tile's terms add up exactly in a float */
    CHAINED_ARCH = 70,        /* from here on a lane that waits does not hold up its warp's others */
};

typedef struct {
    const BrSumCase *kind;
    BrBuffer *in;
    BrBuffer *out;
    BrBuffer *carries;
    gpointer sum_tiles; /* NULL when chained, like scan_carries */
    gpointer scan_carries;
    gpointer scan_tiles;
    BrGrid grid;
    guint tile_terms;
    guint launches;
} Scan;

static double prepare(BrBench *bench, gpointer state)
{
    Scan *scan = state;
    const guint real_bytes = scan->kind->real_bytes, items = br_parameter(bench, "GROUP", 1);
    const gboolean chained = br_parameter(bench, "CHAINED", 0) != 0;
    scan->tile_terms = items * br_parameter(bench, "COUNT", 1) * br_parameter(bench, "WIDTH", 1);
    const guint64 tiles = scan->in->size / real_bytes / scan->tile_terms;
    if (tiles == 0 || MAX_TILE_TERMS % scan->tile_terms != 0 ||
        (chained && br_info(bench)->nvidia_arch < CHAINED_ARCH))
        return 0;
    scan->grid = BR_GRID(tiles, items);
    scan->sum_tiles = chained ? NULL : br_kernel(bench, "sum_tiles");
    scan->scan_carries = chained ? NULL : br_kernel(bench, "scan_carries");
    scan->scan_tiles = br_kernel(bench, "scan_tiles");
    /* In a chain, each word of a sum has a tag beside it. */
    scan->carries = br_buffer(bench, tiles * real_bytes * (chained ? 2 : 1));
    br_fill_word(bench, scan->carries, 0);
    br_launch(bench, br_kernel(bench, "scan_fill"), scan->grid, BR_BUFFER(scan->in));
    return (double)scan->in->size;
}

static void step(BrBench *bench, gpointer state)
{
    Scan *scan = state;
    if (scan->sum_tiles) {
        br_launch(bench, scan->sum_tiles, scan->grid, BR_BUFFER(scan->carries), BR_BUFFER(scan->in));
        br_launch(bench, scan->scan_carries, BR_GRID(1, scan->grid.items[0]), BR_BUFFER(scan->carries),
                  BR_UINT(scan->grid.groups[0]));
    }
    scan->launches++;
    br_launch(bench, scan->scan_tiles, scan->grid, BR_BUFFER(scan->out), BR_BUFFER(scan->in),
              BR_BUFFER(scan->carries), BR_UINT(scan->launches));
}

static void poison(BrBench *bench, gpointer state)
{
    const Scan *scan = state;
    br_output(bench, scan->out, br_real_element(scan->kind->real_bytes));
    br_poison(bench, scan->carries);
}

/* The device compares every sum, and the host confirms that on samples. */
static void check(BrBench *bench, gpointer state)
{
    const Scan *scan = state;
    const guint64 tiles = scan->grid.groups[0];
    br_expect_no_mismatch(bench, "sum", br_kernel(bench, "scan_check"), scan->grid, BR_BUFFER(scan->out));

    const guint real_bytes = scan->kind->real_bytes;
    gpointer sum = br_pageable(bench, real_bytes);
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 index = br_sample_index(bench, sample, tiles * scan->tile_terms);
        br_download(bench, scan->out, index * real_bytes, sum, real_bytes);
        br_expect_near(bench, br_real_get(sum, real_bytes, 0), br_noise(SEED, index) >> scan->kind->shift, 0,
                       "sum", index);
    }
}

static void run(BrBench *bench, gconstpointer data)
{
    const BrSumCase *kind = data;
    br_use_real(bench, kind->real_bytes);
    br_define(bench, "SEED=%d SHIFT=%u", SEED, kind->shift);
    const guint64 bytes = br_problem_bytes(bench, 2, BR_GIB, 64 * BR_MIB);
    Scan scan = {.kind = kind, .in = br_buffer(bench, bytes), .out = br_buffer(bench, bytes)};
    const BrTask task = {
        .gpu_variants = kind->gpu_variants,
        .cpu_variants = kind->cpu_variants,
        .warps = 16 | 32 | 64,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &scan);
    br_detail_size(bench, 2 * bytes);
    br_detail_traffic(bench, timing.work, 2.0 * (double)bytes);
    br_report_with_bus(bench, kind->key, timing, BR_LIMIT_MEMORY, bytes, bytes);
}

#define SHAPE(width, rest) "WIDTH=" #width " " rest
#define GPU(width)                                                                                           \
    SHAPE(width, "CHAINED=1 GROUP=128 COUNT=16 | ")                                                          \
    SHAPE(width, "CHAINED=1 GROUP=256 COUNT=8 | ") SHAPE(width, "CHAINED=0 GROUP=256 COUNT=4")
#define CPU "WIDTH=4 CHAINED=0 GROUP=1 COUNT=2048"

static const BrCase cases[] = {
    {"scan scan_pcie", run, &(BrSumCase){"scan", sizeof(float), 24, GPU(4), CPU}},
    {"scan_dp scan_dp_pcie", run, &(BrSumCase){"scan_dp", sizeof(double), 0, GPU(2), CPU}},
    {0},
};

const BrWorkload br_workload_scan = {.name = "scan", .source = "scan.cl", .cases = cases};
