/* benchrun's own JSON, which reads back without loss. */
#include <string.h>

#include "result-store/formats/common/format.h"
#include "result-store/formats/common/json-walk.h"
#include "result-store/formats/native/slips.h"
#include "result-store/model/error.h"
#include "result-store/model/index.h"

#define FORMAT_NAME "benchrun-result"
#define FORMAT_VERSION 1

static const char *const result_keys[] = {"format",  "version", "title",   "description",
                                          "details", "systems", "metrics", NULL};
static const char *const identity_keys[] = {"id",       "timestamp", "device", "hardware",
                                            "software", "details",   NULL};
static const char *const row_keys[] = {"test",        "title",      "version",    "app_version", "key",
                                       "description", "unit",       "proportion", "quantity",    "options",
                                       "revision",    "occurrence", "curve",      "x",           "details",
                                       "values",      NULL};
static const char *const value_keys[] = {"status",   "reason", "value", "samples", "series", "trial_numbers",
                                         "verified", "limit",  "flags", "details", NULL};

/* The tree of a whole fleet would take five times the memory of its text, so the identities and the values
 * are parsed one at a time. */
typedef struct {
    BrResult *result;
    BrRow *row; /* the row whose values are being read */
} JsonReader;

/* The next document in the text around it, known by the member that benchrun writes first; or NULL. */
static const char *find_document(const char *from)
{
    for (const char *name = from; (name = strstr(name, "\"" FORMAT_NAME "\"")); name++) {
        const char *at = name;
        while (at > from && strchr(" \t\n:\"format", at[-1]))
            at--;
        if (at > from && at[-1] == '{')
            return at - 1;
    }
    return NULL;
}

static BrMatch detect(const BrInput *input)
{
    if (input->text[strspn(input->text, " \t\n")] != '{')
        return find_document(input->text) ? BR_MATCH_LIKELY : BR_MATCH_NONE;
    return strstr(input->text, "\"" FORMAT_NAME "\"") ? BR_MATCH_CERTAIN : BR_MATCH_POSSIBLE;
}

static gboolean add_identity(BrResult *result, BrJsonPlace *place, GError **error)
{
    g_autoptr(json_t) json = br_json_take(place, error);
    g_autoptr(BrIdentity) identity = json ? br_identity_from_json(json, error) : NULL;
    if (!identity)
        return FALSE;
    if (br_result_find_identity(result, identity->id))
        return br_fail(error, BR_ERROR_INPUT, "the id \"%s\" is used twice", identity->id);
    br_json_warn_of_unknown_keys(json, identity_keys, "a system", result->warnings);
    br_result_add_identity(result, g_steal_pointer(&identity));
    return br_result_check_size(result, error);
}

static gboolean read_identity(BrJsonPlace *place, G_GNUC_UNUSED const char *name, gpointer data,
                              GError **error)
{
    BrResult *result = data;
    const guint index = result->identities->len;
    if (add_identity(result, place, error))
        return TRUE;
    g_prefix_error(error, "systems[%u]: ", index);
    return FALSE;
}

static gboolean read_value(BrJsonPlace *place, const char *id, gpointer data, GError **error)
{
    const JsonReader *reader = data;
    const BrIdentity *identity = br_result_find_identity(reader->result, id);
    if (!identity)
        return br_fail(error, BR_ERROR_INPUT, "it has a value for \"%s\", which is not in \"systems\"", id);
    g_autoptr(json_t) json = br_json_take(place, error);
    BrValue *value = json ? br_value_from_json(json, error) : NULL;
    if (!value) {
        g_prefix_error(error, "value of \"%s\": ", id);
        return FALSE;
    }
    br_json_warn_of_unknown_keys(json, value_keys, "a value", reader->result->warnings);
    br_row_set_value(reader->row, identity, value);
    return TRUE;
}

static gboolean add_row(BrResult *result, BrJsonPlace *place, GError **error)
{
    BrJsonBulk values[] = {{.name = "values", .opening = '{'}, {0}};
    g_autoptr(json_t) json = br_json_take_outline(place, values, error);
    BrRow *row = json ? br_row_from_json(json, error) : NULL;
    if (!row)
        return FALSE;
    br_json_warn_of_unknown_keys(json, row_keys, "a metric", result->warnings);
    JsonReader reader = {result, br_result_add_row(result, row)};
    br_json_member(json, "values", JSON_OBJECT, FALSE, error); /* it is there only if it has another type */
    return !*error && br_json_each(&values->place, read_value, &reader, error) &&
           br_result_check_size(result, error);
}

static gboolean read_row(BrJsonPlace *place, G_GNUC_UNUSED const char *name, gpointer data, GError **error)
{
    BrResult *result = data;
    const guint index = result->rows->len;
    if (add_row(result, place, error))
        return TRUE;
    g_prefix_error(error, "metrics[%u]: ", index);
    return FALSE;
}

