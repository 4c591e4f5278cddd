/* The schedule of sides, against executors that follow a script and start no process. */
#include "tests/support/unit.h"

#include "result-store/analysis/compare.h"
#include "result-store/store/files.h"
#include "runner/plan/planner.h"
#include "runner/run/schedule-sides.h"

#define MOST_SIDES 3
#define ROWS 2

/* One side's figure for a row in a trial; NAN fails the row. */
typedef double (*FigureScript)(guint side, guint row, guint number);

typedef struct SidesScript SidesScript;

typedef struct {
    BrExecutor functions;
    SidesScript *script;
    guint side;
} ScriptedSide;

/* A trial says that it took 100 s for each of its rows, beside which the test's own time is nothing. */
struct SidesScript {
    FigureScript figure;
    guint most_trials; /* of all sides together, after which the machine goes down; or 0 */
    GString *order;    /* a letter for the side of each trial */
    guint asked[MOST_SIDES][ROWS];
    guint ended;
    char *home;
    BrSides *sides;
    BrResult *result;
    BrComparison *comparison;
};

static BrValue *prepare(G_GNUC_UNUSED BrExecutor *executor, G_GNUC_UNUSED const BrTrialRequest *request)
{
    return NULL;
}

static BrValue *begin(G_GNUC_UNUSED BrExecutor *executor, G_GNUC_UNUSED const BrTrialRequest *request,
                      G_GNUC_UNUSED GString *log)
{
    return NULL;
}

static gboolean measure(BrExecutor *executor, const BrTrialRequest *request, BrTrial *trial,
                        G_GNUC_UNUSED GString *log, GError **error)
{
    const ScriptedSide *self = (ScriptedSide *)executor;
    SidesScript *script = self->script;
    if (script->most_trials > 0 && script->order->len == script->most_trials)
        return br_fail(error, BR_ERROR_SYSTEM, "the machine went down");
    g_string_append_c(script->order, (char)('a' + self->side));
    for (guint row = 0; row < ROWS; row++) {
        if (!request->wanted[row])
            continue;
        script->asked[self->side][row]++;
        trial->seconds += 100;
        const double figure = script->figure(self->side, row, request->number);
        br_trial_add_reading(trial, row, NULL,
                             isnan(figure) ? br_value_new_missing(BR_STATUS_FAILED, "crash")
                                           : br_value_new(figure));
        if (isnan(figure) && !trial->reason) {
            trial->status = BR_STATUS_FAILED;
            trial->reason = g_strdup("crash");
        }
    }
    return TRUE;
}

static BrValue *end(BrExecutor *executor, G_GNUC_UNUSED const BrTrialRequest *request,
                    G_GNUC_UNUSED GString *log)
{
    ((ScriptedSide *)executor)->script->ended++;
    return NULL;
}

static void keep(G_GNUC_UNUSED BrExecutor *executor)
{
}

