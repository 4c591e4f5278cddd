#include "runner/terminal/result-table.h"

#include <math.h>

#include "result-store/analysis/statistics.h"
#include "result-store/formats/common/format.h"
#include "result-store/model/number.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

enum {
    DIGITS = 4
};
static const double noisy_spread = 0.025;

static void add_components(BrTable *table, json_t *components)
{
    const char *name;
    json_t *text;
    json_object_foreach (components, name, text)
        br_table_line(table, BR_STYLE_DIM, "  %s: %s", name, json_string_value(text));
}

static void add_heading(BrTable *table, const BrResult *result, const BrIdentity *identity)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, "%s: %s", result->title, identity->id);
    const char *parts[] = {identity->device->name, identity->device->api, identity->timestamp,
                           identity->incomplete ? "unfinished" : NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            g_string_append_printf(heading, ", %s", parts[i]);
    br_table_line(table, BR_STYLE_BOLD, "%s", heading->str);
}

static void add_percent(BrTable *table, BrStyle style, double fraction)
{
    if (isfinite(fraction))
        br_table_cell(table, style, "%.1f%%", 100 * fraction);
    else
        br_table_cell(table, BR_STYLE_PLAIN, "%s", "");
}

static void add_value(BrTable *table, const BrRow *row, const BrValue *value)
{
    char number[BR_NUMBER_SIZE];
    if (value->kind == BR_VALUE_PASS_FAIL) {
        br_table_cell(table, value->value != 0 ? BR_STYLE_GOOD : BR_STYLE_BAD,
                      value->value != 0 ? "PASS" : "FAIL");
        return;
    }
    const BrSummary summary = br_summarize_value(value);
    const gboolean series = value->kind == BR_VALUE_SERIES;
    const char *proportion = br_proportion_name(row->proportion);
    g_autofree char *flags = value->flags ? g_strjoinv(", ", value->flags) : NULL;
    br_table_cell(table, BR_STYLE_PLAIN, "%s", br_number_rounded(value->value, DIGITS, number));
    br_table_cell(table, BR_STYLE_PLAIN, "%s", row->unit);
    br_table_cell(table, BR_STYLE_DIM, "%s", proportion ? proportion : "");
    add_percent(table, summary.spread > noisy_spread ? BR_STYLE_WARN : BR_STYLE_PLAIN,
                series ? NAN : summary.spread);
    br_table_cell(table, BR_STYLE_PLAIN, "%u", series ? 1 : summary.count);
    add_percent(table, BR_STYLE_PLAIN, value->value / value->limit);
    br_table_cell(table, flags ? BR_STYLE_BAD : BR_STYLE_DIM, "%s",
                  flags    ? flags
                  : series ? "mean of a series"
                           : "");
}

static void add_row(BrTable *table, const BrRow *row, const BrValue *value)
{
    g_autofree char *description = br_row_full_description(row);
    br_table_row(table);
    br_table_cell(table, BR_STYLE_PLAIN, "  %s", description);
    if (value->status == BR_STATUS_OK) {
        add_value(table, row, value);
        return;
    }
    const BrStyle style = value->status == BR_STATUS_UNSUPPORTED ? BR_STYLE_DIM : BR_STYLE_BAD;
    br_table_cell(table, style, "%s", br_status_name(value->status));
    br_table_tail(table, style, "%s", value->reason);
}

static void print_identity(const BrResult *result, const BrIdentity *identity, gboolean describe,
                           FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("lrllrrr");
    add_heading(table, result, identity);
    if (describe) {
        add_components(table, identity->hardware);
        add_components(table, identity->software);
    }
    br_table_header(table, "", "Value", "Unit", "", "Spread", "Trials", "Of limit", NULL);
    const char *title = NULL;
    for (guint i = 0; i < result->rows->len; i++) {
        const BrRow *row = result->rows->pdata[i];
        const BrValue *value = br_row_value(row, identity);
        if (!value)
            continue;
        if (g_strcmp0(title, br_row_title(row)) != 0) {
            title = br_row_title(row);
            br_table_line(table, BR_STYLE_BOLD, "%s", title);
        }
        add_row(table, row, value);
    }
    br_table_print(table, stream);
}

void br_print_result_table(const BrResult *result, gboolean describe, FILE *stream)
{
    for (guint i = 0; i < result->identities->len; i++) {
        fputs(i > 0 ? "\n" : "", stream);
        print_identity(result, result->identities->pdata[i], describe, stream);
    }
}

gboolean br_print_result_json(const BrResult *result, GError **error)
{
    g_autoptr(GString) document = g_string_new(NULL);
    return br_format_find_writer("json", NULL)->write(result, &(BrWriteOptions){0}, document, error) &&
           br_output_write(NULL, document, error);
}
