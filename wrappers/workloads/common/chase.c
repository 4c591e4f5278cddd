#include "wrappers/workloads/common/chase.h"

#include "wrappers/measure/data.h"

/* As in chase.cl. */
enum {
    NODE_BYTES = 128,
    HOPS_PER_TURN = 31,
    LAYING_GROUP = 256,
    WORDS_PER_CHASER = 2
};

/* Long enough that starting with an empty L1, as each launch on a GPU does, costs a few percent at most. On a
 * CPU, short enough that some launch escapes the other programs. */
static const double gpu_launch_s = 4e-3, cpu_launch_s = 1e-3;

typedef struct {
    const BrBuffer *buffer;
    guint32 nodes, bits, seed;
    guint32 turns;
    guint32 position; /* in the cycle, at which the last launch started */
    guint chasers;
    gpointer kernel;
    BrBuffer *trails;
} Chase;

/* The host's side of node_at() in chase.cl. */
static guint32 offset_at(const Chase *chase, guint64 position)
{
    const guint32 mask = (1U << chase->bits) - 1;
    guint32 node = (guint32)(position % chase->nodes);
    do {
        for (guint round = 0; round < 3; round++) {
            node = (node * 0x9E3779B1U + (chase->seed >> 4 * round)) & mask;
            node ^= node >> (chase->bits + 1) / 2;
        }
    } while (node >= chase->nodes);
    return node * NODE_BYTES;
}

static gpointer kernel_of(BrBench *bench, const Chase *chase, const char *name)
{
    return br_kernel_from(bench, "chase.cl", chase->chasers == 1 ? "CHASERS=1" : "CHASERS=2", name);
}

/* The laps leave the caches as a long chase would have, in a small part of its time. */
static double prepare(BrBench *bench, gpointer state)
{
    Chase *chase = state;
    const gboolean cpu = br_on_cpu(bench);
    br_launch(bench, kernel_of(bench, chase, "lay_cycle"),
              BR_GRID(br_divide_up(chase->nodes, LAYING_GROUP), LAYING_GROUP), BR_BUFFER(chase->buffer),
              BR_UINT(chase->nodes), BR_UINT(chase->bits), BR_UINT(chase->seed));
    const guint items = cpu ? 1 : LAYING_GROUP;
    br_launch(bench, kernel_of(bench, chase, "touch_cycle"), BR_GRID(1, items),
              BR_BUFFER(br_buffer(bench, items * sizeof(guint32))), BR_BUFFER(chase->buffer),
              BR_UINT(chase->nodes), BR_UINT(chase->bits), BR_UINT(chase->seed), BR_UINT(cpu ? 1 : 3));
    chase->kernel = kernel_of(bench, chase, "chase");
    chase->trails = br_buffer(bench, sizeof(guint32) * WORDS_PER_CHASER * chase->chasers);
    const guint32 hops = chase->turns * HOPS_PER_TURN;
    chase->position = chase->nodes - hops % chase->nodes;
    return hops;
}

/* Each launch goes on where the last one ended, so a node comes up again only after all the others. */
static void step(BrBench *bench, gpointer state)
{
    Chase *chase = state;
    chase->position = (chase->position + chase->turns * HOPS_PER_TURN) % chase->nodes;
    br_launch(bench, chase->kernel, BR_GRID(1, chase->chasers), BR_BUFFER(chase->trails),
              BR_BUFFER(chase->buffer), BR_UINT(offset_at(chase, chase->position)), BR_UINT(chase->turns),
              BR_UINT(0));
}

static void poison(BrBench *bench, gpointer state)
{
    br_output(bench, ((Chase *)state)->trails, BR_ELEMENT_WORD);
}

static void check(BrBench *bench, gpointer state)
{
    const Chase *chase = state;
    guint32 offset = offset_at(chase, chase->position), trail = 0;
    for (guint64 turn = 1; turn <= chase->turns; turn++) {
        trail = trail * 3 + offset / NODE_BYTES + 1;
        offset = offset_at(chase, chase->position + turn * HOPS_PER_TURN);
    }
    br_expect_repeating(bench, chase->trails, (guint32[WORDS_PER_CHASER]){offset, trail}, WORDS_PER_CHASER);
}

double br_measure_chase(BrBench *bench, const BrBuffer *buffer, guint64 bytes, double likely_s)
{
    const double turns = (br_on_cpu(bench) ? cpu_launch_s : gpu_launch_s) / likely_s / HOPS_PER_TURN;
    Chase chase = {.buffer = buffer,
                   .nodes = (guint32)(bytes / NODE_BYTES),
                   .bits = g_bit_storage(bytes / NODE_BYTES - 1),
                   .seed = br_seed(bench),
                   .turns = br_is_untimed(bench) ? 5 : (guint32)CLAMP(turns, 16, 1e6),
                   .chasers = br_on_cpu(bench) ? 1 : 2};
    const BrTask task = {
        .brief = TRUE, .serial = TRUE, .prepare = prepare, .step = step, .poison = poison, .check = check};
    const BrTiming timing = br_measure(bench, &task, &chase);
    /* A disturbance can only slow a chase. */
    return br_ok(bench) ? timing.best_s / timing.work : likely_s;
}
