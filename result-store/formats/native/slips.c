#include "result-store/formats/native/slips.h"

#include <string.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

#define MAX_NAMED 10

static gboolean is_known_unit(const char *unit)
{
    return br_unit_parse(unit).dimension != BR_DIMENSION_UNKNOWN;
}

/* "gb/s" and "GB/S". Tests have units of all kinds, and "Gb/s" is a right way to write bits. */
static gboolean has_wrong_case(const char *unit)
{
    g_autofree char *lower = g_ascii_strdown(unit, -1);
    g_autofree char *upper = g_ascii_strup(unit, -1);
    const gboolean one_case = g_str_equal(unit, lower) || g_str_equal(unit, upper);
    return one_case && is_known_unit(g_strdelimit(lower, "b", 'B'));
}

/* NULL when the row has none. */
static char *slip_of(const BrRow *row)
{
    const BrQuantity *quantity = br_quantity_find(row->quantity);
    if (row->quantity && !quantity && !g_str_has_suffix(row->quantity, BR_QUANTITY_BUS_SUFFIX))
        return g_strdup_printf("the quantity \"%.60s\" is not a known one, so no limit applies to its rows",
                               row->quantity);
    const char *unit = br_row_true_unit(row);
    const gboolean bounded =
        quantity && quantity->limit && row->proportion != BR_PROPORTION_LIB && !row->normalized_from;
    if (is_known_unit(unit) || !(bounded || has_wrong_case(unit)))
        return NULL;
    return g_strdup_printf("the unit \"%.60s\" is not a known one, such as GB/s or GFLOPS, so its rows are "
                           "neither converted nor held to a limit",
                           unit);
}

void br_warn_of_slips(BrResult *result)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        char *slip = slip_of(result->rows->pdata[i]);
        if (slip && g_hash_table_add(named, slip) && g_hash_table_size(named) <= MAX_NAMED)
            br_result_warn(result, "%s", slip);
    }
    if (g_hash_table_size(named) > MAX_NAMED)
        br_result_warn(result, "further quantities or units are not known: %u",
                       g_hash_table_size(named) - MAX_NAMED);
}
