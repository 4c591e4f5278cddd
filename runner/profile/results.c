#include "runner/profile/results.h"

#include <math.h>
#include <string.h>

#define DEFAULT_INTERVAL_S 2
#define MAX_INTERVAL_S 3600
#define MAX_REVISION 1000000

static void json_row_free(BrJsonRow *row)
{
    g_free(row->key);
    g_free(row->from);
    g_free(row->description);
    g_free(row->unit);
    g_free(row->proportion);
    g_free(row->quantity);
    g_ptr_array_unref(row->when_entries);
    g_ptr_array_unref(row->depends_on);
    g_free(row);
}

static BrOption *find_option(const GPtrArray *options, const char *name, const xmlNode *node, GError **error)
{
    for (guint i = 0; i < options->len; i++)
        if (br_option_is_called(options->pdata[i], name))
            return options->pdata[i];
    br_definition_fail(error, node, "<%s> names the option '%s', which the profile lacks",
                       (const char *)node->name, name);
    return NULL;
}

static gboolean read_when(BrJsonRow *row, const xmlNode *node, const GPtrArray *options, GError **error)
{
    g_autofree char *text = br_definition_word(node, NULL);
    if (!text)
        return TRUE;
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    if (!sides[1])
        return br_definition_fail(error, node, "<When> takes OPTION=VALUE, not '%s'", text);
    row->when = find_option(options, sides[0], node, error);
    g_auto(GStrv) values = br_split_list(sides[1]);
    for (char **value = values; row->when && *value; value++) {
        const BrEntry *entry = br_option_find_entry(row->when, *value);
        if (!entry)
            return br_definition_fail(error, node, "the option '%s' has no entry '%s'", sides[0], *value);
        g_ptr_array_add(row->when_entries, (gpointer)entry);
    }
    return row->when != NULL;
}

static gboolean read_depends_on(BrJsonRow *row, const xmlNode *node, const GPtrArray *options, GError **error)
{
    g_auto(GStrv) names = br_definition_list(node, NULL);
    for (guint i = 0; !names[0] && i < options->len; i++)
        g_ptr_array_add(row->depends_on, options->pdata[i]);
    for (char **name = names; *name && !br_same_word(*name, "NONE"); name++) {
        BrOption *option = find_option(options, *name, node, error);
        if (!option)
            return FALSE;
        g_ptr_array_add(row->depends_on, option);
    }
    return TRUE;
}

static gboolean read_json_row(BrResultsDefinition *results, const xmlNode *node, const GPtrArray *options,
                              GError **error)
{
    BrJsonRow *row = g_new(BrJsonRow, 1);
    *row = (BrJsonRow){.key = br_definition_word(node, "Key"),
                       .from = br_definition_word(node, "From"),
                       .description = br_definition_word(node, "Description"),
                       .unit = br_definition_word(node, "ResultScale"),
                       .proportion = br_definition_word(node, "ResultProportion"),
                       .quantity = br_definition_word(node, "Quantity"),
                       .revision = 1,
                       .drift_percent = NAN,
                       .analogue = br_definition_is_true(node, "Analogue"),
                       .when_entries = g_ptr_array_new(),
                       .depends_on = g_ptr_array_new()};
    g_ptr_array_add(results->json_rows, row);
    if (!row->key)
        return br_definition_fail(error, node, "<JsonResult> needs a <Key>");
    if (!row->from)
        row->from = g_strdup(row->key);
    if (strpbrk(row->from, " \t\n"))
        return br_definition_fail(error, node, "the key '%s' must be one word", row->from);
    if (row->proportion && br_proportion_parse(row->proportion) == BR_PROPORTION_UNKNOWN)
        return br_definition_fail(error, node, "<ResultProportion> is HIB or LIB, not '%s'", row->proportion);
    return br_definition_count(node, "Revision", 1, MAX_REVISION, &row->revision, error) &&
           br_definition_number(node, "Drift", 0, BR_MAX_DRIFT_PERCENT, &row->drift_percent, error) &&
           read_when(row, br_xml_child(node, "When"), options, error) &&
           read_depends_on(row, br_xml_child(node, "DependsOn"), options, error);
}

