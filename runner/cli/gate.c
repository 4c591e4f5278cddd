#include "runner/cli/gate.h"

#include "result-store/model/word.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

static void report_regression(const BrComparison *comparison, const BrSide *side)
{
    const char *id = side->identity->id;
    const guint worse = side->verdicts[BR_VERDICT_WORSE], lost = side->verdicts[BR_VERDICT_LOST];
    if (side->common == 0)
        br_print_error("%s shares no row with %s", id, comparison->baseline->id);
    else if (side->overall.verdict == BR_VERDICT_WORSE && side->overall.rows > 1)
        br_print_error("%s has regressed: %u worse, %u lost, and the overall mean is worse, at %s", id, worse,
                       lost, br_word_ratio(side->overall.geomean).text);
    else
        br_print_error("%s has regressed: %u worse, %u lost", id, worse, lost);
}

static void report_unjudged(const BrSide *side)
{
    const guint untested = side->verdicts[BR_VERDICT_UNTESTED],
                open = side->verdicts[BR_VERDICT_INCONCLUSIVE];
    const struct {
        guint count;
        const char *cause;
    } kinds[] = {
        {untested - side->revised, "with only one value to a side"},
        {side->doubted, "measured at another size"},
        {side->revised, "measured by another revision of the method"},
        {side->undirected, "with no direction: the source does not say whether higher or lower is better"},
        {side->unjudged - untested - open - side->undirected - side->doubted,
         "with no ratio to the baseline"},
        {open, "whose verdict is inconclusive"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].count > 0)
            br_print_warning("%s: the gate cannot judge %s %s", side->identity->id,
                             br_word_count(kinds[i].count, "row").text, kinds[i].cause);
}

int br_gate_apply(const BrComparison *comparison, gboolean strict)
{
    gboolean regressed = FALSE, undecided = FALSE;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (br_side_regressed(side))
            report_regression(comparison, side);
        else
            report_unjudged(side);
        regressed |= br_side_regressed(side);
        undecided |= side->unjudged > 0;
    }
    return regressed ? BR_EXIT_GATE : strict && undecided ? BR_EXIT_UNDECIDED : BR_EXIT_OK;
}
