#include "result-store/analysis/answer.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/wording.h"

enum {
    FACTOR_DIGITS = 3,
    LEAST_ROWS_TO_DECIDE = 3, /* of two rows, one always weighs more */
    WORD_LIKE_ID = 2,         /* an id this short, such as a, would be misread in a sentence */
};

static const double smallest_printed_lead = 0.001;

static void append_id(GString *text, const BrIdentity *identity)
{
    g_string_append_printf(text, strlen(identity->id) <= WORD_LIKE_ID ? "\"%s\"" : "%s", identity->id);
}

/* " is 6.1% faster than b" or " is 2.4 times as fast as b", for a ratio of at least 1. */
static void append_lead(GString *text, double ratio, const BrIdentity *slower)
{
    if (ratio < 2)
        g_string_append_printf(text, " is %.1f%% faster than ", 100 * (ratio - 1));
    else
        g_string_append_printf(text, " is %s times as fast as ", br_word_number(ratio, FACTOR_DIGITS).text);
    append_id(text, slower);
}

/* The sides that have a mean. They are tested against the baseline only, never against each other. */
typedef struct {
    const BrSide *best[BR_VERDICT_COUNT], *worst[BR_VERDICT_COUNT]; /* of those with each overall verdict */
    const BrSide *top, *bottom;                                     /* of all */
    guint verdicts[BR_VERDICT_COUNT], count;
} Standings;

static void widen(const BrSide **best, const BrSide **worst, const BrSide *side)
{
    *best = !*best || side->overall.geomean > (*best)->overall.geomean ? side : *best;
    *worst = !*worst || side->overall.geomean < (*worst)->overall.geomean ? side : *worst;
}

static Standings standings_of(const BrComparison *comparison)
{
    Standings standings = {0};
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (side->overall.rows == 0)
            continue;
        widen(&standings.top, &standings.bottom, side);
        widen(&standings.best[side->overall.verdict], &standings.worst[side->overall.verdict], side);
        standings.verdicts[side->overall.verdict]++;
        standings.count++;
    }
    return standings;
}

/* Whether the interval of `leader` lies above that of every other side. */
static gboolean is_clear_of_the_rest(const BrComparison *comparison, const BrSide *leader)
{
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++)
        if (side != leader && !(side->overall.high < leader->overall.low))
            return FALSE;
    return TRUE;
}

/* "b is 6.1% faster than a", whichever of `side` and the baseline is ahead, with `link` after its name. */
static const BrSide *append_pair(GString *text, const BrComparison *comparison, const BrSide *side,
                                 const char *link)
{
    const double mean = side->overall.geomean;
    append_id(text, mean > 1 ? side->identity : comparison->baseline);
    g_string_append(text, link);
    append_lead(text, MAX(mean, 1 / mean), mean > 1 ? comparison->baseline : side->identity);
    return side;
}

/* No side is better, and some but not all are worse. */
static const BrSide *append_laggard(GString *text, const BrComparison *comparison, const Standings *standings)
{
    const BrSide *top = standings->top, *worst = standings->worst[BR_VERDICT_WORSE];
    if (fabs(log(top->overall.geomean)) >= log1p(comparison->rules.threshold) ||
        top->overall.verdict == BR_VERDICT_WORSE) {
        g_string_append(text, "There is no clear winner, but ");
        return append_pair(text, comparison, worst, "");
    }
    append_id(text, comparison->baseline);
    g_string_append(text,
                    top->overall.verdict == BR_VERDICT_SAME ? " is level with " : " may be level with ");
    append_id(text, top->identity);
    g_string_append(text, ", and");
    append_lead(text, 1 / worst->overall.geomean, worst->identity);
    return worst;
}

/* No side is better or worse. */
static const BrSide *append_draw(GString *text, const BrComparison *comparison, const Standings *standings)
{
    const double top = MAX(standings->top->overall.geomean, 1);
    const double bottom = MIN(standings->bottom->overall.geomean, 1), apart = top / bottom;
    if (standings->verdicts[BR_VERDICT_SAME] == standings->count) {
        g_string_append_printf(text, "The systems are level: within %.1f%% of %s",
                               MAX(ceil(1000 * (MAX(top, 1 / bottom) - 1) - 1e-6), 1) / 10,
                               standings->count > 1 ? "the baseline" : "each other");
        return standings->top;
    }
    const BrSide *farthest = top >= 1 / bottom ? standings->top : standings->bottom;
    if (farthest->overall.verdict == BR_VERDICT_UNTESTED &&
        MAX(top, 1 / bottom) > 1 + comparison->rules.threshold) {
        g_string_append(text, "On figures that cannot be tested, ");
        return append_pair(text, comparison, farthest, "");
    }
    g_string_append_printf(text, "There is no clear winner%s the systems lie %.1f%% apart",
                           apart >= 1 + comparison->rules.threshold ? ", though" : ":", 100 * (apart - 1));
    return standings->top;
}

/* Returns the side whose mean it quotes. */
static const BrSide *append_ranking(GString *text, const BrComparison *comparison, const Standings *standings)
{
    const gboolean several = comparison->side_count > 1;
    const BrSide *better = standings->best[BR_VERDICT_BETTER];
    if (better)
        return append_pair(text, comparison, better,
                           several && is_clear_of_the_rest(comparison, better) ? " leads, and" : "");
    if (standings->verdicts[BR_VERDICT_WORSE] == standings->count)
        return append_pair(text, comparison, standings->top,
                           several && standings->count == comparison->side_count ? " leads, and" : "");
    if (standings->verdicts[BR_VERDICT_WORSE] > 0)
        return append_laggard(text, comparison, standings);
    return append_draw(text, comparison, standings);
}

