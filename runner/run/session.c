#include "runner/run/session.h"

#include "runner/system/interrupt.h"
#include "runner/trial/readings.h"
#include "runner/trial/trial-log.h"

/* Being killed once or twice in one trial may be chance: a batch system's time limit, a power cut. */
#define MAX_DEATHS 3

BrSession *br_session_new(BrIdentityFolder *folder, BrPlan *plan, BrDevice *device, GError **error)
{
    g_autoptr(BrSession) session = g_new(BrSession, 1);
    *session = (BrSession){.folder = folder,
                           .lease = br_lease_take(folder->path, FALSE, error),
                           .plan = br_plan_ref(plan),
                           .device = device ? br_device_ref(device) : NULL};
    return session->lease ? g_steal_pointer(&session) : NULL;
}

void br_session_free(BrSession *session)
{
    if (!session)
        return;
    br_lease_free(session->lease);
    br_identity_folder_free(session->folder);
    br_plan_unref(session->plan);
    br_device_unref(session->device);
    g_free(session);
}

GPtrArray *br_sessions_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)br_session_free);
}

guint br_session_done(const BrSession *session, guint job)
{
    return br_tally_done(session->tallies->pdata[job]);
}

/* Only a run that has finished gets a rerun, so the jobs before the latest are closed. */
static gboolean is_open(const BrSession *session, guint job)
{
    const GPtrArray *jobs = session->plan->jobs;
    return job < jobs->len &&
           ((const BrJob *)jobs->pdata[job])->rerun == ((const BrJob *)jobs->pdata[jobs->len - 1])->rerun;
}

gboolean br_session_has_next(const BrSession *session, guint job)
{
    return !br_interrupt_signal() && is_open(session, job) && br_tally_next(session->tallies->pdata[job]) > 0;
}

const BrTally *br_session_tally(const BrSession *session, guint job)
{
    return session->tallies->pdata[job];
}

double br_session_earlier_seconds(const BrSession *session)
{
    return session->earlier_s;
}

double br_session_trial_seconds(const BrSession *session)
{
    return session->outlook.spent_s;
}

static gboolean is_paired(const BrSession *session)
{
    return session->folder->identity->pairing != NULL;
}

static BrTrialRequest next_request(const BrSession *session, guint index)
{
    const BrJob *job = session->plan->jobs->pdata[index];
    const BrTally *tally = session->tallies->pdata[index];
    gboolean *wanted = g_new(gboolean, job->rows->len);
    for (guint i = 0; i < job->rows->len; i++)
        wanted[i] = br_tally_wants(tally, i);
    return (BrTrialRequest){.plan = session->plan,
                            .job = job,
                            .job_index = index,
                            .number = br_tally_next(tally),
                            .wanted = wanted,
                            .found = br_tally_found_rows(tally),
                            .device = session->device,
                            .notes = session->notes->pdata[index]};
}

static void request_clear(BrTrialRequest *request)
{
    g_free(request->wanted);
    g_ptr_array_unref(request->found);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrTrialRequest, request_clear)

static void add_to_tally(BrSession *session, const BrTrial *trial)
{
    BrTally *tally = session->tallies->pdata[trial->job];
    br_outlook_count(&session->outlook, tally, -1);
    br_tally_add(tally, trial);
    br_outlook_count(&session->outlook, tally, 1);
}

static void give_up(BrSession *session, const BrTrialRequest *request, const BrValue *cause, BrTrial *trial)
{
    br_readings_fail(trial, request, cause);
    trial->gave_up = cause->status != BR_STATUS_UNSUPPORTED || br_session_done(session, trial->job) > 0;
    add_to_tally(session, trial);
}

static gboolean is_warm_up(const BrProfile *profile, guint number)
{
    g_auto(GStrv) numbers = br_profile_list(profile, "TestInformation/IgnoreRuns");
    g_autofree char *text = g_strdup_printf("%u", number);
    return br_list_has(numbers, text);
}

/* A failure counts even in a warm-up, so that no job ends with nothing stored. The figures beside it must not
 * become half of a pair, since a side's first trial also tunes and fills caches. */
static void discount_if_warm_up(const BrSession *session, const BrProfile *profile, BrTrial *trial)
{
    const gboolean first_of_side = is_paired(session) && br_session_done(session, trial->job) == 0;
    trial->ignored = trial->status == BR_STATUS_OK && (first_of_side || is_warm_up(profile, trial->number));
    for (guint i = trial->readings->len; first_of_side && !trial->ignored && i-- > 0;)
        if (((const BrReading *)trial->readings->pdata[i])->value->status == BR_STATUS_OK)
            g_ptr_array_remove_index(trial->readings, i);
}

/* Fills in `trial` and adds it to the tally. It returns FALSE with no error for one that was interrupted. */
static gboolean execute(BrSession *session, const BrTrialRequest *request, BrTrial *trial, GString *log,
                        GError **error)
{
    BrExecutor *executor = session->executor;
    g_autoptr(BrValue) objection = executor->begin(executor, request, log);
    if (br_interrupt_signal() || (!objection && !executor->measure(executor, request, trial, log, error)) ||
        (br_interrupt_signal() && !br_readings_stopped_early(trial)))
        return FALSE;
    if (objection) {
        give_up(session, request, objection, trial);
    } else {
        discount_if_warm_up(session, request->job->profile, trial);
        add_to_tally(session, trial);
    }
    if (!is_paired(session) && br_tally_next(session->tallies->pdata[trial->job]) > 0)
        return TRUE;

    /* post.sh may reject the figures, so the last trial is not complete without it. */
    g_autoptr(BrValue) rejection = executor->end(executor, request, log);
    if (rejection && !objection)
        br_readings_revoke(trial, request, rejection->reason);
    return !rejection || !br_interrupt_signal();
}

