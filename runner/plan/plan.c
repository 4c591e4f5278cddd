#include "runner/plan/plan.h"

#include "result-store/store/identity-folder.h"
#include "runner/profile/catalog.h"
#include "runner/profile/requirements.h"
#include "runner/system/variables.h"

BrJob *br_job_new(BrProfile *profile)
{
    BrJob *job = g_new0(BrJob, 1);
    job->profile = br_profile_ref(profile);
    job->rows = g_ptr_array_new_with_free_func((GDestroyNotify)br_row_free);
    job->keys = g_ptr_array_new_with_free_func(g_free);
    return job;
}

void br_job_free(BrJob *job)
{
    if (!job)
        return;
    br_profile_unref(job->profile);
    g_free(job->arguments);
    g_free(job->option_arguments);
    g_free(job->description);
    g_free(job->implied);
    g_free(job->unsupported);
    g_free(job->failure);
    br_point_free(job->point);
    g_ptr_array_unref(job->rows);
    g_ptr_array_unref(job->keys);
    g_free(job);
}

char *br_job_label(const BrJob *job)
{
    return g_strjoin(" - ", job->profile->name, *job->description ? job->description : NULL, NULL);
}

BrRow *br_job_new_row(const BrJob *job, const char *description, const char *unit, BrProportion proportion,
                      gboolean quick)
{
    const BrProfile *profile = job->profile;
    BrRow *row = br_row_new(profile->name, description, unit, proportion);
    row->title = g_strcmp0(profile->title, profile->name) != 0 ? g_strdup(profile->title) : NULL;
    row->version = g_strdup(profile->version);
    row->app_version = br_profile_word(profile, "TestInformation/AppVersion");
    row->occurrence = job->occurrence;
    row->drift_percent = profile->drift_percent;
    if (quick)
        br_json_set_text(row->options, BR_OPTION_QUICK, "true");
    row->quantifier = br_profile_word(profile, "TestInformation/ResultQuantifier");
    return row;
}

char *br_job_obstacle(const BrJob *job)
{
    if (job->unsupported || job->profile->refusal)
        return g_strdup(job->unsupported ? job->unsupported : job->profile->refusal);
    char *lack = br_requirements_to_run(job->profile, job->ignore_dependencies);
    return lack || !job->implied ? lack : br_requirements_of_entries(job->implied);
}

BrPlan *br_plan_new(void)
{
    BrPlan *plan = g_rc_box_new0(BrPlan);
    plan->jobs = g_ptr_array_new_with_free_func((GDestroyNotify)br_job_free);
    return plan;
}

BrPlan *br_plan_ref(BrPlan *plan)
{
    return g_rc_box_acquire(plan);
}

static void plan_clear(gpointer data)
{
    BrPlan *plan = data;
    g_free(plan->api);
    g_free(plan->directory);
    g_free(plan->retune);
    g_free(plan->health);
    json_decref(plan->given_variables);
    json_decref(plan->variables);
    g_ptr_array_unref(plan->jobs);
}

void br_plan_unref(BrPlan *plan)
{
    g_rc_box_release_full(plan, plan_clear);
}

const char *br_plan_command(const BrPlan *plan)
{
    const BrJob *job = plan->jobs->len > 0 ? plan->jobs->pdata[0] : NULL;
    return job && job->profile->command ? job->profile->command->text : NULL;
}

gboolean br_plan_drop_device(BrPlan *plan, const char *reason)
{
    gboolean any_left = FALSE;
    for (guint i = 0; i < plan->jobs->len; i++)
        any_left |= !((const BrJob *)plan->jobs->pdata[i])->profile->apis[0];
    if (!any_left)
        return FALSE;
    for (guint i = 0; i < plan->jobs->len; i++) {
        BrJob *job = plan->jobs->pdata[i];
        if (job->profile->apis[0] && !job->unsupported)
            job->failure = g_strdup(reason);
    }
    g_clear_pointer(&plan->api, g_free);
    return TRUE;
}

