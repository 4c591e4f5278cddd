/* SHOC's Triad, which is a test of the bus: C = A + 1.75 B on vectors in pinned host memory, streamed through
 * the device in blocks. Blocks take the lanes in turn, so that one's upload overlaps another's download. */
#include "wrappers/measure/data.h"

enum {
    A_SEED = 61,
    B_SEED = 62,
    ITEM_BYTES = 16
};
static const float scale = 1.75F;

typedef struct {
    guint64 count;
    float *a, *b, *c;
    guint64 block_bytes;
    gpointer kernel;
    guint items;
    struct {
        BrBuffer *a, *b, *c;
    } lanes[BR_LANES];
} Triad;

static double prepare(BrBench *bench, gpointer state)
{
    Triad *triad = state;
    triad->block_bytes = triad->count * sizeof(float) / br_parameter(bench, "blocks", 1);
    triad->items = br_parameter(bench, "GROUP", 1);
    triad->kernel = br_kernel(bench, "triad");
    for (guint lane = 0; lane < BR_LANES; lane++) {
        triad->lanes[lane].a = br_buffer(bench, triad->block_bytes);
        triad->lanes[lane].b = br_buffer(bench, triad->block_bytes);
        triad->lanes[lane].c = br_buffer(bench, triad->block_bytes);
    }
    return 3.0 * (double)triad->count * sizeof(float);
}

static void step(BrBench *bench, gpointer state)
{
    const Triad *triad = state;
    const guint64 bytes = triad->block_bytes;
    for (guint64 first = 0, lane = 0; first < triad->count;
         first += bytes / sizeof(float), lane = (lane + 1) % BR_LANES) {
        br_use_lane(bench, (guint)lane);
        br_enqueue_upload(bench, triad->lanes[lane].a, 0, triad->a + first, bytes);
        br_enqueue_upload(bench, triad->lanes[lane].b, 0, triad->b + first, bytes);
        br_launch(bench, triad->kernel, BR_GRID(bytes / ITEM_BYTES / triad->items, triad->items),
                  BR_BUFFER(triad->lanes[lane].c), BR_BUFFER(triad->lanes[lane].a),
                  BR_BUFFER(triad->lanes[lane].b), BR_FLOAT(scale));
        br_enqueue_download(bench, triad->lanes[lane].c, 0, triad->c + first, bytes);
    }
    br_use_lane(bench, 0);
    br_finish(bench);
}

static void poison(BrBench *bench, gpointer state)
{
    const Triad *triad = state;
    br_host_output(bench, triad->c, triad->count * sizeof(float), BR_ELEMENT_FLOAT);
    for (guint lane = 0; lane < BR_LANES; lane++) {
        br_poison(bench, triad->lanes[lane].a);
        br_poison(bench, triad->lanes[lane].b);
        br_poison(bench, triad->lanes[lane].c);
    }
}

static void check(BrBench *bench, gpointer state)
{
    const Triad *triad = state;
    const double tolerance = 1e-5; /* a few last places of values below 28 */
    for (guint64 i = 0; i < triad->count; i++) {
        const double expected = triad->a[i] + (double)scale * triad->b[i];
        if (!(ABS(triad->c[i] - expected) <= tolerance) &&
            !br_expect_near(bench, triad->c[i], expected, tolerance, "element", i))
            return;
    }
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const guint64 bytes = br_by_scale(bench, 64 * BR_KIB, 4 * BR_MIB, 16 * BR_MIB);
    Triad triad = {.count = bytes / sizeof(float),
                   .a = br_pinned(bench, bytes),
                   .b = br_pinned(bench, bytes),
                   .c = br_pinned(bench, bytes)};
    if (!br_ok(bench))
        return;
    for (guint64 i = 0; i < triad.count; i++) {
        triad.a[i] = 10 * br_uniform(A_SEED, i);
        triad.b[i] = 10 * br_uniform(B_SEED, i);
    }
    const BrTask task = {
        .gpu_variants = "GROUP=128 blocks=8,4,16,32",
        .clock = BR_CLOCK_HOST,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &triad);
    br_detail_count(bench, "size_bytes", 3 * bytes);
    /* Both directions are busy at once, so one direction's limit does not bound it. */
    br_report(bench, br_key(bench), br_rate(timing), BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"triad_bw", run, NULL}, {0}};

const BrWorkload br_workload_triad = {.name = "triad", .source = "triad.cl", .cases = cases};
