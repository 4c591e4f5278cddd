#include "result-store/formats/phoronix/xml-elements.h"

#include "result-store/formats/common/json-walk.h"

char *br_xml_trimmed(const xmlNode *node, const char *name)
{
    char *text = br_xml_text(node, name);
    return text ? g_strstrip(text) : g_strdup("");
}

gboolean br_xml_holds(const xmlNode *node, const char *name, const char *text)
{
    g_autofree char *found = br_xml_trimmed(node, name);
    g_autofree char *expected = br_xml_legal_text(text);
    return g_str_equal(found, g_strstrip(expected));
}

void br_xml_read_details(const xmlNode *node, const BrXmlDetail *list, json_t *details)
{
    for (; list->element; list++) {
        g_autofree char *text = br_xml_text(node, list->element);
        if (text && !br_xml_holds(node, list->element, br_json_get_text(details, list->detail)))
            br_json_set_text(details, list->detail, text);
    }
}

json_t *br_xml_json(const xmlNode *node, BrResult *result)
{
    g_autofree char *text = br_xml_trimmed(node, "JSON");
    const gboolean fits = br_json_check_size(text, NULL);
    g_autoptr(json_t) json = *text && fits ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    if (*text && !json && result)
        br_result_warn(result, "line %ld: <JSON> is %s, and is skipped",
                       xmlGetLineNo(br_xml_child(node, "JSON")),
                       fits ? "not valid JSON" : "past the limit on JSON");
    return json_is_object(json) ? g_steal_pointer(&json) : NULL;
}

json_t *br_xml_carried(const json_t *json, const char *name)
{
    return json_object_get(json_object_get(json, BR_XML_CARRIED), name);
}
