#include "wrappers/workloads/common/plateaus.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Slopes on logarithmic axes: the end of a cache is steeper than the first, and a plateau as a whole is
 * gentler than the second. */
static const double steep_slope = 0.45, level_slope = 0.3;
/* The least ratio of a plateau's largest working set to its smallest, and the same for the far half of L2,
 * which begins well after the near half's end. */
static const double least_span = 1.3, least_span_of_half = 1.19;
/* The least ratio of a level's latency to that of the one before it; the end of a TLB's reach mostly costs
 * less. The far half of a cache may be nearly as slow as what lies behind it. */
static const double least_step = 1.4, least_step_after_half = 1.15;
/* A second half about doubles the size and the latency. A further level of cache does much more to one. */
static const double half_size_ratio = 3, half_latency_ratio = 2.5;
/* Beyond these shares a curve is too noisy to read, and a run is flat only because it was smoothed. */
static const double most_outliers = 0.2, most_outliers_in_run = 0.4;

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(const double *numbers, guint first, guint last)
{
    const guint count = last - first + 1;
    double sorted[BR_MOST_WORKING_SETS];
    memcpy(sorted, numbers + first, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

/* A median of three takes out lone outliers. Beyond that, a disturbance only ever slows a chase, and a larger
 * set is never faster, so no latency stays above a later one. */
static BrSweep smoothed(const BrSweep *raw)
{
    BrSweep smooth = *raw;
    for (guint i = 1; i + 1 < raw->count; i++)
        smooth.figures[i] = median(raw->figures, i - 1, i + 1);
    for (guint i = raw->count; i-- > 1;)
        smooth.figures[i - 1] = fmin(smooth.figures[i - 1], smooth.figures[i]);
    return smooth;
}

/* The share of the latencies from `first` to `last` that are far from their smoothed ones. */
static double outliers(const BrSweep *raw, const BrSweep *smooth, guint first, guint last)
{
    const double far = 1.3;
    double count = 0;
    for (guint i = first; i <= last; i++)
        count += !(fabs(log(raw->figures[i] / smooth->figures[i])) < log(far));
    return count / (last - first + 1);
}

static double slope(const BrSweep *sweep, guint from, guint to)
{
    return log(sweep->figures[to] / sweep->figures[from]) / log(sweep->bytes[to] / sweep->bytes[from]);
}

static BrPlateau new_run(const BrSweep *sweep, guint first, guint last)
{
    return (BrPlateau){TRUE, first, last, median(sweep->figures, first, last), sweep->bytes[last]};
}

static gboolean is_second_half(const BrPlateau *near, const BrPlateau *far)
{
    return far->bytes < half_size_ratio * near->bytes && far->latency < half_latency_ratio * near->latency;
}

/* Returns how many there are. */
static guint find_flat_runs(const BrSweep *raw, const BrSweep *sweep, BrPlateau *runs)
{
    guint count = 0;
    for (guint first = 0, last = 0; first < sweep->count; first = ++last) {
        while (last + 1 < sweep->count && slope(sweep, last, last + 1) < steep_slope)
            last++;
        const BrPlateau run = new_run(sweep, first, last);
        const gboolean half = count == BR_TIER_L2_FAR && is_second_half(&runs[BR_TIER_L2], &run);
        if (sweep->bytes[last] < (half ? least_span_of_half : least_span) * sweep->bytes[first] ||
            slope(sweep, first, last) > level_slope ||
            outliers(raw, sweep, first, last) > most_outliers_in_run)
            continue;
        const gboolean after_half = count > 1 && is_second_half(&runs[count - 2], &runs[count - 1]);
        if (count > 0 &&
            run.latency < (after_half ? least_step_after_half : least_step) * runs[count - 1].latency)
            runs[count - 1] = new_run(sweep, runs[count - 1].first, last);
        else
            runs[count++] = run;
    }
    return count;
}

/* Where the latency has come a quarter of the way from the plateau's end to that of working set `next`. */
static double end_of(const BrSweep *sweep, const BrPlateau *plateau, guint next)
{
    const double *figures = sweep->figures;
    const double mark = figures[plateau->last] + (figures[next] - figures[plateau->last]) / 4;
    guint below = plateau->last;
    while (below + 1 < next && figures[below + 1] < mark)
        below++;
    const double share = (mark - figures[below]) / (figures[below + 1] - figures[below]);
    return sweep->bytes[below] * pow(sweep->bytes[below + 1] / sweep->bytes[below], share);
}

gboolean br_find_plateaus(const BrSweep *latencies, BrPlateau plateaus[BR_TIERS])
{
    const BrSweep sweep = smoothed(latencies);
    BrPlateau runs[BR_MOST_WORKING_SETS];
    const guint count = find_flat_runs(latencies, &sweep, runs);
    memset(plateaus, 0, BR_TIERS * sizeof *plateaus);
    if (outliers(latencies, &sweep, 0, sweep.count - 1) > most_outliers)
        return FALSE;
    for (guint i = 0, tier = BR_TIER_L1; i < count; i++) {
        BrPlateau *run = &runs[i];
        const guint next = i + 1 < count ? runs[i + 1].first : sweep.count - 1;
        /* A last plateau that the curve leaves well before its end is still a cache. */
        if (i + 1 == count && 2 * sweep.bytes[run->last] >= sweep.bytes[next]) {
            plateaus[BR_TIER_MEMORY] = *run;
            break;
        }
        run->bytes = end_of(&sweep, run, next);
        if (tier == BR_TIER_L2_FAR && !is_second_half(&plateaus[BR_TIER_L2], run))
            tier++;
        if (tier < BR_TIER_MEMORY)
            plateaus[tier++] = *run;
    }
    return TRUE;
}

double br_plateau_figure(const BrPlateau *plateau, const BrSweep *sweep)
{
    return median(sweep->figures, (plateau->first + plateau->last + 1) / 2, plateau->last);
}