/* With an `obstacle`, nothing runs: the trial that is stored ends the job for that reason. */
static gboolean step(BrSession *session, const BrTrialRequest *request, const BrValue *obstacle,
                     GError **error)
{
    if (!br_lease_check(session->lease, error) ||
        !br_journal_start_trial(session->journal, request->job_index, request->number, error))
        return FALSE;
    g_autofree char *job = br_job_label(request->job);
    g_autofree char *label =
        is_paired(session) ? g_strconcat(session->folder->identity->id, ": ", job, NULL) : g_strdup(job);
    br_display_start(session->display, label, request->number, &session->outlook);
    g_autoptr(BrTrial) trial = br_trial_new(request->job_index, request->number);
    g_autoptr(GString) log = g_string_new(NULL);
    if (obstacle)
        give_up(session, request, obstacle, trial);
    else if (!execute(session, request, trial, log, error))
        return *error == NULL;
    if (!br_lease_check(session->lease, error) ||
        !br_trial_log_store(log, session->folder->path, br_journal_attempt(session->journal), trial, error) ||
        !br_journal_end_trial(session->journal, trial, error))
        return FALSE;
    br_display_end(session->display, trial);
    return TRUE;
}

gboolean br_session_step(BrSession *session, guint job, GError **error)
{
    g_auto(BrTrialRequest) next = next_request(session, job);
    return step(session, &next, NULL, error);
}

gboolean br_session_step_paired(BrSession *session, guint job, guint number, const gboolean *wanted,
                                GError **error)
{
    g_auto(BrTrialRequest) next = next_request(session, job);
    next.number = number;
    for (guint i = 0; i < next.job->rows->len; i++)
        next.wanted[i] &= wanted[i];
    return step(session, &next, NULL, error);
}

static BrValue *find_obstacle(const BrProgress *earlier, const BrTrialRequest *request)
{
    if (br_progress_abandoned(earlier, request->job_index, request->number) >= MAX_DEATHS)
        return br_value_new_missing(BR_STATUS_FAILED,
                                    "benchrun or the machine went down in this trial " G_STRINGIFY(
                                        MAX_DEATHS) " times, so the test is given up");
    if (request->job->failure)
        return br_value_new_missing(BR_STATUS_FAILED, request->job->failure);
    g_autofree char *obstacle = br_job_obstacle(request->job);
    return obstacle ? br_value_new_missing(BR_STATUS_UNSUPPORTED, obstacle) : NULL;
}

/* The first pass ends the jobs that cannot run, so that the user learns of them before the second installs
 * the others. No compiler then runs between trials. */
static gboolean prepare_jobs(BrSession *session, const BrProgress *earlier, GError **error)
{
    for (guint pass = 0; pass < 2; pass++) {
        for (guint job = 0; job < session->plan->jobs->len; job++) {
            if (!br_session_has_next(session, job))
                continue;
            g_auto(BrTrialRequest) next = next_request(session, job);
            g_autoptr(BrValue) obstacle = pass == 0 ? find_obstacle(earlier, &next)
                                                    : session->executor->prepare(session->executor, &next);
            if (obstacle && !br_interrupt_signal() && !step(session, &next, obstacle, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean br_session_open(BrSession *session, BrExecutor *executor, BrDisplay *display, GError **error)
{
    session->executor = executor;
    session->display = display;
    session->outlook = (BrOutlook){0};
    session->tallies = g_ptr_array_new_with_free_func((GDestroyNotify)br_tally_free);
    session->notes = g_ptr_array_new_with_free_func((GDestroyNotify)json_decref);
    for (guint i = 0; i < session->plan->jobs->len; i++) {
        const BrJob *job = session->plan->jobs->pdata[i];
        g_ptr_array_add(session->tallies,
                        br_tally_new(&(BrQuota){job->trials, job->fixed, job->rows->len, is_paired(session),
                                                job->rows, session->folder->identity}));
        g_ptr_array_add(session->notes, json_object());
        if (is_open(session, i))
            br_outlook_count(&session->outlook, session->tallies->pdata[i], 1);
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free); /* shown with the results */
    g_autoptr(BrProgress) earlier = br_progress_read(session->folder->path, warnings, error);
    session->journal = earlier ? br_journal_create(session->folder->path, error) : NULL;
    if (!session->journal)
        return FALSE;
    session->earlier_s = earlier->seconds;
    for (guint i = 0; i < earlier->trials->len; i++)
        if (is_open(session, ((const BrTrial *)earlier->trials->pdata[i])->job))
            add_to_tally(session, earlier->trials->pdata[i]);
    return prepare_jobs(session, earlier, error);
}

gboolean br_session_close(BrSession *session, gboolean well, GError **error)
{
    well = well && br_journal_stop(session->journal, !br_interrupt_signal(), error);
    br_display_wipe(session->display);
    session->executor->free(session->executor);
    g_clear_pointer(&session->journal, br_journal_free);
    g_clear_pointer(&session->tallies, g_ptr_array_unref);
    g_clear_pointer(&session->notes, g_ptr_array_unref);
    return well;
}
