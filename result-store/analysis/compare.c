#include "result-store/analysis/compare.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/evidence.h"
#include "result-store/model/curve.h"

static const BrContrast no_contrast = {NAN, NAN, NAN, NAN, .verdict = BR_VERDICT_NONE};
static const BrContrast lost_contrast = {NAN, NAN, NAN, NAN, .verdict = BR_VERDICT_LOST};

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
    return row->proportion == BR_PROPORTION_HIB ? value->value / baseline->value
                                                : baseline->value / value->value;
}

/* A program that prints a rate of zero has failed, whatever its exit code. */
static gboolean is_lost(const BrRow *row, const BrValue *baseline, const BrValue *value)
{
    if (!is_ok(baseline) || br_is_failure(baseline))
        return FALSE;
    return !value || br_is_failure(value) ||
           (row->proportion == BR_PROPORTION_HIB && br_value_is_number(baseline) && baseline->value > 0 &&
            br_value_is_number(value) && value->value <= 0);
}

/* For each row, the positions of the rows that differ from it only in their revision, its own among them. */
static GPtrArray *find_revisions(const BrResult *result)
{
    GPtrArray *revisions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        BrRow unrevised = *(const BrRow *)result->rows->pdata[i];
        unrevised.revision = MIN(unrevised.revision, 1);
        char *key = br_row_pairing_key(&unrevised);
        GArray *alike = g_hash_table_lookup(by_key, key);
        alike = alike ? g_array_ref(alike) : g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(by_key, key, alike);
        g_array_append_val(alike, i);
        g_ptr_array_add(revisions, alike);
    }
    return revisions;
}

/* What `identity` has under a revision that the baseline lacks, or NULL. */
static const BrValue *revised_value(const BrComparison *comparison, const GArray *revisions,
                                    const BrIdentity *identity)
{
    for (guint i = 0; i < revisions->len; i++) {
        const BrRow *row = br_index_row(comparison->index, revisions, i);
        if (br_row_value(row, identity) && !br_row_value(row, comparison->baseline))
            return br_row_value(row, identity);
    }
    return NULL;
}

/* The rows that `identity` has at any revision, not yet judged. */
static GArray *own_rows(const BrComparison *comparison, const GPtrArray *revisions,
                        const BrIdentity *identity)
{
    GArray *own = g_array_new(FALSE, FALSE, sizeof(BrSideRow));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const GArray *positions = br_index_rows(comparison->index, identity);
    for (guint i = 0; i < positions->len; i++) {
        GArray *alike = revisions->pdata[g_array_index(positions, guint, i)];
        if (alike->len > 1 && !g_hash_table_add(seen, alike))
            continue;
        for (guint j = 0; j < alike->len; j++)
            g_array_append_vals(own, &(BrSideRow){g_array_index(alike, guint, j), no_contrast, 0}, 1);
    }
    g_array_sort(own, br_positions_compare);
    return own;
}

/* Whether a side that lacks `row` has lost it. */
static gboolean is_expected(const BrComparison *comparison, const BrRow *row)
{
    return is_lost(row, br_row_value(row, comparison->baseline), NULL);
}

/* For a row with no ratio. A new revision excuses the ratio, but not a failure. */
static void judge_without_ratio(const BrComparison *comparison, BrSide *side, BrSideRow *own,
                                const GArray *revisions)
{
    const BrRow *row = comparison->result->rows->pdata[own->row_index];
    const BrValue *baseline = br_row_value(row, comparison->baseline);
    const BrValue *value = br_row_value(row, side->identity);
    BrContrast *contrast = &own->contrast;
    if (!is_ok(baseline))
        return;
    const BrValue *revised = value ? NULL : revised_value(comparison, revisions, side->identity);
    value = value ? value : revised;
    side->common += is_ok(value);
    if (is_lost(row, baseline, value)) {
        contrast->verdict = BR_VERDICT_LOST;
    } else if (is_ok(revised)) {
        contrast->verdict = BR_VERDICT_UNTESTED;
        side->revised++;
    } else if (!br_is_failure(baseline)) {
        const gboolean passed = is_ok(value) && value->kind == BR_VALUE_PASS_FAIL;
        side->unjudged += !passed;
        side->undirected += row->proportion == BR_PROPORTION_UNKNOWN && br_value_is_number(value);
    }
}

/* Rows that together count once in a mean: those of a quantity, the points of a curve, or else one row. */
typedef struct {
    guint count;
    double sum; /* of the logarithms of their ratios */
} Vote;

/* Shares a weight of 1 among the rows of each vote, and finds each row's pull. `rated` names the row of each
 * of `evidence`. */
