/* Seeded simulations of whole comparisons of separate runs, held to the rates that docs/comparing.md states.
 */
#include "tests/support/unit.h"

#include "result-store/analysis/verdict.h"

enum {
    ROWS = 60,
    COMPARISONS = 400,
    MAX_REPEATS = 6,
};

static const double alarm_target = 0.05;
/* For the cases that come close to it: two standard errors more, of a rate measured on COMPARISONS. */
static const double alarm_bound = 0.072;
static const double noises[] = {0.001, 0.003, 0.01, 0.03, 0.1};

/* All deviations are of logarithms. Zero stands for 5 trials, 1 run, ROWS rows and no range. */
typedef struct {
    guint trials, runs[2], rows;
    BrBound bound;
    double noise, drift;               /* that each row has for itself */
    double shared_noise, shared_drift; /* that moves all rows of a round, or of a run, alike */
    double range;      /* after the first, rows differ by up to this factor in noise, and in drift if it is
                          measured */
    double loss;       /* of the second side's first row */
    double broad_loss; /* of all its rows */
} Scenario;

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Fills one side's repeats of every row, and multiplies each ratio by its value or the inverse. */
static void measure(GRand *random, const Scenario *scenario, const double *factors, guint side,
                    double logs[ROWS][MAX_REPEATS], BrEvidence *rows)
{
    const guint runs = scenario->runs[side];
    double values[ROWS] = {0};
    for (guint run = 0; run < runs; run++) {
        double shared[MAX_REPEATS];
        const double shared_level = scenario->shared_drift * normal(random);
        for (guint i = 0; i < scenario->trials; i++)
            shared[i] = shared_level + scenario->shared_noise * normal(random);
        for (guint row = 0; row < scenario->rows; row++) {
            const double level =
                scenario->drift * (scenario->runs[0] > 1 ? factors[row] : 1) * normal(random);
            double mean = 0;
            for (guint i = 0; i < scenario->trials; i++) {
                const double trial = shared[i] + level + scenario->noise * factors[row] * normal(random);
                mean += exp(trial) / scenario->trials;
                if (runs == 1)
                    logs[row][i] = trial;
            }
            if (runs > 1)
                logs[row][run] = log(mean);
            values[row] += mean / runs;
        }
    }
    for (guint row = 0; row < scenario->rows; row++) {
        rows[row].ratio *= side == 0 ? 1 / values[row] : values[row];
        rows[row].repeats[side] = (BrRepeats){logs[row], NULL, runs > 1 ? runs : scenario->trials, runs > 1,
                                              br_drift_of(scenario->bound)};
    }
}

/* Whether the loss is found or, without one, whether any row or mean is called better or worse. */
static gboolean compare_once(GRand *random, const Scenario *scenario)
{
    BrEvidence rows[ROWS];
    double factors[ROWS], logs[2][ROWS][MAX_REPEATS];
    for (guint row = 0; row < scenario->rows; row++) {
        factors[row] = row > 0 ? pow(scenario->range, g_rand_double_range(random, -1, 1)) : 1;
        rows[row] = (BrEvidence){.ratio = (1 - scenario->broad_loss) * (row == 0 ? 1 - scenario->loss : 1),
                                 .weight = 1,
                                 .category = row % BR_CATEGORY_COUNT};
    }
    for (guint side = 0; side < 2; side++)
        measure(random, scenario, factors, side, logs[side], rows);
    BrContrast contrasts[ROWS];
    const BrJudgement judgement = br_judge(rows, scenario->rows, BR_DEFAULT_RULES.threshold, contrasts);
    if (scenario->loss > 0 || scenario->broad_loss > 0)
        return (scenario->loss > 0 ? contrasts[0].verdict : judgement.overall.verdict) == BR_VERDICT_WORSE;
    gboolean any = br_verdict_differs(judgement.overall.verdict);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        any |= br_verdict_differs(judgement.categories[category].verdict);
    for (guint row = 0; row < scenario->rows; row++)
        any |= br_verdict_differs(contrasts[row].verdict);
    return any;
}