static gboolean check_format(const json_t *root, GError **error)
{
    if (g_strcmp0(br_json_get_text(root, "format"), FORMAT_NAME) != 0)
        return br_fail(error, BR_ERROR_INPUT, "it is JSON, but its \"format\" is not \"" FORMAT_NAME "\"");
    const json_t *version = br_json_member(root, "version", JSON_INTEGER, TRUE, error);
    if (version && json_integer_value(version) != FORMAT_VERSION)
        return br_fail(error, BR_ERROR_INPUT, "it has format version %lld; this benchrun reads version %d",
                       json_integer_value(version), FORMAT_VERSION);
    return version != NULL;
}

static BrResult *read_document(BrJsonPlace *place, GError **error)
{
    BrJsonBulk lists[] = {{.name = "systems", .opening = '['}, {.name = "metrics", .opening = '['}, {0}};
    g_autoptr(json_t) root = br_json_take_outline(place, lists, error);
    if (!root || !check_format(root, error))
        return NULL;
    g_autoptr(BrResult) result = br_result_new(br_json_member_text(root, "title", FALSE, error));
    result->description = g_strdup(br_json_member_text(root, "description", FALSE, error));
    json_object_update(result->details, br_json_member(root, "details", JSON_OBJECT, FALSE, error));
    br_json_warn_of_unknown_keys(root, result_keys, "the top level", result->warnings);
    for (const BrJsonBulk *list = lists; list->name; list++)
        br_json_member(root, list->name, JSON_ARRAY, FALSE, error); /* there only if it has another type */
    if (*error || !br_json_each(&lists[0].place, read_identity, result, error) ||
        !br_json_each(&lists[1].place, read_row, result, error))
        return NULL;
    return g_steal_pointer(&result);
}

/* Other text may follow the last document. A member or a bracket there shows that one closed too early. */
static gboolean check_rest(const BrJsonPlace *place, GError **error)
{
    const char next = place->at[strspn(place->at, " \t\n")];
    return (!strchr(",\"{}]", next) && !strstr(place->at, "\"" FORMAT_NAME "\"")) ||
           br_json_check_end(place, error);
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    const char *opening = input->text + strspn(input->text, " \t\n");
    const char *first = *opening == '{' ? NULL : find_document(input->text);
    g_autoptr(BrResult) all = NULL;
    for (BrJsonPlace place = {input->text, first ? first : opening}; place.at;) {
        GError *cause = NULL;
        const char *start = place.at;
        BrResult *part = read_document(&place, &cause);
        const char *next = part ? find_document(place.at) : NULL;
        if (!part || !br_result_join(&all, part, &cause) || (!next && !check_rest(&place, &cause))) {
            if (start == opening && (!*opening || !find_document(opening + 1)))
                br_json_prefer_syntax_error(input->text, &cause);
            g_propagate_error(error, cause);
            return NULL;
        }
        place.at = next;
    }
    br_warn_of_slips(all);
    return g_steal_pointer(&all);
}

static json_t *row_to_json(const BrIndex *index, const BrRow *row)
{
    json_t *values = json_object();
    const GPtrArray *holders = br_index_identities(index, row);
    for (guint i = 0; i < holders->len; i++) {
        const BrIdentity *identity = holders->pdata[i];
        json_object_set_new(values, identity->id, br_value_to_json(br_row_value(row, identity)));
    }
    json_t *json = br_row_to_json(row);
    json_object_set_new(json, "values", values);
    return json;
}

static gboolean write_json(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options, GString *out,
                           G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_t) root = json_pack("{s:s, s:i}", "format", FORMAT_NAME, "version", FORMAT_VERSION);
    br_json_set_text(root, "title", result->title);
    br_json_set_text(root, "description", result->description);
    br_json_set_filled(root, "details", result->details);
    json_t *identities = json_array();
    for (guint i = 0; i < result->identities->len; i++)
        json_array_append_new(identities, br_identity_to_json(result->identities->pdata[i]));
    json_object_set_new(root, "systems", identities);
    json_t *rows = json_array();
    g_autoptr(BrIndex) index = br_index_new(result);
    for (guint i = 0; i < result->rows->len; i++)
        json_array_append_new(rows, row_to_json(index, result->rows->pdata[i]));
    json_object_set_new(root, "metrics", rows);
    br_json_append(out, root, TRUE);
    return TRUE;
}

const BrFormat br_format_json = {
    .name = "json",
    .summary = "benchrun's own form; reads back without loss",
    .extension = "json",
    .detect = detect,
    .read = read_json,
    .write = write_json,
};