static gboolean read_json_rows(BrResultsDefinition *results, const xmlNode *root, const GPtrArray *options,
                               GError **error)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (const xmlNode *node = br_xml_child(root, "JsonResult"); node; node = br_xml_next(node)) {
        if (!read_json_row(results, node, options, error))
            return FALSE;
        const BrJsonRow *row = results->json_rows->pdata[results->json_rows->len - 1];
        if (!g_hash_table_add(keys, row->key))
            return br_definition_fail(error, node, "the key '%s' is defined twice", row->key);
    }
    return TRUE;
}

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (br_same_word(names[i], name))
            return i;
    return -1;
}

static gboolean read_monitor(BrResultsDefinition *results, const xmlNode *node, GError **error)
{
    static const char *const sensors[] = {"sys.time", "cpu.usage", "sys.power", NULL};
    static const char *const reports[] = {"AVG", "MIN", "MAX", "ALL", NULL};
    g_autofree char *sensor = br_definition_word(node, "Sensor");
    g_autofree char *report = br_definition_word(node, "Report");
    if (!sensor)
        return TRUE;
    if (index_of(sensors, sensor) < 0) {
        g_autofree char *place = br_definition_place(node);
        g_free(results->refusal);
        results->refusal = g_strdup_printf("%s: benchrun cannot read the sensor %s", place, sensor);
        return TRUE;
    }
    BrMonitorRow row = {.sensor = (BrSensor)index_of(sensors, sensor),
                        .report = (BrReport)MAX(index_of(reports, report), 0),
                        .interval_s = DEFAULT_INTERVAL_S};
    if (!br_definition_number(node, "PollingFrequency", 0, MAX_INTERVAL_S, &row.interval_s, error))
        return FALSE;
    g_array_append_val(results->monitors, row);
    return TRUE;
}

static gboolean read_parsers(BrResultsDefinition *results, const xmlNode *root, GPtrArray *warnings,
                             GError **error)
{
    const char *path = root ? (const char *)root->doc->URL : "";
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    results->parsers = br_log_parsers_read(root, remarks, error);
    if (!results->parsers) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    for (guint i = 0; i < remarks->len; i++)
        g_ptr_array_add(warnings, g_strconcat(path, ": ", remarks->pdata[i], NULL));
    const char *refusal = br_log_parsers_refusal(results->parsers);
    if (refusal && !results->refusal && results->monitors->len == 0 && results->json_rows->len == 0)
        results->refusal = g_strconcat(path, ": ", refusal, NULL);
    return TRUE;
}

static BrResultsDefinition *empty_definition(void)
{
    BrResultsDefinition *results = g_new0(BrResultsDefinition, 1);
    results->json_rows = g_ptr_array_new_with_free_func((GDestroyNotify)json_row_free);
    results->monitors = g_array_new(FALSE, FALSE, sizeof(BrMonitorRow));
    return results;
}

BrResultsDefinition *br_results_definition_load(const char *folder, const GPtrArray *options,
                                                GPtrArray *warnings, GError **error)
{
    g_autoptr(xmlDoc) document = folder ? br_definition_load(folder, BR_RESULTS_DEFINITION, error) : NULL;
    if (folder && !document)
        return NULL;
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    g_autoptr(BrResultsDefinition) results = empty_definition();
    for (const xmlNode *node = br_xml_child(root, "SystemMonitor"); node; node = br_xml_next(node))
        if (!read_monitor(results, node, error))
            return NULL;
    return read_json_rows(results, root, options, error) && read_parsers(results, root, warnings, error)
               ? g_steal_pointer(&results)
               : NULL;
}

BrResultsDefinition *br_results_definition_of_row(const char *key, const char *description, const char *unit,
                                                  BrProportion proportion)
{
    BrResultsDefinition *results = empty_definition();
    results->parsers = br_log_parsers_read(NULL, NULL, NULL);
    BrJsonRow *row = g_new(BrJsonRow, 1);
    *row = (BrJsonRow){.key = g_strdup(key),
                       .from = g_strdup(key),
                       .description = g_strdup(description),
                       .unit = g_strdup(unit),
                       .proportion = g_strdup(br_proportion_name(proportion)),
                       .revision = 1,
                       .drift_percent = NAN,
                       .when_entries = g_ptr_array_new(),
                       .depends_on = g_ptr_array_new()};
    g_ptr_array_add(results->json_rows, row);
    return results;
}

void br_results_definition_free(BrResultsDefinition *results)
{
    if (!results)
        return;
    g_ptr_array_unref(results->json_rows);
    g_array_unref(results->monitors);
    g_clear_pointer(&results->parsers, br_log_parsers_free);
    g_free(results->refusal);
    g_free(results);
}
