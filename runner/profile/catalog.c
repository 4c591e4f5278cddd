#include "runner/profile/catalog.h"

#include <string.h>

#include "result-store/store/files.h"
#include "runner/profile/definition.h"
#include "runner/system/host.h"
#include "runner/terminal/suggest.h"

#define MAX_SCAN_DEPTH 3 /* ROOT/test-profiles/REPOSITORY/NAME */

static gboolean holds_definition(const char *folder)
{
    return br_folder_has(folder, BR_TEST_DEFINITION) || br_folder_has(folder, BR_SUITE_DEFINITION);
}

static void scan(const char *path, guint depth, GPtrArray *folders)
{
    if (holds_definition(path)) {
        g_ptr_array_add(folders, g_strdup(path));
        return;
    }
    g_autoptr(GPtrArray) names = depth > 0 ? br_folder_list(path, NULL) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
        scan(child, depth - 1, folders);
    }
}

void br_catalog_scan(const char *path, GPtrArray *folders)
{
    scan(path, MAX_SCAN_DEPTH, folders);
}

char *br_catalog_phoronix_folder(void)
{
    const char *override = g_getenv("PTS_USER_PATH_OVERRIDE");
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".phoronix-test-suite", NULL);
    if (override && *override)
        return g_strdup(override);
    return g_strdup(g_file_test(usual, G_FILE_TEST_IS_DIR) ? usual : "/var/lib/phoronix-test-suite");
}

static GPtrArray *search_roots(void)
{
    GPtrArray *roots = g_ptr_array_new_with_free_func(g_free);
    const char *search_path = g_getenv("BENCHRUN_PROFILE_PATH");
    g_auto(GStrv) given = g_strsplit(search_path ? search_path : "", ":", -1);
    for (char **root = given; *root; root++)
        if (**root)
            g_ptr_array_add(roots, g_strdup(*root));
    g_ptr_array_add(roots, g_build_filename(br_host()->program_folder, "profiles", NULL));
    g_ptr_array_add(roots, g_build_filename(br_host()->program_folder, "../share/benchrun/profiles", NULL));
    g_ptr_array_add(roots, br_openbenchmarking_folder(BR_REMOTE_PROFILE));
    g_ptr_array_add(roots, br_openbenchmarking_folder(BR_REMOTE_SUITE));
    g_autofree char *phoronix = br_catalog_phoronix_folder();
    g_ptr_array_add(roots, g_build_filename(phoronix, "test-profiles", NULL));
    g_ptr_array_add(roots, g_build_filename(phoronix, "test-suites", NULL));
    return roots;
}

/* The listings at and below `root`. A suite looks up each of its tests, so a root is scanned only once. */
static const GPtrArray *listings_below(const char *root, guint depth)
{
    static GHashTable *scanned;
    if (!scanned)
        scanned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf("%u%s", depth, root);
    GPtrArray *listings = g_hash_table_lookup(scanned, key);
    if (listings)
        return listings;
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    scan(root, depth, folders);
    listings = g_ptr_array_new_with_free_func((GDestroyNotify)br_listing_free);
    for (guint i = 0; i < folders->len; i++)
        g_ptr_array_add(listings, br_listing_new(folders->pdata[i]));
    g_hash_table_insert(scanned, g_steal_pointer(&key), listings);
    return listings;
}

static const BrListing *newest(const GPtrArray *listings, const char *name, const char *version,
                               const BrSearch *search)
{
    const BrListing *best = NULL;
    for (guint i = 0; i < listings->len; i++) {
        const BrListing *listing = listings->pdata[i];
        if (g_str_equal(listing->name, name) && br_listing_has_version(listing, version) &&
            search->kinds & (listing->is_suite ? BR_REMOTE_SUITE : BR_REMOTE_PROFILE) &&
            (!best || br_listing_is_newer(listing, best)))
            best = listing;
    }
    return best;
}

/* The sets of listings to search, in order. */
static GPtrArray *shelves_for(const char *referrer)
{
    GPtrArray *shelves = g_ptr_array_new();
    if (referrer) {
        g_autoptr(BrListing) listing = br_listing_new(referrer);
        g_autofree char *parent = g_path_get_dirname(listing->folder);
        g_ptr_array_add(shelves, (gpointer)listings_below(parent, 1));
        if (strchr(listing->name, '/') || g_str_has_suffix(parent, "/suites")) {
            g_autofree char *grandparent = g_path_get_dirname(parent);
            g_ptr_array_add(shelves, (gpointer)listings_below(grandparent, 2));
        }
    }
    g_autoptr(GPtrArray) roots = search_roots();
    for (guint i = 0; i < roots->len; i++)
        g_ptr_array_add(shelves, (gpointer)listings_below(roots->pdata[i], MAX_SCAN_DEPTH));
    return shelves;
}

