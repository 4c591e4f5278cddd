/* clpeak 2's JSON export: an entry for each row, and the devices' properties apart. */
#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"

#define OPENING BR_JSON_OPENING("format_version|clpeak_version")

static BrMatch detect(const BrInput *input)
{
    const gboolean found =
        br_scan_finds(input, "\"format_version\" ?:") && br_scan_finds(input, "\"entries\" ?: ?\\[");
    return found ? BR_MATCH_CERTAIN : BR_MATCH_NONE;
}

static const char *field(gconstpointer entry, const char *name)
{
    return br_json_get_text(entry, name);
}

/* Each device's properties, by br_clpeak_device_key(). */
static GHashTable *index_properties(const json_t *devices)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        g_hash_table_insert(index, br_clpeak_device_key(field, device), json_object_get(device, "props"));
    }
    return index;
}

static void describe_device(BrRuns *runs, const json_t *root, const json_t *properties)
{
    br_runs_set_text(runs->about->software, "clpeak", field(root, "clpeak_version"));
    br_runs_set_text(runs->about->software, "OS", field(root, "os"));
    if (json_array_size(properties) > BR_CLPEAK_MAX_PROPERTIES)
        br_runs_fail(runs, "a device has more than %d properties", BR_CLPEAK_MAX_PROPERTIES);
    for (gsize i = 0; i < json_array_size(properties) && !runs->error; i++) {
        const json_t *property = json_array_get(properties, i);
        br_clpeak_set_property(runs, field(property, "k"), field(property, "v"));
    }
}

static void read_export(BrRuns *runs, const json_t *root)
{
    g_autofree char *version = br_documents_text(json_object_get(root, "format_version"));
    if (!br_clpeak_check_version(runs, version))
        return;
    g_autoptr(GHashTable) properties = index_properties(json_object_get(root, "devices"));
    const json_t *entries = br_json_member(root, "entries", JSON_ARRAY, TRUE, &runs->error);
    g_autofree char *device = NULL;
    for (gsize i = 0; i < json_array_size(entries) && !runs->error; i++) {
        const json_t *entry = json_array_get(entries, i);
        g_autofree char *figure = br_documents_text(json_object_get(entry, "value"));
        if (br_clpeak_open_entry(runs, field, entry, &device))
            describe_device(runs, root, g_hash_table_lookup(properties, device));
        br_clpeak_put_entry(runs, field, entry, figure);
        g_prefix_error(&runs->error, "entries[%zu]: ", i);
    }
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&br_tool_clpeak, input, OPENING, read_export, error);
}

const BrFormat br_format_clpeak_json = {
    .name = "clpeak-json",
    .summary = "clpeak 2's JSON export",
    .detect = detect,
    .read = read_json,
};