static double simulate(Scenario scenario)
{
    scenario.trials = scenario.trials ? scenario.trials : 5;
    scenario.rows = scenario.rows ? scenario.rows : ROWS;
    scenario.runs[0] = MAX(scenario.runs[0], 1);
    scenario.runs[1] = MAX(scenario.runs[1], 1);
    scenario.range = MAX(scenario.range, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint hits = 0;
    for (guint i = 0; i < COMPARISONS; i++)
        hits += compare_once(random, &scenario);
    const double rate = (double)hits / COMPARISONS;
    static const char *const bounds[] = {"", " GPU-bound", " host-bound"};
    print_message("%u%s rows, %u and %u runs of %u trials, noise %g%% (x%g, shared %g%%), drift %g%% (shared "
                  "%g%%), loss %g%%: %.1f%%\n",
                  scenario.rows, bounds[scenario.bound], scenario.runs[0], scenario.runs[1], scenario.trials,
                  100 * scenario.noise, scenario.range, 100 * scenario.shared_noise, 100 * scenario.drift,
                  100 * scenario.shared_drift, 100 * (scenario.loss + scenario.broad_loss), 100 * rate);
    return rate;
}

#define SIMULATE(...) simulate((Scenario){__VA_ARGS__})

UNIT_TEST(identical_identities_seldom_raise_an_alarm)
{
    for (guint trials = 2; trials <= 5; trials++)
        for (gsize i = 0; i < G_N_ELEMENTS(noises); i++)
            assert_true(SIMULATE(.trials = trials, .noise = noises[i], .drift = 0.005) <= alarm_target);
}

UNIT_TEST(rows_that_move_together_seldom_raise_an_alarm)
{
    for (gsize i = 0; i < G_N_ELEMENTS(noises); i++) {
        assert_true(SIMULATE(.noise = noises[i], .shared_drift = 0.005) <= alarm_target);
        assert_true(SIMULATE(.noise = noises[i], .shared_drift = 0.005, .bound = BR_BOUND_DEVICE) <=
                    alarm_target);
    }
    assert_true(SIMULATE(.noise = 0.005, .shared_drift = 0.005, .bound = BR_BOUND_DEVICE) <= alarm_target);
    assert_true(SIMULATE(.trials = 3, .noise = 0.03, .shared_drift = 0.005) <= alarm_target);
    assert_true(SIMULATE(.noise = 0.03, .shared_noise = 0.05, .shared_drift = 0.005) <= alarm_target);
    assert_true(SIMULATE(.noise = 0.03, .shared_noise = 0.03, .drift = 0.02, .shared_drift = 0.03,
                         .bound = BR_BOUND_HOST) <= alarm_target);
    assert_true(SIMULATE(.runs = {3, 3}, .noise = 0.01, .shared_drift = 0.02) <= alarm_target);
}

UNIT_TEST(rows_of_unlike_noise_seldom_raise_an_alarm)
{
    for (guint trials = 3; trials <= 5; trials += 2) {
        assert_true(SIMULATE(.trials = trials, .noise = 0.01, .drift = 0.005, .range = 10) <= alarm_target);
        assert_true(SIMULATE(.trials = trials, .noise = 0.04, .drift = 0.005, .range = 2) <= alarm_target);
    }
}

UNIT_TEST(a_loss_of_five_percent_is_found)
{
    assert_true(SIMULATE(.noise = 0.01, .drift = 0.005, .loss = 0.05) >= 0.9);
    assert_true(SIMULATE(.noise = 0.01, .shared_drift = 0.005, .loss = 0.05) >= 0.9);
    assert_true(SIMULATE(.noise = 0.01, .drift = 0.005, .range = 10, .loss = 0.05) >= 0.9);
    assert_true(SIMULATE(.runs = {3, 3}, .noise = 0.01, .drift = 0.005, .loss = 0.05) >= 0.98);
}

UNIT_TEST(a_loss_that_no_row_shows_is_found_in_the_mean)
{
    assert_true(SIMULATE(.rows = 40, .noise = 0.08, .broad_loss = 0.06) >= 0.9);
    assert_true(SIMULATE(.rows = 40, .noise = 0.08, .shared_drift = 0.005, .broad_loss = 0.06) >= 0.9);
}

UNIT_TEST(several_runs_measure_a_drift_that_one_run_mistakes_for_a_difference)
{
    assert_true(SIMULATE(.noise = 0.01, .drift = 0.02) > 0.5);
    assert_true(SIMULATE(.runs = {3, 3}, .noise = 0.01, .drift = 0.02) <= alarm_bound);
    assert_true(SIMULATE(.runs = {3, 3}, .noise = 0.01, .drift = 0.02, .range = 5) <= alarm_bound);
    assert_true(SIMULATE(.runs = {2, 2}, .noise = 0.01, .drift = 0.02, .range = 2) <= alarm_bound);
    assert_true(SIMULATE(.runs = {6, 1}, .noise = 0.01, .drift = 0.02, .range = 2) <= alarm_bound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identical_identities_seldom_raise_an_alarm),
        cmocka_unit_test(rows_that_move_together_seldom_raise_an_alarm),
        cmocka_unit_test(rows_of_unlike_noise_seldom_raise_an_alarm),
        cmocka_unit_test(a_loss_of_five_percent_is_found),
        cmocka_unit_test(a_loss_that_no_row_shows_is_found_in_the_mean),
        cmocka_unit_test(several_runs_measure_a_drift_that_one_run_mistakes_for_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
