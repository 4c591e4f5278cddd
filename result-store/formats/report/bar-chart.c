#include "result-store/formats/report/bar-chart.h"

#include <math.h>

#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/emit.h"

enum {
    BAR_HEIGHT = 18,
    LEAST_ROW_HEIGHT = 27,
    TEXT_HEIGHT = 14,
    MAX_NAME_WIDTH = 270,
    MAX_REMARK_WIDTH = 170,
    GAP = 10,
};

/* The widths of the columns, from left to right, and what the bars have shown so far. */
typedef struct {
    const BrCharts *charts;
    const BrRow *row;
    const BrAxis *axis;
    BrCanvas *canvas;
    double names, bars, figures, remarks;
    guint least_lines; /* 2 if any text wraps, so that the bars stay evenly spaced */
    gboolean has_interval, has_limit;
} BarColumns;

static void draw_bar(BarColumns *columns, const BrValue *value, const char *colour, double height)
{
    GString *out = columns->canvas->out;
    const BrBar bar = br_bar(columns->axis, value);
    const double middle = columns->canvas->height + height / 2, left = columns->names + GAP,
                 width = columns->bars;
    br_emit_xml(
        out,
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" rx=\"2\" fill=\"%s\" fill-opacity=\"%g\"/>",
        left + width * bar.from, middle - BAR_HEIGHT / 2.0, MAX(width * (bar.to - bar.from), 1), BAR_HEIGHT,
        colour, br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) ? 0.3 : 1);
    columns->has_limit |= !isnan(bar.limit);
    if (!isnan(bar.limit))
        br_emit_xml(out, "<path d=\"M%.1f %.1fv%d\" stroke=\"currentColor\" stroke-dasharray=\"3 2\"/>",
                    left + width * bar.limit, middle - BAR_HEIGHT / 2.0 - 3, BAR_HEIGHT + 6);
    if (isnan(bar.low) || bar.clipped)
        return;
    columns->has_interval = TRUE;
    br_emit_xml(out, "<path d=\"M%.1f %.1fv8v-4H%.1fv4v-8\" fill=\"none\" stroke=\"currentColor\"/>",
                left + width * bar.low, middle - 4, left + width * bar.high);
    for (guint i = 0; i < MIN(value->samples->len, BR_MAX_DRAWN_TRIALS); i++)
        br_emit_xml(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.5\" fill-opacity=\".4\"/>",
                    left + width * br_axis_place(columns->axis, g_array_index(value->samples, double, i)),
                    middle);
}

/* "±0.1%, 91% of limit", or with the flags in place of the share. */
static char *remark_of(const BrValue *value)
{
    GString *text = g_string_new(NULL);
    g_autofree char *flags = br_words_flags(value);
    if (*br_word_margin(value).text)
        g_string_append_printf(text, "\u00b1%s", br_word_margin(value).text);
    if (flags)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", flags);
    else if (*br_word_share(value).text)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", br_word_share(value).text);
    return g_string_free(text, FALSE);
}

/* Centred on a row of that height. `attributes` is markup. */
static void draw_lines(BrCanvas *canvas, double x, double height, const char *anchor, const char *attributes,
                       char **lines)
{
    const guint count = g_strv_length(lines);
    const double first = canvas->height + (height - TEXT_HEIGHT * (count - 1)) / 2 + BR_FONT_SIZE / 3.0;
    g_string_append_printf(canvas->out, "<g%s>", attributes);
    for (guint i = 0; i < count && *lines[i]; i++)
        br_canvas_text(canvas, x, first + TEXT_HEIGHT * i, anchor, lines[i]);
    g_string_append(canvas->out, "</g>");
}

static double name_weight(const BarColumns *columns, const BrIdentity *identity)
{
    return br_charts_highlights(columns->charts, identity) ? BR_BOLD_WIDTH : 1;
}

static void draw_identity(BarColumns *columns, guint index)
{
    static const char bold[] = " font-weight=\"bold\"", faint[] = " fill-opacity=\".68\"";
    BrCanvas *canvas = columns->canvas;
    const BrIdentity *identity = columns->charts->result->identities->pdata[index];
    const BrValue *value = br_row_value(columns->row, identity);
    g_autofree char *remark = remark_of(value);
    g_auto(GStrv) names = br_text_wrap(identity->id, columns->names / name_weight(columns, identity));
    g_auto(GStrv) remarks = br_text_wrap(remark, columns->remarks);
    const guint lines = MAX(g_strv_length(names), g_strv_length(remarks));
    const double height = fmax(LEAST_ROW_HEIGHT, TEXT_HEIGHT * MAX(lines, columns->least_lines) + GAP / 2.0);
    const double figures_end = columns->names + columns->bars + columns->figures + 2 * GAP;
    BrWord figure = value ? br_word_value(columns->row, value) : br_word("no result");
    char *figures[] = {figure.text, NULL};
    draw_lines(canvas, columns->names, height, "end", name_weight(columns, identity) > 1 ? bold : "", names);
    if (value && br_value_is_number(value)) {
        draw_bar(columns, value, br_charts_bar_colour(columns->charts, index), height);
        draw_lines(canvas, figures_end, height, "end", bold, figures);
    } else {
        draw_lines(canvas, columns->names + GAP, height, "start", faint, figures);
    }
    if (*remark)
        draw_lines(canvas, figures_end + GAP, height, "start", faint, remarks);
    g_string_append_c(canvas->out, '\n');
    canvas->height += height;
}

static void measure_columns(BarColumns *columns, const GArray *order)
{
    for (guint i = 0; i < order->len; i++) {
        const BrIdentity *identity =
            columns->charts->result->identities->pdata[g_array_index(order, guint, i)];
        const BrValue *value = br_row_value(columns->row, identity);
        g_autofree char *remark = remark_of(value);
        columns->names = fmax(columns->names, br_text_width(identity->id) * name_weight(columns, identity));
        columns->remarks = fmax(columns->remarks, br_text_width(remark));
        if (br_value_is_number(value))
            columns->figures = fmax(columns->figures,
                                    br_text_width(br_word_value(columns->row, value).text) * BR_BOLD_WIDTH);
    }
    columns->least_lines = columns->names > MAX_NAME_WIDTH || columns->remarks > MAX_REMARK_WIDTH ? 2 : 1;
    columns->names = fmin(columns->names, MAX_NAME_WIDTH);
    columns->remarks = fmin(columns->remarks, MAX_REMARK_WIDTH);
    columns->bars = columns->canvas->width - columns->names - columns->figures - columns->remarks -
                    (columns->remarks > 0 ? 3 : 2) * GAP;
}

void br_bar_chart_draw(const BrCharts *charts, const BrRow *row, const BrAxis *axis, BrCanvas *canvas)
{
    BarColumns columns = {.charts = charts, .row = row, .axis = axis, .canvas = canvas};
    g_autoptr(GArray) order = br_charts_order(charts, row);
    measure_columns(&columns, order);
    for (guint i = 0; i < order->len; i++)
        draw_identity(&columns, g_array_index(order, guint, i));
    g_autofree char *key =
        g_strconcat(columns.has_interval ? "Whiskers span the 95% interval, and dots are trials. " : "",
                    columns.has_limit ? "Dashes mark the hardware's limit." : "", NULL);
    if (*key)
        br_canvas_note(canvas, g_strchomp(key));
}
