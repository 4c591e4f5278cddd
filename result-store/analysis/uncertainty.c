#include "result-store/analysis/uncertainty.h"

#include <math.h>

#include "result-store/analysis/scatter.h"
#include "result-store/analysis/statistics.h"

static const double most_freedom = 1000; /* as good as the normal distribution */

/* The variances that a row may have. */
typedef enum {
    BASELINE_TRIALS,
    OTHER_TRIALS,
    BETWEEN_RUNS,
    SOURCE_COUNT,
} VarianceSource;

/* Independent variances while they are added up, for Satterthwaite's degrees of freedom. */
typedef struct {
    double measured;
    double drifts[2]; /* of each side, squared */
    double doubt;     /* the sum of each measured variance squared, over its freedom */
    double cap;       /* on the freedom */
} VarianceSum;

/* A few trials can agree by chance, and then the drift term would pass for certainty. The caps come from
 * simulation; tests/result-store/analysis/unit-verdict.c holds them to the false-alarm rate. */
static double freedom_cap(double freedom)
{
    static const double caps[] = {[1] = 2, [2] = 6, [3] = 16, [4] = 40};
    const gsize last = G_N_ELEMENTS(caps) - 1, index = CLAMP((gsize)(freedom + 1e-6), 1, last);
    return caps[index] * freedom / (double)index;
}

static void add_measured(VarianceSum *sum, double variance, double freedom)
{
    sum->measured += variance;
    sum->doubt += variance * variance / freedom;
    sum->cap = MIN(sum->cap, freedom_cap(freedom));
}

static BrUncertainty total_of(const VarianceSum *sum)
{
    const double variance = sum->measured + sum->drifts[0] + sum->drifts[1];
    return (BrUncertainty){
        .variance = variance,
        .freedom = sum->doubt > 0 ? MIN(variance * variance / sum->doubt, sum->cap) : sum->cap,
        .drifts = {sqrt(sum->drifts[0]), sqrt(sum->drifts[1])},
    };
}

/* NAN with fewer than two. */
static double variance_of_repeats(const BrRepeats *repeats)
{
    return pow(br_summarize(repeats->logs, repeats->count).deviation, 2);
}

/* No freedom when the row has no such variance. */
static BrVariance variance_of(const BrEvidence *row, VarianceSource source)
{
    double squares = 0, freedom = 0;
    for (VarianceSource side = BASELINE_TRIALS; side <= OTHER_TRIALS; side++) {
        const BrRepeats *repeats = &row->repeats[side];
        if (repeats->count > 1 && source == (repeats->runs ? BETWEEN_RUNS : side)) {
            squares += variance_of_repeats(repeats) * (repeats->count - 1);
            freedom += repeats->count - 1;
        }
    }
    return (BrVariance){freedom > 0 ? squares / freedom : NAN, freedom};
}

static BrVariance typical_variance(const BrEvidence *rows, gsize count, VarianceSource source)
{
    g_autofree BrVariance *variances = g_new(BrVariance, count);
    gsize known = 0;
    for (gsize i = 0; i < count; i++) {
        variances[known] = variance_of(&rows[i], source);
        known += variances[known].freedom > 0;
    }
    return br_variance_prior(variances, known);
}

/* Welch's variance, with the drift of both runs added. */
static BrUncertainty from_trials(const BrEvidence *row, const BrVariance *typical)
{
    VarianceSum sum = {.cap = most_freedom};
    for (VarianceSource side = BASELINE_TRIALS; side <= OTHER_TRIALS; side++) {
        const BrVariance trials = br_variance_moderate(variance_of(row, side), typical[side]);
        add_measured(&sum, trials.variance / row->repeats[side].count, trials.freedom);
        sum.drifts[side] = pow(br_drift_at(&row->repeats[side].drift, sqrt(trials.variance)), 2);
    }
    return total_of(&sum);
}

/* A side with one run varies as the other's runs do, or as its own trials say if that is more. */
static BrUncertainty from_runs(const BrEvidence *row, const BrVariance *typical)
{
    const BrVariance between = br_variance_moderate(variance_of(row, BETWEEN_RUNS), typical[BETWEEN_RUNS]);
    double variance = 0;
    for (const BrRepeats *repeats = row->repeats; repeats < row->repeats + 2; repeats++)
        variance += repeats->runs ? between.variance / repeats->count
                                  : fmax(between.variance, variance_of_repeats(repeats) / repeats->count);
    return (BrUncertainty){.variance = variance, .freedom = between.freedom, .runs = TRUE};
}

static BrUncertainty from_pairs(const BrRepeats *pairs)
{
    return (BrUncertainty){
        .variance = variance_of_repeats(pairs) / pairs->count, .freedom = pairs->count - 1.0, .paired = TRUE};
}

double br_uncertainty_of_rows(const BrEvidence *rows, gsize count, BrUncertainty *uncertainties)
{
    BrVariance typical[SOURCE_COUNT];
    for (VarianceSource source = 0; source < SOURCE_COUNT; source++)
        typical[source] = typical_variance(rows, count, source);
    for (gsize i = 0; i < count; i++) {
        const BrEvidence *row = &rows[i];
        if (row->paired)
            uncertainties[i] = from_pairs(&row->pairs);
        else if (variance_of(row, BETWEEN_RUNS).freedom > 0)
            uncertainties[i] = from_runs(row, typical);
        else if (row->repeats[0].count > 1 && row->repeats[1].count > 1)
            uncertainties[i] = from_trials(row, typical);
        else
            uncertainties[i] = (BrUncertainty){.variance = NAN};
    }
    return sqrt(typical[BETWEEN_RUNS].variance);
}

