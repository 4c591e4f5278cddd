/* Reads the rows of a composite.xml, one at a time, after its heading and systems. */
#include <math.h>
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/profiles.h"
#include "result-store/formats/phoronix/xml-elements.h"
#include "result-store/formats/phoronix/xml-front.h"
#include "result-store/formats/phoronix/xml-write.h"
#include "result-store/model/error.h"

#define ROOT_START "<" BR_XML_ROOT
#define ROOT_END "</" BR_XML_ROOT ">"

typedef struct {
    BrResult *result;
    BrRoster *roster;
    GHashTable *namesakes; /* arrays of the rows that Phoronix defined, by the pairing key that they share */
} XmlReader;

static BrRow *carried_definition(const xmlNode *node)
{
    const json_t *definition = NULL;
    g_autoptr(json_t) json = NULL;
    for (const xmlNode *entry = br_xml_child(node, "Data/Entry"); entry && !definition;
         entry = br_xml_next(entry)) {
        json_decref(json);
        json = br_xml_json(entry, NULL);
        definition = br_xml_carried(json, "metric");
    }
    g_autoptr(BrRow) row = definition ? br_row_from_json(definition, NULL) : NULL;
    if (!row)
        return NULL;
    g_autofree char *identifier = br_xml_identifier_text(row);
    g_autofree char *description = br_row_full_description(row);
    const gboolean current =
        br_xml_holds(node, "Identifier", identifier) && br_xml_holds(node, "Description", description) &&
        br_xml_holds(node, "Title", br_row_title(row)) && br_xml_holds(node, "Scale", row->unit) &&
        br_xml_holds(node, "AppVersion", row->app_version) &&
        br_xml_holds(node, "Proportion", br_proportion_name(row->proportion));
    return current ? g_steal_pointer(&row) : NULL;
}

static BrRow *read_definition(const xmlNode *node)
{
    g_autofree char *identifier = br_xml_trimmed(node, "Identifier");
    g_autofree char *title = br_xml_trimmed(node, "Title");
    g_autofree char *app_version = br_xml_trimmed(node, "AppVersion");
    g_autofree char *description = br_xml_trimmed(node, "Description");
    g_autofree char *unit = br_xml_trimmed(node, "Scale");
    g_autofree char *proportion = br_xml_trimmed(node, "Proportion");
    g_autofree char *arguments = br_xml_trimmed(node, "Arguments");
    g_autofree char *display = br_xml_trimmed(node, "DisplayFormat");
    const char *version = br_phoronix_cut_profile_version(identifier);
    BrRow *row =
        br_row_new(*identifier ? identifier : title, description, unit, br_proportion_parse(proportion));
    row->title = *identifier && *title ? g_strdup(title) : NULL;
    row->version = g_strdup(version);
    row->app_version = *app_version ? g_strdup(app_version) : NULL;
    br_json_set_text(row->details, "arguments", *arguments ? arguments : NULL);
    br_json_set_text(row->details, "display_format",
                     *display && !g_str_equal(display, "BAR_GRAPH") ? display : NULL);
    br_phoronix_identify(row);
    return row;
}

/* Appends the numbers of `list`, which is overwritten. Empty items are gaps in a sensor's record. */
static gboolean add_samples(BrValue *value, char *list, const char *separator, GError **error)
{
    while (list) {
        const char *item = strsep(&list, separator);
        double number;
        if (br_number_parse(item, &number))
            br_value_add_sample(value, number);
        else if (*item)
            return br_fail(error, BR_ERROR_INPUT, "\"%s\" is not a number", item);
    }
    return TRUE;
}

/* The figure is the file's own, which may be the best trial or a rounded mean. */
static BrValue *read_value(const XmlReader *reader, const xmlNode *entry, const BrRow *row,
                           const char *reason, GError **error)
{
    g_autofree char *text = br_xml_trimmed(entry, "Value");
    if (!*text)
        return br_value_new_missing(BR_STATUS_FAILED, reason ? reason : "the file has no value for it");
    if (!br_figure_is_numeric(text))
        return br_figure_from_words(text);
    const gboolean series =
        strchr(text, ',') || g_strcmp0(br_json_get_text(row->details, "display_format"), "LINE_GRAPH") == 0;
    g_autoptr(BrValue) value = br_value_new(NAN);
    value->kind = series ? BR_VALUE_SERIES : BR_VALUE_NUMBER;
    if (!add_samples(value, text, ",", error))
        return NULL;
    if (series)
        return g_steal_pointer(&value);

    const double figure = value->value;
    g_autofree char *raw = br_xml_trimmed(entry, "RawString");
    g_autoptr(GError) cause = NULL;
    g_array_set_size(value->samples, 0);
    if (!add_samples(value, raw, ":", &cause)) {
        br_result_warn(reader->result, "line %ld: the trials are skipped: %s", xmlGetLineNo(entry),
                       cause->message);
        g_array_set_size(value->samples, 0);
    }
    value->value = figure;
    return g_steal_pointer(&value);
}

static BrValue *carried_value(const xmlNode *entry, const json_t *json)
{
    g_autoptr(BrValue) value =
        br_xml_carried(json, "value") ? br_value_from_json(br_xml_carried(json, "value"), NULL) : NULL;
    if (!value)
        return NULL;
    g_autofree char *text = br_xml_value_text(value);
    g_autofree char *raw = br_xml_raw_text(value);
    /* Phoronix empties a RawString that equals the Value. */
    const gboolean same_trials = br_xml_holds(entry, "RawString", raw) ||
                                 (g_str_equal(raw, text) && br_xml_holds(entry, "RawString", ""));
    return same_trials && br_xml_holds(entry, "Value", text) ? g_steal_pointer(&value) : NULL;
}

