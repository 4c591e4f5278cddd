/* The delays around a launch. Each group counts the launches that it saw. */
#include "wrappers/measure/data.h"

enum {
    BURST = 4,
    BURST_GROUPS = 256,
    MOST_ITEMS = 256
};

typedef struct {
    gpointer kernel;
    BrGrid grid;
    BrBuffer *counts;
    guint launches; /* since the counts were cleared */
} Latency;

typedef struct {
    void (*step)(BrBench *bench, gpointer state);
    BrClock clock;
    guint groups; /* 0 for one on each compute unit */
} Delay;

static void step_dispatch(BrBench *bench, gpointer state)
{
    Latency *latency = state;
    const BrLaunch launch = BR_LAUNCH(latency->kernel, latency->grid, BR_BUFFER(latency->counts));
    br_add_seconds(bench, br_time_launches(bench, &launch, 1).queued_to_start_s);
    latency->launches++;
}

static void step_round_trip(BrBench *bench, gpointer state)
{
    Latency *latency = state;
    br_launch(bench, latency->kernel, latency->grid, BR_BUFFER(latency->counts));
    br_finish(bench);
    latency->launches++;
}

static void step_burst(BrBench *bench, gpointer state)
{
    Latency *latency = state;
    const BrLaunch launch = BR_LAUNCH(latency->kernel, latency->grid, BR_BUFFER(latency->counts));
    const BrLaunch burst[BURST] = {launch, launch, launch, launch};
    br_add_seconds(bench, br_time_launches(bench, burst, BURST).submitted_to_start_s);
    latency->launches += BURST;
}

static double prepare(BrBench *bench, gpointer state)
{
    ((Latency *)state)->kernel = br_kernel(bench, "count_launch");
    return 1;
}

static void poison(BrBench *bench, gpointer state)
{
    Latency *latency = state;
    br_fill_word(bench, latency->counts, 0);
    br_output_part(bench, latency->counts, 0, latency->counts->size, BR_ELEMENT_WORD);
    latency->launches = 0;
}

static void check(BrBench *bench, gpointer state)
{
    const Latency *latency = state;
    const guint32 *counts = br_fetch(bench, latency->counts);
    for (guint group = 0; br_ok(bench) && group < latency->grid.groups[0]; group++)
        br_expect(bench, counts[group] == latency->launches, "group %u ran %u times in %u launches", group,
                  counts[group], latency->launches);
}

static void run(BrBench *bench, gconstpointer data)
{
    const Delay *delay = data;
    const guint groups = delay->groups ? delay->groups : br_info(bench)->compute_units;
    const guint items = MIN(MOST_ITEMS, br_info(bench)->max_group_items);
    br_define(bench, "GROUP=%u", items);
    Latency latency = {.grid = BR_GRID(br_by_scale(bench, 2, groups, groups), items)};
    latency.counts = br_buffer(bench, latency.grid.groups[0] * sizeof(guint32));
    const BrTask task = {.serial = TRUE,
                         .clock = delay->clock,
                         .prepare = prepare,
                         .step = delay->step,
                         .poison = poison,
                         .check = check};
    const BrTiming timing = br_measure(bench, &task, &latency);
    if (delay->clock == BR_CLOCK_OWN && !br_confirm_timer(bench, step_round_trip, &latency))
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "only the device's timer can measure this, and it disagrees with the host's clock");
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {
    {"launch_latency", run, &(Delay){step_dispatch, BR_CLOCK_OWN, 0}},
    {"roundtrip_latency", run, &(Delay){step_round_trip, BR_CLOCK_HOST, 0}},
    {"queue_delay", run, &(Delay){step_burst, BR_CLOCK_OWN, BURST_GROUPS}},
    {0},
};

const BrWorkload br_workload_latency = {.name = "latency", .source = "latency.cl", .cases = cases};
