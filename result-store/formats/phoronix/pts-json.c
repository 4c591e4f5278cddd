/* The JSON of the Phoronix Test Suite's result-file-to-json. That is a view of composite.xml, so it is made
 * from ours. */
#include <string.h>

#include "result-store/formats/common/xml.h"
#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/xml-fields.h"
#include "result-store/formats/phoronix/xml-write.h"
#include "result-store/model/number.h"

/* Empty members are left out, here and below. */
static void copy_texts(json_t *json, const xmlNode *node, const char *const names[][2])
{
    for (; (*names)[0]; names++) {
        g_autofree char *text = br_xml_text(node, (*names)[1]);
        br_json_set_text(json, (*names)[0], text);
    }
}

/* A list such as "1.5:1.75". */
static void set_numbers(json_t *json, const char *name, const char *text)
{
    g_auto(GStrv) items = g_strsplit(text ? text : "", ":", -1);
    g_autoptr(json_t) list = json_array();
    for (char **item = items; *item; item++) {
        double number = 0;
        json_array_append_new(list,
                              br_number_parse(*item, &number) ? json_real(number) : br_json_text(*item));
    }
    br_json_set_filled(json, name, list);
}

/* The element's JSON, less what benchrun carries in it. */
static json_t *their_json(const xmlNode *node)
{
    g_autofree char *text = br_xml_text(node, "JSON");
    json_t *json = text ? json_loads(text, 0, NULL) : NULL;
    json_object_del(json, BR_XML_CARRIED);
    return json;
}

static json_t *identity_json(const xmlNode *node, const BrIdentity *identity)
{
    json_t *json = json_object();
    br_json_set_text(json, "identifier", identity->id);
    g_autoptr(json_t) hardware = br_components_of(identity, BR_COMPONENT_HARDWARE);
    br_json_set_filled(json, "hardware", hardware);
    br_json_set_filled(json, "software", identity->software);
    copy_texts(json, node,
               (const char *const[][2]){{"user", "User"},
                                        {"timestamp", "TimeStamp"},
                                        {"client_version", "TestClientVersion"},
                                        {"notes", "Notes"},
                                        {NULL, NULL}});
    g_autoptr(json_t) data = their_json(node);
    br_json_set_filled(json, "data", data);
    return json;
}

static json_t *entry_json(const xmlNode *node)
{
    static const char *const lists[][2] = {
        {"min_result", "min-result"}, {"max_result", "max-result"}, {"test_run_times", "test-run-times"}};
    json_t *json = json_object();
    g_autofree char *value = br_xml_text(node, "Value");
    g_autofree char *raw = br_xml_text(node, "RawString");
    double number = 0;
    if (value)
        json_object_set_new(json, "value",
                            br_number_parse(value, &number) ? json_real(number) : br_json_text(value));
    set_numbers(json, "raw_values", raw);
    g_autoptr(json_t) details = their_json(node);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        set_numbers(json, lists[i][0], br_json_get_text(details, lists[i][1]));
        json_object_del(details, lists[i][1]);
    }
    br_json_set_filled(json, "details", details);
    return json;
}

/* The SHA-1 that names a row: of its identifier less the patch version (or its title), and four trimmed
 * texts. */
static char *row_key(const json_t *row)
{
    static const char *const parts[] = {"arguments", "description", "app_version", "scale"};
    const char *identifier = br_json_get_text(row, "identifier");
    g_autoptr(GString) text = g_string_new(identifier ? identifier : br_json_get_text(row, "title"));
    if (identifier && strchr(identifier, '.'))
        g_string_truncate(text, (gsize)(strrchr(identifier, '.') - identifier));
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = g_strdup(br_json_get_text(row, parts[i]));
        g_string_append_printf(text, ",%s", part ? g_strstrip(part) : "");
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
}

static gboolean add_row(const xmlNode *node, gpointer rows, G_GNUC_UNUSED GError **error)
{
    json_t *row = json_object();
    copy_texts(row, node,
               (const char *const[][2]){{"identifier", "Identifier"},
                                        {"title", "Title"},
                                        {"app_version", "AppVersion"},
                                        {"arguments", "Arguments"},
                                        {"description", "Description"},
                                        {"scale", "Scale"},
                                        {"proportion", "Proportion"},
                                        {"display_format", "DisplayFormat"},
                                        {"annotation", "Annotation"},
                                        {"parent", "Parent"},
                                        {NULL, NULL}});
    g_autoptr(json_t) entries = json_object();
    for (const xmlNode *entry = br_xml_child(node, "Data/Entry"); entry; entry = br_xml_next(entry)) {
        g_autofree char *id = br_xml_text(entry, "Identifier");
        json_object_set_new(entries, id, entry_json(entry));
    }
    br_json_set_filled(row, "results", entries);
    g_autofree char *key = row_key(row);
    json_object_set_new(rows, key, row);
    return TRUE;
}

static gboolean write_json(const BrResult *result, const BrWriteOptions *options, GString *out,
                           GError **error)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    if (!br_phoronix_xml_write(result, options, xml, error))
        return FALSE;
    g_autoptr(json_t) rows = json_object();
    g_autoptr(xmlDoc) document = br_xml_parse_parts(&(BrXmlText){xml->str, xml->len, .root = BR_XML_ROOT},
                                                    &(BrXmlParts){"Result", add_row, rows}, error);
    if (!document)
        return FALSE;
    const xmlNode *root = xmlDocGetRootElement(document);
    g_autoptr(json_t) json = json_object();
    copy_texts(json, br_xml_child(root, "Generated"),
               (const char *const[][2]){{"title", "Title"},
                                        {"last_modified", "LastModified"},
                                        {"description", "Description"},
                                        {"notes", "Notes"},
                                        {"internal_tags", "InternalTags"},
                                        {"reference_id", "ReferenceID"},
                                        {"preset_environment_variables", "PreSetEnvironmentVariables"},
                                        {NULL, NULL}});

    g_autoptr(json_t) identities = json_object();
    guint index = 0;
    for (const xmlNode *node = br_xml_child(root, "System"); node; node = br_xml_next(node)) {
        const BrIdentity *identity = result->identities->pdata[index++];
        json_object_set_new(identities, identity->id, identity_json(node, identity));
    }
    json_object_set(json, "systems", identities);
    json_object_set(json, "results", rows);
    br_json_append(out, json, TRUE);
    return TRUE;
}

const BrFormat br_format_pts_json = {
    .name = "pts-json",
    .summary = "The layout of the Phoronix Test Suite's result-file-to-json",
    .write = write_json,
};
