/* Sessions and the schedule of rounds, against an executor that follows a script and starts no process. */
#include "tests/support/unit.h"

#include "result-store/store/files.h"
#include "result-store/store/store.h"
#include "runner/run/schedule-rounds.h"

#define JOBS 2

/* It writes down its calls: "P0" prepares job 0, "0.2" measures that job's trial 2, and "E0" ends the job. */
typedef struct {
    BrExecutor functions;
    GString *calls;
    const char *objects_to; /* the call that gives an objection, or NULL */
    char *home;
    BrPlan *plan;
    BrDisplay display;
    BrResult *result;
} Script;

static BrValue *note_call(BrExecutor *executor, char kind, const BrTrialRequest *request)
{
    const Script *script = (Script *)executor;
    g_autofree char *call = g_strdup_printf("%c%u", kind, request->job_index);
    if (kind != 'B')
        g_string_append_printf(script->calls, "%s ", call);
    return g_strcmp0(call, script->objects_to) ? NULL : br_value_new_missing(BR_STATUS_FAILED, "objection");
}

static BrValue *prepare(BrExecutor *executor, const BrTrialRequest *request)
{
    return note_call(executor, 'P', request);
}

static BrValue *begin(BrExecutor *executor, const BrTrialRequest *request, G_GNUC_UNUSED GString *log)
{
    return note_call(executor, 'B', request);
}

static gboolean measure(BrExecutor *executor, const BrTrialRequest *request, BrTrial *trial,
                        G_GNUC_UNUSED GString *log, G_GNUC_UNUSED GError **error)
{
    g_string_append_printf(((Script *)executor)->calls, "%u.%u ", request->job_index, request->number);
    br_trial_add_reading(trial, 0, NULL, br_value_new(100 * (request->job_index + 1) + request->number));
    return TRUE;
}

static BrValue *end(BrExecutor *executor, const BrTrialRequest *request, G_GNUC_UNUSED GString *log)
{
    return note_call(executor, 'E', request);
}

static void keep(G_GNUC_UNUSED BrExecutor *executor)
{
}

/* A plan of two jobs with one row each, of 2 and 3 trials. */
static int make_script(void **state)
{
    Script *script = *state = g_new0(Script, 1);
    script->functions = (BrExecutor){prepare, begin, measure, end, keep};
    script->calls = g_string_new(NULL);
    script->home = g_dir_make_tmp("benchrun-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(script->home, "test-definition.xml", NULL);
    g_file_set_contents(path,
                        "<PhoronixTestSuite><TestInformation><Title>T</Title><Executable>true</Executable>"
                        "</TestInformation></PhoronixTestSuite>",
                        -1, NULL);
    g_autofree char *results_path = g_build_filename(script->home, "results-definition.xml", NULL);
    g_file_set_contents(results_path,
                        "<PhoronixTestSuite><ResultsParser><OutputTemplate>#_RESULT_#</OutputTemplate>"
                        "</ResultsParser></PhoronixTestSuite>",
                        -1, NULL);
    g_autoptr(BrProfile) profile = br_profile_load(script->home, TRUE, NULL);
    script->plan = br_plan_new();
    script->plan->directory = g_strdup(script->home);
    for (guint i = 0; profile && i < JOBS; i++) {
        BrJob *job = br_job_new(profile);
        job->description = g_strdup_printf("Job %u", i);
        job->trials = 2 + i;
        g_ptr_array_add(job->rows, br_job_new_row(job, job->description, "GB/s", BR_PROPORTION_HIB, FALSE));
        g_ptr_array_add(job->keys, g_strdup("rate"));
        g_ptr_array_add(script->plan->jobs, job);
    }
    br_display_init(&script->display, "a");
    return profile == NULL;
}

static int remove_script(void **state)
{
    g_autofree Script *script = *state;
    g_string_free(script->calls, TRUE);
    br_plan_unref(script->plan);
    br_display_clear(&script->display);
    br_result_free(script->result);
    g_autofree char *home = script->home;
    return !br_folder_remove(home, NULL);
}

/* The session of an identity, which is made unless an earlier session made it. */
static BrSession *open_session(Script *script, const char *id)
{
    g_autofree char *result_path = g_build_filename(script->home, "result", NULL);
    g_autofree char *path = br_identity_folder_path(result_path, id, NULL);
    g_autoptr(json_t) content = json_pack("{s:o}", "plan", br_plan_to_json(script->plan));
    g_autoptr(BrIdentity) identity = br_identity_new(id);
    BrIdentityFolder *folder = br_identity_folder_exists(path)
                                   ? br_identity_folder_open(path, NULL)
                                   : br_identity_folder_create(result_path, id, identity, content, NULL);
    assert_non_null(folder);
    BrSession *session = br_session_new(folder, script->plan, NULL, NULL);
    assert_true(br_session_open(session, &script->functions, &script->display, NULL));
    return session;
}

static void run_in_rounds(Script *script)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BrSession) session = open_session(script, "a");
    assert_true(br_session_close(session, br_schedule_rounds(session, &error), &error));
}

