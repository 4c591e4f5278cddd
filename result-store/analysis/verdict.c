#include "result-store/analysis/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "result-store/analysis/moderation.h"
#include "result-store/analysis/statistics.h"

static const double false_alarm_rate = 0.05;
static const double most_freedom = 1000; /* as good as the normal distribution */

typedef struct {
    BrContrast *row;
    double p;      /* two-sided */
    double margin; /* half the 95% interval of the ratio's logarithm */
} Test;

gboolean br_verdict_differs(BrVerdict verdict)
{
    return verdict == BR_VERDICT_BETTER || verdict == BR_VERDICT_WORSE || verdict == BR_VERDICT_LOST;
}

const char *br_verdict_name(BrVerdict verdict)
{
    static const char *const names[BR_VERDICT_COUNT] = {"better",       "worse",    "lost", "same",
                                                        "inconclusive", "untested", NULL};
    return names[verdict];
}

/* The variances that a row may have. */
typedef enum {
    BASELINE_TRIALS,
    OTHER_TRIALS,
    BETWEEN_RUNS,
    SOURCE_COUNT,
} Source;

/* No freedom when the row has no such variance. */
static BrVariance variance_of(const BrContrast *row, Source source)
{
    double squares = 0, freedom = 0;
    for (Source side = BASELINE_TRIALS; side <= OTHER_TRIALS; side++) {
        const BrRepeats *repeats = &row->repeats[side];
        if (repeats->count > 1 && source == (repeats->runs ? BETWEEN_RUNS : side)) {
            squares += repeats->variance * (repeats->count - 1);
            freedom += repeats->count - 1;
        }
    }
    return (BrVariance){freedom > 0 ? squares / freedom : NAN, freedom};
}

static BrVariance typical_variance(const BrContrast *rows, gsize count, Source source)
{
    g_autofree BrVariance *variances = g_new(BrVariance, count);
    gsize known = 0;
    for (gsize i = 0; i < count; i++)
        if (!isnan(rows[i].ratio) && variance_of(&rows[i], source).freedom > 0)
            variances[known++] = variance_of(&rows[i], source);
    return br_variance_prior(variances, known);
}

/* The t of a 95% interval. A report needs thousands, so where it is good to five digits this takes the
 * expansion in 1/freedom (Abramowitz and Stegun 26.7.5) in place of a search. */
static double critical_t(double freedom)
{
    static const double least_freedom = 8;
    static const double terms[] = {1.959963985, 2.372271230, 2.822498616, 2.555849680, 1.589534053};
    if (freedom < least_freedom)
        return br_student_critical(false_alarm_rate / 2, freedom);
    double t = 0;
    for (gsize i = G_N_ELEMENTS(terms); i-- > 0;)
        t = t / freedom + terms[i];
    return t;
}

/* Student's test, given the variance of the ratio's logarithm. */
static Test t_test(BrContrast *row, double variance, double freedom)
{
    const double difference = fabs(log(row->ratio)), error = sqrt(variance);
    return (Test){
        .row = row,
        .p = difference == 0 ? 1 : 2 * br_student_tail(difference / error, freedom),
        .margin = critical_t(freedom) * error,
    };
}

/* A few trials can agree by chance, and then the drift term would pass for certainty. The caps come from
 * simulation; tests/result-store/analysis/unit-verdict.c holds them to the false-alarm rate. */
static double freedom_cap(double freedom)
{
    static const double caps[] = {[1] = 2, [2] = 6, [3] = 16, [4] = 40};
    const gsize last = G_N_ELEMENTS(caps) - 1, index = MIN((gsize)freedom, last);
    return MIN(caps[index] * freedom / (double)index, most_freedom);
}

