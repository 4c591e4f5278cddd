#include "runner/terminal/curve-lines.h"

#include <math.h>

#include "result-store/analysis/statistics.h"
#include "result-store/analysis/wording.h"
#include "runner/terminal/output.h"

enum {
    MOST_LISTED = 10, /* points of a curve that still get a line each */
    SAMPLES = 8,
    SAMPLES_PER_LINE = 4,
    COMPARED_SAMPLES = 4,
    MOST_BARS = 72,
    DIGITS = 4
};

BrLongCurves *br_long_curves_new(const BrResult *result, FILE *stream)
{
    BrLongCurves *found = g_new(BrLongCurves, 1);
    *found = (BrLongCurves){br_curves(result), g_hash_table_new(NULL, NULL)};
    const gboolean terminal = br_output_columns(stream) > 0;
    for (guint i = 0; i < found->curves->len; i++) {
        BrCurveRows *curve = found->curves->pdata[i];
        const gboolean of_option = ((const BrRow *)curve->rows->pdata[0])->point->option != NULL;
        for (guint j = 0; curve->rows->len > MOST_LISTED && (terminal || !of_option) && j < curve->rows->len;
             j++)
            g_hash_table_insert(found->by_row, curve->rows->pdata[j], curve);
    }
    return found;
}

void br_long_curves_free(BrLongCurves *curves)
{
    g_ptr_array_unref(curves->curves);
    g_hash_table_unref(curves->by_row);
    g_free(curves);
}

/* One of `count` rows that are spread evenly over `rows`, from the first to the last. */
static BrRow *sample_of(const GPtrArray *rows, guint sample, guint count)
{
    return rows->pdata[count < 2 ? 0 : ((gsize)sample * (rows->len - 1) + (count - 1) / 2) / (count - 1)];
}

/* The heights are logarithmic, and span at least a factor of two so that noise looks flat. */
static char *bars_of(const GPtrArray *rows, const BrIdentity *identity)
{
    const gunichar lowest_bar = 0x2581;
    const double heights = 8;
    double least = INFINITY, most = 0;
    for (guint i = 0; i < rows->len; i++) {
        const double figure = br_row_value(rows->pdata[i], identity)->value;
        least = figure > 0 ? fmin(least, figure) : least;
        most = fmax(most, figure);
    }
    GString *bars = g_string_new(NULL);
    const guint count = MIN(rows->len, MOST_BARS);
    for (guint i = 0; i < count; i++) {
        const double figure = br_row_value(sample_of(rows, i, count), identity)->value;
        const double share =
            figure > 0 ? (log2(figure) - log2(least)) / fmax(log2(most) - log2(least), 1) : 0;
        g_string_append_unichar(bars, lowest_bar + (gunichar)lround(share * (heights - 1)));
    }
    return g_string_free(bars, FALSE);
}

/* `rows` have figures. */
static void add_figures(BrTable *table, const GPtrArray *rows, const BrIdentity *identity)
{
    g_autofree char *bars = bars_of(rows, identity);
    br_table_line(table, BR_STYLE_PLAIN, "    %s", bars);
    g_autoptr(GString) samples = g_string_new(NULL);
    const guint count = MIN(rows->len, SAMPLES);
    for (guint i = 0; i < count; i++) {
        const BrRow *row = sample_of(rows, i, count);
        g_autofree char *x = br_point_x_text(row->point->x, row->point->x_unit);
        g_string_append_printf(samples, "%s%s at %s", samples->len > 0 ? ", " : "",
                               br_word_number(br_row_value(row, identity)->value, DIGITS).text, x);
        if ((i + 1) % SAMPLES_PER_LINE == 0 || i + 1 == count) {
            br_table_line(table, BR_STYLE_PLAIN, "    %s", samples->str);
            g_string_truncate(samples, 0);
        }
    }
}

static void count_remark(json_t *counts, const char *remark)
{
    json_object_set_new(counts, remark,
                        json_integer(json_integer_value(json_object_get(counts, remark)) + 1));
}

