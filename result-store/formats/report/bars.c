#include "result-store/formats/report/bars.h"

#include <float.h>
#include <math.h>

#include "result-store/analysis/statistics.h"

static const double widest_linear_range = 200;
static const double farthest_limit = 4; /* times the best figure; beyond, the bars would be stubs */

enum {
    LIMIT_DIGITS = 4
};

/* The range of the figures, and that of their limits. */
static BrAxis find_ranges(const BrRow *row, gboolean with_impossible, BrAxis *trials, BrAxis *limits)
{
    BrAxis figures = *trials = *limits = br_axis_new(BR_AXIS_LINEAR);
    GHashTableIter iterator;
    gpointer entry;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_iter_next(&iterator, NULL, &entry)) {
        const BrValue *value = entry;
        if (!br_value_is_number(value))
            continue;
        br_axis_include(limits, value->limit);
        if (!with_impossible && br_value_has_flag(value, BR_FLAG_IMPOSSIBLE))
            continue;
        br_axis_include(&figures, value->value);
        for (guint i = 0; i < value->samples->len; i++)
            br_axis_include(trials, g_array_index(value->samples, double, i));
    }
    return figures;
}

BrAxis br_bars_axis(const BrRow *row)
{
    BrAxis trials, limits, axis = find_ranges(row, FALSE, &trials, &limits);
    if (isnan(axis.max))
        axis = find_ranges(row, TRUE, &trials, &limits);
    if (axis.min > 0 && axis.max > widest_linear_range * axis.min)
        axis =
            (BrAxis){BR_AXIS_LOG, fmax(pow(10, floor(log10(axis.min / 2))), DBL_TRUE_MIN), axis.max, FALSE};
    const double candidates[] = {limits.min <= farthest_limit * axis.max ? limits.min : NAN,
                                 limits.max <= farthest_limit * axis.max ? limits.max : NAN, trials.min,
                                 trials.max, 0};
    for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++)
        br_axis_include(&axis, candidates[i]);
    return axis;
}

BrBar br_bar(const BrAxis *axis, const BrValue *value)
{
    const BrSummary summary = br_summarize_value(value);
    const double margin = br_summary_margin(&summary);
    const double zero = br_axis_place(axis, 0), figure = br_axis_place(axis, value->value);
    return (BrBar){
        .from = MIN(zero, figure),
        .to = MAX(zero, figure),
        .low = isnan(margin) ? NAN : br_axis_place(axis, value->value - margin),
        .high = isnan(margin) ? NAN : br_axis_place(axis, value->value + margin),
        .limit = value->limit <= axis->max ? br_axis_place(axis, value->limit) : NAN,
        .clipped = value->value > axis->max,
    };
}

char *br_bars_caption(const BrRow *row, const BrAxis *axis)
{
    BrAxis trials, limits;
    find_ranges(row, TRUE, &trials, &limits);
    g_autofree char *measure = br_words_measure(row);
    GString *caption = g_string_new(measure);
    if (!isnan(limits.min))
        g_string_append_printf(caption, ", hardware limit %s",
                               br_word_amount(limits.min, LIMIT_DIGITS, row->unit).text);
    if (limits.max > limits.min * 1.001)
        g_string_append_printf(caption, " to %s", br_word_amount(limits.max, LIMIT_DIGITS, row->unit).text);
    if (axis && axis->kind == BR_AXIS_LOG)
        g_string_append(caption, ", logarithmic scale");
    return g_string_free(caption, FALSE);
}
