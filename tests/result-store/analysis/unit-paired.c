/* Seeded simulations of sides that are measured in turn. As in `benchrun ab`, the verdicts are looked at
 * after each round, and only the open rows run again. */
#include "tests/support/unit.h"

#include "result-store/analysis/sequential.h"
#include "result-store/analysis/statistics.h"
#include "result-store/analysis/verdict.h"

enum {
    MAX_ROWS = 100,
    MAX_ROUNDS = 75, /* five minutes, at two seconds a side */
    TESTS = 4,       /* processes to a side and round, among which the rows are divided */
};

/* All deviations are of logarithms. */
typedef struct {
    const char *name;
    guint comparisons, rows, rounds;
    double threshold;
    double noise;
    gboolean heavy_tails; /* the noise follows Student's t on 3 degrees of freedom */
    double drift;         /* the machine wanders this far within about 50 rounds */
    double burst;         /* the machine is slower by this much for about a tenth of the time */
    double step;          /* each row of each process lands on one of two levels, this far apart */
    double loss;          /* of the second side's first row */
    double broad_loss;    /* of all its rows */
} Scenario;

/* Shares of the comparisons, or of all their rows. */
typedef struct {
    double alarms; /* a row or mean without a loss was better or worse after any round */
    double found, overall_worse, overall_same, rows_same;
    double pairs; /* that the first row took, on average */
} Rates;

typedef struct {
    GRand *random;
    double level;
    gboolean bursting;
} Machine;

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Moves on by one process, and returns the level at which that runs. */
static double advance(Machine *machine, const Scenario *scenario)
{
    const double memory = 1 - 1.0 / (50 * 2 * TESTS);
    machine->level =
        memory * machine->level + sqrt(1 - memory * memory) * scenario->drift * normal(machine->random);
    machine->bursting = g_rand_double(machine->random) < (machine->bursting ? 0.8 : 0.022);
    return machine->level - (machine->bursting ? scenario->burst : 0);
}

static double noise(GRand *random, const Scenario *scenario)
{
    double deviate = normal(random);
    if (scenario->heavy_tails)
        deviate /= sqrt((pow(normal(random), 2) - 2 * log(1 - g_rand_double(random))) / 3);
    return scenario->noise * deviate + (g_rand_boolean(random) ? scenario->step : 0);
}

/* Adds a pair to every open row. Returns whether there was one. */
static gboolean run_round(Machine *machine, const Scenario *scenario, const BrContrast *contrasts,
                          BrEvidence *rows, double differences[MAX_ROWS][MAX_ROUNDS])
{
    gboolean any = FALSE;
    for (guint test = 0; test < TESTS; test++) {
        const double first = advance(machine, scenario), second = advance(machine, scenario);
        const double shared = g_rand_boolean(machine->random) ? second - first : first - second;
        for (guint i = test; i < scenario->rows; i += TESTS) {
            if (contrasts[i].verdict != BR_VERDICT_INCONCLUSIVE)
                continue;
            const double own = noise(machine->random, scenario);
            differences[i][rows[i].pairs.count++] = shared + own - noise(machine->random, scenario) +
                                                    log1p(-scenario->broad_loss - (i ? 0 : scenario->loss));
            rows[i].ratio = exp(br_summarize(differences[i], rows[i].pairs.count).mean);
            any = TRUE;
        }
    }
    return any;
}

static void compare_once(GRand *random, const Scenario *scenario, Rates *sums)
{
    static double differences[MAX_ROWS][MAX_ROUNDS];
    BrEvidence rows[MAX_ROWS] = {0};
    BrContrast contrasts[MAX_ROWS] = {0};
    for (guint i = 0; i < scenario->rows; i++) {
        rows[i] = (BrEvidence){
            .paired = TRUE, .pairs.logs = differences[i], .weight = 1, .category = i % BR_CATEGORY_COUNT};
        contrasts[i].verdict = BR_VERDICT_INCONCLUSIVE;
    }
    Machine machine = {.random = random};
    BrJudgement judgement = {0};
    gboolean alarm = FALSE;
    for (guint round = 0;
         round < scenario->rounds && run_round(&machine, scenario, contrasts, rows, differences); round++) {
        judgement = br_judge(rows, scenario->rows, scenario->threshold, contrasts);
        alarm |= br_verdict_differs(judgement.overall.verdict);
        for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
            alarm |= br_verdict_differs(judgement.categories[category].verdict);
        for (guint i = 0; i < scenario->rows; i++)
            alarm |= br_verdict_differs(contrasts[i].verdict);
    }
    sums->alarms += alarm;
    sums->found += contrasts[0].verdict == BR_VERDICT_WORSE;
    sums->overall_worse += judgement.overall.verdict == BR_VERDICT_WORSE;
    sums->overall_same += judgement.overall.verdict == BR_VERDICT_SAME;
    sums->pairs += rows[0].pairs.count;
    for (guint i = 0; i < scenario->rows; i++)
        sums->rows_same += (contrasts[i].verdict == BR_VERDICT_SAME) / (double)scenario->rows;
}

