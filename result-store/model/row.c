#include "result-store/model/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "result-store/model/details.h"
#include "result-store/model/error.h"

static const BrDetail fields[] = {
    BR_DETAIL(BrRow, quantifier, JSON_STRING),      BR_DETAIL(BrRow, true_unit, JSON_STRING),
    BR_DETAIL(BrRow, normalized_from, JSON_STRING), BR_DETAIL(BrRow, drift_percent, JSON_REAL),
    BR_DETAIL(BrRow, analogue, JSON_FALSE),         {0},
};

const char *br_proportion_name(BrProportion proportion)
{
    static const char *const names[] = {NULL, "HIB", "LIB"};
    return names[proportion];
}

BrProportion br_proportion_parse(const char *name)
{
    if (g_strcmp0(name, "HIB") == 0)
        return BR_PROPORTION_HIB;
    return g_strcmp0(name, "LIB") == 0 ? BR_PROPORTION_LIB : BR_PROPORTION_UNKNOWN;
}

BrRow *br_row_new(const char *test, const char *description, const char *unit, BrProportion proportion)
{
    BrRow *row = g_new0(BrRow, 1);
    row->test = g_utf8_make_valid(test ? test : "", -1);
    row->description = g_utf8_make_valid(description ? description : "", -1);
    row->unit = g_utf8_make_valid(unit ? unit : "", -1);
    row->proportion = proportion;
    row->drift_percent = NAN;
    row->options = json_object();
    row->details = json_object();
    row->values = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)br_value_free);
    return row;
}

BrRow *br_row_copy_definition(const BrRow *row)
{
    BrRow *copy = br_row_new(row->test, row->description, row->unit, row->proportion);
    copy->title = g_strdup(row->title);
    copy->version = g_strdup(row->version);
    copy->app_version = g_strdup(row->app_version);
    copy->key = g_strdup(row->key);
    copy->revision = row->revision;
    copy->quantity = g_strdup(row->quantity);
    copy->point = br_point_copy(row->point);
    copy->occurrence = row->occurrence;
    json_object_update(copy->options, row->options);
    json_object_update_new(copy->details, br_details_to_json(fields, row, row->details));
    br_details_read(fields, copy, copy->details);
    return copy;
}

void br_row_free(BrRow *row)
{
    if (!row)
        return;
    g_free(row->test);
    g_free(row->title);
    g_free(row->version);
    g_free(row->app_version);
    g_free(row->key);
    g_free(row->description);
    g_free(row->unit);
    g_free(row->quantity);
    br_point_free(row->point);
    json_decref(row->options);
    json_decref(row->details);
    br_details_read(fields, row, NULL);
    g_hash_table_unref(row->values);
    g_free(row);
}

BrValue *br_row_value(const BrRow *row, const BrIdentity *identity)
{
    return g_hash_table_lookup(row->values, identity);
}

void br_row_set_value(BrRow *row, const BrIdentity *identity, BrValue *value)
{
    g_hash_table_insert(row->values, (gpointer)identity, value);
}

/* Each part is preceded by its length, so that no text can pass for a boundary. */
static void append_part(GString *key, const char *part)
{
    char length[24];
    g_snprintf(length, sizeof length, "%zu:", part ? strlen(part) : 0);
    g_string_append(g_string_append(key, length), part ? part : "");
}

char *br_row_pairing_key(const BrRow *row)
{
    GString *key = g_string_sized_new(128);
    append_part(key, row->test);
    if (row->key && row->revision > 0) {
        append_part(key, row->key);
        g_string_append_printf(key, "r%u", row->revision);
    } else {
        append_part(key, row->version);
        append_part(key, row->app_version);
        append_part(key, row->description);
        append_part(key, row->unit);
    }
    if (json_object_size(row->options) > 0) {
        char *options = json_dumps(row->options, JSON_COMPACT | JSON_SORT_KEYS);
        g_string_append(key, options);
        free(options);
    }
    if (row->occurrence > 0)
        g_string_append_printf(key, "#%u", row->occurrence);
    return g_string_free(key, FALSE);
}