static int make_script(void **state)
{
    SidesScript *script = *state = g_new0(SidesScript, 1);
    script->order = g_string_new(NULL);
    script->home = g_dir_make_tmp("benchrun-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(script->home, BR_TEST_DEFINITION, NULL);
    g_autofree char *results_path = g_build_filename(script->home, BR_RESULTS_DEFINITION, NULL);
    g_random_set_seed(1);
    return !g_file_set_contents(
               path,
               "<PhoronixTestSuite><TestInformation><Title>T</Title><Proportion>HIB</Proportion>"
               "</TestInformation></PhoronixTestSuite>",
               -1, NULL) ||
           !g_file_set_contents(results_path,
                                "<PhoronixTestSuite><JsonResult><Key>first</Key></JsonResult>"
                                "<JsonResult><Key>second</Key></JsonResult></PhoronixTestSuite>",
                                -1, NULL);
}

static int remove_script(void **state)
{
    g_autofree SidesScript *script = *state;
    g_string_free(script->order, TRUE);
    br_comparison_free(script->comparison);
    br_result_free(script->result);
    br_sides_free(script->sides);
    g_autofree char *home = script->home;
    return !br_folder_remove(home, NULL);
}

/* One attempt, after which the script has the comparison of what is stored. */
static void attempt(SidesScript *script)
{
    g_autoptr(GError) error = NULL;
    g_auto(BrDisplay) display;
    br_display_init(&display, "a");
    ScriptedSide executors[MOST_SIDES];
    const GPtrArray *sessions = script->sides->sessions;
    for (guint i = 0; i < sessions->len; i++) {
        executors[i] = (ScriptedSide){{prepare, begin, measure, end, keep}, script, i};
        assert_true(br_session_open(sessions->pdata[i], &executors[i].functions, &display, &error));
    }
    const gboolean well = br_schedule_sides(script->sides, &display, &error);
    assert_int_equal(well, script->most_trials == 0);
    for (guint i = 0; i < sessions->len; i++)
        br_session_close(sessions->pdata[i], well, &error);
    br_comparison_free(script->comparison);
    br_result_free(script->result);
    script->result = br_sides_load(script->sides, BR_DEPTH_WHOLE, NULL);
    script->comparison = br_compare(script->result, NULL, NULL);
}

static void run_script(SidesScript *script, FigureScript figure, guint count, double budget_s)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BrSelection) selection = br_selection_new((char *[]){script->home, NULL}, TRUE, &error);
    g_autoptr(BrPlan) plan = br_plan_make(selection, &(BrPlanSettings){.paired = TRUE}, &error);
    g_autofree char *result_path = g_build_filename(script->home, "result", NULL);
    const BrSideOrder wanted[MOST_SIDES] = {{"a", NULL, plan}, {"b", NULL, plan}, {"c", NULL, plan}};
    const BrPairing pairing = {
        .token = "token", .sides = count, .threshold_percent = 2, .budget_s = budget_s};
    script->sides =
        br_sides_create(&(BrOrder){.result_path = result_path, .pairing = &pairing}, wanted, &error);
    assert_non_null(script->sides);
    script->figure = figure;
    attempt(script);
}

static const BrContrast *contrast_of(const SidesScript *script, guint side, guint row)
{
    return br_side_contrast(script->comparison, &script->comparison->sides[side - 1], row);
}

/* The machine's pace swings by half from round to round, for all sides alike. */
static double pace(guint number)
{
    return 100 + 25 * sin(number);
}

static double wobble(guint number, double size)
{
    return number % 2 ? 1 + size : 1 / (1 + size);
}

static double second_row_is_noisy(guint side, guint row, guint number)
{
    return pace(number) * (side == 1 && row == 1 ? wobble(number, 0.03) : 1);
}

static void only_open_rows_run_again_and_only_on_the_sides_that_need_them(void **state)
{
    SidesScript *script = *state;
    run_script(script, second_row_is_noisy, 3, 1e6);
    for (guint side = 1; side < 3; side++)
        assert_int_equal(script->comparison->sides[side - 1].verdicts[BR_VERDICT_SAME], ROWS);
    assert_in_range(script->asked[1][0], 4, 6);
    assert_in_range(script->asked[1][1], 15, 60);
    assert_int_equal(script->asked[0][1], script->asked[1][1]);
    assert_in_range(script->asked[2][1], 4, 6);
    assert_int_equal(script->ended, script->order->len);
}

static double never_settles(guint side, G_GNUC_UNUSED guint row, guint number)
{
    return side == 1 ? wobble(number, 0.5) : 1;
}

static void sides_run_back_to_back_in_a_random_order_until_the_budget_is_spent(void **state)
{
    SidesScript *script = *state;
    run_script(script, never_settles, 2, 40 * 400);
    assert_int_equal(script->order->len, 2 * 40);
    guint baseline_first = 0, as_before = 0;
    for (const char *pair = script->order->str; *pair; pair += 2) {
        assert_int_not_equal(pair[0], pair[1]);
        baseline_first += pair[0] == 'a';
        as_before += pair > script->order->str && pair[0] == pair[-2];
    }
    assert_in_range(baseline_first, 10, 30);
    assert_in_range(as_before, 10, 30);
    assert_int_equal(script->comparison->sides[0].overall.verdict, BR_VERDICT_INCONCLUSIVE);
}

