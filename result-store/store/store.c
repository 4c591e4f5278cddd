#include "result-store/store/store.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "result-store/home.h"
#include "result-store/model/error.h"
#include "result-store/store/annotation.h"
#include "result-store/store/files.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/journal.h"

#define MAX_NAME_BYTES 200

static char *results_path(const char *name)
{
    g_autofree char *home = br_store_home();
    return g_build_filename(home, "results", name, NULL);
}

char *br_store_result_path(const char *name, GError **error)
{
    gboolean valid =
        *name && !strchr(".-", *name) && strlen(name) <= MAX_NAME_BYTES && g_utf8_validate(name, -1, NULL);
    for (const char *at = name; valid && *at; at++)
        valid = *at != '/' && *at != ':' && !g_ascii_iscntrl(*at);
    if (valid)
        return results_path(name);
    br_fail(error, BR_ERROR_USAGE,
            "'%s' cannot name a result: use up to %d bytes, no '/' or ':', and no '.' or '-' at the start",
            name, MAX_NAME_BYTES);
    return NULL;
}

gboolean br_store_has(const char *name)
{
    g_autofree char *path = br_store_result_path(name, NULL);
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *entry; folder && (entry = g_dir_read_name(folder));)
        if (entry[0] != '.')
            return TRUE;
    return FALSE;
}

