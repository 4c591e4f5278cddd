#include "runner/plan/planner.h"

#include <string.h>

#include "result-store/model/result.h"
#include "runner/plan/combination.h"
#include "runner/system/devices.h"
#include "runner/system/variables.h"
#include "runner/terminal/output.h"

#define MAX_COMBINATIONS 50000
#define QUICK_TRIALS 2

typedef struct {
    BrPlan *plan;
    const BrPlanSettings *settings;
    BrChoices *choices;
    GHashTable *planned;      /* the rows and commands so far, so that none runs twice */
    GHashTable *descriptions; /* how many jobs have each */
    guint combinations;
    guint rows;
    GPtrArray *left_out; /* of BrProfile: those that have none of the user's values */
} Planner;

static gboolean can_use(const BrProfile *profile, const char *api)
{
    return !profile->apis[0] || g_strv_contains((const char *const *)profile->apis, api);
}

/* The first API that all the profiles can use, else the first that any can; NULL when none uses a device. */
static const char *common_api(const GPtrArray *profiles)
{
    const BrProfile *first = NULL;
    for (guint i = 0; !first && i < profiles->len; i++)
        first = ((BrProfile *)profiles->pdata[i])->apis[0] ? profiles->pdata[i] : NULL;
    for (char **api = first ? first->apis : NULL; api && *api; api++) {
        guint users = 0;
        for (guint i = 0; i < profiles->len; i++)
            users += can_use(profiles->pdata[i], *api);
        if (users == profiles->len)
            return *api;
    }
    return first ? first->apis[0] : NULL;
}

static gboolean choose_api(BrPlan *plan, const BrSelection *selection, const BrPlanSettings *settings,
                           GError **error)
{
    const char *common = common_api(selection->profiles);
    if (!settings->api && selection->apis->len > 1)
        return br_fail(error, BR_ERROR_USAGE,
                       "the suites use different APIs, and a run uses one: run them apart, or give --api");
    if (common || settings->api || settings->needs_device)
        plan->api = g_strdup(settings->api              ? settings->api
                             : selection->apis->len > 0 ? selection->apis->pdata[0]
                             : common                   ? common
                                                        : br_apis[0]);
    return TRUE;
}

static void pick_from_suite(const BrSuiteEntry *entry, const BrOption *option, GArray *picks)
{
    for (char **item = entry->option_select; *item; item++) {
        g_auto(GStrv) sides = g_strsplit(*item, "=", 2);
        if (!sides[1] || !br_option_is_called(option, sides[0]))
            continue;
        const BrPick pick = {.entry = br_option_find_entry(option, sides[1]),
                             .text =
                                 option->free_text ? strchr(*item, '=') + 1 + strspn(sides[1], " ") : NULL};
        if (pick.entry || pick.text)
            g_array_append_val(picks, pick);
    }
}

static gboolean selects(const char *item, const BrOption *option)
{
    g_autofree char *name = g_strndup(item, strcspn(item, "="));
    return br_option_is_called(option, name);
}

static gboolean suite_selects(const BrSuiteEntry *entry, const BrOption *option)
{
    for (char **item = entry ? entry->option_select : NULL; item && *item; item++)
        if (selects(*item, option))
            return TRUE;
    return FALSE;
}

/* The defaults of a two-entry menu are both its entries, as in the Phoronix Test Suite. */
static void pick_usual(const BrOption *option, gboolean defaults, gboolean only_one, GArray *picks)
{
    const gboolean all = option->role == BR_ROLE_SELECT || (option->role == BR_ROLE_SWEEP && !only_one &&
                                                            (!defaults || option->entries->len == 2));
    for (guint i = 0; i < option->entries->len; i++)
        if (all || i == option->default_entry)
            g_array_append_vals(picks, &(BrPick){.entry = option->entries->pdata[i]}, 1);
    if (option->entries->len == 0)
        g_array_append_vals(picks, &(BrPick){.text = option->default_value}, 1);
}

static void axis_clear(gpointer data)
{
    g_array_unref(((BrOptionValues *)data)->picks);
}

