#include "runner/run/session.h"

#include <math.h>

#include "result-store/store/journal.h"
#include "runner/run/job-run.h"
#include "runner/system/interrupt.h"
#include "runner/system/scratch.h"
#include "runner/trial/hooks.h"
#include "runner/trial/trial-log.h"

/* Being killed once or twice in one trial may be chance: a batch system's time limit, a power cut. */
#define MAX_DEATHS 3
#define POWER_SUSTAIN_SECONDS "2"
#define SIGNAL_LAG_US (G_TIME_SPAN_SECOND / 4)

typedef struct {
    const BrPlan *plan;
    const json_t *device;
    const char *identity_path;
    BrProgress *earlier;
    BrJournal *journal;
    BrScratch *scratch;
    GHashTable *stages; /* BrStage by profile */
    GPtrArray *runs;    /* of BrJobRun, one per job */
    BrDisplay display;
    /* Sums over the jobs, kept up to date as each changes. */
    guint done;
    guint left;
    guint left_untimed; /* trials of jobs that have not had one */
    double left_s;      /* of the others */
    double spent_s;
} Session;

static void session_clear(Session *session)
{
    br_display_clear(&session->display);
    g_ptr_array_unref(session->runs);
    g_hash_table_unref(session->stages);
    br_scratch_free(session->scratch);
    br_journal_free(session->journal);
    br_progress_free(session->earlier);
}

/* Adds the job to the sums for a `sign` of 1, and takes it out for -1. */
static void account(Session *session, const BrJobRun *run, int sign)
{
    const guint done = br_tally_done(run->tally), left = br_tally_left(run->tally);
    const double mean_s = done > 0 ? br_tally_mean_seconds(run->tally) : 0;
    session->done += sign * done;
    session->left += sign * left;
    session->left_untimed += done > 0 ? 0 : sign * left;
    session->left_s += sign * mean_s * left;
    session->spent_s += sign * mean_s * done;
}

static BrOutlook outlook_of(const Session *session)
{
    const double usual_s = session->spent_s > 0 && session->done > 0 ? session->spent_s / session->done : NAN;
    return (BrOutlook){session->done, session->left, session->left_s + session->left_untimed * usual_s};
}

/* Slurm signals a job's processes one by one, so the program can die before benchrun hears of it. */
static gboolean died_with_job(const BrTrial *trial)
{
    if (trial->status != BR_STATUS_FAILED || !g_getenv("SLURM_JOB_ID"))
        return FALSE;
    g_usleep(SIGNAL_LAG_US);
    return br_interrupt_signal() != 0;
}

/* Runs the job's next trial, or with `failure` ends the job, and stores the outcome. */
static gboolean step(Session *session, BrJobRun *run, const BrValue *failure, GError **error)
{
    const guint number = br_tally_next(run->tally);
    const BrOutlook outlook = outlook_of(session);
    g_autofree char *label = br_job_label(run->job);
    if (!br_journal_start_trial(session->journal, run->index, number, error))
        return FALSE;
    br_display_start(&session->display, label, number, &outlook);
    g_autoptr(GString) log = g_string_new(NULL);
    account(session, run, -1);
    g_autoptr(BrTrial) trial =
        failure ? br_job_run_give_up(run, failure) : br_job_run_trial(run, log, &session->display, error);
    account(session, run, 1);
    if (!trial || (!failure && died_with_job(trial)))
        return *error == NULL;
    if (!br_trial_log_store(log, session->identity_path, br_journal_attempt(session->journal), trial,
                            error) ||
        !br_journal_end_trial(session->journal, trial, error))
        return FALSE;
    br_display_end(&session->display, trial);
    return TRUE;
}

static gboolean is_open(const BrJobRun *run)
{
    return !br_interrupt_signal() && br_tally_next(run->tally) > 0;
}

static BrValue *find_obstacle(const Session *session, const BrJobRun *run)
{
    if (br_progress_abandoned(session->earlier, run->index, br_tally_next(run->tally)) >= MAX_DEATHS)
        return br_value_new_missing(BR_STATUS_FAILED,
                                    "benchrun or the machine went down in this trial " G_STRINGIFY(
                                        MAX_DEATHS) " times, so the test is given up");
    if (run->job->failure)
        return br_value_new_missing(BR_STATUS_FAILED, run->job->failure);
    g_autofree char *obstacle = br_job_obstacle(run->job);
    return obstacle ? br_value_new_missing(BR_STATUS_UNSUPPORTED, obstacle) : NULL;
}

