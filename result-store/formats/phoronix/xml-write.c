#include <string.h>

#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/xml-fields.h"
#include "result-store/formats/phoronix/xml-write.h"
#include "result-store/model/index.h"
#include "result-store/model/number.h"

#define CLIENT "benchrun " BR_VERSION
#define INDENT 2

typedef struct {
    GString *out;
    int depth;
    GHashTable *row_keys;      /* how often each has been used */
    GHashTable *introductions; /* by system: what its first entry has yet to carry */
    const BrIndex *index;
} Writer;

static void open_element(Writer *writer, const char *name)
{
    g_string_append_printf(writer->out, "%*s<%s>\n", INDENT * writer->depth++, "", name);
}

static void close_element(Writer *writer, const char *name)
{
    g_string_append_printf(writer->out, "%*s</%s>\n", INDENT * --writer->depth, "", name);
}

static void put(Writer *writer, const char *name, const char *text)
{
    static const char *const entities[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['\r'] = "&#13;"};
    g_autofree char *legal = br_xml_legal_text(text);
    g_string_append_printf(writer->out, "%*s<%s>", INDENT * writer->depth, "", name);
    for (const guchar *at = (const guchar *)legal; *at; at++) {
        if (*at < G_N_ELEMENTS(entities) && entities[*at])
            g_string_append(writer->out, entities[*at]);
        else
            g_string_append_c(writer->out, (char)*at);
    }
    g_string_append_printf(writer->out, "</%s>\n", name);
}

/* Takes `text`. */
static void put_new(Writer *writer, const char *name, char *text)
{
    put(writer, name, text);
    g_free(text);
}

static void put_details(Writer *writer, const BrXmlDetail *list, const json_t *details)
{
    for (; list->element; list++)
        if (br_json_get_text(details, list->detail))
            put(writer, list->element, br_json_get_text(details, list->detail));
}

/* Phoronix strips whatever looks like a tag from this text, so "<" is written as JSON's escape. */
static void put_json(Writer *writer, const json_t *json)
{
    g_autoptr(GString) dumped = g_string_new(NULL);
    br_json_append(dumped, json, FALSE);
    GString *text = g_string_sized_new(dumped->len);
    for (const char *at = g_strchomp(dumped->str); *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '<')
            g_string_append_printf(text, "\\u%04x", character);
        else
            g_string_append_unichar(text, character);
    }
    put_new(writer, "JSON", g_string_free(text, FALSE));
}

/* Moves Phoronix's own members out of the details of `ours`, a system or a value as JSON, into a new object.
 */
static json_t *take_theirs(json_t *ours)
{
    g_autoptr(json_t) details = json_copy(json_object_get(ours, "details"));
    json_t *theirs = json_object();
    if (json_object_update(theirs, json_object_get(details, BR_XML_THEIRS)) == 0) {
        json_object_del(details, BR_XML_THEIRS);
        json_object_set(ours, "details", details);
    }
    return theirs;
}

static void write_heading(Writer *writer, const BrResult *result)
{
    open_element(writer, "Generated");
    put(writer, "Title", result->title);
    put(writer, "TestClient", CLIENT);
    put(writer, "Description", result->description);
    put_details(writer, br_xml_result_details, result->details);
    close_element(writer, "Generated");
}

static json_t *heading_to_json(const BrResult *result)
{
    json_t *json = json_object();
    br_json_set_text(json, "title", result->title);
    br_json_set_text(json, "description", result->description);
    br_json_set_filled(json, "details", result->details);
    return json;
}

/* Phoronix prints all of a system's JSON as footnotes, so our description of it goes with its first entry,
 * where it has one. The first system also carries the result's heading. */
static void write_identity(Writer *writer, const BrResult *result, const BrIdentity *identity)
{
    open_element(writer, "System");
    put(writer, "Identifier", identity->id);
    put_new(writer, "Hardware", br_components_join(identity, BR_COMPONENT_HARDWARE));
    put_new(writer, "Software", br_components_join(identity, BR_COMPONENT_SOFTWARE));
    put_new(writer, "TimeStamp", br_xml_time_text(identity));
    put_details(writer, br_xml_identity_details, identity->details);
    char price[BR_NUMBER_SIZE];
    if (identity->price > 0 && !br_json_get_text(identity->details, BR_DETAIL_COST))
        put(writer, "CostValueForComparison", br_number_exact(identity->price, price));
    json_t *ours = br_identity_to_json(identity);
    g_autoptr(json_t) json = take_theirs(ours);
    json_t *carried = json_pack("{s:o}", "system", ours);
    if (identity == result->identities->pdata[0])
        json_object_set_new(carried, "result", heading_to_json(result));
    if (br_index_rows(writer->index, identity)->len > 0)
        g_hash_table_insert(writer->introductions, (gpointer)identity, carried);
    else
        json_object_set_new(json, BR_XML_CARRIED, carried);
    if (json_object_size(json) > 0)
        put_json(writer, json);
    close_element(writer, "System");
}

