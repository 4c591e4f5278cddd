/* Local memory's bandwidth. Every group must arrive at the sum that the host expects of it. */
#include "wrappers/measure/data.h"

enum {
    SEED = 71,
    WAVES = 4
};
static const guint32 stride = 0x9E3779B1U; /* what a word grows by in each round */

typedef struct {
    guint items, slots, width;
    guint rounds; /* odd, so that multiplying by it loses no bits of a sum */
} Tile;

typedef struct {
    guint32 (*expected)(const Tile *tile);
    guint passes; /* over the tile in a round */
    const char *gpu_variants;
} Access;

typedef struct {
    const Access *access;
    Tile tile;
    gpointer kernel;
    BrGrid grid;
    BrBuffer *sums;
    guint launches;
} Local;

static guint32 start(const Tile *tile, guint slot, guint item, guint lane)
{
    return br_noise(SEED, (slot * tile->items + item) * tile->width + lane);
}

static guint32 sum_of_reads(const Tile *tile)
{
    const guint words = tile->items * tile->width; /* of a slot */
    g_autofree guint32 *first = g_new(guint32, words), *others = g_new0(guint32, words);
    g_autofree guint32 *sums = g_new0(guint32, words);
    for (guint i = 0; i < words; i++) {
        first[i] = br_noise(SEED, i);
        for (guint slot = 1; slot < tile->slots; slot++)
            others[i] += br_noise(SEED, slot * words + i);
    }
    for (guint round = 0; round < tile->rounds; round++)
        for (guint i = 0, at = round % tile->items * tile->width; i < words; i++) {
            sums[i] = (sums[i] ^ first[at]) + others[at];
            at = at + 1 < words ? at + 1 : 0;
        }
    guint32 sum = 0;
    for (guint i = 0; i < words; i++)
        sum += sums[i];
    return sum;
}

static guint32 sum_read_back(const Tile *tile)
{
    const guint32 growth = stride * (tile->rounds * (tile->rounds - 1) / 2);
    guint32 sum = 0;
    for (guint item = 0; item < tile->items; item++) {
        sum += tile->rounds * start(tile, 0, item, item / 8 % tile->width) + growth;
        for (guint lane = 0; lane < tile->width; lane++)
            sum += tile->slots * (start(tile, 0, item, lane) + (tile->rounds - 1) * stride);
    }
    return sum;
}

static guint32 sum_after_exchanges(const Tile *tile)
{
    guint32 stamps = 0; /* of the items that a word passed on its way to `item` */
    for (guint round = 0; round < tile->rounds; round++)
        stamps += br_noise(SEED + 1, round % tile->items);
    guint32 sum = 0;
    for (guint item = 0; item < tile->items; item++) {
        const guint origin = (item + tile->rounds) % tile->items;
        for (guint word = 0; word < tile->slots * tile->width; word++)
            sum +=
                br_noise(SEED, start(tile, word / tile->width, origin, word % tile->width) + stamps + item);
        stamps += br_noise(SEED + 1, origin) - br_noise(SEED + 1, item);
    }
    return sum;
}

static double prepare(BrBench *bench, gpointer state)
{
    Local *local = state;
    Tile *tile = &local->tile;
    *tile = (Tile){br_parameter(bench, "GROUP", 1), br_parameter(bench, "SLOTS", 1),
                   br_parameter(bench, "WIDTH", 1), 0};
    tile->rounds = (guint)br_by_scale(bench, tile->slots, 256, 1024) | 1;
    const guint64 tile_bytes = (guint64)tile->items * tile->slots * tile->width * sizeof(guint32);
    if (tile_bytes >= br_info(bench)->local_bytes)
        return 0;
    local->kernel = br_kernel(bench, br_key(bench));
    local->grid =
        BR_GRID(br_filling_groups(bench, tile->items) * br_by_scale(bench, 1, 1, WAVES), tile->items);
    local->sums = br_buffer(bench, local->grid.groups[0] * sizeof(guint32));
    return (double)(tile_bytes * local->grid.groups[0]) * tile->rounds * local->access->passes;
}

static void step(BrBench *bench, gpointer state)
{
    Local *local = state;
    local->launches++;
    br_launch(bench, local->kernel, local->grid, BR_BUFFER(local->sums), BR_UINT(SEED),
              BR_UINT(local->tile.rounds), BR_UINT(local->launches));
}

static void poison(BrBench *bench, gpointer state)
{
    br_output(bench, ((Local *)state)->sums, BR_ELEMENT_WORD);
}

static void check(BrBench *bench, gpointer state)
{
    const Local *local = state;
    const guint32 expected = local->access->expected(&local->tile);
    br_expect_repeating(bench, local->sums, &expected, 1);
}

static void run(BrBench *bench, gconstpointer data)
{
    Local local = {.access = data};
    br_define(bench, "STRIDE=%uu", stride);
    const BrTask task = {
        .gpu_variants = local.access->gpu_variants,
        .cpu_variants = "GROUP=16 SLOTS=16 WIDTH=16",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    br_report(bench, br_key(bench), br_rate(br_measure(bench, &task, &local)), BR_LIMIT_LOCAL);
}

static const BrCase cases[] = {
    {"local_read", run, &(Access){sum_of_reads, 1, "GROUP=128 SLOTS=8 WIDTH=4,2"}},
    {"local_write", run, &(Access){sum_read_back, 1, "GROUP=128 SLOTS=8 WIDTH=4,2"}},
    {"local_exchange", run, &(Access){sum_after_exchanges, 2, "GROUP=128 SLOTS=8 WIDTH=4,2"}},
    {0},
};

const BrWorkload br_workload_local = {.name = "local", .source = "local.cl", .cases = cases};
