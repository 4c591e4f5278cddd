#include "result-store/analysis/reshape.h"

#include <math.h>

#include "result-store/model/curve.h"
#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

static gboolean pairs_by_quantity(const BrRow *row)
{
    return row->quantity && !row->analogue;
}

/* The best of an option's values stands for a quantity, but the points of any other curve stay apart. */
static const BrCurvePoint *kept_point(const BrRow *row)
{
    return row->point && !row->point->option ? row->point : NULL;
}

static char *quantity_key(const BrRow *row)
{
    const char *unit = br_row_true_unit(row);
    const BrDimension dimension = br_unit_parse(unit).dimension;
    return g_strdup_printf("%d %d %a %d %s\n%s", dimension, row->proportion,
                           kept_point(row) ? row->point->x : NAN,
                           json_object_get(row->options, BR_OPTION_QUICK) != NULL, row->quantity,
                           dimension == BR_DIMENSION_UNKNOWN ? unit : "");
}

static BrRow *quantity_row(const BrRow *first)
{
    g_autofree char *plain = g_strdup(first->quantity);
    const gboolean with_bus = g_str_has_suffix(plain, BR_QUANTITY_BUS_SUFFIX);
    if (with_bus)
        *g_strrstr(plain, BR_QUANTITY_BUS_SUFFIX) = '\0';
    const BrQuantity *known = br_quantity_find(plain);
    g_autofree char *description = known ? g_strconcat(known->title, with_bus ? ", with transfer" : "", NULL)
                                         : g_strdup(first->quantity);
    g_autoptr(BrRow) row =
        br_row_new(BR_TEST_BY_QUANTITY, description, br_row_true_unit(first), first->proportion);
    row->title = g_strdup("By quantity");
    row->quantity = g_strdup(first->quantity);
    br_json_set_text(row->options, BR_OPTION_QUICK, br_json_get_text(first->options, BR_OPTION_QUICK));
    g_autoptr(BrCurvePoint) point = br_point_copy(kept_point(first));
    if (!point)
        return g_steal_pointer(&row);
    g_free(point->curve);
    point->curve = g_strdup(description);
    return br_curve_new_row(row, point);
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

static void move_best(BrRow *row, BrRow *target)
{
    g_autofree char *label = br_row_label(row);
    const double factor = br_unit_factor(br_row_true_unit(row), target->unit);
    GHashTableIter iterator;
    gpointer identity, value;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_iter_next(&iterator, &identity, &value)) {
        br_value_scale(value, factor);
        if (!beats(value, br_row_value(target, identity), target->proportion))
            continue;
        g_hash_table_iter_steal(&iterator);
        br_json_set_text(br_value_details(value), BR_DETAIL_MEASURED_AS, label);
        br_json_set_text(br_value_details(value), BR_DETAIL_MEASURED_BY, row->test);
        br_row_set_value(target, identity, value);
    }
    g_hash_table_remove_all(row->values);
}

static gint joined_first(gconstpointer a, gconstpointer b)
{
    return pairs_by_quantity(*(BrRow *const *)b) - pairs_by_quantity(*(BrRow *const *)a);
}

void br_reshape_by_quantity(BrResult *result)
{
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const guint count = result->rows->len;
    for (guint i = 0; i < count; i++) {
        BrRow *row = result->rows->pdata[i];
        if (!pairs_by_quantity(row))
            continue;
        g_autofree char *key = quantity_key(row);
        BrRow *target = g_hash_table_lookup(targets, key);
        if (!target) {
            target = br_result_add_row(result, quantity_row(row));
            g_hash_table_insert(targets, g_steal_pointer(&key), target);
        }
        move_best(row, target);
    }
    br_result_drop_empty_rows(result);
    g_ptr_array_sort(result->rows, joined_first); /* which is stable */
}
