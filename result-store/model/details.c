#include "result-store/model/details.h"

static gboolean is_set(const BrDetail *flag, const json_t *member)
{
    return flag->type == JSON_TRUE ? json_is_true(member)
                                   : member && !json_is_false(member) && !json_is_null(member);
}

void br_details_read(const BrDetail *table, gpointer owner, const json_t *details)
{
    for (; table->name; table++) {
        gpointer field = G_STRUCT_MEMBER_P(owner, table->offset);
        json_t *member = json_object_get(details, table->name);
        if (table->type == JSON_TRUE || table->type == JSON_FALSE) {
            *(gboolean *)field = is_set(table, member);
        } else if (table->type == JSON_REAL) {
            *(double *)field = br_json_get_number(details, table->name);
        } else if (table->type == JSON_STRING) {
            g_free(*(char **)field);
            *(char **)field = g_strdup(json_string_value(member));
        } else {
            json_decref(*(json_t **)field);
            *(json_t **)field = json_is_object(member) ? json_incref(member) : NULL;
        }
    }
}

json_t *br_details_to_json(const BrDetail *table, gconstpointer owner, json_t *details)
{
    json_t *json = details ? json_copy(details) : json_object();
    for (; table->name; table++) {
        gconstpointer field = (const char *)owner + table->offset;
        if ((table->type == JSON_TRUE || table->type == JSON_FALSE) && *(const gboolean *)field &&
            !is_set(table, json_object_get(json, table->name)))
            json_object_set_new(json, table->name, json_true());
        else if (table->type == JSON_REAL && *(const double *)field != br_json_get_number(json, table->name))
            br_json_set_number(json, table->name, *(const double *)field); /* an unchanged 5 stays whole */
        else if (table->type == JSON_STRING)
            br_json_set_text(json, table->name, *(char *const *)field);
        else if (table->type == JSON_OBJECT && *(json_t *const *)field)
            json_object_set(json, table->name, *(json_t *const *)field);
    }
    return json;
}