/* One side's part in a mean. Rows of one bound share their drift, so theirs add up. Only the part that a
 * host-bound row has from its noise may average out, as far as that noise does. */
typedef struct {
    BrScatter trials, runs;
    BrScatter host_trials;
    double drifts[BR_BOUND_COUNT];
    double least_host_drift;
} MeanSide;

/* The rows of a mean, by the source of their uncertainty. */
typedef struct {
    MeanSide sides[2];
    BrScatter differences;
    double between_runs; /* the variance from the rows that have runs, if they were independent */
    double untested_weight, untested_sum;
} MeanParts;

static void parts_clear(MeanParts *parts)
{
    for (MeanSide *side = parts->sides; side < parts->sides + 2; side++) {
        br_scatter_clear(&side->trials);
        br_scatter_clear(&side->runs);
        br_scatter_clear(&side->host_trials);
    }
    br_scatter_clear(&parts->differences);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeanParts, parts_clear)

static void add_trials(MeanSide *side, const BrRepeats *repeats, double drift, double weight)
{
    br_scatter_add(&side->trials, repeats->logs, NULL, repeats->count, weight);
    side->drifts[repeats->drift.bound] += weight * drift;
    if (repeats->drift.bound == BR_BOUND_HOST) {
        br_scatter_add(&side->host_trials, repeats->logs, NULL, repeats->count, weight);
        side->least_host_drift += weight * repeats->drift.least;
    }
}

static void add_row(MeanParts *parts, const BrEvidence *row, const BrUncertainty *own, double weight)
{
    if (isnan(own->variance)) {
        parts->untested_weight += weight;
        parts->untested_sum += weight * log(row->ratio);
    } else if (own->paired) {
        br_scatter_add(&parts->differences, row->pairs.logs, row->pairs.rounds, row->pairs.count, weight);
    } else if (own->runs) {
        parts->between_runs += weight * weight * own->variance;
        for (guint i = 0; i < 2; i++)
            if (row->repeats[i].runs && row->repeats[i].count > 1)
                br_scatter_add(&parts->sides[i].runs, row->repeats[i].logs, NULL, row->repeats[i].count,
                               weight);
    } else {
        for (guint i = 0; i < 2; i++)
            add_trials(&parts->sides[i], &row->repeats[i], own->drifts[i], weight);
    }
}

static void sum_trials(VarianceSum *sum, const MeanParts *parts, guint index)
{
    const MeanSide *side = &parts->sides[index];
    if (side->trials.fewest > 0)
        add_measured(sum, br_scatter_variance(&side->trials), br_scatter_count(&side->trials) - 1);
    /* A run lies as far out as one trial does, and the trials' own variance already counts for part of that.
     */
    const BrScatter *host_trials = &side->host_trials;
    const double host_noise =
        sqrt(br_scatter_variance(host_trials) * MAX(br_scatter_count(host_trials) - 1, 0));
    const double host = CLAMP(host_noise, side->least_host_drift, side->drifts[BR_BOUND_HOST]);
    sum->drifts[index] =
        host * host + pow(side->drifts[BR_BOUND_DEVICE], 2) + pow(side->drifts[BR_BOUND_UNKNOWN], 2);
}

/* The rows' own variances, raised as far as the runs show the rows to move together. */
static void sum_runs(VarianceSum *sum, const MeanParts *parts)
{
    double together = 0, apart = 0, freedom = 0;
    for (const MeanSide *side = parts->sides; side < parts->sides + 2; side++) {
        together += br_scatter_variance(&side->runs);
        apart += side->runs.apart;
        freedom += MAX(br_scatter_count(&side->runs) - 1, 0);
    }
    if (freedom > 0)
        add_measured(sum, parts->between_runs * (apart > 0 ? together / apart : 1), freedom);
}

/* Untested rows add their own part of the mean to its error, so that they alone never make a difference. */
BrUncertainty br_uncertainty_of_mean(const BrEvidence *rows, const BrUncertainty *uncertainties,
                                     const double *weights, gsize count)
{
    g_auto(MeanParts) parts = {0};
    gboolean paired = FALSE;
    for (gsize i = 0; i < count; i++) {
        if (weights[i] > 0)
            add_row(&parts, &rows[i], &uncertainties[i], weights[i]);
        paired |= rows[i].paired;
    }
    if (parts.untested_weight >= 0.5)
        return (BrUncertainty){.variance = NAN, .paired = paired};
    VarianceSum sum = {.cap = most_freedom};
    sum_trials(&sum, &parts, 0);
    sum_trials(&sum, &parts, 1);
    sum_runs(&sum, &parts);
    BrUncertainty total = total_of(&sum);
    if (paired)
        total = (BrUncertainty){.variance = br_scatter_variance(&parts.differences),
                                .freedom = br_scatter_count(&parts.differences) - 1,
                                .paired = TRUE};
    total.variance += parts.untested_sum * parts.untested_sum;
    return total;
}
