#include "runner/cli/sides-outcome.h"

#include "result-store/formats/report/comparison-json.h"
#include "result-store/model/word.h"
#include "runner/cli/gate.h"
#include "runner/cli/view.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-sides.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/comparison-table.h"
#include "runner/terminal/output.h"

/* Why the first of its rows that has `failed`, or else that has no figure, has none. */
static const char *first_reason(const BrResult *result, const BrIdentity *side, gboolean failed)
{
    for (guint i = 0; i < result->rows->len; i++) {
        const BrValue *value = br_row_value(result->rows->pdata[i], side);
        if (value && value->reason && (!failed || br_is_failure(value)))
            return value->reason;
    }
    return "it had no trial but warm-ups";
}

static void report_failures(const BrResult *result, const BrIdentity *side)
{
    const BrRowCounts rows = br_outcome_count_rows(result, side);
    g_autofree char *label = g_strconcat(result->title, ":", side->id, NULL);
    g_autofree char *logs = br_outcome_command((const char *const[]){"logs", label, "--failed", NULL});
    if (rows.measured == 0 && rows.failed > 0)
        br_print_error("side %s failed every trial: %s\nThe logs are shown by: %s", side->id,
                       first_reason(result, side, TRUE), logs);
    else if (rows.measured == 0)
        br_print_error("side %s measured nothing: %s", side->id, first_reason(result, side, FALSE));
    else if (rows.failed > 0)
        br_print_warning("side %s had failures in %s; the logs are shown by: %s", side->id,
                         br_word_count(rows.failed, "row").text, logs);
}

/* A side whose rows are all left out of the mean has no overall verdict, so there its rows decide. */
static gboolean is_undecided(const BrSide *side)
{
    const BrVerdict overall = side->overall.verdict;
    return overall == BR_VERDICT_INCONCLUSIVE || overall == BR_VERDICT_UNTESTED ||
           (overall == BR_VERDICT_NONE && side->unjudged > 0);
}

static int judge_sides(const BrComparison *comparison, gboolean strict)
{
    const BrResult *result = comparison->result;
    if (result->rows->len == 0) {
        br_print_error("the warm-ups took the whole budget; give a larger --budget");
        return BR_EXIT_UNDECIDED;
    }
    for (guint i = 0; i < result->identities->len; i++)
        report_failures(result, result->identities->pdata[i]);
    if (br_outcome_count_rows(result, comparison->baseline).measured == 0)
        return BR_EXIT_FAILED;
    int code = br_gate_apply(comparison, strict);
    for (guint i = 0; code != BR_EXIT_GATE && i < comparison->side_count; i++) {
        if (!is_undecided(&comparison->sides[i]))
            continue;
        br_print_error(
            "the overall verdict of %s is still open; more pairs or a larger --threshold may settle it",
            comparison->sides[i].identity->id);
        code = BR_EXIT_UNDECIDED;
    }
    return code;
}

int br_sides_finish(const BrSides *sides, gboolean json, gboolean all, GError **error)
{
    if (sides->sessions->len > 0 && !br_schedule_sides_whole(sides, error))
        return BR_EXIT_FAILED;
    g_autoptr(BrResult) result = br_sides_load(sides, BR_DEPTH_WHOLE, error);
    if (!result)
        return BR_EXIT_FAILED;
    if (br_interrupt_signal()) /* they would only say that each side is unfinished */
        g_ptr_array_set_size(result->warnings, 0);
    br_view_audit(result);
    g_autoptr(BrComparison) comparison = br_compare(result, NULL, NULL);
    if (json) {
        g_autoptr(json_t) document = br_comparison_to_json(comparison);
        br_print_json(document);
    } else if (result->rows->len > 0) {
        br_print_comparison(comparison, all, stdout);
    }
    fflush(stdout);
    if (br_interrupt_signal()) {
        g_autofree char *label = g_strconcat(result->title, ":", comparison->baseline->id, NULL);
        return br_outcome_interrupted(label);
    }
    const int code = judge_sides(comparison, sides->strict);
    g_autofree char *ids = br_identity_list_ids(result->identities, result->identities->len);
    br_print_note("Saved as %s in %s", ids, result->title);
    return code;
}