static void no_round_starts_that_would_overrun_the_budget_much(void **state)
{
    SidesScript *script = *state;
    run_script(script, never_settles, 2, 3 * 400 + 150);
    assert_int_equal(script->order->len, 2 * 3);
}

static double tunes_first(guint side, guint row, guint number)
{
    if (number == 1)
        return row == 0 ? NAN : side == 1 ? 1 : 50;
    return pace(number);
}

static void the_first_trial_is_in_no_pair_even_beside_a_failure(void **state)
{
    SidesScript *script = *state;
    run_script(script, tunes_first, 2, 1e6);
    assert_near(contrast_of(script, 1, 1)->ratio, 1, 1e-12);
    assert_int_equal(script->comparison->sides[0].verdicts[BR_VERDICT_SAME], ROWS);
}

/* Each row is decided at once, but their mean lies near the threshold. */
static double rows_cancel(guint side, guint row, guint number)
{
    return side == 0 ? 1 : row == 0 ? 2 : 0.5 * wobble(number, 0.06);
}

static void an_open_overall_verdict_gets_the_decided_rows_that_keep_it_open(void **state)
{
    SidesScript *script = *state;
    run_script(script, rows_cancel, 2, 1e6);
    assert_int_equal(contrast_of(script, 1, 0)->verdict, BR_VERDICT_BETTER);
    assert_int_equal(contrast_of(script, 1, 1)->verdict, BR_VERDICT_WORSE);
    assert_int_equal(script->comparison->sides[0].overall.verdict, BR_VERDICT_SAME);
    assert_true(script->asked[1][1] > 2 * script->asked[1][0]);
}

static double breaks_down(guint side, guint row, guint number)
{
    return side == 1 && (row == 0 || number > 3) ? NAN : never_settles(side, row, number);
}

static void a_side_that_keeps_failing_does_not_use_up_the_budget(void **state)
{
    SidesScript *script = *state;
    run_script(script, breaks_down, 2, 1e6);
    assert_int_equal(contrast_of(script, 1, 0)->verdict, BR_VERDICT_LOST);
    assert_in_range(script->asked[1][0], 3, 4);
    assert_int_equal(script->asked[1][1], 3 + 10);
}

static void a_second_attempt_leaves_a_cut_pair_half_and_has_the_rest_of_the_budget(void **state)
{
    SidesScript *script = *state;
    script->most_trials = 2 * 5 + 1;
    run_script(script, never_settles, 2, 20 * 400);
    const guint ahead = (guint)(script->order->str[10] - 'a');
    g_autoptr(BrSides) first = script->sides;
    g_ptr_array_set_size(first->sessions, 0); /* as when its process has ended */
    script->sides = br_sides_reopen(first->result_path, script->result->identities->pdata[1], NULL);
    script->most_trials = 0;
    attempt(script);
    assert_int_equal(script->order->len, 2 * 20 + 1);
    const BrRow *row = script->result->rows->pdata[0];
    assert_int_equal(br_value_trial_number(br_row_value(row, script->result->identities->pdata[ahead]), 4),
                     6);
    assert_int_equal(br_value_trial_number(br_row_value(row, script->result->identities->pdata[!ahead]), 4),
                     7);
}

#define SIDES_TEST(name) cmocka_unit_test_setup_teardown(name, make_script, remove_script)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SIDES_TEST(only_open_rows_run_again_and_only_on_the_sides_that_need_them),
        SIDES_TEST(sides_run_back_to_back_in_a_random_order_until_the_budget_is_spent),
        SIDES_TEST(no_round_starts_that_would_overrun_the_budget_much),
        SIDES_TEST(the_first_trial_is_in_no_pair_even_beside_a_failure),
        SIDES_TEST(an_open_overall_verdict_gets_the_decided_rows_that_keep_it_open),
        SIDES_TEST(a_side_that_keeps_failing_does_not_use_up_the_budget),
        SIDES_TEST(a_second_attempt_leaves_a_cut_pair_half_and_has_the_rest_of_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
