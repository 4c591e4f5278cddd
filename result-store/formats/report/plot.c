#include "result-store/formats/report/plot.h"

#include <math.h>

#include "result-store/formats/report/emit.h"

enum {
    GAP = 6,
    RIGHT_MARGIN = 20,
    PLOT_HEIGHT = 130,
    MAX_POINTS = 240, /* of a line; about one for every two pixels */
    TICK_SPACING = 80,
    SWATCH = 26,
    NOTE_SIZE = 11,
};

static const double least_span = 0.1;

/* Okabe and Ito's palette for colour-blind readers, with a grey and a dark yellow for its black and pale
 * yellow. */
const char *br_colour(guint index, guint count)
{
    static const char *const colours[BR_COLOUR_COUNT] = {"#2b83ba", "#e69f00", "#009e73",         "#cc79a7",
                                                         "#56b4e9", "#d55e00", BR_COLOUR_NEUTRAL, "#a89b14"};
    return colours[count > BR_COLOUR_COUNT ? 0 : index % BR_COLOUR_COUNT];
}

BrPen br_pen(guint index, guint count)
{
    return (BrPen){br_colour(index, count), "none", count > BR_COLOUR_COUNT ? 0.7 : 1.6, 1};
}

void br_pen_write(const BrPen *pen, GString *out)
{
    br_emit_xml(out, " stroke=\"%s\" stroke-width=\"%g\" stroke-dasharray=\"%s\"", pen->colour, pen->width,
                pen->dashes);
}

void br_canvas_text(BrCanvas *canvas, double x, double y, const char *anchor, const char *text)
{
    br_emit_xml(canvas->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", x, y, anchor, text);
}

/* From `x` on. `size` and `weight` only say how much room the text takes. */
static void draw_paragraph(BrCanvas *canvas, double x, double size, double weight, const char *text)
{
    g_auto(GStrv) lines = br_text_wrap(text, (canvas->width - x) * BR_FONT_SIZE / size / weight);
    for (char **line = lines; *line; line++) {
        br_canvas_text(canvas, x, canvas->height + size, "start", *line);
        canvas->height += size + BR_LINE_HEIGHT - BR_FONT_SIZE;
    }
}

void br_canvas_line(BrCanvas *canvas, const char *text)
{
    draw_paragraph(canvas, 0, BR_FONT_SIZE, 1, text);
}

void br_canvas_heading(BrCanvas *canvas, double size, const char *text)
{
    br_emit_xml(canvas->out, "<g font-weight=\"bold\" font-size=\"%g\">", size);
    draw_paragraph(canvas, 0, size, BR_BOLD_WIDTH, text);
    g_string_append(canvas->out, "</g>\n");
}

void br_canvas_note(BrCanvas *canvas, const char *text)
{
    canvas->height += GAP;
    br_emit_xml(canvas->out, "<g font-size=\"%d\" fill-opacity=\".62\">", NOTE_SIZE);
    draw_paragraph(canvas, 0, NOTE_SIZE, 1, text);
    g_string_append(canvas->out, "</g>\n");
}

void br_canvas_legend(BrCanvas *canvas, double *x, guint index, const BrPen *pen, const char *text)
{
    const double width = SWATCH + br_text_width(text);
    if (*x > 0 && *x + width > canvas->width) {
        *x = 0;
        canvas->height += BR_LINE_HEIGHT;
    }
    BrPen thick = *pen;
    thick.width += 1.4;
    br_emit_xml(canvas->out, "<g data-id=\"%u\"><path d=\"M%.1f %.1fh%d\" opacity=\"%g\"", index, *x,
                canvas->height + 8, SWATCH - GAP, pen->opacity);
    br_pen_write(&thick, canvas->out);
    g_string_append(canvas->out, "/>");
    draw_paragraph(canvas, *x + SWATCH, BR_FONT_SIZE, 1, text);
    g_string_append(canvas->out, "</g>");
    canvas->height -= BR_LINE_HEIGHT;
    *x += width + 2 * GAP;
}

double br_plot_x(const BrPlot *plot, double x)
{
    return plot->left + (plot->right - plot->left) * br_axis_place(&plot->x, x);
}

double br_plot_y(const BrPlot *plot, double y)
{
    return plot->bottom - (plot->bottom - plot->top) * br_axis_place(&plot->y, y);
}

static void draw_rule(BrCanvas *canvas, double x1, double y1, double x2, double y2, double opacity)
{
    br_emit_xml(canvas->out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"currentColor\" opacity=\"%g\"/>", x1,
                y1, x2, y2, opacity);
}

BrPlot br_plot_start(BrCanvas *canvas, double height, const BrAxis *x, const BrAxis *y, const char *x_title)
{
    BrPlot plot = {canvas,
                   *x,
                   *y,
                   RIGHT_MARGIN,
                   canvas->width - RIGHT_MARGIN,
                   canvas->height + GAP,
                   canvas->height + GAP + height};
    double ticks[BR_MAX_TICKS];
    guint count = br_axis_ticks(y, height > 2 * PLOT_HEIGHT ? 8 : 5, ticks);
    for (guint i = 0; i < count; i++)
        plot.left = MAX(plot.left, br_text_width(br_axis_label(y, ticks[i]).text) + GAP);
    g_string_append(canvas->out, "<g opacity=\".72\">");
    for (guint i = 0; i < count; i++) {
        const double level = br_plot_y(&plot, ticks[i]);
        draw_rule(canvas, plot.left, level, plot.right, level, 0.18);
        br_canvas_text(canvas, plot.left - GAP, level + BR_FONT_SIZE / 3.0, "end",
                       br_axis_label(y, ticks[i]).text);
    }
    draw_rule(canvas, plot.left, plot.bottom, plot.right, plot.bottom, 0.7);
    const double spacing = x->kind == BR_AXIS_TIME ? 1.3 * TICK_SPACING : 0.7 * TICK_SPACING;
    count = br_axis_ticks(x, (guint)CLAMP((plot.right - plot.left) / spacing, 2, BR_MAX_TICKS - 2), ticks);
    double taken = -GAP;
    for (guint i = 0; i < count; i++) {
        const BrWord label = br_axis_label(x, ticks[i]);
        const double at = br_plot_x(&plot, ticks[i]), half = br_text_width(label.text) / 2;
        const double middle = CLAMP(at, half, canvas->width - half);
        if (middle - half < taken)
            continue;
        taken = middle + half + GAP;
        draw_rule(canvas, at, plot.bottom, at, plot.bottom + GAP / 2.0, 0.7);
        br_canvas_text(canvas, middle, plot.bottom + BR_LINE_HEIGHT, "middle", label.text);
    }
    canvas->height = plot.bottom + BR_LINE_HEIGHT;
    g_auto(GStrv) title = x_title ? br_text_wrap(x_title, plot.right - plot.left) : NULL;
    for (char **line = title; line && *line; line++) {
        canvas->height += BR_LINE_HEIGHT;
        br_canvas_text(canvas, (plot.left + plot.right) / 2, canvas->height, "middle", *line);
    }
    canvas->height += GAP;
    g_string_append(canvas->out, "</g>");
    return plot;
}

static void line_clear(gpointer line)
{
    g_array_unref(((BrLine *)line)->points);
}

GArray *br_lines_new(void)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(BrLine));
    g_array_set_clear_func(lines, line_clear);
    return lines;
}