static const BrListing *find_on_shelves(const GPtrArray *shelves, const char *name, const char *version,
                                        const BrSearch *search)
{
    const BrListing *found = NULL;
    for (guint i = 0; !found && i < shelves->len; i++)
        found = newest(shelves->pdata[i], name, version, search);
    return found;
}

static const BrListing *find_here(const char *typed, const BrSearch *search)
{
    g_autofree char *name = g_strdup(typed);
    g_autofree char *version = br_name_cut_version(name);
    g_autoptr(GPtrArray) shelves = shelves_for(search->referrer);
    const BrListing *found = find_on_shelves(shelves, name, version, search);
    for (const char *const *repository = br_repositories; !found && *repository; repository++) {
        g_autofree char *qualified = g_build_filename(*repository, name, NULL);
        found = find_on_shelves(shelves, qualified, version, search);
    }
    if (!found && g_str_has_prefix(name, "local/"))
        found = find_on_shelves(shelves, name + strlen("local/"), version, search);
    return found;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp((*(BrListing *const *)a)->name, (*(BrListing *const *)b)->name);
}

GPtrArray *br_catalog_list(void)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)br_listing_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) shelves = shelves_for(NULL);
    for (guint i = 0; i < shelves->len; i++) {
        const GPtrArray *shelf = shelves->pdata[i];
        g_autoptr(GHashTable) best = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint j = 0; j < shelf->len; j++) {
            BrListing *listing = shelf->pdata[j];
            const BrListing *rival = g_hash_table_lookup(best, listing->name);
            if (!rival || br_listing_is_newer(listing, rival))
                g_hash_table_insert(best, listing->name, listing);
        }
        for (guint j = 0; j < shelf->len; j++) {
            BrListing *listing = shelf->pdata[j];
            if (g_hash_table_lookup(best, listing->name) == listing && g_hash_table_add(seen, listing->name))
                g_ptr_array_add(all, br_listing_new(listing->folder));
        }
    }
    g_ptr_array_sort(all, compare_names);
    return all;
}

gboolean br_catalog_name_is_valid(const char *name)
{
    const char *slash = strchr(name, '/');
    return !strchr("./", name[0]) && (!slash || (!strchr("./", slash[1]) && !strchr(slash + 1, '/')));
}

gboolean br_catalog_name_is_public(const char *name)
{
    return strchr(name, '/') && !g_str_has_prefix(name, "local/");
}

static void fail_unknown(const char *name, const GError *remote, GError **error)
{
    g_autoptr(GPtrArray) listings = br_catalog_list();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < listings->len; i++)
        g_ptr_array_add(names, ((BrListing *)listings->pdata[i])->name);
    g_autofree char *suggestion = br_suggest(name, names);
    br_fail(error, BR_ERROR_INPUT, "there is no test or suite '%s'%s%s%s", name, suggestion,
            remote ? "\nIt could not be fetched: " : "", remote ? remote->message : "");
}

BrListing *br_catalog_find(const char *name, const BrSearch *search, GError **error)
{
    if (!search->referrer && holds_definition(name))
        return br_listing_new(name);
    const gboolean valid = br_catalog_name_is_valid(name);
    const BrListing *found = valid ? find_here(name, search) : NULL;
    if (found)
        return br_listing_new(found->folder);
    if (!search->referrer && (!valid || g_file_test(name, G_FILE_TEST_IS_DIR))) {
        br_fail(error, BR_ERROR_INPUT, "%s: no " BR_TEST_DEFINITION " or " BR_SUITE_DEFINITION " is there",
                name);
        return NULL;
    }
    g_autoptr(GError) remote = NULL;
    const gboolean fetch = valid && !search->offline && br_catalog_name_is_public(name);
    g_autofree char *folder = fetch ? br_openbenchmarking_fetch(name, search->kinds, &remote) : NULL;
    if (!folder)
        fail_unknown(name, remote, error);
    return folder ? br_listing_new(folder) : NULL;
}
