#include "runner/terminal/result-table.h"

#include <math.h>

#include "result-store/analysis/annotations.h"
#include "result-store/analysis/statistics.h"
#include "result-store/analysis/wording.h"
#include "result-store/formats/common/format.h"
#include "result-store/model/number.h"
#include "result-store/model/unit.h"
#include "runner/terminal/curve-lines.h"
#include "runner/terminal/output.h"
#include "runner/terminal/row-names.h"
#include "runner/terminal/table.h"

enum {
    DIGITS = 4,
    LEAST_PREFIXED = 1000000,
    UNIT_WIDTH = 9, /* on a terminal, a longer unit goes with the row's name */
};
static const double noisy_spread = 0.025;

/* One identity's rows on their way to a stream. A pipe gets a line for each, under its whole description. */
typedef struct {
    const BrResult *result;
    const BrIdentity *identity;
    GHashTable *names, *forms; /* see row-names.h; NULL unless the stream is a terminal */
    const BrLongCurves *curves;
    FILE *stream;
} Listing;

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

static gboolean has_nominal_limit(const BrValue *value)
{
    return value->nominal_limit && isfinite(value->value / value->limit);
}

static gboolean is_noisy(const BrValue *value)
{
    return br_summarize_value(value).spread > noisy_spread;
}

/* The `_pcie` form that stands beside `row`. One that failed or is flagged needs a line of its own. */
static const BrRow *form_beside(const Listing *listing, const BrRow *row)
{
    const BrRow *form = listing->forms ? g_hash_table_lookup(listing->forms, row) : NULL;
    const BrValue *value = form ? br_row_value(form, listing->identity) : NULL;
    return value && br_value_is_number(value) && !value->flags &&
                   br_value_is_number(br_row_value(row, listing->identity))
               ? form
               : NULL;
}

static BrWord figure_of(const Listing *listing, const BrRow *row, const BrValue *value)
{
    char number[BR_NUMBER_SIZE];
    return listing->names && fabs(value->value) >= LEAST_PREFIXED
               ? br_word_amount(value->value, DIGITS, row->unit)
               : br_word("%s", br_number_rounded(value->value, DIGITS, number));
}

static gboolean has_unit_in_name(const Listing *listing, const BrRow *row)
{
    return listing->names && g_utf8_strlen(row->unit, -1) > UNIT_WIDTH;
}

static void add_unit(BrTable *table, const Listing *listing, const BrRow *row)
{
    const char *proportion = br_proportion_name(row->proportion);
    const char *unit = has_unit_in_name(listing, row) ? ""
                       : listing->names               ? br_unit_spelling(row->unit)
                                                      : row->unit;
    const gboolean lower = listing->names && row->proportion == BR_PROPORTION_LIB;
    br_table_cell(table, BR_STYLE_PLAIN, "%s%s%s", unit, lower && *unit ? " " : "", lower ? proportion : "");
    if (!listing->names)
        br_table_cell(table, BR_STYLE_DIM, "%s", proportion ? proportion : "");
}

static const char *roof_of(const BrValue *value)
{
    return value->roof && g_ascii_isalpha(*value->roof) && isfinite(value->value / value->limit) ? value->roof
                                                                                                 : NULL;
}

static void add_value(BrTable *table, const Listing *listing, const BrRow *row, const BrValue *value)
{
    if (value->kind == BR_VALUE_PASS_FAIL) {
        br_table_cell(table, value->value != 0 ? BR_STYLE_GOOD : BR_STYLE_BAD,
                      value->value != 0 ? "PASS" : "FAIL");
        return;
    }
    const BrSummary summary = br_summarize_value(value);
    const gboolean series = value->kind == BR_VALUE_SERIES;
    br_table_cell(table, BR_STYLE_PLAIN, "%s", figure_of(listing, row, value).text);
    add_unit(table, listing, row);
    add_percent(table, is_noisy(value) ? BR_STYLE_WARN : BR_STYLE_PLAIN, series ? NAN : summary.spread);
    br_table_cell(table, BR_STYLE_PLAIN, "%u", series ? 1 : summary.count);
    const char *roof = roof_of(value);
    if (roof && listing->names)
        br_table_cell(table, BR_STYLE_PLAIN, "%c %s%.1f%%", g_ascii_toupper(*roof),
                      has_nominal_limit(value) ? "*" : "", 100 * value->value / value->limit);
    else if (has_nominal_limit(value))
        br_table_cell(table, BR_STYLE_PLAIN, "*%.1f%%", 100 * value->value / value->limit);
    else
        add_percent(table, BR_STYLE_PLAIN, value->value / value->limit);
    const BrRow *form = form_beside(listing, row);
    const BrValue *beside = form ? br_row_value(form, listing->identity) : NULL;
    if (beside)
        br_table_cell(table, is_noisy(beside) ? BR_STYLE_WARN : BR_STYLE_PLAIN, "%s%s",
                      is_noisy(beside) ? "~" : "", figure_of(listing, row, beside).text);
    g_autofree char *flags = value->flags ? g_strjoinv(", ", value->flags) : NULL;
    if (!flags && !series && roof && !listing->names)
        br_table_tail(table, BR_STYLE_DIM, "%s roof", roof);
    if (!flags && !series)
        return;
    const BrStyle style = flags ? BR_STYLE_BAD : BR_STYLE_DIM;
    if (listing->names)
        br_table_line(table, style, "    %s", flags ? flags : "mean of a series");
    else
        br_table_tail(table, style, "%s", flags ? flags : "mean of a series");
}