static void share_weights(const BrResult *result, BrSideRow *const *rated, BrEvidence *evidence, guint count)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Vote *votes = g_new0(Vote, count);
    g_autofree Vote **vote_of = g_new0(Vote *, count);
    guint vote_count = 0;
    for (guint i = 0; i < count; i++) {
        const BrRow *row = result->rows->pdata[rated[i]->row_index];
        if (evidence[i].weight == 0)
            continue;
        char *name = row->quantity ? g_strdup(row->quantity) : br_curve_key(row);
        Vote *known = name ? g_hash_table_lookup(by_name, name) : NULL;
        vote_of[i] = known ? known : &votes[vote_count++];
        if (name)
            g_hash_table_insert(by_name, name, vote_of[i]);
        vote_of[i]->count++;
        vote_of[i]->sum += log(evidence[i].ratio);
    }
    double total = 0;
    for (guint i = 0; i < vote_count; i++)
        total += votes[i].sum / votes[i].count;
    for (guint i = 0; i < count; i++) {
        const Vote *vote = vote_of[i];
        if (!vote)
            continue;
        evidence[i].weight /= vote->count;
        const double others = total - vote->sum / vote->count;
        const double without =
            vote->count > 1 ? (others + (vote->sum - log(evidence[i].ratio)) / (vote->count - 1)) / vote_count
                            : others / MAX(vote_count - 1, 1);
        rated[i]->pull = total / vote_count - without;
    }
}

/* For a row with a ratio. `arrays` takes what the evidence points to. */
static BrEvidence gather(const BrComparison *comparison, BrSide *side, const BrRow *row, GPtrArray *arrays)
{
    const BrIdentity *const identities[] = {comparison->baseline, side->identity};
    const BrValue *const values[] = {br_row_value(row, identities[0]), br_row_value(row, identities[1])};
    BrEvidence evidence = {.ratio = ratio_of(row, values[0], values[1]),
                           .category = br_quantity_category(row->quantity)};
    if (side->paired)
        br_evidence_from_pairs(&evidence, values, row->proportion, arrays);
    else
        br_evidence_from_trials(&evidence, values, row->proportion, arrays);
    const BrRules *rules = &comparison->rules;
    for (guint i = 0; i < 2; i++)
        evidence.repeats[i].drift = rules->fixed_drift
                                        ? (BrDrift){.least = rules->drift, .most = rules->drift}
                                        : br_row_drift(row, identities[i]);
    side->common++;
    if (br_value_has_flag(values[0], BR_FLAG_IMPOSSIBLE) || br_value_has_flag(values[1], BR_FLAG_IMPOSSIBLE))
        side->impossible++;
    else if (br_row_is_derived(row))
        side->derived++;
    else
        evidence.weight = 1;
    return evidence;
}

static gboolean are_paired(const BrIdentity *first, const BrIdentity *second)
{
    return first != second && first->pairing && g_strcmp0(first->pairing, second->pairing) == 0;
}

double br_usual_threshold(const BrResult *result, const BrIdentity *baseline)
{
    for (guint i = 0; baseline->threshold_percent >= 0 && i < result->identities->len; i++)
        if (are_paired(baseline, result->identities->pdata[i]))
            return baseline->threshold_percent / 100;
    return BR_DEFAULT_RULES.threshold;
}

/* `expected` counts the rows for which is_expected() holds. */
static void compare_side(const BrComparison *comparison, const GPtrArray *revisions, guint expected,
                         BrSide *side)
{
    const BrResult *result = comparison->result;
    side->own = own_rows(comparison, revisions, side->identity);
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
    g_autofree BrEvidence *evidence = g_new(BrEvidence, side->own->len);
    g_autofree BrSideRow **rated = g_new(BrSideRow *, side->own->len);
    guint count = 0;
    side->paired =
        side->identity->pairing && g_strcmp0(side->identity->pairing, comparison->baseline->pairing) == 0;
    for (guint i = 0; i < side->own->len; i++) {
        BrSideRow *own = &g_array_index(side->own, BrSideRow, i);
        const BrRow *row = result->rows->pdata[own->row_index];
        expected -= is_expected(comparison, row);
        if (br_no_ratio_reason(row, br_row_value(row, comparison->baseline),
                               br_row_value(row, side->identity))) {
            judge_without_ratio(comparison, side, own, revisions->pdata[own->row_index]);
        } else {
            rated[count] = own;
            evidence[count++] = gather(comparison, side, row, arrays);
        }
    }
    share_weights(result, rated, evidence, count);
    g_autofree BrContrast *contrasts = g_new(BrContrast, count);
    const BrJudgement judgement = br_judge(evidence, count, comparison->rules.threshold, contrasts);
    for (guint i = 0; i < count; i++) {
        rated[i]->contrast = contrasts[i];
        if (br_side_has_other_size(comparison, side, rated[i]->row_index)) {
            side->other_sizes++;
            side->doubted +=
                contrasts[i].verdict == BR_VERDICT_SAME || contrasts[i].verdict == BR_VERDICT_BETTER;
        }
        side->host_bound += br_side_is_open_by_host(comparison, side, rated[i]->row_index);
    }
    side->verdicts[BR_VERDICT_LOST] = expected;
    side->verdicts[BR_VERDICT_NONE] = result->rows->len - side->own->len - expected;
    for (guint i = 0; i < side->own->len; i++)
        side->verdicts[g_array_index(side->own, BrSideRow, i).contrast.verdict]++;
    side->unjudged +=
        side->doubted + side->verdicts[BR_VERDICT_INCONCLUSIVE] + side->verdicts[BR_VERDICT_UNTESTED];
    side->run_spread = judgement.run_spread;
    side->overall = judgement.overall;
    memcpy(side->categories, judgement.categories, sizeof side->categories);
}

