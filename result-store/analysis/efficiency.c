#include "result-store/analysis/efficiency.h"

#include <math.h>

#include "result-store/model/error.h"
#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

enum {
    MOST_NAMED = 6
};

static const struct {
    const char *phrase;
    const char *of_rates, *of_times; /* what follows the unit */
    const char *lack, *remedy;
} wordings[] = {
    [BR_PER_WATT] = {"per watt", " per watt", " \u00d7 W", "no row has the power of",
                     "measure it with 'benchrun run --power'"},
    [BR_PER_PRICE] = {"for the price", " per unit of price", " \u00d7 price", "there is no price for",
                      "set one with 'benchrun annotate RESULT:ID --price NUMBER'"},
};

const char *br_per_phrase(BrPer per)
{
    return wordings[per].phrase;
}

static gboolean is_performance(const BrRow *row)
{
    const gboolean is_size = row->quantity && g_str_has_prefix(row->quantity, BR_QUANTITY_LEVEL_PREFIX) &&
                             br_unit_parse(row->unit).dimension == BR_DIMENSION_UNKNOWN;
    return row->proportion != BR_PROPORTION_UNKNOWN && !g_str_equal(row->unit, "%") && !is_size &&
           !row->normalized_from;
}

/* NAN for a cost that is not known. */
static double weigh(const BrRow *row, double figure, double cost)
{
    return !(cost > 0) ? NAN : row->proportion == BR_PROPORTION_LIB ? figure * cost : figure / cost;
}

/* NULL when that gives no figure. */
static BrValue *divide(const BrRow *row, const BrIdentity *identity, const BrValue *value, BrPer per)
{
    if (!br_value_is_number(value))
        return NULL;
    const json_t *watts = json_object_get(json_object_get(value->details, "trials"), "watts");
    g_autoptr(BrValue) divided = br_value_new(NAN);
    for (guint i = 0; i < value->samples->len; i++) {
        const double cost =
            per == BR_PER_PRICE ? identity->price : json_number_value(json_array_get(watts, i));
        const double sample = weigh(row, g_array_index(value->samples, double, i), cost);
        if (!isfinite(sample))
            continue;
        br_value_add_sample(divided, sample);
        br_value_number_last_sample(divided, br_value_trial_number(value, i));
    }
    if (per == BR_PER_PRICE) /* it may have no trials, or be their best */
        divided->value = weigh(row, value->value, identity->price);
    divided->verified = TRUE;
    divided->pooled = value->pooled;
    br_value_take_on(divided, value);
    divided->limit = NAN;
    return isfinite(divided->value) ? g_steal_pointer(&divided) : NULL;
}

static void set_unit(BrRow *row, BrPer per)
{
    g_autofree char *unit = g_steal_pointer(&row->unit);
    row->unit = g_strchug(g_strconcat(
        br_unit_spelling(unit),
        row->proportion == BR_PROPORTION_LIB ? wordings[per].of_times : wordings[per].of_rates, NULL));
    g_clear_pointer(&row->true_unit, g_free);
    json_object_del(row->details, "true_unit");
}

BrRow *br_efficiency(const BrRow *row)
{
    if (row->proportion != BR_PROPORTION_HIB || !is_performance(row))
        return NULL;
    g_autoptr(BrRow) target = br_row_copy_definition(row);
    set_unit(target, BR_PER_WATT);
    GHashTableIter iterator;
    gpointer identity, value;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_iter_next(&iterator, &identity, &value)) {
        BrValue *efficiency =
            br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) ? NULL : divide(row, identity, value, BR_PER_WATT);
        if (efficiency)
            br_row_set_value(target, identity, efficiency);
    }
    return g_hash_table_size(target->values) > 0 ? g_steal_pointer(&target) : NULL;
}

/* All but those that are figures in the old unit, or that a second division would go by. */
static void move_details(BrValue *from, BrValue *to)
{
    static const char *const stale[] = {"trials", "min", "max"};
    to->details = g_steal_pointer(&from->details);
    for (gsize i = 0; i < G_N_ELEMENTS(stale); i++)
        json_object_del(to->details, stale[i]);
}

/* Whether the row is worth keeping. `served` gains the identities that got a figure. */
static gboolean divide_row(BrRow *row, BrPer per, GHashTable *served)
{
    gboolean any = FALSE, passes = FALSE;
    GHashTableIter iterator;
    gpointer identity, entry;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_iter_next(&iterator, &identity, &entry)) {
        BrValue *value = entry;
        passes |= value->kind == BR_VALUE_PASS_FAIL;
        if (value->status != BR_STATUS_OK || value->kind == BR_VALUE_PASS_FAIL)
            continue;
        BrValue *divided = is_performance(row) ? divide(row, identity, value, per) : NULL;
        if (divided) {
            move_details(value, divided);
            g_hash_table_add(served, identity);
            any = TRUE;
        } else {
            g_autofree char *reason = g_strconcat("it has no figure ", wordings[per].phrase, NULL);
            divided = br_value_new_missing(BR_STATUS_UNSUPPORTED, reason);
        }
        g_hash_table_iter_replace(&iterator, divided);
    }
    if (any)
        set_unit(row, per);
    return any || passes;
}

static gboolean is_in(const BrRow *row, gconstpointer set)
{
    return g_hash_table_contains((GHashTable *)set, row);
}

gboolean br_reshape_per(BrResult *result, BrPer per, guint *dropped, GError **error)
{
    g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < result->rows->len; i++)
        if (divide_row(result->rows->pdata[i], per, served))
            g_hash_table_add(kept, result->rows->pdata[i]);
    *dropped = result->rows->len - g_hash_table_size(kept);
    br_result_filter_rows(result, is_in, kept);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (guint i = 0; i < result->identities->len; i++) {
        BrIdentity *identity = result->identities->pdata[i];
        if (per == BR_PER_PRICE ? isnan(identity->price) : !g_hash_table_contains(served, identity))
            g_ptr_array_add(lacking, identity);
    }
    if (lacking->len == 0)
        return result->rows->len > 0 || br_fail(error, BR_ERROR_USAGE, "no row of %s has a figure %s",
                                                result->title, wordings[per].phrase);
    g_autofree char *ids = br_identity_list_ids(lacking, MOST_NAMED);
    return br_fail(error, BR_ERROR_USAGE, "%s %s; %s, or choose others with --only", wordings[per].lack, ids,
                   wordings[per].remedy);
}