void br_add_curve_lines(BrTable *table, const BrCurveRows *curve, const BrIdentity *identity)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    g_autoptr(json_t) remarks = json_object();
    guint points = 0;
    for (guint i = 0; i < curve->rows->len; i++) {
        const BrValue *value = br_row_value(curve->rows->pdata[i], identity);
        if (!value)
            continue;
        points++;
        if (br_value_is_number(value))
            g_ptr_array_add(figures, curve->rows->pdata[i]);
        else if (value->status == BR_STATUS_OK)
            count_remark(remarks, br_is_failure(value) ? "FAIL" : "no single figure");
        if (value->status != BR_STATUS_OK) {
            g_autofree char *failure = g_strjoin(": ", br_status_name(value->status), value->reason, NULL);
            count_remark(remarks, failure);
        }
        for (char **flag = value->flags; flag && *flag; flag++)
            count_remark(remarks, *flag);
    }
    const BrRow *row = curve->rows->pdata[0];
    br_table_line(table, BR_STYLE_PLAIN, "  %s%s%s%s, against %s: %s", curve->title,
                  *row->unit ? ", in " : "", row->unit, row->proportion == BR_PROPORTION_LIB ? " LIB" : "",
                  row->point->x_name, br_word_count(points, "point").text);
    if (figures->len > 0)
        add_figures(table, figures, identity);
    const char *remark;
    json_t *count;
    json_object_foreach (remarks, remark, count)
        br_table_line(table, BR_STYLE_BAD, "    %s: %s",
                      br_word_count((guint)json_integer_value(count), "point").text, remark);
}

/* Takes the point of each curve at which `side` has the verdict most strongly out of `hidden`. */
static void reveal_extremes(GHashTable *hidden, const BrLongCurves *curves, const BrComparison *comparison,
                            const BrSide *side, BrVerdict verdict)
{
    g_autoptr(GHashTable) extremes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < side->own->len; i++) {
        BrSideRow *own = &g_array_index(side->own, BrSideRow, i);
        gpointer curve = g_hash_table_lookup(curves->by_row, comparison->result->rows->pdata[own->row_index]);
        const BrSideRow *held = g_hash_table_lookup(extremes, curve);
        if (curve && own->contrast.verdict == verdict &&
            (!held || fabs(log(own->contrast.ratio)) > fabs(log(held->contrast.ratio))))
            g_hash_table_insert(extremes, curve, own);
    }
    g_autoptr(GList) rows = g_hash_table_get_values(extremes);
    for (const GList *each = rows; each; each = each->next)
        g_hash_table_remove(hidden,
                            comparison->result->rows->pdata[((const BrSideRow *)each->data)->row_index]);
}

GHashTable *br_hidden_points(const BrComparison *comparison, FILE *stream)
{
    g_autoptr(BrLongCurves) curves = br_long_curves_new(comparison->result, stream);
    GHashTable *hidden = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < curves->curves->len; i++) {
        const GPtrArray *rows = ((const BrCurveRows *)curves->curves->pdata[i])->rows;
        for (guint j = 0; g_hash_table_contains(curves->by_row, rows->pdata[0]) && j < rows->len; j++)
            g_hash_table_add(hidden, rows->pdata[j]);
        for (guint j = 0; j < COMPARED_SAMPLES; j++)
            g_hash_table_remove(hidden, sample_of(rows, j, COMPARED_SAMPLES));
    }
    static const BrVerdict verdicts[] = {BR_VERDICT_WORSE, BR_VERDICT_BETTER, BR_VERDICT_LOST,
                                         BR_VERDICT_UNTESTED};
    for (guint i = 0; g_hash_table_size(hidden) > 0 && i < comparison->side_count; i++)
        for (gsize j = 0; j < G_N_ELEMENTS(verdicts); j++)
            reveal_extremes(hidden, curves, comparison, &comparison->sides[i], verdicts[j]);
    return hidden;
}