static BrStage *set_stage(const Session *session, const BrProfile *profile)
{
    BrStage *stage = br_stage_new(profile, session->plan, session->device, session->scratch->path);
    if (session->plan->power)
        stage->environment =
            g_environ_setenv(stage->environment, "BENCHRUN_SUSTAIN_SECONDS", POWER_SUSTAIN_SECONDS, TRUE);
    return stage;
}

/* All that can be known before the first trial is settled then, and no compiler runs between trials. */
static gboolean prepare(Session *session, GError **error)
{
    for (guint i = 0; i < session->runs->len; i++) {
        BrJobRun *run = session->runs->pdata[i];
        g_autoptr(BrValue) obstacle = is_open(run) ? find_obstacle(session, run) : NULL;
        if (obstacle && !step(session, run, obstacle, error))
            return FALSE;
    }
    for (guint i = 0; i < session->runs->len; i++) {
        BrJobRun *run = session->runs->pdata[i];
        BrProfile *profile = run->job->profile;
        if (is_open(run) && !g_hash_table_contains(session->stages, profile))
            g_hash_table_insert(session->stages, profile, set_stage(session, profile));
        run->stage = g_hash_table_lookup(session->stages, profile);
        if (is_open(run) && run->stage->failure && !step(session, run, run->stage->failure, error))
            return FALSE;
    }
    return TRUE;
}

/* Trials go round the jobs in turn, so that drift shows as spread. The job that has had the fewest goes
 * first, which also puts a resumed run back in step. */
static gboolean run_rounds(Session *session, GError **error)
{
    for (guint round = 1; session->left > 0 && !br_interrupt_signal(); round++) {
        for (guint i = 0; i < session->runs->len; i++) {
            BrJobRun *run = session->runs->pdata[i];
            const gboolean together = is_open(run) && br_hooks_exist(run->job->profile);
            while (is_open(run) && (together || br_tally_done(run->tally) < round))
                if (!step(session, run, NULL, error))
                    return FALSE;
        }
    }
    return TRUE;
}

static gboolean open_session(Session *session, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free); /* shown with the results */
    session->earlier = br_progress_read(session->identity_path, warnings, error);
    session->scratch = session->earlier ? br_scratch_new(error) : NULL;
    session->journal = session->scratch ? br_journal_create(session->identity_path, error) : NULL;
    if (!session->journal)
        return FALSE;
    for (guint i = 0; i < session->plan->jobs->len; i++) {
        BrJobRun *run = br_job_run_new(session->plan->jobs->pdata[i], i);
        run->quick = session->plan->quick;
        run->device = session->device;
        g_ptr_array_add(session->runs, run);
    }
    for (guint i = 0; i < session->earlier->trials->len; i++) {
        const BrTrial *trial = session->earlier->trials->pdata[i];
        if (trial->job < session->runs->len)
            br_tally_add(((BrJobRun *)session->runs->pdata[trial->job])->tally, trial);
    }
    for (guint i = 0; i < session->runs->len; i++)
        account(session, session->runs->pdata[i], 1);
    return TRUE;
}

gboolean br_execute(const BrPlan *plan, const json_t *device, const char *identity_path, const char *name,
                    GError **error)
{
    Session session = {.plan = plan,
                       .device = device,
                       .identity_path = identity_path,
                       .stages = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)br_stage_free),
                       .runs = g_ptr_array_new_with_free_func((GDestroyNotify)br_job_run_free)};
    br_reserve_standard_files();
    br_display_init(&session.display, name);
    br_interrupt_catch();
    GError *cause = NULL;
    const gboolean ok = open_session(&session, &cause) && prepare(&session, &cause) &&
                        run_rounds(&session, &cause) &&
                        br_journal_stop(session.journal, !br_interrupt_signal(), &cause);
    session_clear(&session);
    br_interrupt_release();
    if (!ok)
        g_propagate_error(error, cause);
    return ok;
}
