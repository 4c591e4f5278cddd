#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/xml-fields.h"
#include "result-store/model/printable.h"

const BrXmlDetail br_xml_result_details[] = {
    {"LastModified", "last_modified"},
    {"Notes", "notes"},
    {"InternalTags", "internal_tags"},
    {"ReferenceID", "reference_id"},
    {"PreSetEnvironmentVariables", "preset_environment"},
    {NULL, NULL},
};

const BrXmlDetail br_xml_identity_details[] = {
    {"User", "user"},   {"TestClientVersion", "client_version"},
    {"Notes", "notes"}, {"CostValueForComparison", "cost"},
    {NULL, NULL},
};

const BrXmlDetail br_xml_row_details[] = {
    {"Annotation", "annotation"},
    {"Parent", "parent"},
    {NULL, NULL},
};

/* Phoronix looks an identifier up in its repository; under "local/" it asks no server. */
char *br_xml_identifier_text(const BrRow *row)
{
    const gboolean has_repository = strchr(row->test, '/') != NULL;
    if (!row->version)
        return g_strdup(has_repository && row->title ? row->test : "");
    return g_strconcat(has_repository ? "" : "local/", row->test, "-", row->version, NULL);
}

static char *join_samples(const BrValue *value, const char *separator)
{
    GString *text = g_string_new(NULL);
    char buffer[BR_NUMBER_SIZE];
    for (guint i = 0; i < value->samples->len; i++) {
        g_string_append(text, i > 0 ? separator : "");
        g_string_append(text, br_figure_text(value, g_array_index(value->samples, double, i), buffer));
    }
    return g_string_free(text, FALSE);
}

char *br_xml_value_text(const BrValue *value)
{
    char buffer[BR_NUMBER_SIZE];
    if (value->status == BR_STATUS_OK && value->kind == BR_VALUE_SERIES)
        return join_samples(value, ",");
    return g_strdup(br_figure_text(value, value->value, buffer));
}

char *br_xml_raw_text(const BrValue *value)
{
    return br_value_is_number(value) ? join_samples(value, ":") : g_strdup("");
}

char *br_xml_time_text(const BrIdentity *identity)
{
    const gint64 time_us = br_identity_time_us(identity);
    g_autoptr(GDateTime) time =
        time_us == G_MININT64 ? NULL : g_date_time_new_from_unix_utc(time_us / G_USEC_PER_SEC);
    return time ? g_date_time_format(time, "%Y-%m-%d %H:%M:%S") : g_strdup("");
}

char *br_xml_legal_text(const char *text)
{
    return br_printable(text ? text : "", "\t\n\r");
}
