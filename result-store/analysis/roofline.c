#include "result-store/analysis/roofline.h"

#include <math.h>

#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

static void raise_roof(BrRoof *roof, const BrRow *row, const GPtrArray *identities, BrDimension dimension,
                       gboolean may_be_cached)
{
    const BrUnit unit = br_unit_parse(br_row_true_unit(row));
    for (guint i = 0; unit.dimension == dimension && i < identities->len; i++) {
        const BrValue *value = br_row_value(row, identities->pdata[i]);
        if (br_value_is_number(value) && value->value > 0 && !br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) &&
            (may_be_cached || !value->cached) && isnormal(value->value * unit.scale))
            roof->measured = fmax(roof->measured, value->value * unit.scale);
    }
}

/* Takes the best of the rows that the limit of this name bounds. */
static BrRoof find_roof(const BrResult *result, const GPtrArray *identities, const char *name,
                        const char *limit, BrDimension dimension)
{
    BrRoof roof = {name, NAN, NAN};
    for (guint i = 0; i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        const double stated = br_json_get_number(identity->device->limits, limit);
        roof.limit = stated > 0 ? fmax(roof.limit, stated) : roof.limit;
    }
    for (guint row_index = 0; row_index < result->rows->len; row_index++) {
        const BrRow *row = result->rows->pdata[row_index];
        const BrQuantity *quantity = br_quantity_find(row->quantity);
        if (quantity && g_strcmp0(quantity->limit, limit) == 0)
            raise_roof(&roof, row, identities, dimension, dimension != BR_DIMENSION_BYTES_PER_SECOND);
    }
    return roof;
}

static BrRoof find_cache_roof(const BrResult *result, const GPtrArray *identities, const BrCacheLevel *level)
{
    BrRoof roof = {level->name, NAN, NAN};
    for (guint row_index = 0; row_index < result->rows->len; row_index++)
        if (g_strcmp0(((const BrRow *)result->rows->pdata[row_index])->quantity, level->bandwidth) == 0)
            raise_roof(&roof, result->rows->pdata[row_index], identities, BR_DIMENSION_BYTES_PER_SECOND,
                       TRUE);
    return roof;
}

BrRoofline br_roofline(const BrResult *result, const GPtrArray *identities)
{
    static const char *const rates[BR_ROOFLINE_RATES][2] = {
        {"FP64", "fp64"}, {"FP32", "fp32"}, {"FP16", "fp16"}, {"Tensor FP16", "tensor-fp16"}};
    BrRoofline roofline = {
        .memory = find_roof(result, identities, "Memory", "memory", BR_DIMENSION_BYTES_PER_SECOND)};
    for (gsize i = 0; i < BR_ROOFLINE_RATES; i++)
        roofline.rates[i] =
            find_roof(result, identities, rates[i][0], rates[i][1], BR_DIMENSION_OPERATIONS_PER_SECOND);
    for (gsize i = 0; i < BR_CACHE_LEVELS; i++)
        roofline.caches[i] = find_cache_roof(result, identities, &br_cache_levels[i]);
    return roofline;
}

gboolean br_roofline_is_complete(const BrRoofline *roofline)
{
    for (gsize i = 0; i < BR_ROOFLINE_RATES; i++)
        if (!isnan(roofline->rates[i].measured))
            return !isnan(roofline->memory.measured);
    return FALSE;
}