json_t *br_job_to_json(const BrJob *job)
{
    json_t *json = json_object();
    br_json_set_text(json, "test", job->profile->name);
    br_json_set_text(json, "version", job->profile->version);
    br_json_set_text(json, "folder", job->profile->folder);
    if (job->profile->command)
        json_object_set_new(json, "command", br_user_command_to_json(job->profile->command));
    br_json_set_text(json, "description", job->description);
    br_json_set_text(json, "arguments", job->arguments);
    br_json_set_text(json, "option_arguments", job->option_arguments);
    br_json_set_text(json, "implied", job->implied);
    br_json_set_text(json, "unsupported", job->unsupported);
    br_json_set_text(json, "failure", job->failure);
    br_point_write(job->point, json);
    if (job->rerun > 0)
        json_object_update_new(json, json_pack("{s:I, s:I}", BR_JOB_RERUN, (json_int_t)job->rerun,
                                               BR_JOB_REPEATS, (json_int_t)job->repeats));
    if (job->ignore_dependencies)
        json_object_set_new(json, "ignore_dependencies", json_true());
    if (job->ignore_exit_status)
        json_object_set_new(json, "ignore_exit_status", json_true());
    json_object_update_new(json, json_pack("{s:I, s:I, s:b, s:f, s:[], s:[]}", "occurrence",
                                           (json_int_t)job->occurrence, "trials", (json_int_t)job->trials,
                                           "fixed", job->fixed, "timeout_s", job->timeout_s, "keys", "rows"));
    for (guint i = 0; i < job->rows->len; i++) {
        json_array_append_new(json_object_get(json, "keys"), br_json_text(job->keys->pdata[i]));
        json_array_append_new(json_object_get(json, "rows"), br_row_to_json(job->rows->pdata[i]));
    }
    return json;
}

json_t *br_plan_to_json(const BrPlan *plan)
{
    json_t *jobs = json_array();
    for (guint i = 0; i < plan->jobs->len; i++)
        json_array_append_new(jobs, br_job_to_json(plan->jobs->pdata[i]));
    json_t *json = json_pack("{s:s?, s:b, s:b, s:o, s:s*, s:o}", "api", plan->api, "quick", plan->quick,
                             "power", plan->power, "directory", br_json_text(plan->directory), "retune",
                             plan->retune, "jobs", jobs);
    if (plan->tunes_by_device)
        json_object_set_new(json, "tunes_by_device", json_true());
    if (plan->health)
        json_object_update_new(json, json_pack("{s:s, s:b, s:i}", "health", plan->health, "any_api",
                                               plan->any_api, "gpus", (int)plan->gpus));
    br_json_set_filled(json, "variables", plan->given_variables);
    return json;
}

/* From where it was, or else by name: benchrun and its profiles may have been moved. */
static BrProfile *reload_profile(const char *name, const char *version, const char *folder, GError **error)
{
    const BrSearch search = {.kinds = BR_REMOTE_PROFILE};
    g_autofree char *exact = g_strjoin("-", name, br_catalog_name_is_public(name) ? version : NULL, NULL);
    g_autoptr(BrListing) listing = br_folder_has(folder, BR_TEST_DEFINITION)
                                       ? br_listing_new(folder)
                                       : br_catalog_find(exact, &search, error);
    if (!listing) {
        g_prefix_error(error, "%s has gone, and ", folder);
        return NULL;
    }
    g_autoptr(BrProfile) profile = br_profile_load(listing->folder, FALSE, error);
    if (!profile || g_strcmp0(profile->version, version) == 0)
        return g_steal_pointer(&profile);
    br_fail(error, BR_ERROR_INPUT, "it began with version %s of %s, which is now at %s; start a new run",
            version ? version : "(none)", name, profile->version ? profile->version : "(none)");
    return NULL;
}

static BrProfile *reload_command(const json_t *json, const char *folder, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        br_fail(error, BR_ERROR_INPUT, "its command runs in %s, which has gone", folder);
        return NULL;
    }
    BrUserCommand *command = br_user_command_from_json(json, error);
    return command ? br_profile_for_command(command, folder) : NULL;
}

static gboolean read_rows(BrJob *job, const json_t *rows, const json_t *keys, GError **error)
{
    g_autoptr(GHashTable) revisions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < job->profile->results->json_rows->len; i++) {
        const BrJsonRow *defined = job->profile->results->json_rows->pdata[i];
        g_hash_table_insert(revisions, defined->key, GUINT_TO_POINTER(defined->revision));
    }
    for (gsize i = 0; i < json_array_size(rows); i++) {
        BrRow *row = br_row_from_json(json_array_get(rows, i), error);
        if (!row)
            return FALSE;
        g_ptr_array_add(job->rows, row);
        g_ptr_array_add(job->keys, g_strdup(json_string_value(json_array_get(keys, i))));
        if (!row->key || !job->keys->pdata[i])
            return br_fail(error, BR_ERROR_INPUT, "a row of the plan has no key");
        if (GPOINTER_TO_UINT(g_hash_table_lookup(revisions, row->key)) != row->revision)
            return br_fail(error, BR_ERROR_INPUT, "%s no longer measures %s as it did; start a new run",
                           job->profile->name, row->key);
    }
    return TRUE;
}

