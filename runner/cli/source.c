#include "runner/cli/source.h"

#include <string.h>

#include "result-store/model/error.h"
#include "result-store/store/store.h"
#include "runner/cli/lookup.h"
#include "runner/net/openbenchmarking.h"
#include "runner/net/transfer.h"
#include "runner/system/memory.h"
#include "runner/terminal/output.h"

#define OPENBENCHMARKING_PREFIX "openbenchmarking:"

static gboolean exists(const char *name)
{
    return br_store_has(name) || g_str_equal(name, "-") || g_file_test(name, G_FILE_TEST_EXISTS);
}

/* Ids and paths may hold colons too, so the split is the first one that leaves something that exists. */
static char *split_source(const char *source, const char **id)
{
    *id = NULL;
    if (exists(source))
        return g_strdup(source);
    if (br_is_url(source)) {
        const char *hash = strchr(source, '#');
        *id = hash && hash[1] ? hash + 1 : NULL;
        return g_strndup(source, strcspn(source, "#"));
    }
    if (g_str_has_prefix(source, OPENBENCHMARKING_PREFIX)) {
        const char *colon = strchr(source + strlen(OPENBENCHMARKING_PREFIX), ':');
        *id = colon ? colon + 1 : NULL;
        return g_strndup(source, colon ? (gsize)(colon - source) : strlen(source));
    }
    for (const char *colon = source; (colon = strchr(colon, ':')); colon++) {
        g_autofree char *name = g_strndup(source, (gsize)(colon - source));
        if (exists(name)) {
            *id = colon + 1;
            return g_steal_pointer(&name);
        }
    }
    return NULL;
}

/* The Phoronix Test Suite keeps each result as NAME/composite.xml, so there the folder gives the name. */
static void name_after(BrInput *input, const char *path)
{
    g_autofree char *base = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    if (!g_str_equal(base, "composite.xml"))
        return;
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (!g_str_equal(absolute, "/")) {
        g_free(input->stem);
        input->stem = g_filename_display_basename(absolute);
    }
}

/* The input is named without the address's password and query, which may be secret. */
static BrInput *fetch_url(const char *url, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED, NULL);
    g_autofree char *name =
        uri ? g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY) : g_strdup(url);
    br_memory_guard(name);
    g_autoptr(GString) bytes = br_transfer_to_memory(url, NULL, BR_MAX_INPUT_BYTES, error);
    BrInput *input = bytes ? br_input_take(name, g_steal_pointer(&bytes), error) : NULL;
    if (input && uri && *g_uri_get_path(uri))
        name_after(input, g_uri_get_path(uri));
    return input;
}

static BrInput *load_input(const char *name, GError **error)
{
    if (br_is_url(name))
        return fetch_url(name, error);
    if (g_str_has_prefix(name, OPENBENCHMARKING_PREFIX) && !exists(name)) {
        const char *id = name + strlen(OPENBENCHMARKING_PREFIX);
        g_autoptr(GString) xml = br_openbenchmarking_result(id, error);
        return xml ? br_input_take(id, g_steal_pointer(&xml), error) : NULL;
    }
    BrInput *input = br_input_load(name, error);
    if (input)
        name_after(input, name);
    return input;
}

static BrResult *read_named(const char *name, const char *id, const BrFormat *format, BrDepth depth,
                            char **origin, GError **error)
{
    if (!br_is_url(name))
        br_memory_guard(name);
    g_autofree char *composite = g_build_filename(name, "composite.xml", NULL);
    if (!br_store_has(name) && g_file_test(composite, G_FILE_TEST_IS_REGULAR))
        name = composite;
    if (br_store_has(name) || g_file_test(name, G_FILE_TEST_IS_DIR)) {
        g_autofree char *path = br_store_has(name) ? br_store_result_path(name, NULL) : g_strdup(name);
        BrResult *result = br_store_load_to_depth(path, id, depth, error);
        *origin = result ? g_strdup(result->title) : NULL;
        const char *title = result ? br_json_get_text(result->details, BR_DETAIL_TITLE) : NULL;
        if (title) {
            g_free(result->title);
            result->title = g_strdup(title);
        }
        return result;
    }
    g_autoptr(BrInput) input = load_input(name, error);
    *origin = input ? g_strdup(input->stem) : NULL;
    return input ? br_format_read(format, input, error) : NULL;
}

static gboolean is_same(const BrIdentity *identity, gconstpointer chosen)
{
    return identity == chosen;
}

static void print_warnings(BrResult *result)
{
    br_print_warnings(result->warnings);
    g_ptr_array_set_size(result->warnings, 0);
}

