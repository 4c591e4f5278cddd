#include "result-store/analysis/score.h"

#include <math.h>

#include "result-store/model/unit.h"

#define OPTION_IMPLEMENTATION "implementation"

static gboolean is_portable(const BrRow *row)
{
    return !json_object_get(row->options, OPTION_IMPLEMENTATION);
}

static gint worst_first(gconstpointer a, gconstpointer b, gpointer sign)
{
    const double first = **(double *const *)a, second = **(double *const *)b;
    return GPOINTER_TO_INT(sign) * ((first > second) - (first < second));
}

/* Always a trial that took place: of two in the middle, the worse. */
static guint median_index(const GArray *samples, BrProportion proportion)
{
    double *trials = &g_array_index(samples, double, 0);
    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(samples->len);
    for (guint i = 0; i < samples->len; i++)
        g_ptr_array_add(order, trials + i);
    g_ptr_array_sort_with_data(order, worst_first, GINT_TO_POINTER(proportion == BR_PROPORTION_HIB ? 1 : -1));
    return (guint)((double *)order->pdata[(samples->len - 1) / 2] - trials);
}

/* NULL when the line has a median that can be scored. */
static char *problem_of(const BrScoreLine *line)
{
    if (!line->value)
        return g_strdup("missing");
    if (line->value->status != BR_STATUS_OK)
        return g_strdup_printf("%s: %s", br_status_name(line->value->status), line->value->reason);
    if (line->value->kind != BR_VALUE_NUMBER || !(line->median > 0))
        return g_strdup("not a positive number");
    if (br_value_has_flag(line->value, BR_FLAG_FAILED_TRIALS))
        return g_strdup("some trials failed");
    return br_value_has_flag(line->value, BR_FLAG_IMPOSSIBLE) ? g_strdup("flagged impossible") : NULL;
}

static BrScoreLine measure(const BrRow *row, const BrIdentity *identity)
{
    BrScoreLine line = {row, br_row_value(row, identity), .median = NAN, .reference = NAN, .ratio = NAN};
    if (br_value_is_number(line.value) && line.value->samples->len > 0) {
        line.median_index = median_index(line.value->samples, row->proportion);
        line.median = g_array_index(line.value->samples, double, line.median_index);
    } else if (br_value_is_number(line.value)) {
        line.median = line.value->value;
    }
    line.problem = problem_of(&line);
    return line;
}

static void line_clear(gpointer line)
{
    g_free(((BrScoreLine *)line)->problem);
}

/* The rows that differ at most in their implementation. */
typedef struct {
    GPtrArray *rows;
    BrScoreLine reference; /* its portable row, where it has one */
} ScoredRow;

static void benchmark_free(gpointer data)
{
    ScoredRow *benchmark = data;
    g_ptr_array_unref(benchmark->rows);
    line_clear(&benchmark->reference);
    g_free(benchmark);
}

static GPtrArray *group_rows(const BrResult *result)
{
    GPtrArray *benchmarks = g_ptr_array_new_with_free_func(benchmark_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < result->rows->len; i++) {
        g_autoptr(BrRow) plain = br_row_copy_definition(result->rows->pdata[i]);
        json_object_del(plain->options, OPTION_IMPLEMENTATION);
        g_autofree char *key = br_row_pairing_key(plain);
        ScoredRow *benchmark = g_hash_table_lookup(by_key, key);
        if (!benchmark) {
            benchmark = g_new0(ScoredRow, 1);
            benchmark->rows = g_ptr_array_new();
            g_ptr_array_add(benchmarks, benchmark);
            g_hash_table_insert(by_key, g_steal_pointer(&key), benchmark);
        }
        g_ptr_array_add(benchmark->rows, result->rows->pdata[i]);
    }
    return benchmarks;
}

static void choose_reference(ScoredRow *benchmark, const BrIdentity *reference)
{
    const BrRow *chosen = NULL;
    for (guint i = 0; i < benchmark->rows->len; i++) {
        const BrRow *row = benchmark->rows->pdata[i];
        const BrValue *value = br_row_value(row, reference);
        if (value && value->status != BR_STATUS_UNSUPPORTED && value->kind == BR_VALUE_NUMBER &&
            row->proportion != BR_PROPORTION_UNKNOWN && (!chosen || is_portable(row)))
            chosen = row;
    }
    if (chosen)
        benchmark->reference = measure(chosen, reference);
}

static BrScoreLine against(const BrScoreLine *reference, const BrRow *row, const BrIdentity *identity)
{
    BrScoreLine line = measure(row, identity);
    line.reference = reference->median * br_unit_factor(reference->row->unit, row->unit);
    if (!line.problem && reference->problem)
        line.problem = g_strconcat("in the reference, ", reference->problem, NULL);
    const double ratio = reference->row->proportion == BR_PROPORTION_HIB ? line.median / line.reference
                                                                         : line.reference / line.median;
    if (!line.problem && !isnormal(ratio))
        line.problem = g_strdup("no ratio to the reference");
    line.ratio = line.problem ? NAN : ratio;
    return line;
}