/* `profiles` holds those loaded so far, by folder. */
static BrJob *job_from_json(json_t *json, GHashTable *profiles, GError **error)
{
    const char *name, *folder, *description, *arguments, *option_arguments;
    int occurrence, trials, fixed;
    double timeout_s;
    json_t *keys, *rows;
    json_error_t syntax;
    if (json_unpack_ex(json, &syntax, 0, "{s:s, s:s, s:s, s:s, s:s, s:i, s:i, s:b, s:F, s:o, s:o}", "test",
                       &name, "folder", &folder, "description", &description, "arguments", &arguments,
                       "option_arguments", &option_arguments, "occurrence", &occurrence, "trials", &trials,
                       "fixed", &fixed, "timeout_s", &timeout_s, "keys", &keys, "rows", &rows) != 0) {
        br_fail(error, BR_ERROR_INPUT, "the stored plan is damaged: %s", syntax.text);
        return NULL;
    }
    BrProfile *profile = g_hash_table_lookup(profiles, folder);
    if (!profile) {
        const json_t *command = json_object_get(json, "command");
        profile = command ? reload_command(command, folder, error)
                          : reload_profile(name, br_json_get_text(json, "version"), folder, error);
        if (!profile)
            return NULL;
        g_hash_table_insert(profiles, (gpointer)folder, profile);
    }
    g_autoptr(BrJob) job = br_job_new(profile);
    job->description = g_strdup(description);
    job->arguments = g_strdup(arguments);
    job->option_arguments = g_strdup(option_arguments);
    job->implied = g_strdup(br_json_get_text(json, "implied"));
    job->unsupported = g_strdup(br_json_get_text(json, "unsupported"));
    job->failure = g_strdup(br_json_get_text(json, "failure"));
    job->point = br_point_read(json, NULL, NULL);
    job->occurrence = (guint)occurrence;
    job->trials = (guint)CLAMP(trials, 1, BR_MAX_TRIALS);
    job->fixed = fixed;
    job->timeout_s = timeout_s;
    job->rerun = (guint)json_integer_value(json_object_get(json, BR_JOB_RERUN));
    job->repeats = (guint)json_integer_value(json_object_get(json, BR_JOB_REPEATS));
    job->ignore_dependencies = json_is_true(json_object_get(json, "ignore_dependencies"));
    job->ignore_exit_status = json_is_true(json_object_get(json, "ignore_exit_status"));
    return read_rows(job, rows, keys, error) ? g_steal_pointer(&job) : NULL;
}

BrJob *br_job_copy(const BrJob *job)
{
    g_autoptr(json_t) json = br_job_to_json(job);
    g_autoptr(GHashTable) profiles = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(profiles, (gpointer)br_json_get_text(json, "folder"), job->profile);
    return job_from_json(json, profiles, NULL);
}

BrPlan *br_plan_from_json(const json_t *json, GError **error)
{
    g_autoptr(BrPlan) plan = br_plan_new();
    const char *directory = br_json_get_text(json, "directory");
    plan->api = g_strdup(br_json_get_text(json, "api"));
    plan->quick = json_is_true(json_object_get(json, "quick"));
    plan->power = json_is_true(json_object_get(json, "power"));
    plan->directory = g_strdup(directory ? directory : "/");
    plan->retune = g_strdup(br_json_get_text(json, "retune"));
    plan->tunes_by_device = json_is_true(json_object_get(json, "tunes_by_device"));
    plan->health = g_strdup(br_json_get_text(json, "health"));
    plan->any_api = json_is_true(json_object_get(json, "any_api"));
    plan->gpus = (guint)CLAMP(json_integer_value(json_object_get(json, "gpus")), 0, BR_MAX_GPUS);
    plan->given_variables = json_incref(json_object_get(json, "variables"));
    plan->variables = br_variables_in_force(plan->given_variables);
    g_autoptr(GHashTable) profiles =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)br_profile_unref);
    const json_t *jobs = json_object_get(json, "jobs");
    for (gsize i = 0; i < json_array_size(jobs); i++) {
        BrJob *job = job_from_json(json_array_get(jobs, i), profiles, error);
        if (!job)
            return NULL;
        g_ptr_array_add(plan->jobs, job);
    }
    return g_steal_pointer(&plan);
}
