#include "result-store/analysis/reshape.h"

#include <math.h>

static gboolean has_figure(const BrValue *value)
{
    return value && value->status == BR_STATUS_OK && value->kind != BR_VALUE_PASS_FAIL;
}

/* NAN when the result could not be stored or would mean nothing. */
static double rescaled(double figure, double base, gboolean invert)
{
    const double ratio = invert ? base / figure : figure / base;
    return isfinite(ratio) && base > 0 && (!invert || figure > 0) ? ratio : NAN;
}

static gboolean can_rescale(const BrValue *value, double base, gboolean invert)
{
    for (guint i = 0; i < value->samples->len; i++)
        if (isnan(rescaled(g_array_index(value->samples, double, i), base, invert)))
            return FALSE;
    return !isnan(rescaled(value->value, base, invert));
}

static void rescale(BrValue *value, double base, gboolean invert)
{
    value->value = rescaled(value->value, base, invert);
    value->limit = rescaled(value->limit, base, invert);
    for (guint i = 0; i < value->samples->len; i++) {
        double *sample = &g_array_index(value->samples, double, i);
        *sample = rescaled(*sample, base, invert);
    }
    value->min = value->max = NAN;
    json_object_del(value->details, "min");
    json_object_del(value->details, "max");
}

/* FALSE when the row has figures and keeps its unit. */
static gboolean normalize_row(BrRow *row, const BrIdentity *baseline)
{
    const BrValue *base_value = br_row_value(row, baseline);
    const double base = has_figure(base_value) ? base_value->value : NAN;
    const gboolean invert = row->proportion == BR_PROPORTION_LIB;
    g_autoptr(GList) values = g_hash_table_get_values(row->values);
    for (const GList *value = values; value; value = value->next)
        if (has_figure(value->data) && !can_rescale(value->data, base, invert))
            return FALSE;
    if (isnan(base))
        return TRUE;
    for (const GList *value = values; value; value = value->next)
        if (has_figure(value->data))
            rescale(value->data, base, invert);
    g_clear_pointer(&row->true_unit, g_free);
    json_object_del(row->details, "true_unit");
    g_free(row->normalized_from);
    row->normalized_from = row->unit;
    row->unit = g_strdup("relative");
    row->proportion = invert ? BR_PROPORTION_HIB : row->proportion;
    return TRUE;
}

guint br_reshape_normalize(BrResult *result, const BrIdentity *baseline)
{
    guint unscaled = 0;
    for (guint i = 0; i < result->rows->len; i++)
        unscaled += !normalize_row(result->rows->pdata[i], baseline);
    br_result_drop_empty_rows(result); /* which also indexes the rows under their new units */
    return unscaled;
}
