#include "runner/profile/selection.h"

#include <string.h>

#include "runner/profile/catalog.h"
#include "runner/profile/vocabulary.h"

#define MAX_SELECTED 100000

typedef struct {
    BrSelection *selection;
    gboolean offline;
    GHashTable *profiles; /* by folder */
    GPtrArray *open;      /* the folders of the suites that are being unfolded */
} Walk;

static gboolean add(Walk *walk, const BrListing *listing, const BrSuiteEntry *entry, gboolean api_settled,
                    GError **error);

/* A mistyped name leaves the option that was meant to run all its entries. */
static void check_option_select(const BrSuiteEntry *entry, const GPtrArray *options, GPtrArray *warnings)
{
    for (char **item = entry->option_select; *item; item++) {
        g_auto(GStrv) sides = g_strsplit(*item, "=", 2);
        const BrOption *option = NULL;
        for (guint i = 0; !option && i < options->len; i++)
            option = br_option_is_called(options->pdata[i], sides[0]) ? options->pdata[i] : NULL;
        if (!option)
            g_ptr_array_add(warnings, g_strdup_printf("%s: %s has no option for '%s', which is ignored",
                                                      entry->place, entry->test, *item));
        else if (!sides[1] || (!option->free_text && !br_option_find_entry(option, sides[1])))
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s: %s offers no '%s' for %s", entry->place, entry->test,
                                            sides[1] ? g_strstrip(sides[1]) : "", option->identifier));
    }
}

static void take_warnings(GPtrArray *warnings, const BrProfile *profile)
{
    for (; profile; profile = profile->parent)
        for (guint i = 0; i < profile->warnings->len; i++)
            g_ptr_array_add(warnings, g_strdup(profile->warnings->pdata[i]));
}

static gboolean add_profile(Walk *walk, const char *folder, const BrSuiteEntry *entry, GError **error)
{
    BrSelected selected = {g_hash_table_lookup(walk->profiles, folder), entry};
    if (!selected.profile) {
        selected.profile = br_profile_load(folder, walk->offline, error);
        if (!selected.profile)
            return FALSE;
        g_ptr_array_add(walk->selection->profiles, selected.profile);
        g_hash_table_insert(walk->profiles, selected.profile->folder, selected.profile);
        take_warnings(walk->selection->warnings, selected.profile);
    }
    if (entry)
        check_option_select(entry, selected.profile->options, walk->selection->warnings);
    g_array_append_val(walk->selection->tests, selected);
    return walk->selection->tests->len <= MAX_SELECTED ||
           br_fail(error, BR_ERROR_INPUT, "the suites name more than %d tests", MAX_SELECTED);
}

static gboolean add_entry(Walk *walk, const char *folder, const BrSuiteEntry *entry, gboolean api_settled,
                          GError **error)
{
    /* A suite often has the name of its main profile, and then means that. */
    g_autoptr(GError) cause = NULL;
    BrSearch search = {.kinds = BR_REMOTE_ANY, .referrer = folder, .offline = walk->offline};
    g_autoptr(BrListing) listing = br_catalog_find(entry->test, &search, &cause);
    if (listing && g_str_equal(listing->folder, folder)) {
        search.kinds = BR_REMOTE_PROFILE;
        g_autoptr(BrListing) namesake = br_catalog_find(entry->test, &search, NULL);
        if (namesake)
            return add(walk, namesake, entry, api_settled, error);
    }
    if (!listing && walk->offline && br_catalog_name_is_public(entry->test)) {
        g_ptr_array_add(walk->selection->warnings,
                        g_strdup_printf("%s: a run would have to fetch %s", entry->place, entry->test));
        return TRUE;
    }
    if (!listing)
        return br_fail(error, BR_ERROR_INPUT, "%s: %s", entry->place, cause->message);
    if (g_ptr_array_find_with_equal_func(walk->open, listing->folder, g_str_equal, NULL))
        return br_fail(error, BR_ERROR_INPUT, "%s: the suite %s includes itself", entry->place, entry->test);
    if (walk->open->len > BR_MAX_NESTING)
        return br_fail(error, BR_ERROR_INPUT, "%s: suites nest over %d deep", entry->place, BR_MAX_NESTING);
    return add(walk, listing, entry, api_settled, error);
}

/* A suite is unfolded once: its tests would only be planned twice, and nesting could multiply them. */
static gboolean add_suite(Walk *walk, const char *folder, gboolean api_settled, GError **error)
{
    BrSelection *selection = walk->selection;
    if (g_hash_table_contains(selection->suites, folder))
        return TRUE;
    BrSuite *suite = br_suite_load(folder, error);
    if (!suite)
        return FALSE;
    g_hash_table_insert(selection->suites, g_strdup(folder), suite);
    br_vocabulary_check(folder, BR_SUITE_DEFINITION, selection->warnings);
    if (suite->api && !api_settled &&
        !g_ptr_array_find_with_equal_func(selection->apis, suite->api, g_str_equal, NULL))
        g_ptr_array_add(selection->apis, suite->api);
    g_ptr_array_add(walk->open, (gpointer)folder);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < suite->entries->len; i++)
        ok = add_entry(walk, folder, suite->entries->pdata[i], api_settled || suite->api, error);
    g_ptr_array_remove_index(walk->open, walk->open->len - 1);
    return ok;
}

static gboolean add(Walk *walk, const BrListing *listing, const BrSuiteEntry *entry, gboolean api_settled,
                    GError **error)
{
    return listing->is_suite ? add_suite(walk, listing->folder, api_settled, error)
                             : add_profile(walk, listing->folder, entry, error);
}

static BrSelection *empty_selection(void)
{
    BrSelection *selection = g_new0(BrSelection, 1);
    selection->tests = g_array_new(FALSE, FALSE, sizeof(BrSelected));
    selection->profiles = g_ptr_array_new_with_free_func((GDestroyNotify)br_profile_unref);
    selection->apis = g_ptr_array_new();
    selection->warnings = g_ptr_array_new_with_free_func(g_free);
    selection->suites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)br_suite_free);
    return selection;
}

BrSelection *br_selection_of_command(BrUserCommand *command)
{
    BrSelection *selection = empty_selection();
    g_autofree char *folder = g_get_current_dir();
    const BrSelected selected = {.profile = br_profile_for_command(command, folder)};
    g_ptr_array_add(selection->profiles, selected.profile);
    g_array_append_val(selection->tests, selected);
    selection->name = g_strdup(selected.profile->name);
    return selection;
}

BrSelection *br_selection_new(char *const *names, gboolean offline, GError **error)
{
    g_autoptr(BrSelection) selection = empty_selection();
    g_autoptr(GHashTable) profiles = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    Walk walk = {selection, offline, profiles, open};
    for (char *const *name = names; *name; name++) {
        const BrSearch search = {.kinds = BR_REMOTE_ANY, .offline = offline};
        g_autoptr(BrListing) listing = br_catalog_find(*name, &search, error);
        if (!listing || !add(&walk, listing, NULL, FALSE, error))
            return NULL;
        if (!selection->name)
            selection->name = g_path_get_basename(listing->name);
    }
    return g_steal_pointer(&selection);
}

void br_selection_free(BrSelection *selection)
{
    if (!selection)
        return;
    g_array_unref(selection->tests);
    g_ptr_array_unref(selection->profiles);
    g_ptr_array_unref(selection->apis);
    g_ptr_array_unref(selection->warnings);
    g_hash_table_unref(selection->suites);
    g_free(selection->name);
    g_free(selection);
}