static Rates simulate(Scenario scenario)
{
    scenario.rows = scenario.rows ? scenario.rows : MAX_ROWS;
    scenario.rounds = scenario.rounds ? scenario.rounds : MAX_ROUNDS;
    scenario.threshold = scenario.threshold > 0 ? scenario.threshold : BR_DEFAULT_RULES.threshold;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Rates sums = {0};
    for (guint i = 0; i < scenario.comparisons; i++)
        compare_once(random, &scenario, &sums);
    const double count = scenario.comparisons;
    const Rates rates = {sums.alarms / count,       sums.found / count,     sums.overall_worse / count,
                         sums.overall_same / count, sums.rows_same / count, sums.pairs / count};
    print_message(
        "%s: any difference %.1f%%; first row worse %.1f%%, after %.1f pairs; rows same %.1f%%; overall "
        "worse %.1f%%, same %.1f%%\n",
        scenario.name, 100 * rates.alarms, 100 * rates.found, rates.pairs, 100 * rates.rows_same,
        100 * rates.overall_worse, 100 * rates.overall_same);
    return rates;
}

#define SIMULATE(...) simulate((Scenario){.name = __VA_ARGS__})

UNIT_TEST(equal_sides_seldom_raise_an_alarm)
{
    assert_true(SIMULATE("drift, bursts and heavy tails", 100, .noise = 0.02, .heavy_tails = TRUE,
                         .drift = 0.1, .burst = 0.2)
                    .alarms <= 0.05);
    assert_true(SIMULATE("10% noise", 100, .rounds = 30, .noise = 0.1).alarms <= 0.05);
    assert_true(SIMULATE("two levels", 200, .rounds = 15, .noise = 0.0005, .step = 0.1).alarms <= 0.05);
    assert_true(SIMULATE("one row", 400, .rows = 1, .noise = 0.1, .threshold = 1e-6).alarms <= 0.05);
}

UNIT_TEST(a_loss_is_found_under_a_larger_drift)
{
    assert_true(
        SIMULATE("4% loss, 1% noise, 10% drift", 100, .noise = 0.01, .drift = 0.1, .loss = 0.04).found >=
        0.9);
}

UNIT_TEST(a_loss_that_no_row_shows_is_found_in_the_mean)
{
    assert_true(SIMULATE("4% loss in 40 rows of 8% noise", 100, .rows = 40, .rounds = 15, .noise = 0.08,
                         .broad_loss = 0.04)
                    .overall_worse >= 0.9);
}

UNIT_TEST(a_loss_at_the_threshold_is_seldom_called_the_same)
{
    assert_true(
        SIMULATE("a loss at the threshold", 400, .rows = 1, .noise = 0.01, .loss = 1 - 1 / 1.02).rows_same <=
        0.05);
    assert_true(SIMULATE("the same in 20 rows", 100, .rows = 20, .noise = 0.01, .drift = 0.1,
                         .broad_loss = 1 - 1 / 1.02)
                    .overall_same <= 0.05);
}

UNIT_TEST(quiet_rows_take_few_pairs_and_most_noisy_ones_fit_the_budget)
{
    const Rates quiet = SIMULATE("0.3% noise", 100, .noise = 0.003);
    assert_true(quiet.rows_same > 0.999 && quiet.overall_same == 1 && quiet.pairs < 5);
    const Rates slowed =
        SIMULATE("1% loss, 0.02% noise", 100, .rows = 1, .threshold = 0.005, .noise = 0.0002, .loss = 0.01);
    assert_true(slowed.found == 1 && slowed.pairs < 4);
    assert_true(SIMULATE("10% loss, 0.3% noise", 100, .noise = 0.003, .loss = 0.1).pairs <= 7);
    assert_true(SIMULATE("3% noise", 20, .noise = 0.03).rows_same > 0.6);
}

UNIT_TEST(the_interval_ends_where_the_test_rejects)
{
    assert_true(isinf(br_sequential_critical(0.05, 2)));
    for (guint count = 3; count < 5000; count *= 2) {
        const double critical = br_sequential_critical(0.05, count);
        assert_near(br_sequential_p(critical, count), 0.05, 1e-5);
        assert_true(critical > br_student_critical(0.025, count - 1));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_sides_seldom_raise_an_alarm),
        cmocka_unit_test(a_loss_is_found_under_a_larger_drift),
        cmocka_unit_test(a_loss_that_no_row_shows_is_found_in_the_mean),
        cmocka_unit_test(a_loss_at_the_threshold_is_seldom_called_the_same),
        cmocka_unit_test(quiet_rows_take_few_pairs_and_most_noisy_ones_fit_the_budget),
        cmocka_unit_test(the_interval_ends_where_the_test_rejects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
