#include "wrappers/measure/load.h"

#include <math.h>

#include "wrappers/measure/fault.h"
#include "wrappers/measure/timer.h"

enum {
    LEAST_POINTS = 2,
};

/* A turn is far shorter than a device takes to heat up or to change its clock. */
static const double turn_s = 0.02;
static const double check_period_s = 0.5;

typedef struct {
    double work, seconds;
} LoadSums;

static void take_turn(BrBench *bench, const BrLoad *load, gboolean checked, LoadSums *tally)
{
    const guint steps = br_is_untimed(bench) ? 1 : (guint)ceil(turn_s / load->timing.seconds);
    tally->seconds +=
        steps * (checked ? br_checked_batch : br_time_batch)(bench, &load->task, load->state, steps);
    tally->work += steps * load->timing.work;
}

/* Ends with a turn of each load whose output is spoiled before and checked after. */
static void run_until(BrBench *bench, const BrLoadRates *curves, LoadSums *tallies, guint count, double end_s)
{
    /* The runner's timeout must allow for the longest duration, so it would not notice a hang for hours. */
    br_watch_for_stall(TRUE);
    while (br_ok(bench) && br_now_s() + count * turn_s < end_s)
        for (guint i = 0; i < count; i++)
            take_turn(bench, &curves[i].load, FALSE, &tallies[i]);
    if (br_hold_timer(bench, &curves[0].load.task, curves[0].load.state) == 0)
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "the device's timer stopped agreeing with the host's clock");
    const guint allocated = bench->deferred->len;
    for (guint i = 0; i < count && br_ok(bench); i++)
        take_turn(bench, &curves[i].load, TRUE, &tallies[i]);
    br_release_since(bench, allocated);
    br_watch_for_stall(FALSE);
}

guint br_sustain(BrBench *bench, BrLoadRates *curves, guint count, double seconds)
{
    if (br_is_untimed(bench))
        seconds = 0;
    const guint points = (guint)CLAMP(seconds / check_period_s, LEAST_POINTS, BR_MOST_POINTS);
    const guint checks_per_point = (guint)fmax(round(seconds / points / check_period_s), 1);
    const double period_s = seconds / points / checks_per_point, start_s = br_now_s();
    if (!br_ok(bench))
        return 0;
    guint checks = 0;
    double busy_s = 0;
    for (guint point = 0; point < points && br_ok(bench); point++) {
        g_autofree LoadSums *tallies = g_new0(LoadSums, count);
        for (guint i = 0; i < checks_per_point && br_ok(bench); i++)
            run_until(bench, curves, tallies, count, start_s + ++checks * period_s);
        for (guint i = 0; i < count; i++) {
            curves[i].rates[point] = tallies[i].work / tallies[i].seconds;
            busy_s += tallies[i].seconds;
        }
    }
    const double end_s = br_now_s();
    g_prefix_error(br_error(bench), "after %.1f s of load: ", end_s - start_s);
    bench->region_s[0] = start_s;
    bench->region_s[1] = end_s;
    if (count > 1)
        json_object_del(bench->details, "shape"); /* it is only the last load's */
    br_detail_number(bench, "duration_s", end_s - start_s);
    br_detail_number(bench, "busy_share", busy_s / (end_s - start_s));
    br_detail_count(bench, "checks", checks);
    return points;
}
