#include "runner/cli/filter.h"

#include <string.h>

#include "result-store/analysis/reshape.h"
#include "runner/cli/lookup.h"
#include "runner/terminal/suggest.h"

void br_filter_clear(BrFilter *filter)
{
    g_strfreev(filter->only);
    g_strfreev(filter->tests);
    g_strfreev(filter->metrics);
}

/* FALSE when `name` is neither an id nor a source's name. */
static gboolean add_named(const BrResult *result, const char *name, GPtrArray *systems)
{
    const guint before = systems->len;
    BrSystem *exact = br_result_find_system(result, name);
    if (exact)
        g_ptr_array_add(systems, exact);
    for (guint i = 0; !exact && i < result->systems->len; i++)
        if (g_strcmp0(((BrSystem *)result->systems->pdata[i])->origin, name) == 0)
            g_ptr_array_add(systems, result->systems->pdata[i]);
    return systems->len > before;
}

/* An id may hold commas itself, so the whole list is tried first. */
static gboolean add_listed(const BrResult *result, const char *list, GPtrArray *systems, GError **error)
{
    if (add_named(result, list, systems))
        return TRUE;
    if (!*list)
        return br_fail(error, BR_ERROR_USAGE, "a list of identities is empty");
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        if (add_named(result, *name, systems))
            continue;
        BrSystem *system = br_lookup_side(result, *name, error);
        if (!system)
            return FALSE;
        g_ptr_array_add(systems, system);
    }
    return TRUE;
}

static gboolean is_chosen_system(const BrSystem *system, gconstpointer chosen)
{
    return g_hash_table_contains((GHashTable *)chosen, system);
}

static gboolean select_systems(char *const *lists, BrResult *result, GError **error)
{
    g_autoptr(GPtrArray) systems = g_ptr_array_new();
    for (char *const *list = lists; *list; list++)
        if (!add_listed(result, *list, systems, error))
            return FALSE;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < systems->len; i++)
        g_hash_table_add(chosen, systems->pdata[i]);
    br_result_filter_systems(result, is_chosen_system, chosen);
    return TRUE;
}

static gboolean is_of_test(const BrMetric *metric, const char *pattern)
{
    const char *slash = strrchr(metric->test, '/'); /* as in pts/clpeak */
    return g_pattern_match_simple(pattern, metric->test) ||
           (slash && g_pattern_match_simple(pattern, slash + 1)) ||
           g_ascii_strcasecmp(pattern, br_metric_title(metric)) == 0;
}

static gboolean is_named(const BrMetric *metric, const char *text)
{
    g_autofree char *label = br_metric_label(metric);
    return g_strcmp0(metric->key, text) == 0 || strcasestr(label, text);
}

static gboolean is_chosen_metric(const BrMetric *metric, gconstpointer chosen)
{
    return g_hash_table_contains((GHashTable *)chosen, metric);
}

static const char *test_of(const BrMetric *metric)
{
    return metric->test;
}

static const char *key_of(const BrMetric *metric)
{
    return metric->key ? metric->key : metric->description;
}

/* An option that chooses rows. */
typedef struct {
    const char *option;
    gboolean (*matches)(const BrMetric *metric, const char *name);
    const char *(*name_of)(const BrMetric *metric); /* what to suggest */
} Criterion;

static const Criterion by_test = {"--test", is_of_test, test_of}, by_metric = {"--metric", is_named, key_of};

static gboolean fail_no_row(const BrResult *result, const Criterion *by, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < result->metrics->len; i++)
        g_ptr_array_add(names, (gpointer)by->name_of(result->metrics->pdata[i]));
    g_autofree char *suggestion = br_suggest(name, names);
    return br_fail(error, BR_ERROR_USAGE, "%s '%s' matches no row of %s%s", by->option, name, result->title,
                   suggestion);
}

static gboolean select_rows(const Criterion *by, char *const *names, BrResult *result, GError **error)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (char *const *name = names; *name; name++) {
        gboolean any = FALSE;
        for (guint i = 0; i < result->metrics->len; i++) {
            if (by->matches(result->metrics->pdata[i], *name)) {
                g_hash_table_add(chosen, result->metrics->pdata[i]);
                any = TRUE;
            }
        }
        if (!any)
            return fail_no_row(result, by, *name, error);
    }
    br_result_filter_metrics(result, is_chosen_metric, chosen);
    return result->metrics->len > 0 || fail_no_row(result, by, "", error);
}

gboolean br_filter_apply(const BrFilter *filter, BrResult *result, GError **error)
{
    g_autofree char *joined = filter->tests ? g_strjoinv(",", filter->tests) : NULL;
    g_auto(GStrv) tests = joined ? g_strsplit(joined, ",", -1) : NULL;
    return (!filter->only || select_systems(filter->only, result, error)) &&
           (!tests || select_rows(&by_test, tests, result, error)) &&
           (!filter->metrics || select_rows(&by_metric, filter->metrics, result, error));
}

BrSystem *br_filter_find_identity(const BrFilter *filter, const BrResult *result, const char *name,
                                  GError **error)
{
    BrSystem *system = br_lookup_side(result, name, error);
    if (!system && filter->only)
        g_prefix_error(error, "after --only, ");
    return system;
}

static void group_clear(gpointer data)
{
    BrGroup *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->systems);
}

gboolean br_filter_pool(char *const *groups, BrResult *result, GError **error)
{
    g_autoptr(GArray) parsed = g_array_new(FALSE, FALSE, sizeof(BrGroup));
    g_array_set_clear_func(parsed, group_clear);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (char *const *text = groups; text && *text; text++) {
        const char *equals = **text == '=' ? NULL : strchr(*text, '=');
        const BrGroup group = {equals ? g_strndup(*text, (gsize)(equals - *text))
                                      : g_strdelimit(g_strdup(*text), ",", '+'),
                               g_ptr_array_new()};
        g_array_append_val(parsed, group);
        if (!g_utf8_validate(group.name, -1, NULL))
            return br_fail(error, BR_ERROR_USAGE, "the name of a --group must be UTF-8");
        if (!add_listed(result, equals ? equals + 1 : *text, group.systems, error))
            return FALSE;
        for (guint i = 0; i < group.systems->len; i++)
            if (!g_hash_table_add(taken, group.systems->pdata[i]))
                return br_fail(error, BR_ERROR_USAGE, "--group names %s twice",
                               ((BrSystem *)group.systems->pdata[i])->id);
    }
    if (parsed->len > 0)
        br_reshape_pool(result, &g_array_index(parsed, BrGroup, 0), parsed->len);
    return TRUE;
}