BrComparison *br_compare(const BrResult *result, const BrIdentity *baseline, const BrRules *rules)
{
    BrComparison *comparison = g_new0(BrComparison, 1);
    comparison->result = result;
    comparison->baseline = baseline ? baseline : result->identities->pdata[0];
    comparison->rules = rules ? *rules : BR_DEFAULT_RULES;
    if (!rules)
        comparison->rules.threshold = br_usual_threshold(result, comparison->baseline);
    comparison->sides = g_new0(BrSide, result->identities->len);
    comparison->index = br_index_new(result);
    comparison->sides_by_identity = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) revisions = find_revisions(result);
    guint expected = 0;
    for (guint i = 0; i < result->rows->len; i++)
        expected += is_expected(comparison, result->rows->pdata[i]);
    for (guint i = 0; i < result->identities->len; i++) {
        if (result->identities->pdata[i] == comparison->baseline)
            continue;
        BrSide *side = &comparison->sides[comparison->side_count++];
        side->identity = result->identities->pdata[i];
        g_hash_table_insert(comparison->sides_by_identity, result->identities->pdata[i], side);
        compare_side(comparison, revisions, expected, side);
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
        g_array_unref(comparison->sides[i].own);
    br_index_free(comparison->index);
    g_hash_table_unref(comparison->sides_by_identity);
    g_free(comparison->sides);
    g_free(comparison);
}

const BrContrast *br_side_contrast(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    guint at;
    if (g_array_binary_search(side->own, &row_index, br_positions_compare, &at))
        return &g_array_index(side->own, BrSideRow, at).contrast;
    return is_expected(comparison, comparison->result->rows->pdata[row_index]) ? &lost_contrast
                                                                               : &no_contrast;
}

double br_side_mean_without(const BrSide *side, guint row_index)
{
    guint at;
    const gboolean found = g_array_binary_search(side->own, &row_index, br_positions_compare, &at);
    return side->overall.geomean / exp(found ? g_array_index(side->own, BrSideRow, at).pull : 0);
}

GArray *br_side_rows(const BrComparison *comparison, const BrSide *side)
{
    return br_positions_union(br_index_rows(comparison->index, comparison->baseline),
                              br_index_rows(comparison->index, side->identity));
}

GPtrArray *br_comparison_sides_at(const BrComparison *comparison, guint row_index)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const GPtrArray *holders = br_index_identities(comparison->index, row);
    const gboolean all = br_row_value(row, comparison->baseline) != NULL;
    GPtrArray *sides = g_ptr_array_new();
    for (guint i = 0; i < (all ? comparison->side_count : holders->len); i++)
        g_ptr_array_add(sides, all ? &comparison->sides[i]
                                   : g_hash_table_lookup(comparison->sides_by_identity, holders->pdata[i]));
    return sides;
}

gboolean br_side_regressed(const BrSide *side)
{
    return side->verdicts[BR_VERDICT_WORSE] > 0 || side->verdicts[BR_VERDICT_LOST] > 0 ||
           side->overall.verdict == BR_VERDICT_WORSE || side->common == 0;
}

const char *br_side_no_ratio_reason(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrValue *value = br_row_value(row, side->identity);
    if (!value && br_side_contrast(comparison, side, row_index)->verdict == BR_VERDICT_UNTESTED)
        return "the method's revision differs";
    return br_no_ratio_reason(row, br_row_value(row, comparison->baseline), value);
}

gboolean br_side_is_open_by_host(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    return br_side_contrast(comparison, side, row_index)->verdict == BR_VERDICT_INCONCLUSIVE &&
           !side->paired &&
           (br_row_is_host_bound(row, comparison->baseline) || br_row_is_host_bound(row, side->identity));
}

gboolean br_side_has_other_size(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrValue *baseline = br_row_value(row, comparison->baseline),
                  *value = br_row_value(row, side->identity);
    return br_value_is_number(baseline) && br_value_is_number(value) && baseline->problem_detail &&
           baseline->problem_detail == value->problem_detail && baseline->problem_size != value->problem_size;
}
