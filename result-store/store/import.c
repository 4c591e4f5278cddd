#include "result-store/store/import.h"

#include <stdlib.h>
#include <string.h>

#include "result-store/model/error.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/store.h"

static void add_json(GChecksum *checksum, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    g_checksum_update(checksum, (const guchar *)text, -1);
    free(text);
    json_decref(json);
}

typedef struct {
    const char *path;
    GHashTable *by_run;         /* a run's fingerprint to the ids (a GPtrArray) that have it */
    GHashTable *by_description; /* likewise for a description's, until its identities have been read alone */
    GHashTable *tried; /* the last number tried for each id, so that a thousand "a" do not each start at 2 */
} Destination;

static GChecksum *description_checksum(const BrIdentity *identity)
{
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    json_t *described = br_identity_to_json(identity);
    json_object_del(described, "id");
    /* It is the same run, whatever the user has said of it since. */
    g_autoptr(json_t) details = json_copy(json_object_get(described, "details"));
    static const char *const annotations[] = {BR_DETAIL_TITLE, BR_DETAIL_NOTES, BR_DETAIL_PRICE,
                                              BR_DETAIL_COST};
    for (gsize i = 0; i < G_N_ELEMENTS(annotations); i++)
        json_object_del(details, annotations[i]);
    json_object_del(described, "details");
    br_json_set_filled(described, "details", details);
    /* 0.1.1 did not read the estimate, and what it imported must still be known again. */
    json_t *device = json_copy(json_object_get(described, "device"));
    json_object_del(device, "estimated_fp32");
    if (device)
        json_object_set_new(described, "device", device);
    add_json(checksum, described);
    return checksum;
}

/* The same for the same run, whatever its id, the order of its rows, and the flags that an export's audit
 * added. */
static char *fingerprint(const BrResult *result, const BrIdentity *identity)
{
    g_autoptr(GChecksum) checksum = description_checksum(identity);
    json_t *values = json_object();
    for (guint i = 0; i < result->rows->len; i++) {
        const BrValue *value = br_row_value(result->rows->pdata[i], identity);
        if (!value)
            continue;
        g_autofree char *key = br_row_pairing_key(result->rows->pdata[i]);
        json_t *json = br_value_to_json(value);
        json_object_del(json, "flags");
        json_object_set_new(values, key, json);
    }
    add_json(checksum, values);
    return g_strdup(g_checksum_get_string(checksum));
}

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

