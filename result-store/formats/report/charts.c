#include "result-store/formats/report/charts.h"

#include <math.h>

#include "result-store/analysis/groups.h"
#include "result-store/analysis/history.h"
#include "result-store/analysis/outliers.h"
#include "result-store/formats/report/report.h"

enum {
    MAX_WITH_GAPS = 8,
};

static char *all_devices(G_GNUC_UNUSED const BrIdentity *identity)
{
    return g_strdup("All devices");
}

static void find_moments(BrCharts *charts)
{
    const GPtrArray *identities = charts->result->identities;
    charts->dated = TRUE;
    for (guint i = 0; i < identities->len; i++)
        charts->dated &= br_identity_time_us(identities->pdata[i]) != G_MININT64;
    charts->moments = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < identities->len; i++) {
        const double moment =
            charts->dated ? (double)br_identity_time_us(identities->pdata[i]) / G_USEC_PER_SEC : i + 1;
        g_hash_table_insert(charts->moments, identities->pdata[i], g_memdup2(&moment, sizeof moment));
    }
}

static void subject_clear(gpointer data)
{
    BrSubject *subject = data;
    br_row_free(subject->named);
    g_clear_pointer(&subject->positions, g_array_unref);
}

/* It needs two values of x, and figures to join. */
static gboolean makes_a_line(const BrCharts *charts, const BrCurveRows *curve)
{
    gboolean any = FALSE;
    for (guint i = 0; i < curve->rows->len; i++) {
        const GPtrArray *holders = br_index_identities(charts->index, curve->rows->pdata[i]);
        for (guint j = 0; j < holders->len; j++)
            any |= br_value_is_number(br_row_value(curve->rows->pdata[i], holders->pdata[j]));
    }
    const BrRow *first = curve->rows->pdata[0], *last = curve->rows->pdata[curve->rows->len - 1];
    return any && first->point->x < last->point->x;
}

static void name_curve(BrSubject *subject, GHashTable *positions)
{
    g_free(subject->named->description);
    subject->named->description = g_strdup(subject->curve->title);
    json_object_clear(subject->named->options);
    subject->positions = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < subject->curve->rows->len; i++) {
        const guint position =
            GPOINTER_TO_UINT(g_hash_table_lookup(positions, subject->curve->rows->pdata[i]));
        g_array_append_val(subject->positions, position);
    }
}

/* In a fleet or history, each point of a curve has a chart of its own. */
static void find_subjects(BrCharts *charts)
{
    const GPtrArray *rows = charts->result->rows;
    g_autoptr(GHashTable) curve_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; charts->kind == BR_CHART_BARS && i < charts->curves->len; i++) {
        BrCurveRows *curve = charts->curves->pdata[i];
        for (guint j = makes_a_line(charts, curve) ? curve->rows->len : 0; j > 0; j--)
            g_hash_table_insert(curve_of, curve->rows->pdata[j - 1], curve);
    }
    for (guint i = 0; i < rows->len; i++)
        g_hash_table_insert(positions, rows->pdata[i], GUINT_TO_POINTER(i));
    charts->subjects = g_array_new(FALSE, FALSE, sizeof(BrSubject));
    g_array_set_clear_func(charts->subjects, subject_clear);
    for (guint i = 0; i < rows->len; i++) {
        BrCurveRows *curve = g_hash_table_lookup(curve_of, rows->pdata[i]);
        if (curve && !g_hash_table_add(listed, curve))
            continue;
        BrSubject subject = {rows->pdata[i], i, br_row_copy_definition(rows->pdata[i]), curve, NULL};
        if (curve)
            name_curve(&subject, positions);
        g_array_append_val(charts->subjects, subject);
    }
}