static BrScoreLine best_line(const ScoredRow *benchmark, const BrIdentity *identity, gboolean portable_only)
{
    BrScoreLine best = {0};
    for (guint i = 0; i < benchmark->rows->len; i++) {
        const BrRow *row = benchmark->rows->pdata[i];
        if (!br_row_value(row, identity) || (portable_only && !is_portable(row)))
            continue;
        BrScoreLine line = against(&benchmark->reference, row, identity);
        const gboolean wins = !best.row || line.ratio > best.ratio || (best.problem && !line.problem);
        line_clear(wins ? &best : &line);
        best = wins ? line : best;
    }
    return best.row ? best : against(&benchmark->reference, benchmark->reference.row, NULL);
}

static void score_free(gpointer data)
{
    BrScore *score = data;
    g_free(score->name);
    g_free(score->refusal);
    g_array_unref(score->lines);
    g_free(score);
}

static void conclude(BrScore *score)
{
    double sum = 0;
    guint problems = 0;
    const BrScoreLine *first = NULL;
    for (guint i = 0; i < score->lines->len; i++) {
        const BrScoreLine *line = &g_array_index(score->lines, BrScoreLine, i);
        sum += log(line->ratio);
        if (line->problem && problems++ == 0)
            first = line;
    }
    score->score = score->lines->len > 0 ? exp(sum / score->lines->len) : NAN;
    if (first) {
        g_autofree char *label = br_row_label(first->row);
        g_autofree char *more = problems > 1 ? g_strdup_printf(", and %u more", problems - 1) : g_strdup("");
        score->refusal = g_strdup_printf("%s (%s)%s", label, first->problem, more);
    } else if (score->lines->len == 0) {
        score->refusal = g_strdup("the reference has no row with a figure and a direction");
    }
}

static BrScore *score_identity(const GPtrArray *benchmarks, const BrIdentity *identity,
                               gboolean portable_only)
{
    BrScore *score = g_new0(BrScore, 1);
    score->name = g_strconcat(identity->id, portable_only ? ":base" : "", NULL);
    score->lines = g_array_new(FALSE, FALSE, sizeof(BrScoreLine));
    g_array_set_clear_func(score->lines, line_clear);
    for (guint i = 0; i < benchmarks->len; i++) {
        const ScoredRow *benchmark = benchmarks->pdata[i];
        if (!benchmark->reference.row)
            continue;
        const BrScoreLine line = best_line(benchmark, identity, portable_only);
        g_array_append_val(score->lines, line);
    }
    conclude(score);
    return score;
}

/* Whether the identity ran vendor libraries, and a portable kernel beside each of them. */
static gboolean has_both_kinds(const GPtrArray *benchmarks, const BrIdentity *identity)
{
    gboolean any = FALSE;
    for (guint i = 0; i < benchmarks->len; i++) {
        const ScoredRow *benchmark = benchmarks->pdata[i];
        gboolean portable = FALSE, vendor = FALSE;
        for (guint j = 0; benchmark->reference.row && j < benchmark->rows->len; j++)
            if (br_row_value(benchmark->rows->pdata[j], identity))
                *(is_portable(benchmark->rows->pdata[j]) ? &portable : &vendor) = TRUE;
        if (vendor && !portable)
            return FALSE;
        any |= vendor;
    }
    return any;
}

BrScores *br_score(const BrResult *result, const BrIdentity *reference)
{
    BrScores *scores = g_new(BrScores, 1);
    *scores = (BrScores){g_ptr_array_new_with_free_func(score_free), g_ptr_array_new()};
    g_autoptr(GPtrArray) benchmarks = group_rows(result);
    for (guint i = 0; i < benchmarks->len; i++) {
        ScoredRow *benchmark = benchmarks->pdata[i];
        choose_reference(benchmark, reference);
        if (!benchmark->reference.row)
            g_ptr_array_add(scores->left_out, benchmark->rows->pdata[0]);
    }
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        if (identity == reference)
            continue;
        if (has_both_kinds(benchmarks, identity))
            g_ptr_array_add(scores->scores, score_identity(benchmarks, identity, TRUE));
        g_ptr_array_add(scores->scores, score_identity(benchmarks, identity, FALSE));
    }
    return scores;
}

void br_scores_free(BrScores *scores)
{
    if (!scores)
        return;
    g_ptr_array_unref(scores->scores);
    g_ptr_array_unref(scores->left_out);
    g_free(scores);
}
