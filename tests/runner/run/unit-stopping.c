/* The stopping rule: how many trials a job gets, and for which rows. */
#include "tests/support/unit.h"

#include "runner/run/stopping.h"

#define FAILS (-1.0)
#define TIMES_OUT (-2.0)
#define UNSUPPORTED (-3.0)
#define WRONG (-4.0)

static BrValue *value_of(double figure)
{
    if (figure >= 0)
        return br_value_new(figure);
    BrValue *value = br_value_new_missing(figure == TIMES_OUT     ? BR_STATUS_TIMEOUT
                                          : figure == UNSUPPORTED ? BR_STATUS_UNSUPPORTED
                                                                  : BR_STATUS_FAILED,
                                          "scripted");
    if (figure == WRONG)
        br_value_add_flag(value, BR_FLAG_WRONG_ANSWER);
    return value;
}

/* A job of one row, whose trials give `figures` over and over, and take `seconds` each. */
static guint trials_given(BrQuota quota, double seconds, const double *figures, guint count)
{
    g_autoptr(BrTally) tally = br_tally_new(&quota);
    for (guint number; (number = br_tally_next(tally)) > 0;) {
        assert_int_equal(number, br_tally_done(tally) + 1);
        assert_true(number <= 100);
        g_autoptr(BrTrial) trial = br_trial_new(0, number);
        BrValue *value = value_of(figures[(number - 1) % count]);
        trial->status = value->status;
        trial->seconds = seconds;
        br_trial_add_reading(
            trial, 0, quota.known_rows ? NULL : br_row_new("t", "Rate", "GB/s", BR_PROPORTION_HIB), value);
        br_tally_add(tally, trial);
    }
    assert_int_equal(br_tally_left(tally), 0);
    return br_tally_done(tally);
}

#define TRIALS(quota, seconds, ...)                                                                          \
    trials_given(quota, seconds, (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

static const BrQuota known = {.planned = 4, .known_rows = 1};
static const BrQuota from_logs = {.planned = 4};
static const BrQuota fixed = {.planned = 4, .fixed = TRUE, .known_rows = 1};

UNIT_TEST(a_steady_row_gets_the_planned_trials)
{
    assert_int_equal(TRIALS(known, 1, 100, 104), 4); /* a spread of 2.3% */
    assert_int_equal(TRIALS(from_logs, 1, 100, 104), 4);
}

UNIT_TEST(a_noisy_row_gets_more_up_to_a_cap_that_falls_with_the_time_of_a_trial)
{
    assert_int_equal(TRIALS(known, 1, 100, 120), 8);
    assert_int_equal(TRIALS(from_logs, 119, 100, 120), 20);
    assert_int_equal(TRIALS(from_logs, 120, 100, 120), 16);
    assert_int_equal(TRIALS(from_logs, 240, 100, 120), 12);
    assert_int_equal(TRIALS(from_logs, 3600, 100, 120), 4);
    assert_int_equal(TRIALS(fixed, 1, 100, 120), 4);
}

UNIT_TEST(added_trials_end_once_the_spread_is_small)
{
    assert_int_equal(TRIALS(known, 1, 106, 100, 100, 100, 100, 100, 100, 100), 6);
}

UNIT_TEST(no_trial_is_added_that_could_not_narrow_a_comparison)
{
    g_autoptr(BrIdentity) identity = br_identity_new("a");
    br_device_set_text(identity->device, "type", "gpu");
    g_autoptr(BrRow) row = br_row_new("t", "Rate", "GB/s", BR_PROPORTION_HIB);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_ptr_array_add(rows, row);
    const BrQuota quota = {.planned = 4, .known_rows = 1, .rows = rows, .identity = identity};
    row->quantity = g_strdup("memory-copy");
    assert_int_equal(TRIALS(quota, 1, 100, 110), 8);
    g_free(row->quantity);
    row->quantity = g_strdup("launch-latency"); /* whole runs differ by as much as these trials */
    assert_int_equal(TRIALS(quota, 1, 100, 110), 4);
    assert_int_equal(TRIALS(quota, 1, 100, 110, FAILS, 100, 110), 5);
    row->drift_percent = 0.5;
    assert_int_equal(TRIALS(quota, 1, 100, 110), 8);
}

UNIT_TEST(a_lost_trial_is_made_up_unless_half_are_lost)
{
    assert_int_equal(TRIALS(known, 1, FAILS, 100, 100, 100, 100), 5);
    assert_int_equal(TRIALS(known, 1, FAILS, 100), 4);
    assert_int_equal(TRIALS(known, 1, FAILS), 4);
}

UNIT_TEST(a_wrong_answer_is_not_made_up)
{
    assert_int_equal(TRIALS(known, 1, WRONG, 100, 100, 100, 100), 4);
}

UNIT_TEST(a_job_ends_early_when_it_is_unsupported_or_times_out_twice_in_a_row)
{
    assert_int_equal(TRIALS(known, 1, UNSUPPORTED), 1);
    assert_int_equal(TRIALS(known, 1, 100, TIMES_OUT, TIMES_OUT), 3);
    assert_int_equal(TRIALS(known, 1, TIMES_OUT, 100), 4);
}

UNIT_TEST(added_trials_are_only_for_the_rows_that_need_them)
{
    g_autoptr(BrTally) tally = br_tally_new(&(BrQuota){.planned = 2, .known_rows = 3});
    for (guint number = 1; number <= 2; number++) {
        assert_true(br_tally_wants(tally, 0));
        assert_int_equal(br_tally_wants(tally, 2), number == 1);
        g_autoptr(BrTrial) trial = br_trial_new(0, number);
        br_trial_add_reading(trial, 0, NULL, value_of(100));
        br_trial_add_reading(trial, 1, NULL, value_of(100.0 * number));
        br_trial_add_reading(trial, 2, NULL, value_of(UNSUPPORTED));
        br_tally_add(tally, trial);
    }
    assert_int_equal(br_tally_next(tally), 3);
    assert_false(br_tally_wants(tally, 0));
    assert_true(br_tally_wants(tally, 1));
    assert_false(br_tally_wants(tally, 2));
}

UNIT_TEST(a_trial_that_the_journal_lost_is_the_next)
{
    g_autoptr(BrTally) tally = br_tally_new(&fixed);
    for (guint number = 1; number <= 3; number += 2) {
        g_autoptr(BrTrial) trial = br_trial_new(0, number);
        br_trial_add_reading(trial, 0, NULL, value_of(100));
        br_tally_add(tally, trial);
    }
    assert_int_equal(br_tally_next(tally), 2);
    assert_int_equal(br_tally_left(tally), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_row_gets_the_planned_trials),
        cmocka_unit_test(a_noisy_row_gets_more_up_to_a_cap_that_falls_with_the_time_of_a_trial),
        cmocka_unit_test(added_trials_end_once_the_spread_is_small),
        cmocka_unit_test(no_trial_is_added_that_could_not_narrow_a_comparison),
        cmocka_unit_test(a_lost_trial_is_made_up_unless_half_are_lost),
        cmocka_unit_test(a_wrong_answer_is_not_made_up),
        cmocka_unit_test(a_job_ends_early_when_it_is_unsupported_or_times_out_twice_in_a_row),
        cmocka_unit_test(added_trials_are_only_for_the_rows_that_need_them),
        cmocka_unit_test(a_trial_that_the_journal_lost_is_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
