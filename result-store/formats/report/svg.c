/* Charts for an article: one below the other for each row, or the overview. */
#include <math.h>

#include "result-store/analysis/answer.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/charts.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/report.h"
#include "result-store/model/error.h"

enum {
    WIDTH = 720,
    MARGIN = 20,
    ROW_HEIGHT = 22,
    BAR_HEIGHT = 14,
    MAX_NAME_WIDTH = 230,
    FIGURE_WIDTH = 215,
    GAP = 10,
};

/* SVG does not wrap text. */
static void draw_paragraph(BrCanvas *canvas, const char *attributes, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_printf(canvas->out, "<g %s>", attributes);
    for (char **word = words; *word; word++) {
        if (line->len > 0 && br_text_width(line->str) + br_text_width(*word) + BR_FONT_SIZE > canvas->width) {
            br_canvas_line(canvas, line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len ? " " : "", *word);
    }
    br_canvas_line(canvas, line->str);
    g_string_append(canvas->out, "</g>\n");
}

static void draw_heading(BrCanvas *canvas, const char *title, const char *caption)
{
    draw_paragraph(canvas, "font-weight=\"bold\"", title);
    draw_paragraph(canvas, "opacity=\".72\"", caption);
    canvas->height += GAP / 2.0;
}

/* Where the bars of a chart go. */
typedef struct {
    BrCanvas *canvas;
    BrAxis axis;
    double left, width;
} Track;

static void draw_bar(const Track *track, const BrValue *value, const char *colour)
{
    GString *out = track->canvas->out;
    const BrBar bar = br_bar(&track->axis, value);
    const double middle = track->canvas->height + ROW_HEIGHT / 2.0, left = track->left, width = track->width;
    br_emit_xml(
        out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" rx=\"2\" fill=\"%s\" opacity=\"%g\"/>",
        left + width * bar.from, middle - BAR_HEIGHT / 2.0, MAX(width * (bar.to - bar.from), 1), BAR_HEIGHT,
        colour, br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) ? 0.3 : 1);
    if (!isnan(bar.limit))
        br_emit_xml(out, "<path d=\"M%.1f %.1fv%d\" stroke=\"currentColor\" stroke-dasharray=\"3 2\"/>",
                    left + width * bar.limit, track->canvas->height, ROW_HEIGHT);
    if (isnan(bar.low) || bar.clipped)
        return;
    br_emit_xml(out, "<path d=\"M%.1f %.1fv8v-4H%.1fv4v-8\" fill=\"none\" stroke=\"currentColor\"/>",
                left + width * bar.low, middle - 4, left + width * bar.high);
    for (guint i = 0; i < MIN(value->samples->len, BR_MAX_DRAWN_TRIALS); i++)
        br_emit_xml(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.5\" opacity=\".5\"/>",
                    left + width * br_axis_place(&track->axis, g_array_index(value->samples, double, i)),
                    middle);
}

static char *figure_text(const BrRow *row, const BrValue *value)
{
    GString *text = g_string_new(br_word_value(row, value).text);
    g_autofree char *flags = br_words_flags(value);
    if (*br_word_margin(value).text)
        g_string_append_printf(text, " \u00b1%s", br_word_margin(value).text);
    if (flags)
        g_string_append_printf(text, ", %s", flags);
    else if (*br_word_share(value).text)
        g_string_append_printf(text, ", %s of limit", br_word_share(value).text);
    return g_string_free(text, FALSE);
}

static void draw_bars(BrCanvas *canvas, const BrResult *result, const BrRow *row, const BrAxis *axis)
{
    double names = 0;
    for (guint i = 0; i < result->identities->len; i++)
        names = fmax(names,
                     fmin(br_text_width(((BrIdentity *)result->identities->pdata[i])->id), MAX_NAME_WIDTH));
    const Track track = {canvas, *axis, names + GAP, canvas->width - names - GAP - FIGURE_WIDTH};
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        const BrValue *value = br_row_value(row, identity);
        if (!value)
            continue;
        const double baseline = canvas->height + ROW_HEIGHT / 2.0 + BR_FONT_SIZE / 3.0;
        g_autofree char *name = br_text_fit(identity->id, names);
        g_autofree char *figure = figure_text(row, value);
        br_canvas_text(canvas, names, baseline, "end", name);
        if (br_value_is_number(value))
            draw_bar(&track, value, br_colour(i, result->identities->len));
        br_canvas_text(canvas, track.left + (br_value_is_number(value) ? track.width + GAP : 0), baseline,
                       "start", figure);
        g_string_append_c(canvas->out, '\n');
        canvas->height += ROW_HEIGHT;
    }
}

static void draw_row(BrCanvas *canvas, const BrCharts *charts, const BrRow *row)
{
    const BrAxis axis = br_bars_axis(row);
    g_autofree char *label = br_words_label(row);
    g_autofree char *caption = br_bars_caption(row, charts->findings ? NULL : &axis);
    draw_heading(canvas, label, caption);
    if (!br_charts_draw(charts, row, canvas))
        draw_bars(canvas, charts->result, row, &axis);
    canvas->height += MARGIN;
}

/* BR_CATEGORY_COUNT stands for all rows. */
static void draw_means(BrCanvas *canvas, const BrComparison *comparison, BrCategory category)
{
    g_autoptr(BrRow) means = br_report_means(comparison, category);
    g_autofree char *caption =
        g_strdup_printf("geometric mean, relative to %s; higher is better", comparison->baseline->id);
    const BrAxis axis = br_bars_axis(means);
    draw_heading(canvas, means->description, caption);
    draw_bars(canvas, comparison->result, means, &axis);
    canvas->height += MARGIN;
}

static void draw_overview(BrCanvas *canvas, const BrComparison *comparison)
{
    g_autofree char *answer = br_answer(comparison);
    draw_heading(canvas, comparison->result->title, answer);
    canvas->height += GAP;
    draw_means(canvas, comparison, BR_CATEGORY_COUNT);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            draw_means(canvas, comparison, category);
}

static gboolean write_svg(const BrResult *result, const BrWriteOptions *options, GString *out, GError **error)
{
    const gboolean overview = options->chart == BR_CHART_OVERVIEW;
    if (overview && result->identities->len < 2)
        return br_fail(error, BR_ERROR_USAGE, "the overview compares identities, and there is only one");
    g_autoptr(GString) body = g_string_new(NULL);
    BrCanvas canvas = {body, WIDTH - 2 * MARGIN, 0};
    g_autoptr(BrComparison) comparison = overview ? br_report_comparison(result, options) : NULL;
    g_autoptr(BrCharts) charts = br_charts_new(result, options);
    if (overview)
        draw_overview(&canvas, comparison);
    for (guint i = 0; !overview && i < result->rows->len; i++)
        draw_row(&canvas, charts, result->rows->pdata[i]);
    br_emit_xml(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d %.0f\" "
        "role=\"img\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" color=\"#1b1f24\" fill=\"#1b1f24\">\n"
        "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n<g "
        "transform=\"translate(%d %d)\">\n",
        WIDTH, canvas.height + MARGIN, WIDTH, canvas.height + MARGIN, BR_FONT_SIZE, result->title, MARGIN,
        MARGIN);
    g_string_append(g_string_append(out, body->str), "</g>\n</svg>\n");
    return TRUE;
}

const BrFormat br_format_svg = {
    .name = "svg",
    .summary = "A chart per metric, or with --chart overview the geometric means",
    .extension = "svg",
    .write = write_svg,
};
