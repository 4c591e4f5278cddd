#include "runner/cli/filter.h"

#include <string.h>

#include "result-store/analysis/reshape.h"
#include "runner/cli/lookup.h"
#include "runner/terminal/suggest.h"

const BrCommandOption br_filter_options[] = {
    BR_OPTION(BrFilter, only, "only", "ID,...", "Keep only these identities"),
    BR_OPTION(BrFilter, tests, "test", "TEST,...", "Keep only the rows of these tests"),
    BR_OPTION(BrFilter, rows, "metric", "TEXT", "Keep only the rows with this key, or TEXT in their name"),
    BR_OPTION(BrFilter, excluded, "exclude", "TEXT",
              "Drop the rows with this key or test, or TEXT in their name"),
    {0},
};

/* FALSE when `name` is neither an id nor a source's name. */
static gboolean add_named(const BrResult *result, const char *name, GPtrArray *identities)
{
    const guint before = identities->len;
    BrIdentity *exact = br_result_find_identity(result, name);
    if (exact)
        g_ptr_array_add(identities, exact);
    for (guint i = 0; !exact && i < result->identities->len; i++)
        if (g_strcmp0(((BrIdentity *)result->identities->pdata[i])->origin, name) == 0)
            g_ptr_array_add(identities, result->identities->pdata[i]);
    return identities->len > before;
}

/* An id may hold commas itself, so the longest start of the list that names something is taken first. */
static gboolean add_listed(const BrResult *result, const char *list, GPtrArray *identities, GError **error)
{
    if (!*list)
        return br_fail(error, BR_ERROR_USAGE, "a list of identities is empty");
    for (const char *rest = list;; rest++) {
        g_autofree char *name = g_strdup(rest);
        gboolean named = add_named(result, name, identities);
        for (char *comma; !named && (comma = strrchr(name, ','));) {
            *comma = '\0';
            named = add_named(result, name, identities);
        }
        BrIdentity *identity = named ? NULL : br_lookup_side(result, name, error);
        if (identity)
            g_ptr_array_add(identities, identity);
        rest += strlen(name);
        if (!*rest || (!named && !identity))
            return named || identity;
    }
}

static gboolean is_chosen_identity(const BrIdentity *identity, gconstpointer chosen)
{
    return g_hash_table_contains((GHashTable *)chosen, identity);
}

GPtrArray *br_filter_list_identities(char *const *lists, const BrResult *result, GError **error)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    for (char *const *list = lists; *list; list++)
        if (!add_listed(result, *list, identities, error))
            return NULL;
    return g_steal_pointer(&identities);
}

gboolean br_filter_order(char *const *lists, BrResult *result, GError **error)
{
    g_autoptr(GPtrArray) ordered = br_filter_list_identities(lists, result, error);
    if (!ordered)
        return FALSE;
    g_ptr_array_extend(ordered, result->identities, NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ordered->len; i++)
        if (g_hash_table_add(placed, ordered->pdata[i]))
            result->identities->pdata[g_hash_table_size(placed) - 1] = ordered->pdata[i];
    return TRUE;
}

static gboolean select_identities(char *const *lists, BrResult *result, GError **error)
{
    g_autoptr(GPtrArray) identities = br_filter_list_identities(lists, result, error);
    if (!identities)
        return FALSE;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < identities->len; i++)
        g_hash_table_add(chosen, identities->pdata[i]);
    br_result_filter_identities(result, is_chosen_identity, chosen);
    return TRUE;
}

static gboolean is_of_test(const BrRow *row, const char *pattern)
{
    const char *slash = strrchr(row->test, '/'); /* as in pts/clpeak */
    return g_pattern_match_simple(pattern, row->test) ||
           (slash && g_pattern_match_simple(pattern, slash + 1)) ||
           g_ascii_strcasecmp(pattern, br_row_title(row)) == 0;
}

static gboolean is_named(const BrRow *row, const char *text)
{
    g_autofree char *label = br_row_label(row);
    return g_strcmp0(row->key, text) == 0 || strcasestr(label, text);
}

static gboolean is_chosen_row(const BrRow *row, gconstpointer chosen)
{
    return g_hash_table_contains((GHashTable *)chosen, row);
}

static gboolean is_other_row(const BrRow *row, gconstpointer chosen)
{
    return !is_chosen_row(row, chosen);
}

