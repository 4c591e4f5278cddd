#include "result-store/formats/report/comparison-json.h"

#include <math.h>

#include "result-store/analysis/traits.h"

/* With more pairs of a side and a row than this, those in which neither it nor the baseline has a value are
 * left out, provided that most pairs have no value. */
#define MAX_LISTED_PAIRS 100000

static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *contrast_to_json(const BrContrast *contrast, const char *no_ratio_reason)
{
    json_t *json = json_pack("{s:o, s:o, s:o, s:s?}", "ratio", number_or_null(contrast->ratio), "low",
                             number_or_null(contrast->low), "high", number_or_null(contrast->high), "verdict",
                             br_verdict_name(contrast->verdict));
    br_json_set_text(json, "reason", no_ratio_reason);
    br_json_set_number(json, "drift_percent", 100 * contrast->drift);
    if (contrast->verdict == BR_VERDICT_INCONCLUSIVE)
        br_json_set_text(json, "needs", contrast->needs_runs ? "runs" : "trials");
    return json;
}

static json_t *row_to_json(const BrComparison *comparison, guint row_index, gboolean sparse)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrValue *baseline = br_row_value(row, comparison->baseline);
    json_t *values = json_object(), *against = json_object();
    if (baseline)
        json_object_set_new(values, comparison->baseline->id, br_value_to_json(baseline));
    g_autoptr(GPtrArray) concerned = br_comparison_sides_at(comparison, row_index);
    for (guint i = 0; i < (sparse ? concerned->len : comparison->side_count); i++) {
        const BrSide *side = sparse ? concerned->pdata[i] : &comparison->sides[i];
        const BrValue *value = br_row_value(row, side->identity);
        if (value)
            json_object_set_new(values, side->identity->id, br_value_to_json(value));
        json_t *contrast = contrast_to_json(br_side_contrast(comparison, side, row_index),
                                            br_side_no_ratio_reason(comparison, side, row_index));
        if (br_side_has_other_size(comparison, side, row_index))
            json_object_set_new(contrast, "other_size", json_true());
        json_object_set_new(against, side->identity->id, contrast);
    }
    json_t *json = br_row_to_json(row);
    if (br_row_is_derived(row))
        json_object_set_new(json, "derived", json_true());
    json_object_set_new(json, "values", values);
    json_object_set_new(json, "against", against);
    return json;
}

static json_t *mean_to_json(const BrMean *mean)
{
    return json_pack("{s:o, s:o, s:o, s:s?, s:I}", "geomean", number_or_null(mean->geomean), "low",
                     number_or_null(mean->low), "high", number_or_null(mean->high), "verdict",
                     br_verdict_name(mean->verdict), "shared", (json_int_t)mean->rows);
}

static json_t *summary_to_json(const BrSide *side)
{
    json_t *json = mean_to_json(&side->overall), *categories = json_object(), *verdicts = json_object();
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (side->categories[category].rows > 0)
            json_object_set_new(categories, br_category_name(category),
                                mean_to_json(&side->categories[category]));
    for (BrVerdict verdict = 0; verdict < BR_VERDICT_NONE; verdict++)
        json_object_set_new(verdicts, br_verdict_name(verdict), json_integer(side->verdicts[verdict]));
    json_object_set_new(json, "impossible", json_integer(side->impossible));
    json_object_set_new(json, "derived", json_integer(side->derived));
    json_object_set_new(json, "unjudged", json_integer(side->unjudged));
    json_object_set_new(json, "paired", json_boolean(side->paired));
    json_object_set_new(json, "categories", categories);
    json_object_set_new(json, "verdicts", verdicts);
    json_object_set_new(json, "regressed", json_boolean(br_side_regressed(side)));
    br_json_set_number(json, "measured_drift_percent", 100 * side->run_spread);
    return json;
}

static json_t *differences_to_json(const BrResult *result)
{
    json_t *json = json_object();
    g_autoptr(GPtrArray) traits = br_traits(result);
    for (guint i = 0; i < traits->len; i++) {
        const BrTrait *trait = traits->pdata[i];
        if (!br_trait_differs(trait))
            continue;
        json_t *texts = json_object();
        for (guint j = 0; j < result->identities->len; j++) {
            const BrIdentity *identity = result->identities->pdata[j];
            br_json_set_text(texts, identity->id, g_hash_table_lookup(trait->texts, identity));
        }
        json_object_set_new(json, trait->name, texts);
    }
    return json;
}

static gboolean is_sparse(const BrComparison *comparison)
{
    const guint64 pairs = (guint64)comparison->side_count * comparison->result->rows->len;
    guint64 filled = 0;
    for (guint i = 0; i < comparison->side_count; i++)
        filled += comparison->sides[i].own->len;
    return pairs > MAX_LISTED_PAIRS && pairs > 2 * filled;
}

json_t *br_comparison_to_json(const BrComparison *comparison)
{
    json_t *rows = json_array(), *summary = json_object();
    const gboolean sparse = is_sparse(comparison);
    for (guint row = 0; row < comparison->result->rows->len; row++)
        json_array_append_new(rows, row_to_json(comparison, row, sparse));
    for (guint i = 0; i < comparison->side_count; i++)
        json_object_set_new(summary, comparison->sides[i].identity->id,
                            summary_to_json(&comparison->sides[i]));
    return json_pack("{s:o, s:f, s:f, s:o, s:o, s:o}", "baseline", br_json_text(comparison->baseline->id),
                     "threshold_percent", 100 * comparison->rules.threshold, "drift_percent",
                     100 * comparison->rules.drift, "differences", differences_to_json(comparison->result),
                     "metrics", rows, "summary", summary);
}
