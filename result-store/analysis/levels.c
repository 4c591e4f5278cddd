#include "result-store/analysis/levels.h"

#include <math.h>

#include "result-store/analysis/statistics.h"
#include "result-store/model/number.h"

/* Stands for a rate of zero, which has no logarithm. */
#define LEAST_FIGURE 1e-30
#define LEAST_NOISE 1e-6
/* Tools print two decimals or more. Figures with fewer may just be round: they are trusted to this share,
 * unless their last digit is seen to flicker this often. */
#define COARSEST_DIGIT 0.01
#define ROUND_FIGURE_SHARE 0.06
#define FLICKERS 5
/* What the group's typical noise is worth, in degrees of freedom: one a row, within these bounds. */
#define LEAST_SHARED_FREEDOM 2
#define MOST_SHARED_FREEDOM 8

typedef struct {
    guint impossible; /* values */
    guint undirected; /* rows */
    guint sparse;     /* rows */
} LeftOut;

static void levels_free(gpointer data)
{
    BrLevels *row = data;
    g_free(row->identities);
    g_free(row->levels);
    g_free(row);
}

static double direction_of(const BrRow *row)
{
    return row->proportion == BR_PROPORTION_LIB ? -1 : 1;
}

static double trimmed_figure(const BrValue *value)
{
    const guint count = value->samples->len;
    if (count < 3)
        return value->value;
    g_autofree double *sorted = g_memdup2(value->samples->data, count * sizeof(double));
    br_median(sorted, count);
    const guint cut = MAX(1, count / 5);
    return br_summarize(sorted + cut, count - 2 * cut).mean;
}

/* The largest of `digit`, a tenth of it, ... of which `figure` is a whole multiple; 0 when it is not rounded.
 */
static double last_digit(double figure, double digit)
{
    const double finest = fabs(figure) * 1e-6;
    while (digit > finest && fabs(remainder(figure, digit)) > finest * 1e-3)
        digit /= 10;
    return digit > finest ? digit : 0;
}

static double rounding_of(const BrLevels *row, double digit)
{
    guint flickers = 0;
    for (guint i = 1; digit > 0 && i < row->count; i++)
        flickers +=
            lround(fabs(br_levels_figure(row, row->levels[i]) - br_levels_figure(row, row->levels[i - 1])) /
                   digit) == 1;
    if (digit < 2 * COARSEST_DIGIT || flickers >= FLICKERS)
        return digit;
    return fmin(digit, ROUND_FIGURE_SHARE * br_levels_figure(row, br_levels_median(row->levels, row->count)));
}

/* Leaves in `noise` the typical standard error of a figure's trials. */
static BrLevels *gather_row(const BrRow *row, const GPtrArray *identities, LeftOut *left_out)
{
    const guint room = identities->len;
    BrLevels *levels = g_new(BrLevels, 1);
    *levels =
        (BrLevels){.row = row, .identities = g_new(const BrIdentity *, room), .levels = g_new(double, room)};
    double digit = 1;
    g_autofree double *errors = g_new(double, room);
    for (guint i = 0; i < identities->len; i++) {
        const BrValue *value = br_row_value(row, identities->pdata[i]);
        if (!br_value_is_number(value))
            continue;
        if (br_value_has_flag(value, BR_FLAG_IMPOSSIBLE)) {
            left_out->impossible++;
            continue;
        }
        const double figure = trimmed_figure(value);
        if (!isfinite(figure) || figure < 0 || (figure == 0 && row->proportion == BR_PROPORTION_LIB))
            continue;
        const BrSummary trials = br_summarize_value(value);
        errors[levels->count] = isfinite(trials.spread) ? trials.spread / sqrt(trials.count) : 0;
        digit = last_digit(figure, digit);
        levels->identities[levels->count] = identities->pdata[i];
        levels->levels[levels->count++] = direction_of(row) * log(fmax(figure, LEAST_FIGURE));
    }
    levels->rounding = rounding_of(levels, digit);
    levels->noise = br_median(errors, levels->count);
    return levels;
}

static void share_noise(GPtrArray *rows)
{
    g_autofree double *noises = g_new(double, rows->len);
    for (guint i = 0; i < rows->len; i++)
        noises[i] = ((const BrLevels *)rows->pdata[i])->noise;
    br_median(noises, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        BrLevels *row = rows->pdata[i];
        row->noise = fmax(row->noise, noises[(rows->len - 1) / 2]);
        row->freedom += CLAMP(rows->len, LEAST_SHARED_FREEDOM, MOST_SHARED_FREEDOM);
    }
}

static void note_left_out(const LeftOut *left_out, guint least, const char *title, BrFindings *findings)
{
    if (left_out->impossible > 0)
        br_findings_note(findings, "%s: %u impossible value(s) were left out; 'benchrun audit' lists them",
                         title, left_out->impossible);
    if (left_out->undirected > 0)
        br_findings_note(findings, "%s: %u row(s) do not say whether higher is better, and were not judged",
                         title, left_out->undirected);
    if (left_out->sparse > 0)
        br_findings_note(findings, "%s: %u row(s) have fewer than %u figures, which is too few to judge",
                         title, left_out->sparse, least);
}

GPtrArray *br_levels_gather(const BrIndex *group, guint least, BrNoiseEstimator estimate, const char *title,
                            BrFindings *findings)
{
    GPtrArray *gathered = g_ptr_array_new_with_free_func(levels_free);
    LeftOut left_out = {0};
    for (guint i = 0; i < group->rows->len; i++) {
        const BrRow *row = br_index_row(group, group->rows, i);
        BrLevels *levels = gather_row(row, br_index_identities(group, row), &left_out);
        const gboolean directed = levels->row->proportion != BR_PROPORTION_UNKNOWN;
        if (!directed || levels->count < least) {
            left_out.undirected += !directed && levels->count > 0;
            left_out.sparse += directed && levels->count > 0;
            levels_free(levels);
            continue;
        }
        const double trial_noise = fmax(levels->noise, LEAST_NOISE);
        estimate(levels);
        levels->noise = fmax(levels->noise, trial_noise);
        findings->judged += levels->count;
        g_ptr_array_add(gathered, levels);
    }
    share_noise(gathered);
    note_left_out(&left_out, least, title, findings);
    return gathered;
}

double br_levels_median(const double *levels, gsize count)
{
    g_autofree double *copy = g_memdup2(levels, count * sizeof *levels);
    return br_median(copy, count);
}

double br_levels_figure(const BrLevels *levels, double level)
{
    const double figure = exp(direction_of(levels->row) * level);
    return figure < 2 * LEAST_FIGURE ? 0 : figure;
}

double br_levels_gap(const BrLevels *row, double first, double second)
{
    const double one = br_levels_figure(row, first), other = br_levels_figure(row, second);
    const double low = fmin(one, other), high = fmax(one, other);
    return fmax(0, log(fmax(high, LEAST_FIGURE) / fmax(low + row->rounding, LEAST_FIGURE)));
}

gboolean br_levels_significant(const BrLevels *row, double gap, double scale, double tests)
{
    const double t = gap / (scale * row->noise);
    return t > 2 && br_student_tail(t, row->freedom) < BR_LEVELS_FALSE_ALARM / tests;
}

char *br_levels_describe(double ratio)
{
    char percent[BR_NUMBER_SIZE];
    return g_strdup_printf("%s%% %s", br_number_rounded(100 * fabs(ratio - 1), 3, percent),
                           ratio < 1 ? "worse" : "better");
}