static gboolean is_named_or_of_test(const BrRow *row, const char *text)
{
    return is_named(row, text) || is_of_test(row, text);
}

static const char *test_of(const BrRow *row)
{
    return row->test;
}

static const char *key_of(const BrRow *row)
{
    return row->key ? row->key : row->description;
}

/* An option that chooses rows. */
typedef struct {
    const char *option;
    gboolean (*matches)(const BrRow *row, const char *name);
    const char *(*name_of)(const BrRow *row); /* what to suggest */
    gboolean (*keeps)(const BrRow *row, gconstpointer chosen);
} Criterion;

static const Criterion by_test = {"--test", is_of_test, test_of, is_chosen_row};
static const Criterion by_row = {"--metric", is_named, key_of, is_chosen_row};
static const Criterion by_exclusion = {"--exclude", is_named_or_of_test, key_of, is_other_row};

static gboolean fail_no_row(const BrResult *result, const Criterion *by, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < result->rows->len; i++)
        g_ptr_array_add(names, (gpointer)by->name_of(result->rows->pdata[i]));
    g_autofree char *suggestion = br_suggest(name, names);
    return br_fail(error, BR_ERROR_USAGE, "%s '%s' matches no row of %s%s", by->option, name, result->title,
                   suggestion);
}

static gboolean select_rows(const Criterion *by, char *const *names, BrResult *result, GError **error)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (char *const *name = names; *name; name++) {
        gboolean any = FALSE;
        for (guint i = 0; i < result->rows->len; i++) {
            if (by->matches(result->rows->pdata[i], *name)) {
                g_hash_table_add(chosen, result->rows->pdata[i]);
                any = TRUE;
            }
        }
        if (!any)
            return fail_no_row(result, by, *name, error);
    }
    br_result_filter_rows(result, by->keeps, chosen);
    return result->rows->len > 0 ||
           br_fail(error, BR_ERROR_USAGE, "%s leaves no row of %s", by->option, result->title);
}

gboolean br_filter_apply(const BrFilter *filter, BrResult *result, GError **error)
{
    g_autofree char *joined = filter->tests ? g_strjoinv(",", filter->tests) : NULL;
    g_auto(GStrv) tests = joined ? g_strsplit(joined, ",", -1) : NULL;
    return (!filter->excluded || select_rows(&by_exclusion, filter->excluded, result, error)) &&
           (!filter->only || select_identities(filter->only, result, error)) &&
           (!tests || select_rows(&by_test, tests, result, error)) &&
           (!filter->rows || select_rows(&by_row, filter->rows, result, error));
}

BrIdentity *br_filter_find_identity(const BrFilter *filter, const BrResult *result, const char *name,
                                    GError **error)
{
    BrIdentity *identity = br_lookup_side(result, name, error);
    if (!identity && filter->only)
        g_prefix_error(error, "after --only, ");
    return identity;
}

static void group_clear(gpointer data)
{
    BrGroup *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->identities);
}

gboolean br_filter_pool(char *const *groups, BrResult *result, GError **error)
{
    g_autoptr(GArray) parsed = g_array_new(FALSE, FALSE, sizeof(BrGroup));
    g_array_set_clear_func(parsed, group_clear);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (char *const *text = groups; text && *text; text++) {
        const char *equals =
            **text == '=' || br_result_find_identity(result, *text) ? NULL : strchr(*text, '=');
        const BrGroup group = {equals ? g_strndup(*text, (gsize)(equals - *text))
                                      : g_strdelimit(g_strdup(*text), ",", '+'),
                               g_ptr_array_new()};
        g_array_append_val(parsed, group);
        if (!g_utf8_validate(group.name, -1, NULL))
            return br_fail(error, BR_ERROR_USAGE, "the name of a --group must be UTF-8");
        if (!add_listed(result, equals ? equals + 1 : *text, group.identities, error))
            return FALSE;
        for (guint i = 0; i < group.identities->len; i++)
            if (!g_hash_table_add(taken, group.identities->pdata[i]))
                return br_fail(error, BR_ERROR_USAGE, "--group names %s twice",
                               ((BrIdentity *)group.identities->pdata[i])->id);
    }
    if (parsed->len > 0)
        br_reshape_pool(result, &g_array_index(parsed, BrGroup, 0), parsed->len);
    return TRUE;
}