static gboolean add_axis(Planner *planner, BrCombination *combination, const BrSuiteEntry *entry,
                         const BrOption *option, GError **error)
{
    BrOptionValues axis = {.option = option, .picks = g_array_new(FALSE, FALSE, sizeof(BrPick))};
    g_array_append_val(combination->axes, axis);
    const gboolean spelled_out = combination->written && option->role != BR_ROLE_SELECT;
    if (!spelled_out && br_choices_pick(planner->choices, combination->profile, option, axis.picks))
        return TRUE;
    if (!spelled_out && suite_selects(entry, option)) {
        pick_from_suite(entry, option, axis.picks);
        return TRUE;
    }
    pick_usual(option, planner->settings->defaults || (entry && entry->defaults), spelled_out, axis.picks);
    return spelled_out || !option->free_text || option->default_value || option->role == BR_ROLE_SETTING ||
           br_fail(error, BR_ERROR_USAGE, "%s needs a value for '%s': add --option %s=VALUE",
                   combination->profile->name, option->display_name, option->identifier);
}

/* The set of rows that --option key=... names, or NULL. An option of the profile's own has first claim. */
static GHashTable *pick_keys(Planner *planner, const BrProfile *profile)
{
    for (guint i = 0; i < profile->options->len; i++)
        if (br_option_is_called(profile->options->pdata[i], "key"))
            return NULL;
    g_autoptr(BrOption) option = br_option_new("key");
    for (guint i = 0; i < profile->results->json_rows->len; i++)
        br_option_add_entry(option, ((BrJsonRow *)profile->results->json_rows->pdata[i])->key, NULL);
    g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(BrPick));
    if (option->entries->len == 0 || !br_choices_pick(planner->choices, profile, option, picks))
        return NULL;
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < picks->len; i++)
        g_hash_table_add(keys, g_strdup(g_array_index(picks, BrPick, i).entry->name));
    return keys;
}

/* Drops what an earlier job measures, and returns whether anything is left. */
static gboolean keep_what_is_new(Planner *planner, BrJob *job)
{
    const BrProfile *profile = job->profile;
    for (guint i = job->rows->len; i-- > 0;) {
        if (!g_hash_table_add(planner->planned, br_row_pairing_key(job->rows->pdata[i]))) {
            g_ptr_array_remove_index(job->rows, i);
            g_ptr_array_remove_index(job->keys, i);
        }
    }
    if (br_profile_prints_json(profile))
        return job->rows->len > 0;
    if (!g_hash_table_add(planner->planned,
                          g_strjoin("\n", profile->folder, job->description, job->arguments, NULL)))
        return FALSE;
    char *described = g_strjoin("\n", profile->name, job->description, profile->version, NULL);
    job->occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(planner->descriptions, described));
    g_hash_table_insert(planner->descriptions, described, GUINT_TO_POINTER(job->occurrence + 1));
    return TRUE;
}

static void set_limits(BrJob *job, const BrPlanSettings *settings)
{
    const BrProfile *profile = job->profile;
    g_autofree char *format = br_profile_word(profile, "TestInformation/DisplayFormat");
    const gboolean once = format && g_str_has_prefix(format, "MULTI_");
    job->fixed = once || settings->paired || settings->trials > 0 || settings->quick;
    job->trials = once                   ? 1
                  : settings->trials > 0 ? settings->trials
                  : settings->quick      ? MIN(QUICK_TRIALS, profile->times_to_run)
                                         : profile->times_to_run;
    if (settings->paired)
        job->trials = settings->trials > 0 ? MIN(settings->trials + 1, BR_MAX_TRIALS) : BR_MAX_TRIALS;
    job->timeout_s = settings->timeout_s > 0 ? settings->timeout_s : profile->timeout_s;
    job->ignore_dependencies = settings->ignore_dependencies;
    job->ignore_exit_status = settings->ignore_exit_status;
}

static char *find_unsupported(const BrCombination *combination, const char *api)
{
    if (api && !can_use(combination->profile, api))
        return g_strdup_printf("it does not run through %s", api);
    for (guint i = 0; !combination->written && i < combination->axes->len; i++) {
        const BrOption *option = g_array_index(combination->axes, BrOptionValues, i).option;
        if (!option->free_text && option->entries->len == 0)
            return g_strdup_printf("this machine has nothing for the option '%s'", option->display_name);
    }
    return NULL;
}