const char *br_row_true_unit(const BrRow *row)
{
    return row->true_unit ? row->true_unit : row->unit;
}

const char *br_row_title(const BrRow *row)
{
    return row->title && *row->title ? row->title : row->test;
}

char *br_row_full_description(const BrRow *row)
{
    GString *text = g_string_new(row->description);
    const char *name;
    json_t *option;
    json_object_foreach (row->options, name, option) {
        g_string_append_printf(text, "%s%s", text->len > 0 ? " - " : "", name);
        if (!g_str_equal(name, BR_OPTION_QUICK))
            g_string_append_printf(text, ": %s", json_string_value(option));
    }
    return g_string_free(text, FALSE);
}

char *br_row_label(const BrRow *row)
{
    const char *title = br_row_title(row);
    g_autofree char *description = br_row_full_description(row);
    return g_strconcat(title, *title && *description ? " - " : "", description, NULL);
}

json_t *br_row_to_json(const BrRow *row)
{
    json_t *json = json_object();
    br_json_set_text(json, "test", row->test);
    br_json_set_text(json, "title", row->title);
    br_json_set_text(json, "version", row->version);
    br_json_set_text(json, "app_version", row->app_version);
    br_json_set_text(json, "key", row->key);
    br_json_set_text(json, "description", row->description);
    br_json_set_text(json, "unit", row->unit);
    const char *proportion = br_proportion_name(row->proportion);
    json_object_set_new(json, "proportion", proportion ? json_string(proportion) : json_null());
    br_json_set_text(json, "quantity", row->quantity);
    br_point_write(row->point, json);
    json_object_set(json, "options", row->options);
    if (row->revision > 0)
        json_object_set_new(json, "revision", json_integer(row->revision));
    if (row->occurrence > 0)
        json_object_set_new(json, "occurrence", json_integer(row->occurrence));
    g_autoptr(json_t) details = br_details_to_json(fields, row, row->details);
    br_json_set_filled(json, "details", details);
    return json;
}

/* Option values are text, but a number or boolean written in their place means the same. */
static void read_options(BrRow *row, json_t *options)
{
    const char *name;
    json_t *option;
    json_object_foreach (options, name, option) {
        char *dumped = json_is_string(option) ? NULL : json_dumps(option, JSON_ENCODE_ANY | JSON_COMPACT);
        br_json_set_text(row->options, name, dumped ? dumped : json_string_value(option));
        free(dumped);
    }
}

BrRow *br_row_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    const char *test = br_json_member_text(json, "test", TRUE, &cause);
    const char *description = br_json_member_text(json, "description", TRUE, &cause);
    const char *unit = br_json_member_text(json, "unit", TRUE, &cause);
    const char *proportion =
        br_json_member_text(json, "proportion", !json_object_get(json, "proportion"), &cause);
    g_autoptr(BrRow) row = br_row_new(test, description, unit, br_proportion_parse(proportion));
    if (!cause && proportion && row->proportion == BR_PROPORTION_UNKNOWN)
        br_fail(&cause, BR_ERROR_INPUT, "\"proportion\" is \"%s\"; it must be \"HIB\", \"LIB\" or null",
                proportion);
    row->title = g_strdup(br_json_member_text(json, "title", FALSE, &cause));
    row->version = g_strdup(br_json_member_text(json, "version", FALSE, &cause));
    row->app_version = g_strdup(br_json_member_text(json, "app_version", FALSE, &cause));
    row->key = g_strdup(br_json_member_text(json, "key", FALSE, &cause));
    row->quantity = g_strdup(br_json_member_text(json, "quantity", FALSE, &cause));
    row->point = br_point_read(json, NULL, &cause);
    row->revision = br_json_member_count(json, "revision", FALSE, &cause);
    row->occurrence = br_json_member_count(json, "occurrence", FALSE, &cause);
    read_options(row, br_json_member(json, "options", JSON_OBJECT, FALSE, &cause));
    json_object_update(row->details, br_json_member(json, "details", JSON_OBJECT, FALSE, &cause));
    br_details_read(fields, row, row->details);
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    return g_steal_pointer(&row);
}