BrCharts *br_charts_new(const BrResult *result, const BrWriteOptions *options)
{
    BrCharts *charts = g_new0(BrCharts, 1);
    charts->result = result;
    charts->kind = br_report_chart(result, options);
    charts->index = br_index_new(result);
    charts->options = options;
    charts->curves = br_curves(result);
    find_subjects(charts);
    if (charts->kind != BR_CHART_FLEET && charts->kind != BR_CHART_HISTORY)
        return charts;
    charts->findings = charts->kind == BR_CHART_FLEET ? br_outliers(result, BR_OUTLIERS_THRESHOLD)
                                                      : br_history(result, BR_HISTORY_THRESHOLD);
    charts->by_row = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < result->rows->len; i++)
        g_hash_table_insert(charts->by_row, result->rows->pdata[i], g_ptr_array_new());
    for (guint i = 0; i < charts->findings->items->len; i++) {
        BrFinding *finding = charts->findings->items->pdata[i];
        if (finding->row)
            g_ptr_array_add(g_hash_table_lookup(charts->by_row, finding->row), finding);
    }
    find_moments(charts);
    charts->models = br_groups(result->identities, br_group_model);
    if (charts->models->len > BR_COLOUR_COUNT) {
        g_ptr_array_unref(charts->models);
        charts->models = br_groups(result->identities, all_devices);
    }
    charts->by_model = g_ptr_array_new_with_free_func((GDestroyNotify)br_index_free);
    for (guint i = 0; i < charts->models->len; i++)
        g_ptr_array_add(
            charts->by_model,
            br_index_narrow(charts->index, ((const BrGroup *)charts->models->pdata[i])->identities));
    return charts;
}

void br_charts_free(BrCharts *charts)
{
    if (!charts)
        return;
    g_clear_pointer(&charts->findings, br_findings_free);
    g_clear_pointer(&charts->by_row, g_hash_table_unref);
    g_clear_pointer(&charts->models, g_ptr_array_unref);
    g_clear_pointer(&charts->moments, g_hash_table_unref);
    g_clear_pointer(&charts->by_model, g_ptr_array_unref);
    br_index_free(charts->index);
    g_array_unref(charts->subjects);
    g_ptr_array_unref(charts->curves);
    g_free(charts);
}

gboolean br_charts_highlights(const BrCharts *charts, const BrIdentity *identity)
{
    return charts->options->highlighted && g_hash_table_contains(charts->options->highlighted, identity);
}

static gboolean recedes(const BrCharts *charts, guint index)
{
    return charts->options->highlighted &&
           !br_charts_highlights(charts, charts->result->identities->pdata[index]);
}

const char *br_charts_bar_colour(const BrCharts *charts, guint index)
{
    return recedes(charts, index) ? "#bcc2ca" : br_colour(index, charts->result->identities->len);
}

BrPen br_charts_pen(const BrCharts *charts, guint index)
{
    static const char *const dashes[] = {"none", "6 3", "2 3", "8 3 2 3", "12 4"};
    const gboolean highlighted = br_charts_highlights(charts, charts->result->identities->pdata[index]);
    return (BrPen){br_colour(index, BR_COLOUR_COUNT), dashes[index / BR_COLOUR_COUNT % G_N_ELEMENTS(dashes)],
                   highlighted ? 2.6 : 1.6, recedes(charts, index) ? 0.6 : 1};
}

typedef struct {
    const BrRow *row;
    const GPtrArray *identities;
} Ranking;

/* What is flagged impossible wins nothing, and comes just before what has no figure. */
static double merit_of(const Ranking *ranking, gconstpointer index)
{
    const BrValue *value = br_row_value(ranking->row, ranking->identities->pdata[*(const guint *)index]);
    if (!br_value_is_number(value))
        return -INFINITY;
    if (br_value_has_flag(value, BR_FLAG_IMPOSSIBLE))
        return -G_MAXDOUBLE;
    return ranking->row->proportion == BR_PROPORTION_LIB ? -value->value : value->value;
}

static gint best_first(gconstpointer a, gconstpointer b, gpointer ranking)
{
    return (merit_of(ranking, a) < merit_of(ranking, b)) - (merit_of(ranking, a) > merit_of(ranking, b));
}

GArray *br_charts_order(const BrCharts *charts, const BrRow *row)
{
    const GPtrArray *identities = charts->result->identities;
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < identities->len; i++)
        if (identities->len <= MAX_WITH_GAPS || br_row_value(row, identities->pdata[i]))
            g_array_append_val(order, i);
    if (charts->options->sort)
        g_array_sort_with_data(order, best_first, &(Ranking){row, identities});
    return order;
}