static BrResult *load_source(const char *source, const BrFormat *format, BrDepth depth, GError **error)
{
    const char *id;
    g_autofree char *name = split_source(source, &id);
    if (!name) {
        g_autofree char *head =
            g_strndup(source, strchr(source, '/') ? strlen(source) : strcspn(source, ":"));
        br_lookup_fail_result(head, "result or file", error);
        return NULL;
    }
    g_autofree char *origin = NULL;
    g_autoptr(BrResult) result = read_named(name, id, format, depth, &origin, error);
    if (!result)
        return NULL;
    print_warnings(result);
    if (result->identities->len == 0) {
        br_fail(error, BR_ERROR_INPUT, "%s: it holds no identity", name);
        return NULL;
    }
    if (id) {
        const BrIdentity *chosen = br_lookup_identity(result, id, error);
        if (!chosen)
            return NULL;
        br_result_filter_identities(result, is_same, chosen);
    }
    for (guint i = 0; i < result->identities->len; i++) {
        BrIdentity *identity = result->identities->pdata[i];
        identity->origin = g_strdup(origin);
        identity->origin_id = g_strdup(identity->id);
    }
    return g_steal_pointer(&result);
}

BrResult *br_source_load(const char *source, const BrFormat *format, GError **error)
{
    return load_source(source, format, BR_DEPTH_WHOLE, error);
}

static guint count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
}

static void tell_apart(const GPtrArray *results)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_origin = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) clashing = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->len; i++)
        g_ptr_array_extend(identities, ((BrResult *)results->pdata[i])->identities, NULL, NULL);
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        g_hash_table_insert(by_id, identity->origin_id,
                            GUINT_TO_POINTER(count_of(by_id, identity->origin_id) + 1));
        g_hash_table_insert(by_origin, identity->origin,
                            GUINT_TO_POINTER(count_of(by_origin, identity->origin) + 1));
    }
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        if (count_of(by_id, identity->origin_id) > 1)
            g_hash_table_add(clashing, identity->origin);
    }
    for (guint i = 0; i < results->len; i++) {
        BrResult *result = results->pdata[i];
        for (guint j = 0; j < result->identities->len; j++) {
            BrIdentity *identity = result->identities->pdata[j];
            g_autofree char *qualified = g_strconcat(identity->origin, ":", identity->origin_id, NULL);
            if (g_hash_table_contains(clashing, identity->origin))
                br_result_rename_identity(result, identity,
                                          count_of(by_origin, identity->origin) > 1 ? qualified
                                                                                    : identity->origin);
        }
    }
}

static char *joint_title(const GPtrArray *results)
{
    enum {
        MAX_NAMED = 6
    };
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *title = g_string_new(NULL);
    for (guint i = 0; i < results->len; i++) {
        const BrResult *result = results->pdata[i];
        if (g_hash_table_add(seen, result->title) && g_hash_table_size(seen) <= MAX_NAMED)
            g_string_append_printf(title, "%s%s", i ? " vs " : "", result->title);
    }
    if (g_hash_table_size(seen) > MAX_NAMED)
        g_string_append_printf(title, " and %u more", g_hash_table_size(seen) - MAX_NAMED);
    return g_string_free(title, FALSE);
}

BrResult *br_source_load_all_to_depth(char *const *sources, BrDepth depth, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)br_result_free);
    for (char *const *source = sources; *source; source++) {
        BrResult *result = load_source(*source, NULL, depth, error);
        if (!result)
            return NULL;
        g_ptr_array_add(results, result);
    }
    if (results->len == 1)
        return g_ptr_array_steal_index(results, 0);
    tell_apart(results);
    g_autofree char *title = joint_title(results);
    BrResult *all = br_result_new(title);
    for (guint i = 0; i < results->len; i++)
        br_result_merge(all, g_steal_pointer(&results->pdata[i]));
    print_warnings(all);
    return all;
}

BrResult *br_source_load_all(char *const *sources, GError **error)
{
    return br_source_load_all_to_depth(sources, BR_DEPTH_WHOLE, error);
}

static char *list_formats(gboolean writers)
{
    GString *text = g_string_new("\nFormats:\n");
    for (const BrFormat *const *format = br_formats; *format; format++)
        if (writers ? (*format)->write != NULL : (*format)->read != NULL)
            g_string_append_printf(text, "  %-18s %s\n", (*format)->name, (*format)->summary);
    return g_string_free(text, FALSE);
}

char *br_help_written_formats(void)
{
    return list_formats(TRUE);
}

char *br_help_read_formats(void)
{
    return list_formats(FALSE);
}