/* Every entry carries its row's definition, so that it survives when Phoronix splits a file by identity. */
static void write_entry(Writer *writer, const BrIdentity *identity, const BrValue *value, json_t *definition)
{
    open_element(writer, "Entry");
    put(writer, "Identifier", identity->id);
    put_new(writer, "Value", br_xml_value_text(value));
    put_new(writer, "RawString", br_xml_raw_text(value));
    json_t *ours = br_value_to_json(value);
    g_autoptr(json_t) json = take_theirs(ours);
    br_json_set_text(json, "error", value->reason);
    json_t *carried = json_pack("{s:O, s:o}", "metric", definition, "value", ours);
    json_object_update(carried, g_hash_table_lookup(writer->introductions, identity));
    g_hash_table_remove(writer->introductions, identity);
    json_object_set_new(json, BR_XML_CARRIED, carried);
    put_json(writer, json);
    close_element(writer, "Entry");
}

static const char *display_format(const GPtrArray *holders, const BrRow *row)
{
    static const char *const formats[] = {"BAR_GRAPH", "PASS_FAIL", "LINE_GRAPH"};
    const char *kept = br_json_get_text(row->details, "display_format");
    for (guint i = 0; !kept && i < holders->len; i++) {
        const BrValue *value = br_row_value(row, holders->pdata[i]);
        if (value->status == BR_STATUS_OK)
            return formats[value->kind];
    }
    return kept ? kept : formats[BR_VALUE_NUMBER];
}

/* Of two rows with one key, Phoronix keeps only the later. Its key leaves out the last part of the version
 * and takes in the arguments, so a number added to those keeps such rows apart. */
static char *unique_arguments(Writer *writer, const BrRow *row, const char *identifier,
                              const char *description)
{
    const char *arguments = br_json_get_text(row->details, "arguments");
    arguments = arguments ? arguments : "";
    const char *name = *identifier ? identifier : br_row_title(row);
    const char *cut = *identifier && strchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    char *key = g_strdup_printf("%.*s,%s,%s,%s,%s", (int)(cut - name), name, arguments, description,
                                row->app_version ? row->app_version : "", row->unit);
    const guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(writer->row_keys, key)) + 1;
    g_hash_table_insert(writer->row_keys, key, GUINT_TO_POINTER(uses));
    return uses > 1 ? g_strdup_printf("%s #%u", arguments, uses) : g_strdup(arguments);
}

static void write_row(Writer *writer, const BrRow *row)
{
    const GPtrArray *holders = br_index_identities(writer->index, row);
    g_autofree char *identifier = br_xml_identifier_text(row);
    g_autofree char *description = br_row_full_description(row);
    open_element(writer, "Result");
    put(writer, "Identifier", identifier);
    put(writer, "Title", br_row_title(row));
    put(writer, "AppVersion", row->app_version);
    put_new(writer, "Arguments", unique_arguments(writer, row, identifier, description));
    put(writer, "Description", description);
    put(writer, "Scale", row->unit);
    put(writer, "Proportion", br_proportion_name(row->proportion));
    put(writer, "DisplayFormat", display_format(holders, row));
    put_details(writer, br_xml_row_details, row->details);
    open_element(writer, "Data");
    g_autoptr(json_t) definition = br_row_to_json(row);
    for (guint i = 0; i < holders->len; i++)
        write_entry(writer, holders->pdata[i], br_row_value(row, holders->pdata[i]), definition);
    close_element(writer, "Data");
    close_element(writer, "Result");
}

gboolean br_phoronix_xml_write(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options,
                               GString *out, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GHashTable) row_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) introductions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    g_autoptr(BrIndex) index = br_index_new(result);
    Writer writer = {out, 0, row_keys, introductions, index};
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--" CLIENT "-->\n");
    open_element(&writer, BR_XML_ROOT);
    write_heading(&writer, result);
    for (guint i = 0; i < result->identities->len; i++)
        write_identity(&writer, result, result->identities->pdata[i]);
    for (guint i = 0; i < result->rows->len; i++)
        write_row(&writer, result->rows->pdata[i]);
    close_element(&writer, BR_XML_ROOT);
    return TRUE;
}