static gboolean read_entry(const XmlReader *reader, const xmlNode *entry, BrRow *row, GError **error)
{
    g_autoptr(json_t) json = br_xml_json(entry, reader->result);
    BrValue *value = carried_value(entry, json);
    if (!value)
        value = read_value(reader, entry, row, br_json_get_text(json, "error"), error);
    if (!value) {
        g_prefix_error(error, "line %ld: ", xmlGetLineNo(br_xml_child(entry, "Value")));
        return FALSE;
    }
    json_object_del(json, BR_XML_CARRIED);
    if (value->status != BR_STATUS_OK)
        json_object_del(json, "error");
    if (json_object_size(json) > 0)
        json_object_set(br_value_details(value), BR_XML_THEIRS, json);
    g_autofree char *name = br_xml_trimmed(entry, "Identifier");
    br_roster_put(reader->roster, row, name, value);
    return br_result_check_size(reader->result, error);
}

static void note_namesake(const XmlReader *reader, BrRow *row)
{
    char *key = br_row_pairing_key(row);
    GPtrArray *rows = g_hash_table_lookup(reader->namesakes, key);
    rows = rows ? g_ptr_array_ref(rows) : g_ptr_array_new();
    g_ptr_array_add(rows, row);
    g_hash_table_insert(reader->namesakes, key, rows);
}

static const char *arguments_of(const BrRow *row)
{
    return br_json_get_text(row->details, "arguments");
}

/* Rows that only their arguments tell apart pair by those, and not by their order in the file. */
static void tell_apart(G_GNUC_UNUSED gpointer key, gpointer namesakes, G_GNUC_UNUSED gpointer data)
{
    const GPtrArray *rows = namesakes;
    gboolean differ = FALSE;
    for (guint i = 1; i < rows->len; i++)
        differ |= g_strcmp0(arguments_of(rows->pdata[0]), arguments_of(rows->pdata[i])) != 0;
    for (guint i = 0; differ && i < rows->len; i++) {
        BrRow *row = rows->pdata[i];
        br_json_set_text(row->options, "arguments", arguments_of(row) ? arguments_of(row) : "none");
        row->occurrence = 0;
    }
}

static gboolean keep_row(G_GNUC_UNUSED const BrRow *row, G_GNUC_UNUSED gconstpointer data)
{
    return TRUE;
}

static gboolean read_row(const xmlNode *node, gpointer data, GError **error)
{
    const XmlReader *reader = data;
    BrRow *row = carried_definition(node);
    if (!row) {
        row = read_definition(node);
        note_namesake(reader, row);
    }
    br_xml_read_details(node, br_xml_row_details, row->details);
    br_result_add_row(reader->result, row);
    for (const xmlNode *entry = br_xml_child(node, "Data/Entry"); entry; entry = br_xml_next(entry))
        if (!read_entry(reader, entry, row, error))
            return FALSE;
    return br_result_check_size(reader->result, error);
}

/* The first document at or after `from`, without the prompts or page text around it. A DOCTYPE stays, to be
 * refused. */
static BrXmlText next_document(const char *from)
{
    const char *root = strstr(from, ROOT_START);
    const char *doctype = root ? g_strstr_len(from, root - from, "<!DOCTYPE") : NULL;
    const char *start = doctype ? doctype : root ? root : from;
    const char *closing = strstr(start, ROOT_END);
    for (const char *later; closing && (later = strstr(closing + 1, ROOT_END)) &&
                            !g_strstr_len(closing, later - closing, ROOT_START);)
        closing = later; /* the earlier one was in a comment or a note */
    const gsize size = closing ? (gsize)(closing - start) + strlen(ROOT_END) : strlen(start);
    return (BrXmlText){start, size, br_count_lines(from, start), "UTF-8", BR_XML_ROOT};
}

static BrResult *read_composite(const BrXmlText *text, GError **error)
{
    g_autoptr(BrResult) result = br_result_new(NULL);
    g_autoptr(BrRoster) roster = br_roster_new(result);
    if (!br_phoronix_xml_read_front(text, result, roster, error))
        return NULL;
    g_autoptr(GHashTable) namesakes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    XmlReader reader = {result, roster, namesakes};
    g_autoptr(xmlDoc) rest = br_xml_parse_parts(text, &(BrXmlParts){"Result", read_row, &reader}, error);
    if (!rest)
        return NULL;
    g_hash_table_foreach(namesakes, tell_apart, NULL);
    br_result_filter_rows(result, keep_row, NULL); /* which files them under their new keys */
    return g_steal_pointer(&result);
}

static BrResult *read_export(const BrInput *input, GError **error)
{
    g_autoptr(BrResult) all = NULL;
    guint number = 1;
    for (const char *at = input->text; !all || strstr(at, ROOT_START); number++) {
        const BrXmlText text = next_document(at);
        BrResult *part = read_composite(&text, error);
        if (!part && number > 1)
            g_prefix_error(error, "document %u: ", number);
        if (!part || !br_result_join(&all, part, error))
            return NULL;
        at = text.text + text.size;
    }
    return g_steal_pointer(&all);
}

static BrMatch detect(const BrInput *input)
{
    if (!strstr(input->text, ROOT_START))
        return BR_MATCH_NONE;
    return input->text[strspn(input->text, " \t\n")] == '<' ? BR_MATCH_CERTAIN : BR_MATCH_LIKELY;
}

const BrFormat br_format_xml = {
    .name = "xml",
    .summary = "the Phoronix Test Suite's composite.xml",
    .extension = "xml",
    .detect = detect,
    .read = read_export,
    .write = br_phoronix_xml_write,
};
