#include <string.h>

#include "result-store/formats/common/csv-write.h"
#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/csv-write.h"

static void write_header(const BrResult *result, GString *out)
{
    g_string_append(out, "\n ,,");
    for (guint i = 0; i < result->identities->len; i++)
        br_csv_put_quoted(out, ((const BrIdentity *)result->identities->pdata[i])->id);
    br_csv_end_row(out);
}

static void write_components(const BrResult *result, BrComponentKind kind, GString *out)
{
    g_autoptr(json_t) columns = json_array();
    g_autoptr(json_t) keys = json_object();
    for (guint i = 0; i < result->identities->len; i++) {
        json_t *items = br_components_of(result->identities->pdata[i], kind);
        json_object_update_missing(keys, items);
        json_array_append_new(columns, items);
    }
    for (void *entry = json_object_iter(keys); entry; entry = json_object_iter_next(keys, entry)) {
        const char *key = json_object_iter_key(entry);
        br_csv_put_text(out, key);
        br_csv_put_text(out, NULL);
        for (guint i = 0; i < result->identities->len; i++)
            br_csv_put_text(out, br_json_get_text(json_array_get(columns, i), key));
        br_csv_end_row(out);
    }
}

/* A row of a Phoronix profile ("pts/NAME") gets the label that scripts know from that suite's own CSV. */
static char *label_of(const BrRow *row)
{
    static const char *const short_forms[][2] = {
        {"Frames Per Second", "FPS"},
        {" Per Second", "/sec"},
        {" Per Minute", "/min"},
        {"Nanoseconds/Operation", "ns/op"},
        {"Nodes/second", "Nodes/s"},
        {"Nodes/sec", "Nodes/s"},
        {"Mbits/sec", "Mbits/s"},
        {"MiB/second", "MiB/s"},
        {"Milli-Seconds", "ms"},
        {"Microseconds", "us"},
        {"Request", "Req"},
        {"Seconds", "sec"},
        {" Per ", "/"},
        {"Total ", ""},
        {"Average ", ""},
    };
    g_autofree char *unit = g_strdup(row->unit);
    for (gsize i = 0; strchr(row->test, '/') && i < G_N_ELEMENTS(short_forms); i++) {
        g_auto(GStrv) parts = g_strsplit(unit, short_forms[i][0], -1);
        g_free(unit);
        unit = g_strjoinv(short_forms[i][1], parts);
    }
    g_autofree char *description = br_row_full_description(row);
    return g_strdup_printf("%s - %s (%s)", br_row_title(row), description, unit);
}

static void write_row(const BrResult *result, const BrRow *row, GString *out)
{
    g_autofree char *label = label_of(row);
    br_csv_put_quoted(out, label);
    br_csv_put_text(out, br_proportion_name(row->proportion));
    for (guint i = 0; i < result->identities->len; i++) {
        const BrValue *value = br_row_value(row, result->identities->pdata[i]);
        char buffer[BR_NUMBER_SIZE];
        g_string_append(out, value ? br_figure_text(value, value->value, buffer) : "");
        g_string_append_c(out, ',');
    }
    br_csv_end_row(out);
}

gboolean br_phoronix_csv_write(const BrResult *result, G_GNUC_UNUSED const BrWriteOptions *options,
                               GString *out, G_GNUC_UNUSED GError **error)
{
    br_csv_put_text(out, NULL);
    br_csv_put_text(out, result->title);
    g_string_append_c(out, '\n');
    write_header(result, out);
    write_components(result, BR_COMPONENT_HARDWARE, out);
    write_components(result, BR_COMPONENT_SOFTWARE, out);
    write_header(result, out);
    for (guint i = 0; i < result->rows->len; i++)
        write_row(result, result->rows->pdata[i], out);
    g_string_append_c(out, '\n');
    return TRUE;
}
