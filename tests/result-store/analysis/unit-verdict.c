/* Seeded simulations of whole comparisons, held to the rates that docs/comparing.md states. */
#include "tests/support/unit.h"

#include "result-store/analysis/statistics.h"
#include "result-store/analysis/verdict.h"

enum {
    ROWS = 60,
    COMPARISONS = 400,
    MAX_REPEATS = 16,
};

static const double alarm_target = 0.05;
/* For the cases that come close to it: two standard errors more, of a rate measured on COMPARISONS. */
static const double alarm_bound = 0.072;
static const double noises[] = {0.001, 0.003, 0.01, 0.03, 0.1};

typedef struct {
    guint trials;
    guint runs[2];
    double noise;
    double drift;
    double range; /* after the first, rows differ by up to this factor in noise, and in drift if it is
                     measured */
    double loss;  /* of the second side's first row */
} Scenario;

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Returns the side's value: the mean of its trials, or of its runs. */
static double measure(GRand *random, const Scenario *scenario, guint runs, BrRepeats *repeats)
{
    double logs[MAX_REPEATS], sum = 0;
    for (guint run = 0; run < runs; run++) {
        const double level = scenario->drift * normal(random);
        double mean = 0;
        for (guint i = 0; i < scenario->trials; i++) {
            const double trial = level + scenario->noise * normal(random);
            mean += exp(trial) / scenario->trials;
            if (runs == 1)
                logs[i] = trial;
        }
        if (runs > 1)
            logs[run] = log(mean);
        sum += mean;
    }
    const BrSummary summary = br_summarize(logs, runs > 1 ? runs : scenario->trials);
    *repeats = (BrRepeats){summary.count, summary.deviation * summary.deviation, runs > 1};
    return sum / runs;
}

/* The share of comparisons that find the loss or, without one, that call any row better or worse. */
static double simulate(Scenario scenario)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint hits = 0;
    for (guint i = 0; i < COMPARISONS; i++) {
        BrContrast rows[ROWS];
        for (guint row = 0; row < ROWS; row++) {
            Scenario own = scenario;
            const double factor = row > 0 ? pow(scenario.range, g_rand_double_range(random, -1, 1)) : 1;
            own.noise *= factor;
            own.drift *= scenario.runs[0] > 1 ? factor : 1;
            const double baseline = measure(random, &own, own.runs[0], &rows[row].repeats[0]);
            rows[row].ratio = measure(random, &own, own.runs[1], &rows[row].repeats[1]) / baseline;
        }
        rows[0].ratio *= 1 - scenario.loss;
        br_judge(rows, ROWS, &BR_DEFAULT_RULES);
        gboolean any = FALSE;
        for (guint row = 0; row < ROWS; row++)
            any |= rows[row].verdict == BR_VERDICT_BETTER || rows[row].verdict == BR_VERDICT_WORSE;
        hits += scenario.loss > 0 ? rows[0].verdict == BR_VERDICT_WORSE : any;
    }
    const double rate = (double)hits / COMPARISONS;
    print_message("%u and %u runs of %u trials, noise %g%%, drift %g%% (x%g), loss %g%%: %.1f%%\n",
                  scenario.runs[0], scenario.runs[1], scenario.trials, 100 * scenario.noise,
                  100 * scenario.drift, scenario.range, 100 * scenario.loss, 100 * rate);
    return rate;
}

UNIT_TEST(identical_identities_seldom_raise_an_alarm)
{
    for (guint trials = 2; trials <= 5; trials++)
        for (gsize i = 0; i < G_N_ELEMENTS(noises); i++)
            assert_true(simulate((Scenario){trials, {1, 1}, noises[i], 0.005, 1, 0}) <= alarm_target);
}

UNIT_TEST(rows_of_unlike_noise_seldom_raise_an_alarm)
{
    for (guint trials = 3; trials <= 5; trials += 2) {
        assert_true(simulate((Scenario){trials, {1, 1}, 0.01, 0.005, 10, 0}) <= alarm_bound);
        assert_true(simulate((Scenario){trials, {1, 1}, 0.04, 0.005, 2, 0}) <= alarm_bound);
    }
}

UNIT_TEST(a_loss_of_five_percent_is_found)
{
    assert_true(simulate((Scenario){5, {1, 1}, 0.01, 0.005, 1, 0.05}) >= 0.9);
    assert_true(simulate((Scenario){5, {1, 1}, 0.01, 0.005, 10, 0.05}) >= 0.9);
    assert_true(simulate((Scenario){5, {3, 3}, 0.01, 0.005, 1, 0.05}) >= 0.98);
}

UNIT_TEST(several_runs_measure_a_drift_that_one_run_mistakes_for_a_difference)
{
    assert_true(simulate((Scenario){5, {1, 1}, 0.01, 0.02, 1, 0}) > 0.5);
    assert_true(simulate((Scenario){5, {3, 3}, 0.01, 0.02, 1, 0}) <= alarm_bound);
    assert_true(simulate((Scenario){5, {3, 3}, 0.01, 0.02, 5, 0}) <= alarm_bound);
    assert_true(simulate((Scenario){5, {2, 2}, 0.01, 0.02, 2, 0}) <= alarm_bound);
    assert_true(simulate((Scenario){5, {6, 1}, 0.01, 0.02, 2, 0}) <= alarm_bound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identical_identities_seldom_raise_an_alarm),
        cmocka_unit_test(rows_of_unlike_noise_seldom_raise_an_alarm),
        cmocka_unit_test(a_loss_of_five_percent_is_found),
        cmocka_unit_test(several_runs_measure_a_drift_that_one_run_mistakes_for_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
