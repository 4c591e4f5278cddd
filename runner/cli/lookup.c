#include "runner/cli/lookup.h"

#include <string.h>

#include "result-store/model/error.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/store.h"
#include "runner/terminal/suggest.h"

#define MAX_LISTED 12

void br_lookup_fail_result(const char *name, const char *what, GError **error)
{
    g_autoptr(GPtrArray) names = br_store_list(error);
    if (!names)
        return;
    g_autofree char *suggestion = br_suggest(name, names);
    br_fail(error, BR_ERROR_INPUT, "there is no %s named '%s'%s", what, name, suggestion);
}

static void fail_unknown_identity(const BrResult *result, const char *id, BrErrorCode code, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < result->identities->len; i++)
        g_ptr_array_add(ids, ((const BrIdentity *)result->identities->pdata[i])->id);
    g_autofree char *listed = br_identity_list_ids(result->identities, MAX_LISTED);
    g_autofree char *suggestion = br_suggest(id, ids);
    br_fail(error, code, "%s has no identity '%s' (it has %s)%s", result->title, id, listed, suggestion);
}

BrIdentity *br_lookup_identity(const BrResult *result, const char *id, GError **error)
{
    BrIdentity *identity = br_result_find_identity(result, id);
    if (!identity && g_str_equal(id, "latest"))
        identity = br_result_latest_identity(result);
    if (!identity)
        fail_unknown_identity(result, id, BR_ERROR_INPUT, error);
    return identity;
}

static gboolean answers_to(const BrIdentity *identity, const char *name)
{
    g_autofree char *qualified = g_strconcat(identity->origin, ":", identity->origin_id, NULL);
    return g_strcmp0(name, qualified) == 0 || g_strcmp0(name, identity->origin) == 0 ||
           g_strcmp0(name, identity->origin_id) == 0;
}

BrIdentity *br_lookup_side(const BrResult *result, const char *name, GError **error)
{
    BrIdentity *found = br_result_find_identity(result, name);
    if (found)
        return found;
    guint count = 0;
    for (guint i = 0; i < result->identities->len; i++) {
        if (answers_to(result->identities->pdata[i], name)) {
            found = result->identities->pdata[i];
            count++;
        }
    }
    if (count == 1)
        return found;
    fail_unknown_identity(result, name, BR_ERROR_USAGE, error);
    return NULL;
}

static gboolean find_stored_identity(BrStored *stored, const char *id, GError **error)
{
    g_autofree char *result_path = g_steal_pointer(&stored->path);
    stored->id = g_strdup(id);
    stored->path = br_identity_folder_path(result_path, id, error);
    if (!stored->path || g_file_test(stored->path, G_FILE_TEST_IS_DIR))
        return stored->path != NULL;
    g_autoptr(BrResult) result = br_store_load(result_path, NULL, error);
    const BrIdentity *identity = result ? br_lookup_identity(result, id, error) : NULL;
    if (!identity)
        return FALSE;
    g_free(stored->id);
    g_free(stored->path);
    stored->id = g_strdup(identity->id);
    stored->path = br_identity_folder_path(result_path, identity->id, error);
    return stored->path != NULL;
}

BrStored *br_stored_find(const char *text, GError **error)
{
    g_autoptr(BrStored) stored = g_new0(BrStored, 1);
    const char *colon = strchr(text, ':');
    stored->name = g_strndup(text, strcspn(text, ":"));
    stored->path = br_store_result_path(stored->name, error);
    if (!stored->path)
        return NULL;
    if (!br_store_has(stored->name)) {
        br_lookup_fail_result(stored->name, "result", error);
        return NULL;
    }
    return !colon || find_stored_identity(stored, colon + 1, error) ? g_steal_pointer(&stored) : NULL;
}

BrStored *br_stored_find_identity(const char *text, GError **error)
{
    g_autoptr(BrStored) stored = br_stored_find(text, error);
    if (!stored || stored->id)
        return g_steal_pointer(&stored);
    g_autoptr(BrResult) result = br_store_load_to_depth(stored->path, NULL, BR_DEPTH_SUMMARIES, error);
    if (!result)
        return NULL;
    if (result->identities->len == 1)
        return find_stored_identity(stored, ((const BrIdentity *)result->identities->pdata[0])->id, error)
                   ? g_steal_pointer(&stored)
                   : NULL;
    g_autofree char *listed = br_identity_list_ids(result->identities, MAX_LISTED);
    br_fail(error, BR_ERROR_USAGE, "name one identity, as %s:ID (it has %s)", stored->name,
            *listed ? listed : "none");
    return NULL;
}

void br_stored_free(BrStored *stored)
{
    if (!stored)
        return;
    g_free(stored->name);
    g_free(stored->id);
    g_free(stored->path);
    g_free(stored);
}