static void add_row(BrTable *table, const Listing *listing, const BrRow *row)
{
    const BrValue *value = br_row_value(row, listing->identity);
    g_autofree char *name =
        listing->names ? g_strdup(g_hash_table_lookup(listing->names, row)) : br_row_full_description(row);
    const gboolean with_unit = has_unit_in_name(listing, row);
    br_table_row(table);
    br_table_cell(table, BR_STYLE_PLAIN, "  %s%s%s", name, with_unit ? ", in " : "",
                  with_unit ? row->unit : "");
    const BrStyle style = value->status == BR_STATUS_UNSUPPORTED ? BR_STYLE_DIM : BR_STYLE_BAD;
    if (value->status == BR_STATUS_OK) {
        add_value(table, listing, row, value);
    } else if (listing->names) {
        br_table_tail(table, style, "%s: %s", br_status_name(value->status), value->reason);
    } else {
        br_table_cell(table, style, "%s", br_status_name(value->status));
        br_table_tail(table, style, "%s", value->reason);
    }
}

static BrTable *new_table(const Listing *listing, gboolean forms)
{
    BrTable *table = br_table_new(listing->names ? "lrlrrrr" : "lrllrrr");
    if (listing->names)
        br_table_header(table, "", "Value", "Unit", "Spread", "N", "Limit", forms ? "+PCIe" : NULL, NULL);
    else
        br_table_header(table, "", "Value", "Unit", "", "Spread", "Trials", "Of limit", NULL);
    return table;
}

/* The column of the forms begins with the first of them, which leaves the rows above it room for their names.
 */
static void print_rows(const Listing *listing, const GPtrArray *rows)
{
    gboolean forms = rows->len > 0 && form_beside(listing, rows->pdata[0]), noisy_forms = FALSE,
             lower = FALSE, nominal = FALSE, roofs = FALSE;
    g_autoptr(BrTable) table = new_table(listing, forms);
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    const char *title = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const BrRow *row = rows->pdata[i], *form = form_beside(listing, row);
        if (form && !forms) {
            br_table_print(table, listing->stream);
            br_table_free(table);
            table = new_table(listing, forms = TRUE);
        }
        noisy_forms |= form && is_noisy(br_row_value(form, listing->identity));
        nominal |= has_nominal_limit(br_row_value(row, listing->identity));
        roofs |= roof_of(br_row_value(row, listing->identity)) != NULL;
        lower |= row->proportion == BR_PROPORTION_LIB;
        if (g_strcmp0(title, br_row_title(row)) != 0) {
            title = br_row_title(row);
            br_table_line(table, BR_STYLE_BOLD, "%s", title);
        }
        BrCurveRows *curve = g_hash_table_lookup(listing->curves->by_row, row);
        if (!curve)
            add_row(table, listing, row);
        else if (g_hash_table_add(drawn, curve))
            br_add_curve_lines(table, curve, listing->identity);
    }
    if (listing->names)
        br_table_line(table, BR_STYLE_DIM, "N: trials. Limit: share of the hardware's limit.%s",
                      lower ? " LIB: lower is better." : "");
    if (nominal)
        br_table_line(table, BR_STYLE_DIM, "*: of a nominal limit, which a consumer card may pass.");
    if (listing->names && roofs)
        br_table_line(table, BR_STYLE_DIM,
                      "M, A: the limit is the algorithm's memory roof, or its arithmetic roof.");
    if (forms)
        br_table_line(table, BR_STYLE_DIM, "+PCIe: the value with its transfer timed too%s.",
                      noisy_forms ? br_word("; ~ marks a spread above %g%%", 100 * noisy_spread).text : "");
    br_table_print(table, listing->stream);
}

static void print_identity(const Listing *listing, gboolean describe)
{
    g_autoptr(BrTable) heading = br_table_new("");
    add_heading(heading, listing->result, listing->identity);
    g_autoptr(GPtrArray) annotations = br_words_annotations(listing->result, listing->identity);
    for (guint i = 0; i < annotations->len; i++)
        br_table_line(heading, BR_STYLE_PLAIN, "  %s", (const char *)annotations->pdata[i]);
    if (describe) {
        add_components(heading, listing->identity->hardware);
        add_components(heading, listing->identity->software);
    }
    br_table_print(heading, listing->stream);

    const GPtrArray *all = listing->result->rows;
    g_autoptr(GHashTable) beside = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++)
        g_hash_table_add(beside, (gpointer)form_beside(listing, all->pdata[i]));
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (br_row_value(all->pdata[i], listing->identity) && !g_hash_table_contains(beside, all->pdata[i]))
            g_ptr_array_add(rows, all->pdata[i]);
    print_rows(listing, rows);
}

void br_print_result_table(const BrResult *result, gboolean describe, FILE *stream)
{
    const gboolean terminal = br_output_columns(stream) > 0;
    g_autoptr(GHashTable) names = terminal ? br_short_row_names(result) : NULL;
    g_autoptr(GHashTable) forms = terminal ? br_pcie_forms(result) : NULL;
    g_autoptr(BrLongCurves) curves = br_long_curves_new(result, stream);
    for (guint i = 0; i < result->identities->len; i++) {
        fputs(i > 0 ? "\n" : "", stream);
        print_identity(&(Listing){result, result->identities->pdata[i], names, forms, curves, stream},
                       describe);
    }
}

gboolean br_print_result_json(const BrResult *result, GError **error)
{
    g_autoptr(GString) document = g_string_new(NULL);
    return br_format_find_writer("json", NULL)->write(result, &(BrWriteOptions){0}, document, error) &&
           br_output_write(NULL, document, error);
}
