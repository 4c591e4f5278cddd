#include "result-store/formats/report/row-chart.h"

#include <math.h>

#include "result-store/analysis/groups.h"
#include "result-store/analysis/statistics.h"
#include "result-store/formats/report/emit.h"

enum {
    BINS = 70,
    HISTOGRAM_HEIGHT = 48,
    LEAST_BIN_HEIGHT = 4, /* so that one device among a thousand shows */
    MAX_NAMED = 3,
    DIGITS = 4,
};

static const double least_fleet_span = 0.1;

static double moment_of(const BrCharts *charts, const BrIdentity *identity)
{
    return *(const double *)g_hash_table_lookup(charts->moments, identity);
}

static double interval_of(const BrValue *value)
{
    return br_json_get_number(value->details, BR_DETAIL_INTERVAL);
}

static gboolean is_series(const BrValue *value)
{
    return value && value->status == BR_STATUS_OK && value->kind == BR_VALUE_SERIES;
}

/* Over seconds, unless a series does not say how far apart its points are. */
static gboolean draw_series(const BrCharts *charts, const BrRow *row, BrCanvas *canvas)
{
    const GPtrArray *identities = charts->result->identities;
    gboolean timed = TRUE;
    for (guint i = 0; i < identities->len; i++) {
        const BrValue *value = br_row_value(row, identities->pdata[i]);
        if (br_value_is_number(value))
            return FALSE;
        timed &= !is_series(value) || interval_of(value) > 0;
    }
    g_autoptr(GArray) lines = br_lines_new();
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        const BrValue *value = br_row_value(row, identity);
        if (!is_series(value))
            continue;
        GArray *points = br_lines_add(lines, identity->id, i, br_charts_pen(charts, i));
        const double step = timed ? interval_of(value) : 1;
        for (guint j = 0; j < value->samples->len; j++)
            g_array_append_vals(points, &(BrPoint){step * (j + 1), g_array_index(value->samples, double, j)},
                                1);
    }
    if (lines->len == 0)
        return FALSE;
    if (identities->len > 1)
        br_lines_draw_legend(canvas, lines);
    br_lines_draw(canvas, lines, BR_AXIS_LINEAR, timed ? "seconds" : "reading");
    return TRUE;
}

/* A series counts by its mean. NAN for what does not belong on the chart. */
static double figure_of(const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    return value && value->kind != BR_VALUE_PASS_FAIL && !br_value_has_flag(value, BR_FLAG_IMPOSSIBLE)
               ? value->value
               : NAN;
}

static void draw_histogram(const BrRow *row, const BrGroup *model, const GPtrArray *holders, GHashTable *slow,
                           const char *colour, BrCanvas *canvas)
{
    g_autofree double *figures = g_new(double, holders->len);
    guint count = 0, counts[BINS] = {0}, most = 0;
    gboolean alerts[BINS] = {0};
    BrAxis x = br_axis_new(BR_AXIS_LINEAR), y = br_axis_new(BR_AXIS_LINEAR);
    for (guint i = 0; i < holders->len; i++) {
        figures[count] = figure_of(row, holders->pdata[i]);
        br_axis_include(&x, figures[count]);
        count += !isnan(figures[count]);
    }
    if (count == 0)
        return;
    br_axis_pad(&x, least_fleet_span);
    for (guint i = 0; i < holders->len; i++) {
        const double figure = figure_of(row, holders->pdata[i]);
        const guint bin = MIN((guint)(BINS * br_axis_place(&x, figure)), BINS - 1);
        counts[bin] += !isnan(figure);
        most = MAX(most, counts[bin]);
        alerts[bin] |= g_hash_table_contains(slow, holders->pdata[i]);
    }
    g_autofree char *heading =
        g_strdup_printf("%s: %s, median %s", model->name, br_word_count(count, "device").text,
                        br_word_amount(br_median(figures, count), DIGITS, row->unit).text);
    br_canvas_line(canvas, heading);
    const BrPlot plot = br_plot_start(canvas, HISTOGRAM_HEIGHT, &x, &y, NULL);
    const double width = (plot.right - plot.left) / BINS;
    for (guint bin = 0; bin < BINS; bin++) {
        const double height =
            MAX((double)HISTOGRAM_HEIGHT * counts[bin] / most, LEAST_BIN_HEIGHT * (alerts[bin] ? 3 : 1));
        if (counts[bin] > 0)
            br_emit_xml(canvas->out,
                        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
                        "fill=\"%s\"><title>%u</title></rect>",
                        plot.left + bin * width, plot.bottom - height, width - 1, height,
                        alerts[bin] ? BR_COLOUR_ALERT : colour, counts[bin]);
    }
}