static const BrValue *stored(Script *script, const char *id, guint job)
{
    g_autofree char *path = g_build_filename(script->home, "result", NULL);
    br_result_free(script->result);
    script->result = br_store_load(path, NULL, NULL);
    assert_non_null(script->result);
    return br_row_value(script->result->rows->pdata[job], br_result_find_identity(script->result, id));
}

static void trials_go_round_the_jobs_and_each_is_stored(void **state)
{
    Script *script = *state;
    run_in_rounds(script);
    assert_string_equal(script->calls->str, "P0 P1 0.1 1.1 0.2 E0 1.2 1.3 E1 ");
    assert_near(stored(script, "a", 0)->value, 101.5, 1e-12);
    assert_near(stored(script, "a", 1)->value, 202, 1e-12);
}

static void a_second_session_catches_up_and_repeats_nothing(void **state)
{
    Script *script = *state;
    g_autoptr(GError) error = NULL;
    g_autoptr(BrSession) first = open_session(script, "a");
    assert_true(br_session_step(first, 1, &error) && br_session_step(first, 1, &error));
    assert_false(br_session_close(first, FALSE, &error));
    g_clear_pointer(&first, br_session_free);
    g_string_truncate(script->calls, 0);
    run_in_rounds(script);
    assert_string_equal(script->calls->str, "P0 P1 0.1 0.2 E0 1.3 E1 ");
    assert_int_equal(stored(script, "a", 1)->samples->len, 3);
}

static void one_schedule_can_step_two_sessions_in_turn(void **state)
{
    Script *script = *state;
    g_autoptr(GError) error = NULL;
    g_autoptr(BrSession) a = open_session(script, "a");
    g_autoptr(BrSession) b = open_session(script, "b");
    assert_true(br_session_step(a, 0, &error) && br_session_step(b, 0, &error) &&
                br_session_step(a, 0, &error));
    assert_false(br_session_has_next(a, 0));
    assert_true(br_session_has_next(b, 0));
    assert_true(br_session_close(a, TRUE, &error) && br_session_close(b, TRUE, &error));
    assert_int_equal(stored(script, "a", 0)->samples->len, 2);
    assert_int_equal(stored(script, "b", 0)->samples->len, 1);
}

static void a_job_that_cannot_be_prepared_fails_before_any_trial(void **state)
{
    Script *script = *state;
    script->objects_to = "P1";
    run_in_rounds(script);
    assert_string_equal(script->calls->str, "P0 P1 0.1 0.2 E0 ");
    assert_string_equal(stored(script, "a", 1)->reason, "objection");
}

static void an_objection_before_a_trial_ends_only_that_job(void **state)
{
    Script *script = *state;
    script->objects_to = "B0";
    run_in_rounds(script);
    assert_string_equal(script->calls->str, "P0 P1 E0 1.1 1.2 1.3 E1 ");
    assert_int_equal(stored(script, "a", 0)->status, BR_STATUS_FAILED);
    assert_int_equal(stored(script, "a", 1)->status, BR_STATUS_OK);
}

static void an_objection_after_the_last_trial_rejects_the_figures(void **state)
{
    Script *script = *state;
    script->objects_to = "E1";
    run_in_rounds(script);
    assert_int_equal(stored(script, "a", 0)->status, BR_STATUS_OK);
    assert_int_equal(stored(script, "a", 1)->status, BR_STATUS_FAILED);
    assert_true(br_value_has_flag(stored(script, "a", 1), BR_FLAG_WRONG_ANSWER));
}

#define SCRIPT_TEST(name) cmocka_unit_test_setup_teardown(name, make_script, remove_script)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(trials_go_round_the_jobs_and_each_is_stored),
        SCRIPT_TEST(a_second_session_catches_up_and_repeats_nothing),
        SCRIPT_TEST(one_schedule_can_step_two_sessions_in_turn),
        SCRIPT_TEST(a_job_that_cannot_be_prepared_fails_before_any_trial),
        SCRIPT_TEST(an_objection_before_a_trial_ends_only_that_job),
        SCRIPT_TEST(an_objection_after_the_last_trial_rejects_the_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
