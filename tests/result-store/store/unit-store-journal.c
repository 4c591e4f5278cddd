/* Journals, and the values that are derived from them. */
#include "tests/support/unit.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "result-store/store/files.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/journal.h"
#include "result-store/store/store.h"

/* One job with one row, and its first attempt. */
typedef struct {
    char *result_path;
    BrIdentityFolder *folder;
    BrJournal *journal;
    char *journal_path;
    BrResult *result;
} Run;

#define RUN_TEST(name) static void name(void **state)

static int make_run(void **state)
{
    static const char plan[] = "{\"plan\": {\"jobs\": [{\"test\": \"t\", \"rows\": [{\"test\": \"t\", "
                               "\"description\": \"Copy\", \"unit\": \"GB/s\", \"proportion\": \"HIB\"}]}]}}";
    g_autoptr(json_t) content = br_json_parse(plan, strlen(plan), NULL);
    g_autoptr(BrIdentity) identity = br_identity_new("a");
    Run *run = *state = g_new0(Run, 1);
    run->result_path = g_dir_make_tmp("benchrun-XXXXXX", NULL);
    run->folder = br_identity_folder_create(run->result_path, NULL, identity, content, NULL);
    run->journal = br_journal_create(run->folder->path, NULL);
    run->journal_path = g_build_filename(run->folder->path, "journal-1.jsonl", NULL);
    return 0;
}

static int remove_run(void **state)
{
    g_autofree Run *run = *state;
    br_journal_free(run->journal);
    br_identity_folder_free(run->folder);
    br_result_free(run->result);
    g_free(run->journal_path);
    g_autofree char *folder = run->result_path;
    return !br_folder_remove(folder, NULL);
}

static gboolean end_trial(BrJournal *journal, guint number, BrValue *value)
{
    g_autoptr(BrTrial) trial = br_trial_new(0, number);
    br_trial_add_reading(trial, 0, NULL, value);
    return br_journal_end_trial(journal, trial, NULL);
}

static void run_trial(BrJournal *journal, guint number, BrValue *value)
{
    assert_true(br_journal_start_trial(journal, 0, number, NULL));
    assert_true(end_trial(journal, number, value));
}

/* Trials that give 10, 20 and 60. */
static void run_three_trials(const Run *run)
{
    static const double figures[] = {10, 20, 60};
    for (guint i = 0; i < G_N_ELEMENTS(figures); i++)
        run_trial(run->journal, i + 1, br_value_new(figures[i]));
}

static const BrValue *load(Run *run)
{
    br_result_free(run->result);
    run->result = br_store_load(run->result_path, NULL, NULL);
    assert_non_null(run->result);
    return br_row_value(run->result->rows->pdata[0], run->result->identities->pdata[0]);
}

static gboolean warned(const Run *run, const char *text)
{
    for (guint i = 0; i < run->result->warnings->len; i++)
        if (strstr(run->result->warnings->pdata[i], text))
            return TRUE;
    return FALSE;
}

static GString *journal_text(const Run *run)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(run->journal_path, &text, NULL, NULL));
    return g_string_new(text);
}

static void edit_journal(const Run *run, const char *old_text, const char *new_text)
{
    g_autoptr(GString) text = journal_text(run);
    assert_int_equal(g_string_replace(text, old_text, new_text, 1), 1);
    assert_true(g_file_set_contents(run->journal_path, text->str, -1, NULL));
}

RUN_TEST(a_journal_cut_anywhere_keeps_its_whole_lines)
{
    Run *run = *state;
    run_three_trials(run);
    g_autoptr(GString) text = journal_text(run);
    guint lines = 6;
    for (gsize size = text->len; size > 0; size--) {
        const gboolean torn = text->str[size - 1] != '\n';
        assert_int_equal(truncate(run->journal_path, (off_t)size), 0);
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(BrProgress) progress = br_progress_read(run->folder->path, warnings, NULL);
        assert_int_equal(progress->trials->len, lines / 2);
        assert_int_equal(br_progress_abandoned(progress, 0, lines / 2 + 1), lines % 2);
        assert_int_equal(warnings->len, torn);
        assert_false(progress->finished);
        lines -= !torn;
    }
}

RUN_TEST(damage_in_the_middle_costs_one_trial_until_a_resume)
{
    Run *run = *state;
    run_three_trials(run);
    assert_true(br_journal_stop(run->journal, TRUE, NULL));
    edit_journal(run, "\"value\":20.0", "\"value\":2#");
    assert_near(load(run)->value, 35, 0);
    assert_true(warned(run, "journal-1.jsonl: line 4 is damaged"));
    assert_true(warned(run, "unfinished"));

    g_autoptr(BrJournal) resume = br_journal_create(run->folder->path, NULL);
    run_trial(resume, 2, br_value_new(20));
    assert_true(br_journal_stop(resume, TRUE, NULL));
    assert_near(load(run)->value, 30, 0);
    assert_false(warned(run, "unfinished"));
}

