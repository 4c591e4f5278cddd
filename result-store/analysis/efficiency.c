#include "result-store/analysis/efficiency.h"

#include <math.h>

#include "result-store/model/unit.h"

static BrValue *per_watt(const BrValue *value)
{
    const json_t *watts = json_object_get(json_object_get(value->details, "trials"), "watts");
    if (!br_value_is_number(value) || br_value_has_flag(value, BR_FLAG_IMPOSSIBLE))
        return NULL;
    g_autoptr(BrValue) efficiency = br_value_new(NAN);
    for (guint i = 0; i < value->samples->len; i++) {
        const double power = json_number_value(json_array_get(watts, i));
        const double sample = power > 0 ? g_array_index(value->samples, double, i) / power : NAN;
        if (isfinite(sample))
            br_value_add_sample(efficiency, sample);
    }
    return efficiency->samples->len > 0 ? g_steal_pointer(&efficiency) : NULL;
}

BrRow *br_efficiency(const BrRow *row)
{
    if (row->proportion != BR_PROPORTION_HIB || g_str_equal(row->unit, "%") || row->normalized_from)
        return NULL;
    g_autoptr(BrRow) target = br_row_copy_definition(row);
    g_free(target->unit);
    target->unit = g_strconcat(br_unit_spelling(row->unit), " per watt", NULL);
    GHashTableIter iterator;
    gpointer identity, value;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_iter_next(&iterator, &identity, &value)) {
        BrValue *efficiency = per_watt(value);
        if (efficiency)
            br_row_set_value(target, identity, efficiency);
    }
    return g_hash_table_size(target->values) > 0 ? g_steal_pointer(&target) : NULL;
}
