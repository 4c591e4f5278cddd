#include <math.h>
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/text-entry.h"
#include "result-store/formats/phoronix/text-write.h"
#include "result-store/model/index.h"
#include "result-store/model/printable.h"

#define DEFAULT_COLUMNS 80
#define MIN_BAR 10
#define SIGNIFICANT_DIGITS 4
#define MIN_DECIMALS 2 /* where the figures have as many */
#define MAX_DECIMALS 9
#define MAX_PLAIN 1e15

/* What the rows of one row share. */
typedef struct {
    char format[8];
    double largest;
    int id_width;
    int figure_width;
    int columns;
} Layout;

/* Control characters would break the layout, or drive the terminal. */
static void append_plain(GString *out, const char *text)
{
    g_autofree char *plain = br_printable(text, "");
    g_string_append(out, plain);
}

static void append_line(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    append_plain(out, text);
    g_string_append_c(g_string_append(out, after), '\n');
}

static void append_run(GString *out, char character, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_c(out, character);
}

static int decimals_of(double number)
{
    char buffer[BR_NUMBER_SIZE];
    const char *point = strchr(br_number_exact(number, buffer), '.');
    if (strchr(buffer, 'e'))
        return MAX_DECIMALS;
    return point ? (int)strlen(point + 1) : 0;
}

static const char *format_figure(const Layout *layout, double number, char buffer[BR_NUMBER_SIZE])
{
    return g_ascii_formatd(buffer, BR_NUMBER_SIZE, layout->format, number);
}

static void choose_format(Layout *layout, const GPtrArray *identities, const BrRow *row)
{
    double smallest = INFINITY, greatest = 0;
    int present = 0;
    for (guint i = 0; i < identities->len; i++) {
        const BrValue *value = br_row_value(row, identities->pdata[i]);
        if (!isfinite(value->value) || value->value == 0)
            continue;
        smallest = fmin(smallest, fabs(value->value));
        greatest = fmax(greatest, fabs(value->value));
        present = MAX(present, decimals_of(value->value));
        layout->largest = fmax(layout->largest, value->value);
    }
    const int useful = greatest > 0 ? SIGNIFICANT_DIGITS - 1 - (int)floor(log10(smallest)) : 0;
    if (useful > MAX_DECIMALS || greatest >= MAX_PLAIN)
        g_snprintf(layout->format, sizeof layout->format, "%%.%dg", SIGNIFICANT_DIGITS);
    else
        g_snprintf(layout->format, sizeof layout->format, "%%.%df", MIN(present, MAX(useful, MIN_DECIMALS)));
}

static int id_width(const BrIdentity *identity)
{
    g_autofree char *plain = br_printable(identity->id, "");
    return (int)br_columns_of(plain);
}

static Layout lay_out(const GPtrArray *identities, const BrRow *row, guint columns)
{
    Layout layout = {.columns = columns > 0 ? (int)columns : DEFAULT_COLUMNS};
    choose_format(&layout, identities, row);
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        const BrValue *value = br_row_value(row, identity);
        char buffer[BR_NUMBER_SIZE];
        layout.id_width = MAX(layout.id_width, id_width(identity));
        if (br_value_is_number(value))
            layout.figure_width =
                MAX(layout.figure_width, (int)strlen(format_figure(&layout, value->value, buffer)));
    }
    return layout;
}

static void append_bar(const Layout *layout, double number, GString *out)
{
    char buffer[BR_NUMBER_SIZE];
    g_string_append_printf(out, "%-*s |", layout->figure_width, format_figure(layout, number, buffer));
    const int room = layout->columns - layout->id_width - layout->figure_width - (int)strlen(" .  |");
    if (number > 0)
        append_run(out, '=', (int)round(number / layout->largest * MAX(room, MIN_BAR)));
}

static void append_series(const BrValue *value, GString *out)
{
    double lowest = value->value, highest = value->value;
    for (guint i = 0; i < value->samples->len; i++) {
        lowest = fmin(lowest, g_array_index(value->samples, double, i));
        highest = fmax(highest, g_array_index(value->samples, double, i));
    }
    char low[BR_NUMBER_SIZE], mean[BR_NUMBER_SIZE], high[BR_NUMBER_SIZE];
    g_string_append_printf(out, "MIN: %s  AVG: %s  MAX: %s",
                           br_number_rounded(lowest, SIGNIFICANT_DIGITS, low),
                           br_number_rounded(value->value, SIGNIFICANT_DIGITS, mean),
                           br_number_rounded(highest, SIGNIFICANT_DIGITS, high));
}

static void write_entry(const Layout *layout, const BrIdentity *identity, const BrValue *value, GString *out)
{
    append_plain(out, identity->id);
    g_string_append_c(out, ' ');
    append_run(out, '.', layout->id_width + 1 - id_width(identity));
    g_string_append_c(out, ' ');
    char buffer[BR_NUMBER_SIZE];
    if (value->status != BR_STATUS_OK) {
        g_string_append_printf(out, "%s [", br_status_name(value->status));
        g_autofree char *reason = g_strdelimit(g_strdelimit(g_strdup(value->reason), "[", '('), "]", ')');
        append_plain(out, reason);
        g_string_append_c(out, ']');
    } else if (value->kind == BR_VALUE_NUMBER) {
        append_bar(layout, value->value, out);
    } else if (value->kind == BR_VALUE_SERIES) {
        append_series(value, out);
    } else {
        g_string_append(out, br_figure_text(value, value->value, buffer));
    }
    g_string_append_c(out, '\n');
}

static void write_row(const GPtrArray *holders, const BrRow *row, guint columns, GString *out)
{
    static const char *const directions[] = {"", " " BR_TEXT_HIB, " " BR_TEXT_LIB};
    g_autofree char *title = g_strjoin(" ", br_row_title(row), row->app_version, NULL);
    g_autofree char *description = br_row_full_description(row);
    append_line(out, "\n", title, "");
    append_line(out, "", description, "");
    append_line(out, "", *row->unit ? row->unit : BR_TEXT_NO_UNIT, directions[row->proportion]);
    const Layout layout = lay_out(holders, row, columns);
    for (guint i = 0; i < holders->len; i++)
        write_entry(&layout, holders->pdata[i], br_row_value(row, holders->pdata[i]), out);
    g_string_append_c(out, '\n');
}

gboolean br_phoronix_text_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                                G_GNUC_UNUSED GError **error)
{
    append_line(out, "", result->title, "");
    append_line(out, "", result->description ? result->description : "", "\n\n");
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        g_autofree char *hardware = br_components_join(identity, BR_COMPONENT_HARDWARE);
        g_autofree char *software = br_components_join(identity, BR_COMPONENT_SOFTWARE);
        append_line(out, "", identity->id, ": \n");
        append_line(out, "\t", hardware, "\n");
        append_line(out, "\t", software, "\n");
    }
    g_autoptr(BrIndex) index = br_index_new(result);
    for (guint i = 0; i < result->rows->len; i++)
        write_row(br_index_identities(index, result->rows->pdata[i]), result->rows->pdata[i],
                  options->columns, out);
    g_string_append_c(out, '\n');
    return TRUE;
}
