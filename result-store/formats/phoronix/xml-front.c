#include "result-store/formats/phoronix/xml-front.h"

#include <string.h>

#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/xml-elements.h"
#include "result-store/model/error.h"
#include "result-store/model/number.h"

typedef struct {
    BrResult *result;
    BrRoster *roster;
    json_t *heading;       /* as it is carried */
    json_t *introductions; /* the JSON of the entries that carry a system, by introduction_key() */
} FrontReader;

static void read_components(const xmlNode *node, const char *name, BrIdentity *identity, BrComponentKind kind)
{
    g_autofree char *known = br_components_join(identity, kind);
    if (br_xml_holds(node, name, known))
        return;
    g_autofree char *list = br_xml_trimmed(node, name);
    json_object_clear(kind == BR_COMPONENT_SOFTWARE ? identity->software : identity->hardware);
    br_components_parse(identity, kind, list);
}

static void read_time(const xmlNode *node, BrIdentity *identity)
{
    g_autofree char *known = br_xml_time_text(identity);
    if (br_xml_holds(node, "TimeStamp", known))
        return;
    g_free(identity->timestamp);
    identity->timestamp = g_strdelimit(br_xml_trimmed(node, "TimeStamp"), " ", 'T');
    if (br_identity_time_us(identity) == G_MININT64) {
        g_free(identity->timestamp);
        identity->timestamp = br_xml_text(node, "TimeStamp"); /* for br_dates_settle() */
    }
}

/* The time tells apart two runs of one name. */
static char *introduction_key(const xmlNode *node, const char *time)
{
    g_autofree char *name = br_xml_trimmed(node, "Identifier");
    return g_strjoin("\n", name, time, NULL);
}

static void note_introduction(const FrontReader *reader, const xmlNode *entry)
{
    g_autofree char *text = br_xml_trimmed(entry, "JSON");
    g_autoptr(json_t) json = strstr(text, "\"system\"") ? br_xml_json(entry, NULL) : NULL;
    g_autoptr(BrIdentity) identity = br_identity_from_json(br_xml_carried(json, "system"), NULL);
    if (!identity)
        return;
    g_autofree char *time = br_xml_time_text(identity);
    g_autofree char *key = introduction_key(entry, time);
    json_object_set(reader->introductions, key, json);
}

static gboolean note_introductions(const xmlNode *node, gpointer reader, G_GNUC_UNUSED GError **error)
{
    for (const xmlNode *entry = br_xml_child(node, "Data/Entry"); entry; entry = br_xml_next(entry))
        note_introduction(reader, entry);
    return TRUE;
}

/* The element of the cost repeats a price that is carried, unless another tool has changed it. */
static void read_details(const xmlNode *node, BrIdentity *identity)
{
    const gboolean had_cost = json_object_get(identity->details, BR_DETAIL_COST) != NULL;
    br_xml_read_details(node, br_xml_identity_details, identity->details);
    const char *cost = br_json_get_text(identity->details, BR_DETAIL_COST);
    double price = 0;
    if (!cost || !br_number_parse(cost, &price))
        return;
    if (price != identity->price)
        json_object_del(identity->details, BR_DETAIL_PRICE);
    else if (!had_cost)
        json_object_del(identity->details, BR_DETAIL_COST);
    br_identity_read_price(identity);
}

static void read_identity(const FrontReader *reader, const xmlNode *node)
{
    g_autofree char *name = br_xml_trimmed(node, "Identifier");
    g_autoptr(json_t) json = br_xml_json(node, reader->result);
    g_autofree char *time = br_xml_trimmed(node, "TimeStamp");
    g_autofree char *key = introduction_key(node, time);
    const json_t *carrier =
        br_xml_carried(json, "system") ? json : json_object_get(reader->introductions, key);
    BrIdentity *identity = br_identity_from_json(br_xml_carried(carrier, "system"), NULL);
    if (!identity) {
        identity = br_identity_new(name);
    } else if (!br_xml_holds(node, "Identifier", identity->id)) {
        g_free(identity->id);
        identity->id = g_strdup(name);
    }
    read_components(node, "Hardware", identity, BR_COMPONENT_HARDWARE);
    read_components(node, "Software", identity, BR_COMPONENT_SOFTWARE);
    read_time(node, identity);
    read_details(node, identity);
    json_object_update_missing(reader->heading, br_xml_carried(carrier, "result"));
    json_object_del(reader->introductions, key);
    json_object_del(json, BR_XML_CARRIED);
    br_json_set_filled(identity->details, BR_XML_THEIRS, json);
    br_roster_add(reader->roster, name, identity);
}

static char *heading_text(const xmlNode *node, const char *name, const char *known)
{
    return known && br_xml_holds(node, name, known) ? g_strdup(known) : br_xml_text(node, name);
}

static void read_heading(const FrontReader *reader, const xmlNode *node)
{
    BrResult *result = reader->result;
    char *title = heading_text(node, "Title", br_json_get_text(reader->heading, "title"));
    if (title) {
        g_free(result->title);
        result->title = title;
    }
    result->description = heading_text(node, "Description", br_json_get_text(reader->heading, "description"));
    json_object_update(result->details, json_object_get(reader->heading, "details"));
    br_xml_read_details(node, br_xml_result_details, result->details);
}

gboolean br_phoronix_xml_read_front(const BrXmlText *text, BrResult *result, BrRoster *roster, GError **error)
{
    g_autoptr(json_t) carried_heading = json_object();
    g_autoptr(json_t) introductions = json_object();
    FrontReader reader = {result, roster, carried_heading, introductions};
    g_autoptr(xmlDoc) document =
        br_xml_parse_parts(text, &(BrXmlParts){"Result", note_introductions, &reader}, error);
    if (!document)
        return FALSE;
    const xmlNode *root = xmlDocGetRootElement(document);
    const xmlNode *heading = br_xml_child(root, "Generated");
    if (br_xml_child(root, "Benchmark"))
        return br_fail(error, BR_ERROR_INPUT,
                       "it has the layout of 2008, with <Benchmark>, which is not read");
    if (!heading && !br_xml_child(root, "Result"))
        return br_fail(error, BR_ERROR_INPUT,
                       "it is a Phoronix file with no results, such as a profile or a suite");
    for (const xmlNode *node = br_xml_child(root, "System"); node; node = br_xml_next(node)) {
        read_identity(&reader, node);
        if (!br_result_check_size(result, error))
            return FALSE;
    }
    read_heading(&reader, heading);
    return TRUE;
}
