/* Transfers between the host and the device, from pinned and from pageable memory. */
#include "wrappers/measure/data.h"

enum {
    UP_SEED = 41,
    DOWN_SEED = 42
};

typedef struct {
    gboolean pinned;
    gboolean up;
    gboolean down;
    gboolean at_once; /* each direction on a lane of its own */
} Route;

/* One direction; `buffer` is NULL when it is not taken. */
typedef struct {
    BrBuffer *buffer;
    guint32 *host;
} Leg;

typedef struct {
    gboolean pinned, at_once;
    guint64 bytes; /* of each leg */
    Leg up, down;
} BusTransfer;

static double prepare(G_GNUC_UNUSED BrBench *bench, gpointer state)
{
    const BusTransfer *transfer = state;
    return (double)transfer->bytes * ((transfer->up.buffer != NULL) + (transfer->down.buffer != NULL));
}

/* A pageable transfer keeps the host busy copying, so it is waited for. */
static void step(BrBench *bench, gpointer state)
{
    const BusTransfer *transfer = state;
    if (transfer->up.buffer)
        (transfer->pinned ? br_enqueue_upload : br_upload)(bench, transfer->up.buffer, 0, transfer->up.host,
                                                           transfer->bytes);
    br_use_lane(bench, transfer->at_once ? 1 : 0);
    if (transfer->down.buffer)
        (transfer->pinned ? br_enqueue_download : br_download)(bench, transfer->down.buffer, 0,
                                                               transfer->down.host, transfer->bytes);
    br_use_lane(bench, 0);
}

static void poison(BrBench *bench, gpointer state)
{
    const BusTransfer *transfer = state;
    if (transfer->up.buffer)
        br_output(bench, transfer->up.buffer, BR_ELEMENT_WORD);
    if (transfer->down.buffer)
        br_host_output(bench, transfer->down.host, transfer->bytes, BR_ELEMENT_WORD);
}

static void check(BrBench *bench, gpointer state)
{
    const BusTransfer *transfer = state;
    if (transfer->up.buffer)
        br_expect_noise(bench, transfer->up.buffer, UP_SEED);
    if (transfer->down.buffer)
        br_expect_host_noise(bench, transfer->down.host, transfer->bytes / sizeof(guint32), DOWN_SEED);
}

static Leg new_leg(BrBench *bench, const BusTransfer *transfer)
{
    return (Leg){br_buffer(bench, transfer->bytes),
                 (transfer->pinned ? br_pinned : br_pageable)(bench, transfer->bytes)};
}

static BusTransfer new_transfer(BrBench *bench, const Route *route, guint64 leg_bytes)
{
    BusTransfer transfer = {.pinned = route->pinned, .at_once = route->at_once, .bytes = leg_bytes};
    if (route->up) {
        transfer.up = new_leg(bench, &transfer);
        if (br_ok(bench))
            br_noise_words(transfer.up.host, transfer.bytes / sizeof(guint32), UP_SEED, BR_NOISE_BITS);
    }
    if (route->down) {
        transfer.down = new_leg(bench, &transfer);
        br_fill_noise(bench, transfer.down.buffer, DOWN_SEED, BR_NOISE_BITS);
    }
    return transfer;
}

static BrTiming measure(BrBench *bench, BusTransfer *transfer, gboolean brief)
{
    const BrTask task = {
        .brief = brief,
        .clock = transfer->pinned && !transfer->at_once ? BR_CLOCK_DEVICE : BR_CLOCK_HOST,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    return br_measure(bench, &task, transfer);
}

static void run(BrBench *bench, gconstpointer data)
{
    const Route *route = data;
    /* On a CPU a transfer is a copy in memory, so it must outgrow the cache like any other. */
    const guint64 bytes =
        br_on_cpu(bench)
            ? br_streaming_bytes(bench, 2, 0)
            : br_fit_bytes(bench, br_by_scale(bench, 256 * BR_KIB, 32 * BR_MIB, 256 * BR_MIB), 2);
    BusTransfer transfer = new_transfer(bench, route, route->up && route->down ? bytes / 2 : bytes);
    const BrTiming timing = measure(bench, &transfer, FALSE);
    br_detail_count(bench, "size_bytes", bytes);
    br_detail_times(bench, &timing);
    /* The bus's limit is that of one direction. */
    br_report(bench, br_key(bench), br_rate(timing), route->at_once ? BR_LIMIT_NONE : BR_LIMIT_BUS);
}

/* A point for each doubling, unless only the checks count. Transfers follow each other with no wait between
 * them. */
static void run_curve(BrBench *bench, gconstpointer data)
{
    const guint64 largest = br_is_untimed(bench) ? 64 * BR_KIB : br_fit_bytes(bench, 64 * BR_MIB, 4);
    const guint growth = br_is_untimed(bench) ? 16 : 2;
    for (guint64 bytes = 4 * BR_KIB; bytes <= largest && br_ok(bench); bytes *= growth) {
        BusTransfer transfer = new_transfer(bench, data, bytes);
        br_add_point(bench, "Size", bytes, br_rate(measure(bench, &transfer, TRUE)), BR_LIMIT_BUS);
    }
    br_report_curve(bench, br_key(bench));
}

static const BrCase cases[] = {
    {"upload_pinned", run, &(Route){.pinned = TRUE, .up = TRUE}},
    {"download_pinned", run, &(Route){.pinned = TRUE, .down = TRUE}},
    {"upload_pageable", run, &(Route){.up = TRUE}},
    {"download_pageable", run, &(Route){.down = TRUE}},
    {"bidirectional_pageable", run, &(Route){.up = TRUE, .down = TRUE}},
    {"duplex_pinned", run, &(Route){.pinned = TRUE, .up = TRUE, .down = TRUE, .at_once = TRUE}},
    {"upload_curve", run_curve, &(Route){.pinned = TRUE, .up = TRUE}},
    {"download_curve", run_curve, &(Route){.pinned = TRUE, .down = TRUE}},
    {0},
};

const BrWorkload br_workload_transfer = {.name = "transfer", .source = "data.cl", .cases = cases};