char *br_answer_ranking(const BrComparison *comparison)
{
    const Standings standings = standings_of(comparison);
    if (!standings.top)
        return g_strdup("No row has a ratio to the baseline that can be averaged.");
    GString *text = g_string_new(NULL);
    const BrSide *quoted = append_ranking(text, comparison, &standings);
    if (comparison->rules.per)
        g_string_append_printf(text, " %s", comparison->rules.per);
    g_string_append_printf(text, ", by the geometric mean of %s.",
                           br_word_count(quoted->overall.rows, "row").text);
    return g_string_free(text, FALSE);
}

/* In what follows, a side of NULL is the baseline. */
static double mean_of(const BrSide *side)
{
    return side ? side->overall.geomean : 1;
}

static double mean_without(const BrSide *side, guint row)
{
    return side ? br_side_mean_without(side, row) : 1;
}

static gboolean has_firm_mean(const BrSide *side)
{
    return !side || (side->overall.rows >= LEAST_ROWS_TO_DECIDE && side->overall.verdict != BR_VERDICT_SAME &&
                     side->overall.verdict != BR_VERDICT_INCONCLUSIVE);
}

/* The sentence on a row that gives one of two sides most of its lead over the other; NULL if none does. */
static char *decider_between(const BrComparison *comparison, const BrSide *one, const BrSide *other)
{
    const BrSide *ahead = mean_of(one) > mean_of(other) ? one : other, *behind = ahead == one ? other : one;
    const double lead = mean_of(ahead) / mean_of(behind);
    if (!has_firm_mean(ahead) || !has_firm_mean(behind) || lead < 1 + comparison->rules.threshold)
        return NULL;
    const BrRow *decider = NULL;
    double least = sqrt(lead) * (1 - 1e-9);
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        const double left = mean_without(ahead, row) / mean_without(behind, row);
        decider = left < least ? comparison->result->rows->pdata[row] : decider;
        least = MIN(least, left);
    }
    if (!decider)
        return NULL;
    const BrIdentity *first = ahead ? ahead->identity : comparison->baseline;
    const BrIdentity *second = behind ? behind->identity : comparison->baseline;
    g_autofree char *label = br_words_label(decider);
    GString *text = g_string_new("One row decides the lead of ");
    append_id(text, first);
    g_string_append(text, " over ");
    append_id(text, second);
    g_string_append_printf(text, ": without \"%s\", ", label);
    if (fabs(least - 1) < smallest_printed_lead) {
        g_string_append(text, "the two are level");
    } else {
        append_id(text, least >= 1 ? first : second);
        append_lead(text, MAX(least, 1 / least), least >= 1 ? second : first);
    }
    if (comparison->rules.per)
        g_string_append_printf(text, " %s", comparison->rules.per);
    return g_string_free(g_string_append(text, ". "), FALSE);
}

/* Looks at the first two places, and then at the pair that the ranking quotes. */
static char *find_decider(const BrComparison *comparison)
{
    const Standings standings = standings_of(comparison);
    if (!standings.top)
        return NULL;
    const BrSide *second = NULL;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++)
        if (side != standings.top && side->overall.rows > 0 && mean_of(side) > mean_of(second))
            second = side;
    char *sentence = decider_between(comparison, standings.top, second);
    g_autoptr(GString) ranking = g_string_new(NULL);
    return sentence ? sentence
                    : decider_between(comparison, append_ranking(ranking, comparison, &standings), NULL);
}

static gboolean any_mean_differs(const BrComparison *comparison)
{
    const Standings standings = standings_of(comparison);
    return standings.verdicts[BR_VERDICT_BETTER] + standings.verdicts[BR_VERDICT_WORSE] > 0;
}

char *br_answer_rows(const BrComparison *comparison)
{
    guint differing = 0, tested = 0, untested = 0, lost = 0;
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        gboolean seen[BR_VERDICT_COUNT] = {0}, single = FALSE;
        g_autoptr(GPtrArray) sides = br_comparison_sides_at(comparison, row);
        for (guint i = 0; i < sides->len; i++) {
            const BrContrast *contrast = br_side_contrast(comparison, sides->pdata[i], row);
            seen[contrast->verdict] = TRUE;
            single |= contrast->verdict == BR_VERDICT_UNTESTED && !isnan(contrast->ratio);
        }
        const gboolean differs = seen[BR_VERDICT_BETTER] || seen[BR_VERDICT_WORSE];
        differing += differs;
        tested += differs || seen[BR_VERDICT_SAME] || seen[BR_VERDICT_INCONCLUSIVE];
        untested += single;
        lost += seen[BR_VERDICT_LOST];
    }
    GString *text = g_string_new(NULL);
    if (differing > 0)
        g_string_printf(text, "%u of %s really %s.", differing, br_word_count(tested, "tested row").text,
                        differing == 1 ? "differs" : "differ");
    else if (tested > 0)
        g_string_printf(text, "No row shows a real difference%s.",
                        any_mean_differs(comparison) ? " on its own" : "");
    else if (untested > 0)
        g_string_assign(text, "With one value to a side, no difference can be tested.");
    if (lost > 0)
        g_string_append_printf(text, " %s of the baseline %s missing, failed or zero elsewhere.",
                               br_word_count(lost, "row").text, lost == 1 ? "is" : "are");
    g_autofree char *decider = find_decider(comparison);
    return g_strstrip(g_string_free(g_string_prepend(text, decider ? decider : ""), FALSE));
}

char *br_answer(const BrComparison *comparison)
{
    g_autofree char *ranking = br_answer_ranking(comparison);
    g_autofree char *rows = br_answer_rows(comparison);
    return g_strchomp(g_strjoin(" ", ranking, rows, NULL));
}
