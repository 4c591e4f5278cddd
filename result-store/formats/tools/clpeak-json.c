/* clpeak's JSON. 2.x has an entry for each row, and the devices' properties apart; 3 has a tree of devices,
 * tests and their readings. */
#include <math.h>

#include "result-store/formats/tools/clpeak-rows.h"
#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"
#include "result-store/model/unit.h"

#define OPENING BR_JSON_OPENING("format_version|clpeak_version|schema")

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "\"format_version\" ?:") &&
                           br_scan_finds(input, "\"entries\" ?: ?\\[|\"schema\" ?: ?\"(?:cl|xpu)peak/run\"");
    return found ? BR_MATCH_CERTAIN : BR_MATCH_NONE;
}

static const char *field(gconstpointer entry, const char *name)
{
    return br_json_get_text(entry, name);
}

static const char *either(const json_t *entry, const char *name, const char *otherwise)
{
    return field(entry, field(entry, name) ? name : otherwise);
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
    const json_t *host = json_object_get(root, "host");
    br_runs_set_text(runs->about->software, "clpeak", field(root, "clpeak_version"));
    br_runs_set_text(runs->about->software, "OS", field(host ? host : root, "os"));
    br_runs_set_text(runs->about->hardware, "Processor", field(host, "cpu"));
    if (json_array_size(properties) > BR_CLPEAK_MAX_PROPERTIES)
        br_runs_fail(runs, "a device has more than %d properties", BR_CLPEAK_MAX_PROPERTIES);
    for (gsize i = 0; i < json_array_size(properties) && !runs->error; i++) {
        const json_t *property = json_array_get(properties, i);
        br_clpeak_set_property(runs, either(property, "k", "key"), either(property, "v", "value"));
    }
}

static void read_entries(BrRuns *runs, const json_t *root)
{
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

/* A reading may have a unit and a direction of its own, in place of its test's. */
static void read_reading(BrRuns *runs, const json_t *test, const char *title, const json_t *reading)
{
    const json_t *units = field(reading, "unit") ? reading : test;
    const char *direction = field(field(reading, "direction") ? reading : test, "direction");
    const BrClpeakName name = {
        field(test, "id"),
        title,
        field(units, "unit"),
        either(reading, "label", "id"),
        .same_run = TRUE,
        .rescale = TRUE,
        .proportion = g_strcmp0(direction, "lower_is_better") == 0    ? BR_PROPORTION_LIB
                      : g_strcmp0(direction, "higher_is_better") == 0 ? BR_PROPORTION_HIB
                                                                      : BR_PROPORTION_UNKNOWN,
    };
    const BrUnit unit = br_unit_parse(name.unit ? name.unit : "");
    if (unit.dimension != BR_DIMENSION_UNKNOWN &&
        fabs(br_json_get_number(units, "scale") / unit.scale - 1) > 1e-6)
        br_runs_fail(runs, "its unit \"%.40s\" and its scale disagree", name.unit);
    g_autofree char *figure = br_documents_text(json_object_get(reading, "value"));
    br_clpeak_put(runs, &name,
                  br_clpeak_value(runs, field(reading, "status"), field(reading, "reason"), figure));
}

static void read_test(BrRuns *runs, const json_t *test)
{
    const char *variant = field(test, "variant");
    const char *plain = either(test, "title", "id");
    g_autofree char *title =
        plain && variant ? g_strdup_printf("%s (%s)", plain, variant) : g_strdup(field(test, "title"));
    const json_t *readings = br_json_member(test, "metrics", JSON_ARRAY, FALSE, &runs->error);
    for (gsize i = 0; i < json_array_size(readings) && !runs->error; i++)
        read_reading(runs, test, title, json_array_get(readings, i));
}

static void read_device(BrRuns *runs, const json_t *root, const json_t *device)
{
    br_clpeak_open(runs, &(BrClpeakDevice){field(device, "backend"), field(device, "platform"),
                                           field(device, "name"), .driver = field(device, "driver")});
    describe_device(runs, root, json_object_get(device, "properties"));
    runs->about->timestamp = g_strdup(field(root, "generated_at"));
    if (br_identity_time_us(runs->about) == G_MININT64)
        g_clear_pointer(&runs->about->timestamp, g_free);
    const json_t *tests = br_json_member(device, "tests", JSON_ARRAY, FALSE, &runs->error);
    for (gsize i = 0; i < json_array_size(tests) && !runs->error; i++) {
        read_test(runs, json_array_get(tests, i));
        g_prefix_error(&runs->error, "tests[%zu]: ", i);
    }
}

static void read_tree(BrRuns *runs, const json_t *root)
{
    const json_t *devices = br_json_member(root, "devices", JSON_ARRAY, TRUE, &runs->error);
    if (json_is_true(json_object_get(root, "cancelled")))
        br_runs_warn(runs, "the run was cancelled, so tests may be missing");
    for (gsize i = 0; i < json_array_size(devices) && !runs->error; i++) {
        read_device(runs, root, json_array_get(devices, i));
        g_prefix_error(&runs->error, "devices[%zu]: ", i);
    }
}

static void read_export(BrRuns *runs, const json_t *root)
{
    g_autofree char *version = br_documents_text(json_object_get(root, "format_version"));
    if (!field(root, "schema")) {
        if (br_clpeak_check_version(runs, version))
            read_entries(runs, root);
    } else if (g_strcmp0(version, "3") == 0) {
        read_tree(runs, root);
    } else {
        br_runs_fail(runs, "its format_version is %.20s; benchrun reads clpeak's versions 2 and 3",
                     version ? version : "missing");
    }
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&br_tool_clpeak, input, OPENING, read_export, error);
}

const BrFormat br_format_clpeak_json = {
    .name = "clpeak-json",
    .summary = "the JSON of clpeak 2 and 3",
    .detect = detect,
    .read = read_json,
};