GPtrArray *br_store_list(GError **error)
{
    g_autofree char *path = results_path(NULL);
    GPtrArray *names = br_folder_list(path, error);
    for (guint i = names ? names->len : 0; i-- > 0;)
        if (!br_store_has(names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

/* The folders of the identities at `path`: itself, or those in it. */
static GPtrArray *identity_paths(const char *path, const char *id, GError **error)
{
    g_autofree char *named = id ? br_identity_folder_path(path, id, NULL) : NULL;
    const char *only = named && br_identity_folder_exists(named) ? named : path;
    if (br_identity_folder_exists(only)) {
        GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(paths, g_strdup(only));
        return paths;
    }
    GPtrArray *paths = br_folder_list(path, error);
    for (guint i = paths ? paths->len : 0; i-- > 0;) {
        g_autofree char *name = paths->pdata[i];
        paths->pdata[i] = g_build_filename(path, name, NULL);
        if (!g_file_test(paths->pdata[i], G_FILE_TEST_IS_DIR))
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

static gboolean is_too_new(const GError *error)
{
    return g_error_matches(error, BR_ERROR, BR_ERROR_SYSTEM);
}

static gboolean load_imported_row(BrResult *result, const BrIdentity *identity, const json_t *entry,
                                  GError **error)
{
    g_autoptr(BrRow) definition = br_row_from_json(entry, error);
    if (!definition)
        return FALSE;
    if (!json_object_get(entry, "value")) { /* it only keeps the row's place */
        br_result_row_for(result, definition);
        return TRUE;
    }
    BrValue *value = br_value_from_json(json_object_get(entry, "value"), error);
    if (value)
        br_result_put_value(result, definition, identity, value);
    return value != NULL;
}

static void load_imported(BrResult *result, const BrIdentity *identity, const BrIdentityFolder *folder)
{
    const json_t *rows = json_object_get(folder->content, "metrics");
    if (!json_is_array(rows))
        br_result_warn(result, "%s: it has neither a plan nor a list of metrics", folder->path);
    for (gsize i = 0; i < json_array_size(rows); i++) {
        g_autoptr(GError) cause = NULL;
        if (!load_imported_row(result, identity, json_array_get(rows, i), &cause))
            br_result_warn(result, "%s: metrics[%zu] is damaged and was skipped: %s", folder->path, i,
                           cause->message);
    }
}

static void derive_trial(const BrTrial *trial, gpointer derivation)
{
    br_derivation_add(derivation, trial);
}

static gboolean load_run(BrResult *result, BrIdentity *identity, const BrIdentityFolder *folder,
                         BrDepth depth, GError **error)
{
    g_autoptr(BrDerivation) derivation =
        br_derivation_new(identity, json_object_get(folder->content, "plan"), depth);
    g_autoptr(BrProgress) progress = br_progress_scan(folder->path, depth == BR_DEPTH_SUMMARIES, derive_trial,
                                                      derivation, result->warnings, error);
    if (!progress)
        return FALSE;
    br_derivation_finish(derivation, result);
    if (!br_identity_folder_is_finished(folder, progress)) {
        identity->incomplete = TRUE;
        br_result_warn(result,
                       "%s:%s is unfinished; unless it is still running, 'benchrun resume' completes it",
                       result->title, identity->id);
    }
    return TRUE;
}

static gboolean load_identity(BrResult *result, BrIdentityFolder *folder, BrDepth depth, GError **error)
{
    BrIdentity *identity = br_result_add_identity(result, g_steal_pointer(&folder->identity));
    br_annotations_apply(folder->path, identity->details, result->warnings);
    br_identity_read_price(identity);
    if (!result->description)
        result->description = g_strdup(br_json_get_text(folder->content, "description"));
    json_object_update_missing(result->details, json_object_get(folder->content, "details"));
    if (json_object_get(folder->content, "plan"))
        return load_run(result, identity, folder, depth, error);
    load_imported(result, identity, folder);
    return TRUE;
}

static int compare_by_creation(gconstpointer a, gconstpointer b, gpointer times)
{
    const gint64 first = *(gint64 *)g_hash_table_lookup(times, *(char *const *)a);
    const gint64 second = *(gint64 *)g_hash_table_lookup(times, *(char *const *)b);
    return (first > second) - (first < second);
}

static void sort_by_creation(GPtrArray *paths)
{
    g_autoptr(GHashTable) times = g_hash_table_new(NULL, NULL);
    g_autofree gint64 *times_us = g_new(gint64, paths->len);
    for (guint i = 0; i < paths->len; i++) {
        times_us[i] = br_identity_folder_created_us(paths->pdata[i]);
        g_hash_table_insert(times, paths->pdata[i], &times_us[i]);
    }
    g_ptr_array_sort_with_data(paths, compare_by_creation, times);
}

BrResult *br_store_load_to_depth(const char *path, const char *id, BrDepth depth, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GPtrArray) paths = identity_paths(absolute, id, error);
    if (!paths)
        return NULL;
    sort_by_creation(paths);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autoptr(BrResult) result = br_result_new(name);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(BrIdentityFolder) folder = br_identity_folder_open(paths->pdata[i], &cause);
        if (folder && load_identity(result, folder, depth, &cause))
            continue;
        if (is_too_new(cause) || (result->identities->len == 0 && i + 1 == paths->len)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        br_result_warn(result, "%s; the rest was read", cause->message);
    }
    if (!br_identity_folder_exists(absolute))
        br_annotations_apply(absolute, result->details, result->warnings);
    br_result_drop_empty_rows(result);
    return g_steal_pointer(&result);
}

BrResult *br_store_load(const char *path, const char *id, GError **error)
{
    return br_store_load_to_depth(path, id, BR_DEPTH_WHOLE, error);
}

gboolean br_store_check_version(const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = identity_paths(path, NULL, error);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(GError) cause = NULL;
        br_identity_folder_free(br_identity_folder_open(paths->pdata[i], &cause));
        if (is_too_new(cause)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return paths != NULL;
}

gboolean br_store_rename(const char *from_path, const char *to_path, GError **error)
{
    g_autofree char *from_parent = g_path_get_dirname(from_path);
    g_autofree char *to_parent = g_path_get_dirname(to_path);
    if (!br_store_check_version(from_path, error) ||
        (br_identity_folder_exists(from_path) && !br_store_check_version(to_parent, error)) ||
        !br_folder_make(to_parent, error))
        return FALSE;
    if (rename(from_path, to_path) == 0)
        return br_folder_sync(to_parent, error) && br_folder_sync(from_parent, error);
    if (errno != ENOTEMPTY && errno != EEXIST)
        return br_fail_errno(error, "cannot rename %s", from_path);
    return br_fail(error, BR_ERROR_EXISTS, "%s exists already, and nothing is overwritten", to_path);
}

gboolean br_store_remove(const char *path, GError **error)
{
    if (!br_store_check_version(path, error))
        return FALSE;
    /* Hidden first, so that a crash while deleting leaves no half identity in view. */
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *hidden = g_strdup_printf("%s/.removed-%08x", parent, g_random_int());
    if (rename(path, hidden) != 0)
        return br_fail_errno(error, "cannot remove %s", path);
    return br_folder_sync(parent, error) && br_folder_remove(hidden, error);
}
