#include "runner/profile/listing.h"

#include <string.h>

#include "runner/profile/definition.h"

const char *const br_repositories[] = {"local", "pts", "system", "git", "windows", NULL};

char *br_name_cut_version(char *name)
{
    char *dash = strrchr(name, '-');
    if (!dash || dash == name || !g_ascii_isdigit(dash[1]) ||
        !g_regex_match_simple("^[0-9]+\\.[0-9]+\\.([0-9]+|x)$", dash + 1, G_REGEX_RAW, 0))
        return NULL;
    *dash = '\0';
    return g_strdup(dash + 1);
}

BrListing *br_listing_new(const char *folder)
{
    BrListing *listing = g_new0(BrListing, 1);
    listing->folder = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(listing->folder);
    g_autofree char *parent = g_path_get_dirname(listing->folder);
    g_autofree char *repository = g_path_get_basename(parent);
    g_autofree char *store = g_path_get_dirname(parent);
    listing->version = br_name_cut_version(name);
    const gboolean in_repository = g_strv_contains(br_repositories, repository) ||
                                   g_str_has_suffix(store, "/test-profiles") ||
                                   g_str_has_suffix(store, "/test-suites");
    listing->name = in_repository ? g_build_filename(repository, name, NULL) : g_steal_pointer(&name);
    listing->is_suite = br_folder_has(folder, BR_SUITE_DEFINITION);
    return listing;
}

void br_listing_free(BrListing *listing)
{
    if (!listing)
        return;
    g_free(listing->folder);
    g_free(listing->name);
    g_free(listing->version);
    g_free(listing);
}

gboolean br_listing_is_newer(const BrListing *listing, const BrListing *other)
{
    return other->version && (!listing->version || strverscmp(listing->version, other->version) > 0);
}

gboolean br_listing_has_version(const BrListing *listing, const char *version)
{
    if (!version || !listing->version)
        return !version;
    return g_str_has_suffix(version, "x") ? strncmp(listing->version, version, strlen(version) - 1) == 0
                                          : g_str_equal(listing->version, version);
}