static void index_add(GHashTable *index, const char *print, const char *id)
{
    if (!g_hash_table_contains(index, print))
        g_hash_table_insert(index, g_strdup(print), g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(g_hash_table_lookup(index, print), g_strdup(id));
}

static gboolean index_stored(const Destination *to, GError **error)
{
    g_autoptr(BrResult) stored = br_store_load(to->path, NULL, error);
    for (guint i = 0; stored && i < stored->identities->len; i++) {
        const BrIdentity *identity = stored->identities->pdata[i];
        g_autofree char *print = fingerprint(stored, identity);
        g_autoptr(GChecksum) description = description_checksum(identity);
        index_add(to->by_run, print, identity->id);
        index_add(to->by_description, g_checksum_get_string(description), identity->id);
    }
    return stored != NULL;
}

/* Beside other identities, a run's rows may be converted or kept apart, and so differ from those of the file
 * that it came from. This adds how the stored runs that are described like `identity` read alone. */
static void index_lookalikes(const Destination *to, const BrIdentity *identity)
{
    g_autoptr(GChecksum) description = description_checksum(identity);
    const GPtrArray *ids = g_hash_table_lookup(to->by_description, g_checksum_get_string(description));
    for (guint i = 0; ids && i < ids->len; i++) {
        g_autoptr(BrResult) alone = br_store_load(to->path, ids->pdata[i], NULL);
        const BrIdentity *stored = alone ? br_result_find_identity(alone, ids->pdata[i]) : NULL;
        g_autofree char *print = stored ? fingerprint(alone, stored) : NULL;
        if (print)
            index_add(to->by_run, print, stored->id);
    }
    g_hash_table_remove(to->by_description, g_checksum_get_string(description));
}

static gboolean is_numbered_form(const char *stored_id, const char *id)
{
    if (!g_str_has_prefix(stored_id, id))
        return FALSE;
    const char *rest = stored_id + strlen(id);
    return !*rest || (*rest == '-' && g_ascii_string_to_unsigned(rest + 1, 10, 2, G_MAXUINT, NULL, NULL));
}

/* Each stored identity answers for only one of a source's, so that twins in one file both arrive; `used`
 * holds those that have. A run that says when and on which device it ran is recognised even after a rename.
 */
static gboolean take_match(const GPtrArray *ids, GHashTable *used, const BrIdentity *identity)
{
    const gboolean unmistakable = identity->timestamp && identity->device->uuid;
    for (guint i = 0; ids && i < ids->len; i++)
        if ((unmistakable || is_numbered_form(ids->pdata[i], identity->id)) &&
            g_hash_table_add(used, g_strdup(ids->pdata[i])))
            return TRUE;
    return FALSE;
}

static gboolean is_stored(const Destination *to, const BrIdentity *identity, const char *print,
                          GHashTable *used)
{
    if (take_match(g_hash_table_lookup(to->by_run, print), used, identity))
        return TRUE;
    index_lookalikes(to, identity);
    return take_match(g_hash_table_lookup(to->by_run, print), used, identity);
}

/* The first identity also lists the rows that it lacks, which keeps the order of the source. */
static json_t *content_of(const BrResult *source, const BrIdentity *identity)
{
    json_t *rows = json_array();
    for (guint i = 0; i < source->rows->len; i++) {
        const BrValue *value = br_row_value(source->rows->pdata[i], identity);
        if (!value && identity != source->identities->pdata[0])
            continue;
        json_t *entry = br_row_to_json(source->rows->pdata[i]);
        if (value)
            json_object_set_new(entry, "value", br_value_to_json(value));
        json_array_append_new(rows, entry);
    }
    json_t *content = json_object();
    br_json_set_text(content, "description", source->description);
    g_autoptr(json_t) details = json_copy(source->details);
    if (br_json_get_text(details, BR_DETAIL_TITLE)) /* the file's heading may have been edited */
        br_json_set_text(details, BR_DETAIL_TITLE, source->title);
    br_json_set_filled(content, "details", details);
    json_object_set_new(content, "metrics", rows);
    return content;
}

static char *create_numbered(const Destination *to, const BrIdentity *identity, json_t *content,
                             GError **error)
{
    for (guint number = GPOINTER_TO_UINT(g_hash_table_lookup(to->tried, identity->id)) + 1;; number++) {
        g_hash_table_insert(to->tried, identity->id, GUINT_TO_POINTER(number));
        g_autofree char *id =
            number == 1 ? g_strdup(identity->id) : g_strdup_printf("%s-%u", identity->id, number);
        g_autofree char *folder = br_identity_folder_path(to->path, id, error);
        if (!folder)
            return NULL;
        if (br_identity_folder_exists(folder))
            continue;
        g_autoptr(GError) cause = NULL;
        br_identity_folder_free(br_identity_folder_create(to->path, id, identity, content, &cause));
        if (!cause)
            return g_steal_pointer(&id);
        if (!g_error_matches(cause, BR_ERROR, BR_ERROR_EXISTS)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
    }
}

static gboolean import_source(const Destination *to, const BrResult *source, BrImportOutcome *outcome,
                              GError **error)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < source->identities->len; i++) {
        const BrIdentity *identity = source->identities->pdata[i];
        g_autofree char *print = fingerprint(source, identity);
        if (is_stored(to, identity, print, used)) {
            outcome->present++;
            continue;
        }
        g_autoptr(json_t) content = content_of(source, identity);
        char *id = create_numbered(to, identity, content, error);
        if (!id)
            return FALSE;
        g_ptr_array_add(outcome->added, id);
        index_add(to->by_run, print, id);
        g_hash_table_add(used, g_strdup(id));
    }
    return TRUE;
}

gboolean br_store_import(const char *path, const GPtrArray *sources, BrImportOutcome *outcome, GError **error)
{
    g_autoptr(GHashTable) by_run = index_new(), by_description = index_new();
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    const Destination to = {path, by_run, by_description, tried};
    gboolean ok = index_stored(&to, error);
    for (guint i = 0; ok && i < sources->len; i++)
        ok = import_source(&to, sources->pdata[i], outcome, error);
    return ok;
}