/* Welch's test, with the assumed drift of both runs added to the variance. */
static Test test_trials(BrContrast *row, const BrVariance *typical, const BrRules *rules)
{
    double variance = 2 * rules->drift * rules->drift, doubt = 0, cap = most_freedom;
    for (Source side = BASELINE_TRIALS; side <= OTHER_TRIALS; side++) {
        const BrVariance trials = br_variance_moderate(variance_of(row, side), typical[side]);
        const double of_mean = trials.variance / row->repeats[side].count;
        variance += of_mean;
        doubt += of_mean * of_mean / trials.freedom;
        cap = MIN(cap, freedom_cap(trials.freedom));
    }
    return t_test(row, variance, doubt > 0 ? MIN(variance * variance / doubt, cap) : cap);
}

/* A side with one run varies as the other's runs do, or as its own trials say if that is more. */
static Test test_runs(BrContrast *row, const BrVariance *typical)
{
    const BrVariance between = br_variance_moderate(variance_of(row, BETWEEN_RUNS), typical[BETWEEN_RUNS]);
    double variance = 0;
    for (Source side = BASELINE_TRIALS; side <= OTHER_TRIALS; side++) {
        const BrRepeats *repeats = &row->repeats[side];
        if (repeats->runs)
            variance += between.variance / repeats->count;
        else
            variance += MAX(between.variance, repeats->count > 1 ? repeats->variance / repeats->count : 0);
    }
    return t_test(row, variance, between.freedom);
}

static int by_p(const void *a, const void *b)
{
    const double first = ((const Test *)a)->p, second = ((const Test *)b)->p;
    return (first > second) - (first < second);
}

static BrVerdict decide(const Test *test, gboolean significant, const BrRules *rules)
{
    const double difference = log(test->row->ratio);
    const double threshold = log1p(rules->threshold) * (1 - 1e-9); /* exactly 2% is at least 2% */
    if (significant && fabs(difference) >= threshold)
        return difference > 0 ? BR_VERDICT_BETTER : BR_VERDICT_WORSE;
    return fabs(difference) + test->margin < threshold ? BR_VERDICT_SAME : BR_VERDICT_INCONCLUSIVE;
}

/* Endless trials would leave only the drift. Would the row still be open then, if its ratio held? */
static gboolean needs_runs(BrContrast *row, double level, const BrRules *rules)
{
    if (variance_of(row, BETWEEN_RUNS).freedom > 0)
        return TRUE;
    const Test endless = t_test(row, 2 * rules->drift * rules->drift, most_freedom);
    return decide(&endless, endless.p <= level, rules) == BR_VERDICT_INCONCLUSIVE;
}

/* Holm's step-down method (Scandinavian Journal of Statistics 6, 1979). */
static void conclude(Test *tests, gsize count, const BrRules *rules)
{
    if (count > 1)
        qsort(tests, count, sizeof *tests, by_p);
    gsize open = count;
    for (gsize i = 0; i < count; i++) {
        BrContrast *row = tests[i].row;
        const double level = false_alarm_rate / (double)open;
        const gboolean significant = open == count - i && tests[i].p <= level;
        open -= significant;
        row->low = row->ratio * exp(-tests[i].margin);
        row->high = row->ratio * exp(tests[i].margin);
        row->verdict = decide(&tests[i], significant, rules);
        row->needs_runs = row->verdict == BR_VERDICT_INCONCLUSIVE && needs_runs(row, level, rules);
    }
}

double br_judge(BrContrast *rows, gsize count, const BrRules *rules)
{
    BrVariance typical[SOURCE_COUNT];
    for (Source source = 0; source < SOURCE_COUNT; source++)
        typical[source] = typical_variance(rows, count, source);
    g_autofree Test *tests = g_new(Test, count);
    gsize tested = 0;
    for (gsize i = 0; i < count; i++) {
        BrContrast *row = &rows[i];
        if (isnan(row->ratio))
            continue;
        row->verdict = BR_VERDICT_UNTESTED;
        row->low = row->high = NAN;
        if (variance_of(row, BETWEEN_RUNS).freedom > 0)
            tests[tested++] = test_runs(row, typical);
        else if (row->repeats[0].count > 1 && row->repeats[1].count > 1)
            tests[tested++] = test_trials(row, typical, rules);
    }
    conclude(tests, tested, rules);
    return sqrt(typical[BETWEEN_RUNS].variance);
}