static void draw_fleet(const BrCharts *charts, const BrRow *row, const GPtrArray *findings, BrCanvas *canvas)
{
    g_autoptr(GHashTable) slow = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++)
        if (((const BrFinding *)findings->pdata[i])->kind == BR_FINDING_SLOW)
            g_hash_table_add(slow, (gpointer)((const BrFinding *)findings->pdata[i])->identity);
    for (guint i = 0; i < charts->models->len; i++)
        draw_histogram(row, charts->models->pdata[i], br_index_identities(charts->by_model->pdata[i], row),
                       slow, br_colour(0, 1), canvas);
}

static gint by_x(gconstpointer a, gconstpointer b)
{
    const double first = ((const BrPoint *)a)->x, second = ((const BrPoint *)b)->x;
    return (first > second) - (first < second);
}

static void draw_history(const BrCharts *charts, const BrRow *row, const GPtrArray *findings,
                         BrCanvas *canvas)
{
    g_autoptr(GArray) lines = br_lines_new();
    guint total = 0;
    for (guint i = 0; i < charts->models->len; i++) {
        const BrGroup *model = charts->models->pdata[i];
        const GPtrArray *holders = br_index_identities(charts->by_model->pdata[i], row);
        GArray *points = br_lines_add(lines, model->name, i, br_pen(i, charts->models->len));
        for (guint j = 0; j < holders->len; j++) {
            const BrPoint point = {moment_of(charts, holders->pdata[j]), figure_of(row, holders->pdata[j])};
            if (!isnan(point.y))
                g_array_append_val(points, point);
        }
        g_array_sort(points, by_x);
        total += points->len;
    }
    if (total == 0)
        return;
    if (lines->len > 1)
        br_lines_draw_legend(canvas, lines);
    const BrPlot plot = br_lines_draw(canvas, lines, charts->dated ? BR_AXIS_TIME : BR_AXIS_LINEAR,
                                      charts->dated ? NULL : "run");
    for (guint i = 0; i < findings->len; i++)
        br_emit_xml(canvas->out,
                    "<path d=\"M%.1f %.1fV%.1f\" stroke=\"" BR_COLOUR_ALERT
                    "\" stroke-width=\"1.5\" stroke-dasharray=\"4 3\"/>",
                    br_plot_x(&plot, moment_of(charts, ((const BrFinding *)findings->pdata[i])->identity)),
                    plot.top, plot.bottom);
}

static void name_findings(const GPtrArray *findings, BrCanvas *canvas)
{
    for (guint i = 0; i < MIN(findings->len, MAX_NAMED); i++) {
        const BrFinding *finding = findings->pdata[i];
        g_autofree char *line =
            g_strdup_printf("%s: %s%s%s", finding->identity->id, br_finding_kind_name(finding->kind),
                            isnan(finding->ratio) ? "" : ", ratio ", br_word_ratio(finding->ratio).text);
        br_canvas_line(canvas, line);
    }
    g_autofree char *more =
        findings->len > MAX_NAMED ? g_strdup_printf("and %u more", findings->len - MAX_NAMED) : NULL;
    if (more)
        br_canvas_line(canvas, more);
}

/* So that nothing drops out of a chart unseen. */
static void count_undrawn(const BrCharts *charts, const BrRow *row, BrCanvas *canvas)
{
    const BrResult *result = charts->result;
    const GPtrArray *holders = br_index_identities(charts->index, row);
    guint passed = 0, undrawn = result->identities->len - holders->len;
    for (guint i = 0; i < holders->len; i++) {
        const BrValue *value = br_row_value(row, holders->pdata[i]);
        if (value->kind == BR_VALUE_PASS_FAIL && value->value > 0)
            passed++;
        else
            undrawn += isnan(figure_of(row, holders->pdata[i]));
    }
    g_autofree char *line =
        passed > 0 ? g_strdup_printf("%u of %u passed", passed, result->identities->len)
                   : g_strdup_printf("%u of %u have no usable figure", undrawn, result->identities->len);
    if (passed + undrawn > 0)
        br_canvas_line(canvas, line);
}

gboolean br_row_chart_draw(const BrCharts *charts, const BrRow *row, BrCanvas *canvas)
{
    if (!charts->findings)
        return draw_series(charts, row, canvas);
    const GPtrArray *findings = g_hash_table_lookup(charts->by_row, row);
    (charts->kind == BR_CHART_FLEET ? draw_fleet : draw_history)(charts, row, findings, canvas);
    g_string_append(canvas->out, "<g fill=\"" BR_COLOUR_ALERT "\" font-weight=\"bold\">");
    name_findings(findings, canvas);
    g_string_append(canvas->out, "</g>");
    count_undrawn(charts, row, canvas);
    return TRUE;
}
