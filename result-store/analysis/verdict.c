#include "result-store/analysis/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "result-store/analysis/sequential.h"
#include "result-store/analysis/statistics.h"

enum {
    OVERALL = BR_CATEGORY_COUNT, /* the index of the overall mean, after the categories' */
    MEAN_COUNT,
};

static const double false_alarm_rate = 0.05;
/* The overall mean is the one test that sees a loss spread over many rows, so it weighs as this share of
 * them.
 */
static const double overall_share = 0.1;

/* Of a row or a mean. */
typedef struct {
    BrContrast *contrast;
    BrUncertainty uncertainty;
    double weight; /* its part of the false-alarm rate, beside a row's */
    double p;      /* two-sided */
    double margin; /* half the 95% interval of the ratio's logarithm; infinite with too few pairs */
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

static double drift_variance(const BrUncertainty *uncertainty)
{
    return pow(uncertainty->drifts[0], 2) + pow(uncertainty->drifts[1], 2);
}

/* Each look at pairs needs this for every row, and the rows have few counts among them. */
static double critical_paired_t(double pairs)
{
    static double known[256];
    const gsize index = (gsize)pairs;
    if ((double)index != pairs || index >= G_N_ELEMENTS(known))
        return br_sequential_critical(false_alarm_rate, pairs);
    if (known[index] == 0)
        known[index] = br_sequential_critical(false_alarm_rate, pairs);
    return known[index];
}

static Test make_test(BrContrast *contrast, BrUncertainty uncertainty, double weight)
{
    Test test = {contrast, uncertainty, weight, .p = 1, .margin = INFINITY};
    if (isnan(uncertainty.variance))
        return test;
    const double difference = fabs(log(contrast->ratio)), error = sqrt(uncertainty.variance);
    const double t = difference == 0 ? 0 : difference / error, pairs = uncertainty.freedom + 1;
    const double critical = uncertainty.paired ? critical_paired_t(pairs) : critical_t(uncertainty.freedom);
    test.p = uncertainty.paired ? br_sequential_p(t, pairs) : 2 * br_student_tail(t, uncertainty.freedom);
    test.margin = isinf(critical) ? INFINITY : critical * error;
    return test;
}

/* Starts `contrast`, and adds its test to `tests` if it can have one. A row with too few pairs counts among
 * the tests all the same, so that the others' levels do not change as pairs come in. */
static void add_test(GArray *tests, BrContrast *contrast, double ratio, BrUncertainty uncertainty,
                     double weight)
{
    *contrast = (BrContrast){ratio, NAN, NAN, NAN, .verdict = BR_VERDICT_UNTESTED};
    if (isnan(uncertainty.variance) && !uncertainty.paired)
        return;
    if (!uncertainty.runs && !uncertainty.paired)
        contrast->drift = sqrt(drift_variance(&uncertainty) / 2);
    const Test test = make_test(contrast, uncertainty, weight);
    g_array_append_val(tests, test);
}

static gint by_weighted_p(gconstpointer a, gconstpointer b)
{
    const Test *first = a, *second = b;
    const double gap = first->p / first->weight - second->p / second->weight;
    return (gap > 0) - (gap < 0);
}

static BrVerdict decide(const Test *test, gboolean significant, double threshold)
{
    const double difference = log(test->contrast->ratio);
    const double least = log1p(threshold) * (1 - 1e-9); /* exactly 2% is at least 2% */
    if (significant && fabs(difference) >= least)
        return difference > 0 ? BR_VERDICT_BETTER : BR_VERDICT_WORSE;
    return fabs(difference) + test->margin < least ? BR_VERDICT_SAME : BR_VERDICT_INCONCLUSIVE;
}

/* Endless trials would leave only the drift. Would the row still be open then, if its ratio held? */
static gboolean needs_runs(const Test *test, double level, double threshold)
{
    static const double endless_freedom = 1000;
    if (test->uncertainty.runs || test->uncertainty.paired)
        return test->uncertainty.runs;
    const BrUncertainty drift = {.variance = drift_variance(&test->uncertainty), .freedom = endless_freedom};
    const Test endless = make_test(test->contrast, drift, test->weight);
    return decide(&endless, endless.p <= level, threshold) == BR_VERDICT_INCONCLUSIVE;
}

/* Holm's step-down method, with weights (Scandinavian Journal of Statistics 6, 1979). */
static void conclude(GArray *tests, double threshold)
{
    g_array_sort(tests, by_weighted_p);
    double open = 0;
    for (guint i = 0; i < tests->len; i++)
        open += g_array_index(tests, Test, i).weight;
    gboolean significant = TRUE;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        BrContrast *contrast = test->contrast;
        const double level = false_alarm_rate * test->weight / open;
        significant &= test->p <= level;
        open -= significant ? test->weight : 0;
        if (isfinite(test->margin)) {
            contrast->low = contrast->ratio * exp(-test->margin);
            contrast->high = contrast->ratio * exp(test->margin);
        }
        contrast->verdict = decide(test, significant, threshold);
        contrast->needs_runs =
            contrast->verdict == BR_VERDICT_INCONCLUSIVE && needs_runs(test, level, threshold);
    }
}