GArray *br_lines_add(GArray *lines, const char *name, guint index, BrPen pen)
{
    const BrLine line = {name, index, pen, g_array_new(FALSE, FALSE, sizeof(BrPoint))};
    g_array_append_val(lines, line);
    return line.points;
}

void br_lines_draw_legend(BrCanvas *canvas, const GArray *lines)
{
    double x = 0;
    for (guint i = 0; i < lines->len; i++) {
        const BrLine *line = &g_array_index(lines, BrLine, i);
        br_canvas_legend(canvas, &x, line->index, &line->pen, line->name);
    }
    canvas->height += BR_LINE_HEIGHT;
}

/* A long line keeps the lowest and the highest point of each stretch, so that no dip is smoothed away. */
static void draw_line(const BrPlot *plot, const BrLine *line)
{
    GString *out = plot->canvas->out;
    const BrPoint *points = &g_array_index(line->points, BrPoint, 0);
    const guint length = line->points->len, stretch = length <= MAX_POINTS ? 1 : 2 * length / MAX_POINTS + 1;
    BrPen pen = line->pen;
    pen.width = length == 1 ? 5 : pen.width;
    br_emit_xml(out, "<polyline data-id=\"%u\" fill=\"none\" opacity=\"%g\"", line->index, pen.opacity);
    br_pen_write(&pen, out);
    g_string_append(out, " stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"");
    for (guint start = 0; start < length; start += stretch) {
        guint low = start, high = start;
        for (guint i = start; i < MIN(start + stretch, length); i++) {
            low = points[i].y < points[low].y ? i : low;
            high = points[i].y > points[high].y ? i : high;
        }
        const guint kept[] = {MIN(low, high), MAX(low, high)};
        for (int i = 0; i < (low != high || length == 1 ? 2 : 1); i++)
            br_emit_xml(out, "%.1f,%.1f ", br_plot_x(plot, points[kept[i]].x),
                        br_plot_y(plot, points[kept[i]].y));
    }
    br_emit_xml(out, "\"><title>%s</title></polyline>", line->name);
}

BrPlot br_lines_draw(BrCanvas *canvas, const GArray *lines, BrAxisKind x_kind, const char *x_title)
{
    BrAxis x = br_axis_new(x_kind), y = br_axis_new(BR_AXIS_LINEAR);
    for (guint i = 0; i < lines->len; i++) {
        const GArray *points = g_array_index(lines, BrLine, i).points;
        for (guint j = 0; j < points->len; j++) {
            br_axis_include(&x, g_array_index(points, BrPoint, j).x);
            br_axis_include(&y, g_array_index(points, BrPoint, j).y);
        }
    }
    br_axis_include(&x, x_kind == BR_AXIS_LINEAR ? 0 : NAN);
    br_axis_pad(&y, least_span);
    const BrPlot plot = br_plot_start(canvas, PLOT_HEIGHT, &x, &y, x_title);
    for (guint i = 0; i < lines->len; i++)
        if (g_array_index(lines, BrLine, i).points->len > 0)
            draw_line(&plot, &g_array_index(lines, BrLine, i));
    return plot;
}
