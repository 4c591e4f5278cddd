#include "result-store/analysis/reshape.h"

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

static gboolean pairs_by_quantity(const BrMetric *metric)
{
    const json_t *analogue = json_object_get(metric->details, "analogue");
    return metric->quantity && (!analogue || json_is_false(analogue) || json_is_null(analogue));
}

static char *quantity_key(const BrMetric *metric)
{
    const char *unit = br_metric_true_unit(metric);
    const BrDimension dimension = br_unit_parse(unit).dimension;
    return g_strdup_printf("%d %d %d %s\n%s", dimension, metric->proportion,
                           json_object_get(metric->options, BR_OPTION_QUICK) != NULL, metric->quantity,
                           dimension == BR_DIMENSION_UNKNOWN ? unit : "");
}

static BrMetric *quantity_row(const BrMetric *first)
{
    g_autofree char *plain = g_strdup(first->quantity);
    const gboolean with_bus = g_str_has_suffix(plain, BR_QUANTITY_BUS_SUFFIX);
    if (with_bus)
        *g_strrstr(plain, BR_QUANTITY_BUS_SUFFIX) = '\0';
    const BrQuantity *known = br_quantity_find(plain);
    g_autofree char *description = known ? g_strconcat(known->title, with_bus ? ", with transfer" : "", NULL)
                                         : g_strdup(first->quantity);
    BrMetric *row =
        br_metric_new(BR_TEST_BY_QUANTITY, description, br_metric_true_unit(first), first->proportion);
    row->title = g_strdup("By quantity");
    row->quantity = g_strdup(first->quantity);
    br_json_set_text(row->options, BR_OPTION_QUICK, br_json_get_text(first->options, BR_OPTION_QUICK));
    return row;
}

/* A believable figure comes before an impossible one, that before a failure, and that before no support. */
static int standing(const BrValue *value)
{
    if (value->status != BR_STATUS_OK)
        return value->status != BR_STATUS_UNSUPPORTED;
    return value->kind != BR_VALUE_NUMBER ? 2 : br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) ? 3 : 4;
}

static gboolean beats(const BrValue *value, const BrValue *held, BrProportion proportion)
{
    if (!held || standing(value) != standing(held))
        return !held || standing(value) > standing(held);
    return (proportion == BR_PROPORTION_HIB && value->value > held->value) ||
           (proportion == BR_PROPORTION_LIB && value->value < held->value);
}

static void move_best(BrMetric *metric, BrMetric *row)
{
    g_autofree char *label = br_metric_label(metric);
    const double factor = br_unit_factor(br_metric_true_unit(metric), row->unit);
    GHashTableIter iterator;
    gpointer system, value;
    g_hash_table_iter_init(&iterator, metric->values);
    while (g_hash_table_iter_next(&iterator, &system, &value)) {
        br_value_scale(value, factor);
        if (!beats(value, br_metric_value(row, system), row->proportion))
            continue;
        g_hash_table_iter_steal(&iterator);
        br_json_set_text(br_value_details(value), BR_DETAIL_MEASURED_AS, label);
        br_metric_set_value(row, system, value);
    }
    g_hash_table_remove_all(metric->values);
}

static gint joined_first(gconstpointer a, gconstpointer b)
{
    return pairs_by_quantity(*(BrMetric *const *)b) - pairs_by_quantity(*(BrMetric *const *)a);
}

void br_reshape_by_quantity(BrResult *result)
{
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const guint count = result->metrics->len;
    for (guint i = 0; i < count; i++) {
        BrMetric *metric = result->metrics->pdata[i];
        if (!pairs_by_quantity(metric))
            continue;
        g_autofree char *key = quantity_key(metric);
        BrMetric *row = g_hash_table_lookup(rows, key);
        if (!row) {
            row = br_result_add_metric(result, quantity_row(metric));
            g_hash_table_insert(rows, g_steal_pointer(&key), row);
        }
        move_best(metric, row);
    }
    br_result_drop_empty_rows(result);
    g_ptr_array_sort(result->metrics, joined_first); /* which is stable */
}