/* The rows of one mean. */
typedef struct {
    guint count;
    gsize last;   /* the index of one of them */
    double ratio; /* their mean */
} Members;

/* Gives each row its share of the mean in `weights`. */
static Members weigh(const BrEvidence *rows, gsize count, guint mean, double *weights)
{
    Members members = {0};
    double total = 0, sum = 0;
    for (gsize i = 0; i < count; i++) {
        weights[i] = mean == OVERALL || rows[i].category == mean ? rows[i].weight : 0;
        if (weights[i] == 0)
            continue;
        members.count++;
        members.last = i;
        total += weights[i];
        sum += weights[i] * log(rows[i].ratio);
    }
    for (gsize i = 0; i < count && total > 0; i++)
        weights[i] /= total;
    members.ratio = total > 0 ? exp(sum / total) : NAN;
    return members;
}

BrJudgement br_judge(const BrEvidence *rows, gsize count, double threshold, BrContrast *contrasts)
{
    g_autofree BrUncertainty *uncertainties = g_new(BrUncertainty, count);
    BrJudgement judgement = {.run_spread = br_uncertainty_of_rows(rows, count, uncertainties)};
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(Test));
    for (gsize i = 0; i < count; i++)
        add_test(tests, &contrasts[i], rows[i].ratio, uncertainties[i], 1);

    /* A mean of one row is that row, and a category of all rows is the overall mean: neither is a new test.
     */
    const BrContrast none = {NAN, NAN, NAN, NAN, .verdict = BR_VERDICT_NONE}, *found[MEAN_COUNT];
    BrContrast means[MEAN_COUNT];
    Members members[MEAN_COUNT];
    g_autofree double *weights = g_new(double, count);
    for (guint i = MEAN_COUNT; i-- > 0;) {
        members[i] = weigh(rows, count, i, weights);
        found[i] = &means[i];
        if (members[i].count < 2)
            found[i] = members[i].count == 1 ? &contrasts[members[i].last] : &none;
        else if (i != OVERALL && members[i].count == members[OVERALL].count)
            found[i] = found[OVERALL];
        else
            add_test(tests, &means[i], members[i].ratio,
                     br_uncertainty_of_mean(rows, uncertainties, weights, count),
                     i == OVERALL ? MAX(overall_share * (double)count, 1) : 1);
    }
    conclude(tests, threshold);
    for (guint i = 0; i < MEAN_COUNT; i++)
        *(i == OVERALL ? &judgement.overall : &judgement.categories[i]) =
            (BrMean){found[i]->ratio, found[i]->low, found[i]->high, found[i]->verdict, members[i].count};
    return judgement;
}
