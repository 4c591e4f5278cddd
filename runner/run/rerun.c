#include "runner/run/rerun.h"

#include "runner/profile/selection.h"
#include "runner/run/resume.h"
#include "runner/terminal/suggest.h"

/* Names a row in all the jobs that measure it. A job with no planned rows counts as one row. */
static char *row_name(const BrPlan *plan, guint job_index, guint row)
{
    const BrJob *job = plan->jobs->pdata[job_index];
    g_autofree char *key = row < job->rows->len ? br_row_pairing_key(job->rows->pdata[row]) : g_strdup("");
    return g_strdup_printf("%u %s", job->rerun > 0 ? job->repeats : job_index, key);
}

static gboolean is_failure(const BrValue *value)
{
    return value->status == BR_STATUS_OK ? value->kind == BR_VALUE_PASS_FAIL && value->value == 0
                                         : value->status != BR_STATUS_UNSUPPORTED;
}

/* The names of the rows that had a failure when they were last measured. */
static GHashTable *find_failed(const BrPlan *plan, const GPtrArray *trials)
{
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->jobs->len; i++)
        for (guint row = 0; row < MAX(((const BrJob *)plan->jobs->pdata[i])->rows->len, 1); row++)
            g_hash_table_insert(latest, row_name(plan, i, row), GUINT_TO_POINTER(i));
    GHashTable *failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < trials->len; i++) {
        const BrTrial *trial = trials->pdata[i];
        for (guint j = 0; trial->job < plan->jobs->len && !trial->ignored && j < trial->readings->len; j++) {
            const BrReading *reading = trial->readings->pdata[j];
            g_autofree char *name =
                is_failure(reading->value) ? row_name(plan, trial->job, reading->index) : NULL;
            if (name && GPOINTER_TO_UINT(g_hash_table_lookup(latest, name)) == trial->job)
                g_hash_table_add(failed, g_steal_pointer(&name));
        }
    }
    return failed;
}

static gboolean add_called(const BrPlan *plan, const char *name, GHashTable *profiles)
{
    gboolean any = FALSE;
    for (guint i = 0; i < plan->jobs->len; i++) {
        BrProfile *profile = ((const BrJob *)plan->jobs->pdata[i])->profile;
        if (g_str_equal(name, profile->name) || g_str_equal(name, br_profile_short_name(profile))) {
            g_hash_table_add(profiles, profile);
            any = TRUE;
        }
    }
    return any;
}

/* A name that the plan lacks may be a folder or a suite, as for `run`. */
static gboolean add_named(const BrPlan *plan, char *name, GHashTable *profiles, GError **error)
{
    gboolean any = add_called(plan, name, profiles);
    g_autoptr(BrSelection) selection = any ? NULL : br_selection_new((char *const[]){name, NULL}, TRUE, NULL);
    for (guint i = 0; selection && i < selection->profiles->len; i++)
        any |= add_called(plan, ((const BrProfile *)selection->profiles->pdata[i])->name, profiles);
    if (any)
        return TRUE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < plan->jobs->len; i++)
        g_ptr_array_add(names, ((const BrJob *)plan->jobs->pdata[i])->profile->name);
    g_autofree char *suggestion = br_suggest(name, names);
    return br_fail(error, BR_ERROR_USAGE, "it did not run '%s'%s", name, suggestion);
}

static const BrJob *last_job_for(const BrPlan *plan, guint index)
{
    BrJob *const *jobs = (BrJob *const *)plan->jobs->pdata;
    for (guint i = plan->jobs->len; i-- > 0 && jobs[i]->rerun > 0;)
        if (jobs[i]->repeats == index)
            return jobs[i];
    return jobs[index];
}

