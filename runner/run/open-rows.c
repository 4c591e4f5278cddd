#include "runner/run/open-rows.h"

#include <math.h>

#include "result-store/model/curve.h"
#include "result-store/model/word.h"

#define MOST_NAMED 3

/* A row whose interval is a third of the widest adds a ninth of that one's variance to the mean. */
static const double least_share_of_widest = 1.0 / 3;

/* The width of the row's interval; NAN if it has none, or is no part of the overall mean. */
static double doubt_of(const BrComparison *comparison, const BrSide *side, guint index)
{
    const BrRow *row = comparison->result->rows->pdata[index];
    const double width =
        log(br_side_contrast(comparison, side, index)->high / br_side_contrast(comparison, side, index)->low);
    return isnan(width) || br_row_is_derived(row) ||
                   br_value_has_flag(br_row_value(row, comparison->baseline), BR_FLAG_IMPOSSIBLE) ||
                   br_value_has_flag(br_row_value(row, side->identity), BR_FLAG_IMPOSSIBLE)
               ? NAN
               : width;
}

/* To be decided, an interval must fit within the threshold, or keep clear of 1. One that is over twice too
 * wide for either needs some four times the pairs that it has had. */
static BrRowNeed need_of(const BrContrast *row, double threshold)
{
    if (row->verdict != BR_VERDICT_INCONCLUSIVE)
        return BR_ROW_NEED_NONE;
    const double room = fmax(log1p(threshold), fabs(log(row->ratio)));
    return log(row->high / row->ratio) > 2 * room ? BR_ROW_NEED_FAR : BR_ROW_NEED_NEAR;
}

GHashTable *br_open_rows_of(const BrComparison *comparison, const BrSide *side)
{
    const GPtrArray *rows = comparison->result->rows;
    double widest = NAN;
    for (guint i = 0; side->overall.verdict == BR_VERDICT_INCONCLUSIVE && i < rows->len; i++)
        widest = fmax(widest, doubt_of(comparison, side, i));
    GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const BrRowNeed need =
            doubt_of(comparison, side, i) >= least_share_of_widest * widest
                ? BR_ROW_NEED_NEAR
                : need_of(br_side_contrast(comparison, side, i), comparison->rules.threshold);
        char *key = br_curve_whole_key(rows->pdata[i]);
        const BrRowNeed others = GPOINTER_TO_UINT(g_hash_table_lookup(keys, key));
        g_hash_table_insert(keys, key, GUINT_TO_POINTER(MAX(need, others)));
    }
    return keys;
}

char *br_open_rows_describe(const BrComparison *comparison)
{
    const GPtrArray *rows = comparison->result->rows;
    const BrSide *const end = comparison->sides + comparison->side_count;
    g_autoptr(GString) names = g_string_new(NULL);
    guint open = 0;
    for (guint i = 0; i < rows->len; i++) {
        const BrSide *side = comparison->sides;
        while (side < end && br_side_contrast(comparison, side, i)->verdict != BR_VERDICT_INCONCLUSIVE)
            side++;
        if (side == end || ++open > MOST_NAMED)
            continue;
        g_autofree char *label = br_row_label(rows->pdata[i]);
        g_string_append_printf(names, "%s%s", open == 1 ? ": " : "; ", label);
    }
    gboolean overall = FALSE;
    for (const BrSide *side = comparison->sides; side < end; side++)
        overall |= side->overall.verdict == BR_VERDICT_INCONCLUSIVE && side->overall.rows > 1;
    if (open == 0)
        return overall ? g_strdup("the overall verdict") : NULL;
    return g_strdup_printf("%s%u of %s%s%s", overall ? "the overall verdict, and " : "", open,
                           br_word_count(rows->len, "row").text, names->str,
                           open > MOST_NAMED ? "; ..." : "");
}
