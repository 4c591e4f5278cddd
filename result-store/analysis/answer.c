#include "result-store/analysis/answer.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/wording.h"

enum {
    FACTOR_DIGITS = 3,
    WORD_LIKE_ID = 2, /* an id this short, such as a, would be misread in a sentence */
};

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

/* Rows were tested, and none came out better or worse: a lead in the mean may then be mere noise. */
static gboolean is_unconfirmed(const BrComparison *comparison)
{
    guint open = 0;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (side->verdicts[BR_VERDICT_BETTER] + side->verdicts[BR_VERDICT_WORSE] +
                side->verdicts[BR_VERDICT_UNTESTED] >
            0)
            return FALSE;
        open += side->verdicts[BR_VERDICT_INCONCLUSIVE];
    }
    return open > 0;
}

/* Returns the side whose mean it quotes. Sides are held against the baseline only, never against each other,
 * since they may share different rows with it. */
static const BrSide *append_ranking(GString *text, const BrComparison *comparison, const BrSide *best,
                                    const BrSide *worst)
{
    const double top = best->overall.geomean, bottom = worst->overall.geomean,
                 level = 1 + comparison->rules.threshold;
    const double apart = MAX(top, 1) / MIN(bottom, 1);
    if (apart < level || apart == 1) {
        g_string_append_printf(text, "The systems are level: within %.1f%% of each other",
                               MAX(ceil(1000 * (apart - 1) - 1e-6), 1) / 10);
        return best;
    }
    if (is_unconfirmed(comparison)) {
        g_string_append_printf(text, "There is no clear winner, though the systems lie %.1f%% apart",
                               100 * (apart - 1));
        return best;
    }
    const gboolean side_leads = top >= level;
    if (side_leads || 1 / top >= level) {
        append_id(text, side_leads ? best->identity : comparison->baseline);
        g_string_append(text, comparison->side_count > 1 ? " leads, and" : "");
        append_lead(text, side_leads ? top : 1 / top, side_leads ? comparison->baseline : best->identity);
        return best;
    }
    append_id(text, comparison->baseline);
    g_string_append(text, " shares the lead with ");
    append_id(text, best->identity);
    g_string_append(text, ", and");
    append_lead(text, 1 / bottom, worst->identity);
    return worst;
}

char *br_answer_ranking(const BrComparison *comparison)
{
    const BrSide *best = NULL, *worst = NULL;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (side->overall.rows == 0)
            continue;
        best = !best || side->overall.geomean > best->overall.geomean ? side : best;
        worst = !worst || side->overall.geomean < worst->overall.geomean ? side : worst;
    }
    if (!best)
        return g_strdup("No row has a ratio to the baseline that can be averaged.");
    GString *text = g_string_new(NULL);
    const BrSide *quoted = append_ranking(text, comparison, best, worst);
    g_string_append_printf(text, ", by the geometric mean of %s.",
                           br_word_count(quoted->overall.rows, "row").text);
    return g_string_free(text, FALSE);
}

char *br_answer_rows(const BrComparison *comparison)
{
    guint differing = 0, tested = 0, untested = 0, lost = 0;
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        gboolean seen[BR_VERDICT_COUNT] = {0};
        for (guint i = 0; i < comparison->side_count; i++)
            seen[comparison->sides[i].rows[row].verdict] = TRUE;
        const gboolean differs = seen[BR_VERDICT_BETTER] || seen[BR_VERDICT_WORSE];
        differing += differs;
        tested += differs || seen[BR_VERDICT_SAME] || seen[BR_VERDICT_INCONCLUSIVE];
        untested += seen[BR_VERDICT_UNTESTED];
        lost += seen[BR_VERDICT_LOST];
    }
    GString *text = g_string_new(NULL);
    if (differing > 0)
        g_string_printf(text, "%u of %s really %s.", differing, br_word_count(tested, "tested row").text,
                        differing == 1 ? "differs" : "differ");
    else if (tested > 0)
        g_string_assign(text, "No row shows a real difference.");
    else if (untested > 0)
        g_string_assign(text, "With one value to a side, no difference can be tested.");
    if (lost > 0)
        g_string_append_printf(text, " %s of the baseline %s missing or failed elsewhere.",
                               br_word_count(lost, "row").text, lost == 1 ? "is" : "are");
    return g_strchug(g_string_free(text, FALSE));
}

char *br_answer(const BrComparison *comparison)
{
    g_autofree char *ranking = br_answer_ranking(comparison);
    g_autofree char *rows = br_answer_rows(comparison);
    return g_strchomp(g_strjoin(" ", ranking, rows, NULL));
}