/* The job of the rerun for one of the first run's, or NULL. `failed` is NULL to take every row. */
static BrJob *repeat_job(const BrRerun *rerun, const BrPlan *plan, guint index, GHashTable *failed)
{
    g_autoptr(BrJob) job = br_job_copy(plan->jobs->pdata[index]);
    const guint rows = job->rows->len;
    gboolean any = FALSE;
    for (guint row = MAX(rows, 1); row-- > 0;) {
        g_autofree char *name = row_name(plan, index, row);
        if (!failed || g_hash_table_contains(failed, name)) {
            any = TRUE;
        } else if (rows > 0) {
            g_ptr_array_remove_index(job->rows, row);
            g_ptr_array_remove_index(job->keys, row);
        }
    }
    job->rerun = ((const BrJob *)plan->jobs->pdata[plan->jobs->len - 1])->rerun + 1;
    job->repeats = index;
    const BrJob *last = last_job_for(plan, index);
    job->trials = rerun->trials > 0 ? rerun->trials : last->trials;
    job->fixed = rerun->trials > 0 || last->fixed;
    job->timeout_s = rerun->timeout_s > 0 ? rerun->timeout_s : last->timeout_s;
    job->ignore_dependencies = rerun->ignore_dependencies || last->ignore_dependencies;
    job->ignore_exit_status = rerun->ignore_exit_status || last->ignore_exit_status;
    return any ? g_steal_pointer(&job) : NULL;
}

static GPtrArray *choose_jobs(const BrRerun *rerun, const BrPlan *plan, const GPtrArray *trials,
                              GError **error)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (char *const *test = rerun->tests; *test; test++)
        if (!add_named(plan, *test, named, error))
            return NULL;
    g_autoptr(GHashTable) failed = rerun->failed ? find_failed(plan, trials) : NULL;
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)br_job_free);
    for (guint i = 0; i < plan->jobs->len; i++) {
        const BrJob *first = plan->jobs->pdata[i];
        if (first->rerun > 0 || (*rerun->tests && !g_hash_table_contains(named, first->profile)))
            continue;
        BrJob *job = repeat_job(rerun, plan, i, failed);
        if (job)
            g_ptr_array_add(jobs, job);
        if (job && job->failure) {
            br_fail(error, BR_ERROR_INPUT,
                    "it found no device for %s, and has none to go back to; start a new run",
                    job->profile->name);
            return NULL;
        }
    }
    return g_steal_pointer(&jobs);
}

static gboolean store_jobs(const BrRerun *rerun, BrSession *session, const GPtrArray *jobs, GError **error)
{
    g_autoptr(json_t) list = json_array(), record = json_object();
    for (guint i = 0; i < jobs->len; i++)
        json_array_append_new(list, br_job_to_json(jobs->pdata[i]));
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *timestamp = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    br_json_set_text(record, "timestamp", timestamp);
    br_json_set_text(record, "command", rerun->command);
    br_json_set_text(record, BR_DETAIL_RELEASE, BR_VERSION);
    return br_identity_folder_add_rerun(session->folder, list, record, error);
}

/* Many machines have the same model at the same address, so without a UUID only the host tells them apart. */
static gboolean check_origin(const BrIdentityFolder *folder, GError **error)
{
    const BrIdentity *identity = folder->identity;
    if (!json_object_get(folder->content, "plan"))
        return br_fail(error, BR_ERROR_INPUT, "it was imported, so how it was measured is not stored here");
    if (identity->health)
        return br_fail(error, BR_ERROR_INPUT,
                       "it is a check of 'benchrun health', which counts only as a whole; run that again");
    if (identity->pairing)
        return br_fail(error, BR_ERROR_INPUT,
                       "it is a side of 'benchrun ab', whose trials count only in pairs; run that again");
    return identity->device->uuid || br_identity_is_of_this_host(identity) ||
           br_fail(error, BR_ERROR_SYSTEM, "it was measured on the host %s, and this is %s", identity->host,
                   g_get_host_name());
}

BrSession *br_rerun_begin(const BrRerun *rerun, const char *path, GError **error)
{
    g_autoptr(BrIdentityFolder) folder = br_identity_folder_open(path, error);
    g_autoptr(BrSession) session =
        folder && check_origin(folder, error) ? br_session_reopen(g_steal_pointer(&folder), error) : NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrProgress) progress = session ? br_progress_read(path, warnings, error) : NULL;
    if (!progress)
        return NULL;
    if (!br_identity_folder_is_finished(session->folder, progress)) {
        br_fail(error, BR_ERROR_INPUT, "it is unfinished; 'benchrun resume' completes it first");
        return NULL;
    }
    g_autoptr(GPtrArray) jobs = choose_jobs(rerun, session->plan, progress->trials, error);
    if (!jobs || jobs->len == 0 || !store_jobs(rerun, session, jobs, error))
        return NULL;
    g_ptr_array_extend_and_steal(session->plan->jobs, g_steal_pointer(&jobs));
    return g_steal_pointer(&session);
}
