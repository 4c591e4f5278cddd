#include "result-store/analysis/compare.h"

#include <math.h>

#include "result-store/analysis/statistics.h"

static gboolean is_ok(const BrValue *value)
{
    return value && value->status == BR_STATUS_OK;
}

gboolean br_is_failure(const BrValue *value)
{
    return value->status == BR_STATUS_OK ? value->kind == BR_VALUE_PASS_FAIL && value->value == 0
                                         : value->status != BR_STATUS_UNSUPPORTED;
}

const char *br_no_ratio_reason(const BrRow *row, const BrValue *baseline, const BrValue *value)
{
    if (!is_ok(value))
        return value ? br_status_name(value->status) : "missing";
    if (!is_ok(baseline))
        return "no baseline value";
    if (baseline->kind == BR_VALUE_PASS_FAIL || value->kind == BR_VALUE_PASS_FAIL)
        return "pass/fail";
    if (baseline->kind == BR_VALUE_SERIES || value->kind == BR_VALUE_SERIES)
        return "series";
    if (row->proportion == BR_PROPORTION_UNKNOWN)
        return "unknown direction";
    if (baseline->value <= 0 || value->value <= 0)
        return "zero or less";
    return isnormal(value->value / baseline->value) && isnormal(baseline->value / value->value)
               ? NULL
               : "too far apart";
}

static double ratio_of(const BrRow *row, const BrValue *baseline, const BrValue *value)
{
    if (br_no_ratio_reason(row, baseline, value))
        return NAN;
    return row->proportion == BR_PROPORTION_HIB ? value->value / baseline->value
                                                : baseline->value / value->value;
}

static gboolean is_lost(const BrValue *baseline, const BrValue *value)
{
    return is_ok(baseline) && !br_is_failure(baseline) && (!value || br_is_failure(value));
}

static BrRepeats repeats_of(const BrValue *value)
{
    const guint count = value->samples->len;
    g_autofree double *logs = g_new(double, count);
    for (guint i = 0; i < count; i++)
        logs[i] = log(g_array_index(value->samples, double, i));
    double deviation = br_summarize(logs, count).deviation;
    if (!isfinite(deviation)) /* a trial of zero or less; to first order, the spread is the same thing */
        deviation = br_summarize_value(value).spread;
    return (BrRepeats){
        .count = isfinite(deviation * deviation) ? count : 1,
        .variance = deviation * deviation,
        .runs = value->pooled,
    };
}

static BrContrast contrast_of(const BrRow *row, const BrValue *baseline, const BrValue *value)
{
    BrContrast contrast = {
        .ratio = ratio_of(row, baseline, value),
        .verdict = is_lost(baseline, value) ? BR_VERDICT_LOST : BR_VERDICT_NONE,
        .low = NAN,
        .high = NAN,
    };
    if (!isnan(contrast.ratio)) {
        contrast.repeats[0] = repeats_of(baseline);
        contrast.repeats[1] = repeats_of(value);
    }
    return contrast;
}

/* The rows of one quantity, or one row that has none. */
typedef struct {
    BrCategory category;
    double log_sum;
    guint rows;
} Term;

/* For each row, the index of the first with its quantity. */
static guint *find_leaders(const BrResult *result)
{
    guint *leaders = g_new(guint, result->rows->len);
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < result->rows->len; i++) {
        char *quantity = ((BrRow *)result->rows->pdata[i])->quantity;
        const guint *earlier = quantity ? g_hash_table_lookup(first, quantity) : NULL;
        leaders[i] = earlier ? *earlier : i;
        if (quantity && !earlier)
            g_hash_table_insert(first, quantity, &leaders[i]);
    }
    return leaders;
}

/* BR_CATEGORY_COUNT takes all. */
static BrMean mean_of(const Term *terms, guint count, BrCategory category)
{
    double sum = 0;
    guint used = 0, rows = 0;
    for (guint i = 0; i < count; i++) {
        if (terms[i].rows == 0 || (category != BR_CATEGORY_COUNT && terms[i].category != category))
            continue;
        sum += terms[i].log_sum / terms[i].rows;
        rows += terms[i].rows;
        used++;
    }
    return (BrMean){used > 0 ? exp(sum / used) : NAN, rows};
}

static void compare_side(const BrComparison *comparison, const guint *leaders, BrSide *side)
{
    const guint count = comparison->result->rows->len;
    g_autofree Term *terms = g_new0(Term, count);
    side->rows = g_new(BrContrast, count);
    for (guint i = 0; i < count; i++) {
        const BrRow *row = comparison->result->rows->pdata[i];
        const BrValue *baseline = br_row_value(row, comparison->baseline);
        const BrValue *value = br_row_value(row, side->identity);
        side->rows[i] = contrast_of(row, baseline, value);
        side->common += is_ok(baseline) && is_ok(value);
        if (isnan(side->rows[i].ratio))
            continue;
        if (br_value_has_flag(baseline, BR_FLAG_IMPOSSIBLE) || br_value_has_flag(value, BR_FLAG_IMPOSSIBLE)) {
            side->impossible++;
            continue;
        }
        Term *term = &terms[leaders[i]];
        term->category = br_quantity_category(row->quantity);
        term->log_sum += log(side->rows[i].ratio);
        term->rows++;
    }
    side->run_spread = br_judge(side->rows, count, &comparison->rules);
    for (guint i = 0; i < count; i++)
        side->verdicts[side->rows[i].verdict]++;
    side->overall = mean_of(terms, count, BR_CATEGORY_COUNT);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        side->categories[category] = mean_of(terms, count, category);
}

BrComparison *br_compare(const BrResult *result, const BrIdentity *baseline, const BrRules *rules)
{
    BrComparison *comparison = g_new0(BrComparison, 1);
    comparison->result = result;
    comparison->baseline = baseline ? baseline : result->identities->pdata[0];
    comparison->rules = rules ? *rules : BR_DEFAULT_RULES;
    comparison->sides = g_new0(BrSide, result->identities->len);
    g_autofree guint *leaders = find_leaders(result);
    for (guint i = 0; i < result->identities->len; i++) {
        if (result->identities->pdata[i] == comparison->baseline)
            continue;
        BrSide *side = &comparison->sides[comparison->side_count++];
        side->identity = result->identities->pdata[i];
        compare_side(comparison, leaders, side);
        for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
            comparison->has_category[category] |=
                side->categories[category].rows > 0 &&
                (category != BR_CATEGORY_OTHER || side->categories[category].rows < side->overall.rows);
    }
    return comparison;
}

void br_comparison_free(BrComparison *comparison)
{
    if (!comparison)
        return;
    for (guint i = 0; i < comparison->side_count; i++)
        g_free(comparison->sides[i].rows);
    g_free(comparison->sides);
    g_free(comparison);
}

gboolean br_side_regressed(const BrSide *side)
{
    return side->verdicts[BR_VERDICT_WORSE] > 0 || side->verdicts[BR_VERDICT_LOST] > 0 || side->common == 0;
}
