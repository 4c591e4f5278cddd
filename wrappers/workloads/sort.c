/* SHOC's Sort: a radix sort of 32-bit keys, which are random and new for every step. */
#include "wrappers/measure/data.h"
#include "wrappers/workloads/common/bus.h"

enum {
    KEY_BITS = 32,
    DIGIT_BITS = 8,
    RADIX = 1 << DIGIT_BITS,
    LOCAL_TABLE_WORDS = 12 * RADIX, /* bounds what sort_move() keeps beside its tile */
    WARP = 32,
    SEEDS = 1 << 16,
    TINY_SHARES = 2,
};

/* The kernels count keys in 32 bits. */
static const guint64 max_bytes = 8 * BR_GIB;

typedef struct {
    BrBuffer *keys;
    BrBuffer *spare;
    BrBuffer *counts;
    BrBuffer *earlier;
    BrBuffer *totals;
    gpointer count;
    gpointer offsets;
    gpointer move;
    BrGrid grid; /* a group for each share */
    BrGrid move_grid;
    guint run; /* tiles in a share */
    guint32 seed;
} Sort;

/* All modulo 2^32. The hashes are those of the sorted keys less those of the original ones. */
typedef struct {
    guint32 descents;
    guint32 sum;
    guint32 hashes[2];
} SortSummary;

static double prepare(BrBench *bench, gpointer state)
{
    Sort *sort = state;
    const guint items = br_parameter(bench, "GROUP", 1), tile_keys = items * br_parameter(bench, "COUNT", 1);
    const guint64 keys = sort->keys->size / sizeof(guint32), tiles = keys / tile_keys;
    const guint64 local_bytes = (tile_keys + LOCAL_TABLE_WORDS) * sizeof(guint32);
    if (keys % tile_keys != 0 ||
        (items != 1 && (items != RADIX || local_bytes > br_info(bench)->local_bytes)))
        return 0;
    const guint64 shares =
        MIN(tiles, br_scale(bench) == BR_SCALE_TINY ? TINY_SHARES : br_parameter(bench, "shares", 1));
    sort->run = (guint)(tiles / shares);
    sort->grid = BR_GRID(shares, items);
    sort->move_grid = BR_GRID(items == 1 ? shares : tiles, items);
    sort->earlier = br_buffer(bench, RADIX * tiles * sizeof(guint32));
    sort->counts = br_buffer(bench, RADIX * shares * sizeof(guint32));
    sort->count = br_kernel(bench, "sort_count");
    sort->offsets = br_kernel(bench, "sort_offsets");
    sort->move = br_kernel(bench, "sort_move");
    return (double)sort->keys->size;
}

static void reset(BrBench *bench, gpointer state)
{
    Sort *sort = state;
    sort->seed = (sort->seed + 1) % SEEDS;
    br_fill_noise(bench, sort->keys, sort->seed, BR_NOISE_BITS);
}

static void pass(BrBench *bench, const Sort *sort, const BrBuffer *to, const BrBuffer *from, guint shift)
{
    br_launch(bench, sort->count, sort->grid, BR_BUFFER(sort->counts), BR_BUFFER(sort->earlier),
              BR_BUFFER(from), BR_UINT(sort->run), BR_UINT(shift));
    br_launch(bench, sort->offsets, BR_GRID(RADIX, MIN(sort->grid.items[0], WARP)), BR_BUFFER(sort->counts),
              BR_BUFFER(sort->totals), BR_UINT(sort->grid.groups[0]));
    br_launch(bench, sort->move, sort->move_grid, BR_BUFFER(to), BR_BUFFER(from), BR_BUFFER(sort->counts),
              BR_BUFFER(sort->earlier), BR_BUFFER(sort->totals), BR_UINT(sort->run),
              BR_UINT(sort->grid.groups[0]), BR_UINT(shift));
}

static void step(BrBench *bench, gpointer state)
{
    const Sort *sort = state;
    for (guint shift = 0; shift < KEY_BITS; shift += 2 * DIGIT_BITS) {
        pass(bench, sort, sort->spare, sort->keys, shift);
        pass(bench, sort, sort->keys, sort->spare, shift + DIGIT_BITS);
    }
}

static void poison(BrBench *bench, gpointer state)
{
    const Sort *sort = state;
    br_output_part(bench, sort->keys, 0, sort->keys->size, BR_ELEMENT_WORD);
}

/* The host knows the sum without the device, which shows that the summary took in every key. */
static void check(BrBench *bench, gpointer state)
{
    const Sort *sort = state;
    SortSummary summary = {0};
    const BrBuffer *buffer = br_buffer_from(bench, &summary, sizeof summary);
    br_launch(bench, br_kernel(bench, "sort_summarize"), sort->grid, BR_BUFFER(buffer), BR_BUFFER(sort->keys),
              BR_UINT(sort->run), BR_UINT(sort->seed));
    br_download(bench, buffer, 0, &summary, sizeof summary);
    br_expect(bench, summary.descents == 0, "%u keys are smaller than the one before", summary.descents);
    const guint32 sum = br_noise_sum(sort->keys->size / sizeof(guint32), sort->seed, BR_NOISE_BITS);
    br_expect(bench, summary.sum == sum && summary.hashes[0] == 0 && summary.hashes[1] == 0,
              "the sorted keys are not the ones that were given");
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    br_define(bench, "DIGIT_BITS=%d", DIGIT_BITS);
    const guint64 wanted_bytes = br_problem_bytes(bench, 2, 0, 8 * BR_MIB);
    const guint64 bytes = br_scale(bench) == BR_SCALE_TINY ? 64 * BR_KIB : MIN(wanted_bytes, max_bytes);
    Sort sort = {
        .keys = br_buffer(bench, bytes),
        .spare = br_buffer(bench, bytes),
        .totals = br_buffer(bench, RADIX * sizeof(guint32)),
    };
    const BrTask task = {
        .gpu_variants =
            "GROUP=256 COUNT=16 RESIDENT=4 shares=1024 | GROUP=256 COUNT=32 RESIDENT=2 shares=1024",
        .cpu_variants = "GROUP=1 COUNT=1024 shares=32",
        .warps = WARP,
        .prepare = prepare,
        .reset = reset,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &sort);
    br_detail_size(bench, 2 * bytes);
    br_detail_count(bench, "keys", bytes / sizeof(guint32));
    /* Each pass reads and writes the keys. */
    br_detail_traffic(bench, timing.work, 2.0 * (double)(bytes * br_divide_up(KEY_BITS, DIGIT_BITS)));
    br_report_with_bus(bench, "sort", timing, BR_LIMIT_MEMORY, bytes, bytes);
}

static const BrCase cases[] = {{"sort sort_pcie", run, NULL}, {0}};

const BrWorkload br_workload_sort = {.name = "sort", .source = "sort.cl", .cases = cases};
