#include "wrappers/measure/load.h"

#include <math.h>

#include "wrappers/measure/fault.h"
#include "wrappers/measure/timer.h"

enum {
    LEAST_POINTS = 2,
    END_PARTS = 10, /* the start and the end are each a tenth of the points */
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
static void run_until(BrBench *bench, const BrLoadRates *curves, LoadSums *sums, guint count, double end_s)
{
    while (br_ok(bench) && !br_long_run_is_stopped() && br_now_s() + count * turn_s < end_s)
        for (guint i = 0; i < count; i++)
            take_turn(bench, &curves[i].load, FALSE, &sums[i]);
    const guint allocated = bench->deferred->len;
    for (guint i = 0; i < count && br_ok(bench); i++)
        take_turn(bench, &curves[i].load, TRUE, &sums[i]);
    br_release_since(bench, allocated);
}

/* `sums` has `count` entries for each period. */
static void show_progress(BrBench *bench, BrLongRun *run, const LoadSums *sums, guint count, gsize period)
{
    double least = INFINITY;
    for (guint i = 0; i < count; i++) {
        const LoadSums *now = &sums[period * count + i];
        least = fmin(least, now->work / now->seconds / (sums[i].work / sums[i].seconds));
    }
    br_long_run_progress(bench, run, "no error, at %.0f%% of the first rate", 100 * least);
}

/* Returns the time that the loads ran. */
static double fill_curves(BrLoadRates *curves, guint count, guint points, const LoadSums *sums, gsize periods)
{
    double busy_s = 0;
    for (guint i = 0; i < count; i++) {
        for (gsize point = 0; point < points; point++) {
            LoadSums total = {0};
            for (gsize period = point * periods / points; period < (point + 1) * periods / points; period++) {
                total.work += sums[period * count + i].work;
                total.seconds += sums[period * count + i].seconds;
            }
            curves[i].rates[point] = total.work / total.seconds;
            busy_s += total.seconds;
        }
    }
    return busy_s;
}

guint br_sustain(BrBench *bench, BrLoadRates *curves, guint count, double seconds)
{
    if (!br_ok(bench))
        return 0;
    BrLongRun run = br_long_run_start(bench, seconds);
    const guint planned_points = (guint)CLAMP(run.seconds / check_period_s, LEAST_POINTS, BR_MOST_POINTS);
    const gsize planned =
        planned_points * (gsize)fmax(round(run.seconds / planned_points / check_period_s), 1);
    g_autofree LoadSums *sums = g_new0(LoadSums, planned * count);
    gsize periods = 0;
    for (; periods < planned && br_ok(bench) && (periods < LEAST_POINTS || !br_long_run_is_stopped());
         periods++) {
        run_until(bench, curves, sums + periods * count, count,
                  run.start_s + run.seconds * (double)(periods + 1) / (double)planned);
        show_progress(bench, &run, sums, count, periods);
    }
    br_long_run_end(bench, &run);
    if (!br_ok(bench))
        return 0;
    const guint points = (guint)MIN(periods, planned_points);
    const double busy_s = fill_curves(curves, count, points, sums, periods);
    if (count > 1)
        json_object_del(bench->details, "shape"); /* it is only the last load's */
    br_detail_number(bench, "busy_share", busy_s / (bench->region_s[1] - run.start_s));
    br_detail_number(bench, "interval_s", (bench->region_s[1] - run.start_s) / points);
    br_detail_count(bench, "checks", periods);
    return points;
}

double br_percent_kept(const double *rates, guint points)
{
    double start = 0, end = 0;
    for (guint i = 0; i < br_divide_up(points, END_PARTS); i++) {
        start += rates[i];
        end += rates[points - 1 - i];
    }
    return 100 * end / start;
}