static gboolean add_jobs(Planner *planner, BrCombination *combination, GError **error)
{
    do {
        if (++planner->combinations > MAX_COMBINATIONS || planner->rows > BR_MAX_ROWS)
            return br_fail(
                error, BR_ERROR_INPUT,
                "with %s the run has over %d option combinations or %d rows; choose some with --option",
                combination->profile->name, MAX_COMBINATIONS, BR_MAX_ROWS);
        g_autoptr(BrJob) job = br_combination_job(combination);
        if (!keep_what_is_new(planner, job))
            continue;
        planner->rows += job->rows->len;
        set_limits(job, planner->settings);
        job->unsupported = find_unsupported(combination, planner->plan->api);
        g_ptr_array_add(planner->plan->jobs, g_steal_pointer(&job));
    } while (br_combination_advance(combination));
    return TRUE;
}

static gboolean add_test(Planner *planner, const BrSelected *test, GError **error)
{
    g_autoptr(GArray) axes = g_array_new(FALSE, FALSE, sizeof(BrOptionValues));
    g_array_set_clear_func(axes, axis_clear);
    g_autoptr(GHashTable) keys = pick_keys(planner, test->profile);
    const gboolean written = test->entry && (test->entry->arguments || test->entry->description);
    BrCombination combination = {test->profile, written ? test->entry : NULL, axes, keys,
                                 planner->plan->quick};
    gboolean has_values = TRUE;
    for (guint i = 0; i < test->profile->options->len; i++) {
        if (!add_axis(planner, &combination, test->entry, test->profile->options->pdata[i], error))
            return FALSE;
        has_values &= g_array_index(axes, BrOptionValues, i).picks->len > 0;
    }
    if (!has_values)
        g_ptr_array_add(planner->left_out, test->profile);
    return !has_values || add_jobs(planner, &combination, error);
}

/* JSON-lines rows pair by the profile's name and not its folder or version, so each is planned once. */
static void warn_of_namesakes(const GPtrArray *profiles)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < profiles->len; i++) {
        BrProfile *profile = profiles->pdata[i];
        if (!br_profile_prints_json(profile))
            continue;
        const BrProfile *first = g_hash_table_lookup(by_name, profile->name);
        if (first)
            br_print_warning(
                "%s has the name of %s, which alone measures the rows that they share; run them apart",
                profile->folder, first->folder);
        else
            g_hash_table_insert(by_name, profile->name, profile);
    }
}

BrPlan *br_plan_make(const BrSelection *selection, const BrPlanSettings *settings, GError **error)
{
    g_autoptr(BrPlan) plan = br_plan_new();
    plan->quick = settings->quick;
    plan->power = settings->power;
    plan->directory = g_get_current_dir();
    plan->retune = settings->retune ? g_uuid_string_random() : NULL;
    plan->given_variables = br_variables_parse(settings->variables, error);
    if (!plan->given_variables)
        return NULL;
    plan->variables = br_variables_in_force(plan->given_variables);
    g_autoptr(BrChoices) choices = br_choices_new(settings->options, settings->presets, error);
    if (!choices || !choose_api(plan, selection, settings, error))
        return NULL;
    g_autoptr(GHashTable) planned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) descriptions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    Planner planner = {plan, settings, choices, planned, descriptions, .left_out = left_out};
    for (guint i = 0; i < selection->tests->len; i++)
        if (!add_test(&planner, &g_array_index(selection->tests, BrSelected, i), error))
            return NULL;
    if (!br_choices_check(choices, error))
        return NULL;
    warn_of_namesakes(selection->profiles);
    for (guint i = 0; i < left_out->len; i++)
        br_print_note("%s has none of the chosen values, and is left out.",
                      ((BrProfile *)left_out->pdata[i])->name);
    if (plan->jobs->len > 0)
        return g_steal_pointer(&plan);
    br_fail(error, BR_ERROR_USAGE, "the chosen options leave nothing to run");
    return NULL;
}