RUN_TEST(a_vanished_line_is_reported)
{
    Run *run = *state;
    run_three_trials(run);
    g_autoptr(GString) text = journal_text(run);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    g_autofree char *second = g_strconcat(lines[1], "\n", NULL);
    edit_journal(run, second, "");
    assert_near(load(run)->value, 40, 0);
    assert_true(warned(run, "line 2: 1 earlier line(s) are missing"));
}

RUN_TEST(a_damaged_index_does_not_pass_for_another)
{
    Run *run = *state;
    run_three_trials(run);
    edit_journal(run, "\"row\":0", "\"row\":4294967296");
    edit_journal(run, "\"row\":0", "\"row\":7");
    assert_near(load(run)->value, 60, 0);
    assert_true(warned(run, "\"row\" is out of range"));
    assert_true(warned(run, "row 7, which the plan lacks"));
}

RUN_TEST(a_trial_that_two_attempts_end_counts_once)
{
    Run *run = *state;
    g_autoptr(BrJournal) rival = br_journal_create(run->folder->path, NULL);
    assert_int_equal(br_journal_attempt(rival), 2);
    run_trial(rival, 1, br_value_new(99));
    run_trial(run->journal, 1, br_value_new(10));
    run_trial(rival, 2, br_value_new(20));
    assert_int_equal(load(run)->samples->len, 2);
    assert_near(load(run)->value, 15, 0);
}

RUN_TEST(a_failed_write_leaves_no_half_line)
{
    Run *run = *state;
    run_trial(run->journal, 1, br_value_new(10));
    g_autoptr(GString) text = journal_text(run);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){text->len + 20, usual.rlim_max}), 0);
    const gboolean written = end_trial(run->journal, 2, br_value_new(99));
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(written);
    run_trial(run->journal, 2, br_value_new(20));
    assert_true(br_journal_stop(run->journal, TRUE, NULL));
    assert_near(load(run)->value, 15, 0);
    assert_int_equal(run->result->warnings->len, 0);
}

RUN_TEST(one_wrong_answer_fails_the_row)
{
    Run *run = *state;
    run_three_trials(run);
    BrValue *wrong = br_value_new_missing(BR_STATUS_FAILED, "element 5 is 0");
    br_value_add_flag(wrong, BR_FLAG_WRONG_ANSWER);
    run_trial(run->journal, 4, br_value_new_missing(BR_STATUS_TIMEOUT, "too long"));
    run_trial(run->journal, 5, wrong);
    const BrValue *value = load(run);
    assert_int_equal(value->status, BR_STATUS_FAILED);
    assert_string_equal(value->reason, "element 5 is 0");
    assert_true(isnan(value->value) && br_value_has_flag(value, BR_FLAG_WRONG_ANSWER));
}

RUN_TEST(failed_trials_flag_the_mean_of_the_others)
{
    Run *run = *state;
    run_trial(run->journal, 4, br_value_new_missing(BR_STATUS_UNSUPPORTED, "no memory"));
    run_trial(run->journal, 5, br_value_new_missing(BR_STATUS_TIMEOUT, "too long"));
    assert_int_equal(load(run)->status, BR_STATUS_TIMEOUT);
    run_three_trials(run);
    const BrValue *value = load(run);
    assert_near(value->value, 30, 0);
    assert_true(br_value_has_flag(value, BR_FLAG_FAILED_TRIALS));
    assert_near(br_json_get_number(value->details, "failed_trials"), 2, 0);
    assert_string_equal(br_json_get_text(value->details, "failure"), "too long");
}

RUN_TEST(details_are_combined_over_the_trials)
{
    static const char *const details[] = {
        "{\"shape\": \"first\", \"min\": 5, \"max\": 6}",
        "{\"shape\": \"second\", \"min\": 4, \"max\": 9, \"trial\": {\"mhz\": 1980}}",
        "{\"min\": 7, \"max\": 8}",
    };
    Run *run = *state;
    for (guint i = 0; i < G_N_ELEMENTS(details); i++) {
        BrValue *value = br_value_new(1);
        value->details = json_loads(details[i], 0, NULL);
        run_trial(run->journal, i + 1, value);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, load(run)->details, FALSE);
    assert_string_equal(text->str,
                        "{\"shape\":\"first\",\"min\":4,\"max\":9,\"trials\":{\"mhz\":[null,1980,null]}}\n");
}

int main(void)
{
#define WITH_RUN(test) cmocka_unit_test_setup_teardown(test, make_run, remove_run)
    const struct CMUnitTest tests[] = {
        WITH_RUN(a_journal_cut_anywhere_keeps_its_whole_lines),
        WITH_RUN(damage_in_the_middle_costs_one_trial_until_a_resume),
        WITH_RUN(a_vanished_line_is_reported),
        WITH_RUN(a_damaged_index_does_not_pass_for_another),
        WITH_RUN(a_trial_that_two_attempts_end_counts_once),
        WITH_RUN(a_failed_write_leaves_no_half_line),
        WITH_RUN(one_wrong_answer_fails_the_row),
        WITH_RUN(failed_trials_flag_the_mean_of_the_others),
        WITH_RUN(details_are_combined_over_the_trials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
