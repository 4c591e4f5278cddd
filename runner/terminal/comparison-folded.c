#include "runner/terminal/comparison-folded.h"

#include <math.h>

#include "result-store/analysis/answer.h"
#include "result-store/analysis/finding.h"
#include "result-store/analysis/traits.h"
#include "result-store/analysis/wording.h"
#include "result-store/model/printable.h"
#include "runner/terminal/comparison-rows.h"
#include "runner/terminal/curve-lines.h"
#include "runner/terminal/output.h"

enum {
    MOST_SIDES = 8,     /* of more, those in which nothing differs are only counted */
    MOST_OPEN_ROWS = 4, /* more are counted by cause */
    MOST_FAILURES = 8,
    MOST_FLAGGED = 2,    /* more are counted by flag */
    MOST_TRAITS = 2,     /* and variants of each; more are only named */
    MOST_IDS_WIDTH = 40, /* of the ids that have a flag; more are counted */
    SIDE_WIDTH = 64,     /* of a side's line with its tally, but for the id */
    SCREEN_ROWS = 12,    /* more push the answer off the screen */
};

static void print_section(BrTable *table, FILE *stream)
{
    br_table_row(table);
    br_table_print(table, stream);
}

void br_print_answer(const BrComparison *comparison, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    g_autofree char *answer = br_answer(comparison);
    br_table_line(table, BR_STYLE_BOLD, "%s", answer);
    br_table_print(table, stream);
}

static gboolean is_unremarkable(const BrSide *side)
{
    gboolean differs = side->verdicts[BR_VERDICT_BETTER] > 0 || br_side_regressed(side);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        differs |= br_side_category_differs(side, category);
    return side->overall.verdict == BR_VERDICT_SAME && !differs;
}

static guint width_of(const char *text)
{
    g_autofree char *printable = br_output_printable(text);
    return br_columns_of(printable);
}

/* Without room `beside` it, the tally gets a line of its own unless it only repeats what is said of all
 * sides. */
static void add_side(BrTable *table, const BrSide *side, gboolean beside)
{
    const BrMean *mean = &side->overall;
    br_table_row(table);
    br_table_cell(table, BR_STYLE_PLAIN, "  %s", side->identity->id);
    br_table_cell(table, br_verdict_style(mean->verdict), "%s", br_word_ratio(mean->geomean).text);
    br_table_cell(table, BR_STYLE_DIM, "%s", br_word_mean(mean, BR_MEAN_INTERVAL).text);
    br_table_cell(table, br_verdict_style(mean->verdict), "%s",
                  mean->rows > 0 ? br_verdict_name(mean->verdict) : "none");
    g_autofree char *tally = br_words_tally(side);
    const char *rows = *tally ? tally : side->common > 0 ? "no verdict" : "none shared";
    const BrStyle style = br_side_regressed(side) ? BR_STYLE_BAD : BR_STYLE_PLAIN;
    if (beside)
        br_table_cell(table, style, "%s", rows);
    else if (!is_unremarkable(side))
        br_table_line(table, style, "    rows: %s", rows);
}

static void print_sides(const BrComparison *comparison, FILE *stream)
{
    g_autofree char *against = g_strconcat("Against ", comparison->baseline->id, NULL);
    guint widest = width_of(comparison->baseline->id);
    for (guint i = 0; i < comparison->side_count; i++) {
        const guint width = width_of(comparison->sides[i].identity->id);
        widest = MAX(widest, width);
    }
    const gboolean beside = widest + SIDE_WIDTH <= br_output_columns(stream);
    g_autoptr(BrTable) table = br_table_new("lr");
    br_table_header(table, against, "Mean", "95% interval", "Verdict", beside ? "Rows" : NULL, NULL);
    guint folded = 0, unjudged = 0;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (comparison->side_count <= MOST_SIDES || !is_unremarkable(side)) {
            add_side(table, side, beside);
            continue;
        }
        folded++;
        unjudged = MAX(unjudged, side->unjudged);
    }
    if (folded > 0)
        br_table_line(table, BR_STYLE_PLAIN, "  %s: the same overall, with no row that differs%s",
                      br_word_count(folded, folded < comparison->side_count ? "other side" : "side").text,
                      unjudged > 0 ? br_word(", and up to %u not judged", unjudged).text : "");
    print_section(table, stream);
}

/* The rows that were not judged for one cause. */
typedef struct {
    const char *cause; /* static */
    guint count, last_row;
    gboolean by_host;
    double low, high;    /* of their ratios, or NAN */
    const BrRow *lowest; /* or without ratios, the first */
} OpenRows;

static void count_open(GArray *kinds, const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const char *cause = br_words_verdict(comparison, side, row_index);
    const BrRow *row = comparison->result->rows->pdata[row_index];
    guint at = 0;
    while (at < kinds->len && !g_str_equal(g_array_index(kinds, OpenRows, at).cause, cause))
        at++;
    if (at == kinds->len)
        g_array_append_vals(kinds, &(OpenRows){cause, 0, G_MAXUINT, FALSE, NAN, NAN, row}, 1);
    OpenRows *kind = &g_array_index(kinds, OpenRows, at);
    const double ratio = br_side_contrast(comparison, side, row_index)->ratio;
    kind->count += kind->last_row != row_index;
    kind->last_row = row_index;
    kind->by_host |= br_side_is_open_by_host(comparison, side, row_index);
    kind->lowest = ratio < kind->low ? row : kind->lowest;
    kind->low = fmin(kind->low, ratio);
    kind->high = fmax(kind->high, ratio);
}

static void add_open_rows(BrTable *table, const OpenRows *kind)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *name = br_words_row_name(kind->lowest);
    const BrWord low = br_word_ratio(kind->low), high = br_word_ratio(kind->high);
    g_string_printf(line, "  %s: %s", kind->cause, br_word_count(kind->count, "row").text);
    if (*low.text)
        g_string_append_printf(line, ", at %s", low.text);
    if (!g_str_equal(low.text, high.text))
        g_string_append_printf(line, " to %s", high.text);
    g_string_append_printf(line, " (%s%s)%s",
                           kind->count == 1 ? ""
                           : *low.text      ? "lowest: "
                                            : "first: ",
                           name,
                           kind->by_host ? ". The host moves such rows; 'benchrun ab' settles them." : "");
    br_table_line(table, BR_STYLE_PLAIN, "%s", line->str);
}

/* A row counts under each cause that one of its sides has. */
static void add_open(BrTable *table, const BrComparison *comparison, const BrNews *news, guint count)
{
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(OpenRows));
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        g_autoptr(GPtrArray) sides =
            news[row] == BR_NEWS_OPEN ? br_comparison_sides_at(comparison, row) : NULL;
        for (guint i = 0; sides && i < sides->len; i++)
            if (br_side_news(comparison, sides->pdata[i], row) == BR_NEWS_OPEN)
                count_open(kinds, comparison, sides->pdata[i], row);
    }
    br_table_line(table, BR_STYLE_BOLD, "Not judged: %u of %s", count,
                  br_word_count(comparison->result->rows->len, "row").text);
    for (guint i = 0; i < kinds->len; i++)
        add_open_rows(table, &g_array_index(kinds, OpenRows, i));
}

/* The values that bear one flag. */
typedef struct {
    const char *flag;
    guint count;
    GPtrArray *identities;
} Flagged;

static void flagged_clear(gpointer flagged)
{
    g_ptr_array_unref(((Flagged *)flagged)->identities);
}

static void count_flag(GArray *kinds, const char *flag, BrIdentity *identity)
{
    guint at = 0;
    while (at < kinds->len && !g_str_equal(g_array_index(kinds, Flagged, at).flag, flag))
        at++;
    if (at == kinds->len)
        g_array_append_vals(kinds, &(Flagged){flag, 0, g_ptr_array_new()}, 1);
    Flagged *kind = &g_array_index(kinds, Flagged, at);
    kind->count++;
    if (kind->identities->len == 0 || kind->identities->pdata[kind->identities->len - 1] != identity)
        g_ptr_array_add(kind->identities, identity);
}

static int gravity_of(const Flagged *flagged)
{
    return g_str_equal(flagged->flag, BR_FLAG_IMPOSSIBLE) -
           g_str_equal(flagged->flag, br_finding_kind_name(BR_FINDING_NOISY));
}

static int by_gravity(gconstpointer first, gconstpointer second)
{
    return gravity_of(second) - gravity_of(first);
}

static void add_flag_counts(BrTable *table, const BrComparison *comparison)
{
    const BrResult *result = comparison->result;
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(Flagged));
    g_array_set_clear_func(kinds, flagged_clear);
    for (guint i = 0; i < result->identities->len; i++) {
        BrIdentity *identity = result->identities->pdata[i];
        const GArray *rows = br_index_rows(comparison->index, identity);
        for (guint j = 0; j < rows->len; j++) {
            const BrValue *value = br_row_value(result->rows->pdata[g_array_index(rows, guint, j)], identity);
            for (char **flag = value->flags; flag && *flag; flag++)
                count_flag(kinds, *flag, identity);
        }
    }
    g_array_sort(kinds, by_gravity);
    for (guint i = 0; i < kinds->len; i++) {
        const Flagged *kind = &g_array_index(kinds, Flagged, i);
        const guint count = kind->identities->len;
        g_autofree char *ids = br_words_ids(kind->identities);
        br_table_line(
            table, BR_STYLE_WARN, "  %s: %s, in %s", kind->flag, br_word_count(kind->count, "value").text,
            count > 2 && width_of(ids) > MOST_IDS_WIDTH ? br_word("%u identities", count).text : ids);
    }
}

static gboolean add_findings(BrTable *table, const BrComparison *comparison)
{
    g_autoptr(GPtrArray) failed = br_words_remarks(comparison->result, BR_REMARK_FAILED);
    g_autoptr(GPtrArray) flagged = br_words_remarks(comparison->result, BR_REMARK_FLAGGED);
    g_autoptr(GPtrArray) noisy = br_words_remarks(comparison->result, BR_REMARK_NOISY);
    if (failed->len + flagged->len + noisy->len == 0)
        return FALSE;
    const gboolean counted = flagged->len + noisy->len > MOST_FLAGGED;
    br_table_line(table, BR_STYLE_BOLD, "Failed and flagged (*) values");
    for (guint i = 0; i < MIN(failed->len, MOST_FAILURES); i++)
        br_table_line(table, BR_STYLE_BAD, "  %s", (const char *)failed->pdata[i]);
    if (failed->len > MOST_FAILURES)
        br_table_line(table, BR_STYLE_BAD, "  and %u more that failed", failed->len - MOST_FAILURES);
    for (guint i = 0; flagged->len <= MOST_FLAGGED && i < flagged->len; i++)
        br_table_line(table, BR_STYLE_WARN, "  %s", (const char *)flagged->pdata[i]);
    for (guint i = 0; !counted && i < noisy->len; i++)
        br_table_line(table, BR_STYLE_WARN, "  %s", (const char *)noisy->pdata[i]);
    if (counted)
        add_flag_counts(table, comparison);
    return TRUE;
}

static void append_variants(GString *line, const BrTrait *trait)
{
    for (guint i = 0; i < trait->variants->len; i++) {
        const BrVariant *variant = trait->variants->pdata[i];
        g_autofree char *ids = br_words_ids(variant->identities);
        g_string_append_printf(line, "%s%s: %s", i > 0 ? "; " : " (", ids,
                               variant->text ? variant->text : "not stated");
    }
    g_string_append_c(line, ')');
}

static void add_traits(BrTable *table, const BrResult *result)
{
    g_autoptr(GPtrArray) traits = br_traits(result);
    g_autoptr(GPtrArray) differing = g_ptr_array_new();
    for (guint i = 0; i < traits->len; i++)
        if (br_trait_differs(traits->pdata[i]))
            g_ptr_array_add(differing, traits->pdata[i]);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < differing->len; i++) {
        const BrTrait *trait = differing->pdata[i];
        g_string_append_printf(line, "%s%s",
                               i == 0                   ? ""
                               : i + 1 < differing->len ? ", "
                                                        : " and ",
                               trait->name);
        if (differing->len <= MOST_TRAITS && trait->variants->len <= MOST_TRAITS)
            append_variants(line, trait);
    }
    if (differing->len > 0)
        br_table_line(table, BR_STYLE_PLAIN, "The systems differ in %s.", line->str);
}

static void print_notes(const BrComparison *comparison, const guint *counts, gboolean marks, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    add_traits(table, comparison->result);
    g_autoptr(GPtrArray) caveats = br_words_caveats(comparison);
    for (guint i = 0; i < caveats->len; i++)
        br_table_line(table, BR_STYLE_PLAIN, "%s", (const char *)caveats->pdata[i]);
    if (marks)
        br_table_line(table, BR_STYLE_DIM, BR_VERDICT_MARKS);
    br_table_line(table, BR_STYLE_DIM, "A ratio above 1 is better, and a difference counts from %g%%.",
                  100 * comparison->rules.threshold);
    g_autoptr(GString) folded = g_string_new(NULL);
    if (counts[BR_NEWS_SAME] > 0)
        g_string_printf(folded, "%s %s the same", br_word_count(counts[BR_NEWS_SAME], "row").text,
                        counts[BR_NEWS_SAME] == 1 ? "is" : "are");
    if (counts[BR_NEWS_NONE] > 0)
        g_string_append_printf(folded, "%s%s %s no figure", folded->len ? ", and " : "",
                               br_word_count(counts[BR_NEWS_NONE], "row").text,
                               counts[BR_NEWS_NONE] == 1 ? "has" : "have");
    br_table_line(table, BR_STYLE_DIM, "%s%s'compare --all' shows every row and figure.", folded->str,
                  folded->len ? "; " : "");
    br_table_print(table, stream);
}

/* Takes most points of long curves out of the tables of rows that differ, and returns how many. */
static guint fold_curves(const BrComparison *comparison, BrNews *news, FILE *stream)
{
    g_autoptr(GHashTable) hidden = br_hidden_points(comparison, stream);
    guint folded = 0;
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        if (news[row] <= BR_NEWS_APART &&
            g_hash_table_contains(hidden, comparison->result->rows->pdata[row])) {
            news[row] = BR_NEWS_NONE;
            folded++;
        }
    }
    return folded;
}

void br_print_folded_comparison(const BrComparison *comparison, FILE *stream)
{
    g_autofree BrNews *news = br_rows_news(comparison);
    guint counts[BR_NEWS_COUNT] = {0};
    for (guint row = 0; row < comparison->result->rows->len; row++)
        counts[news[row]]++;
    const guint folded_points = fold_curves(comparison, news, stream);

    br_print_answer(comparison, stream);
    fputc('\n', stream);
    print_sides(comparison, stream);
    guint shown = br_print_rows_with_news(comparison, news, BR_NEWS_DIFFERS, "Rows that differ", stream);
    shown += br_print_rows_with_news(comparison, news, BR_NEWS_APART, "Apart, but untested", stream);
    /* Only a pair's table has room for the cause. */
    const gboolean counted = counts[BR_NEWS_OPEN] > (comparison->side_count == 1 ? MOST_OPEN_ROWS : 0);
    if (!counted)
        shown += br_print_rows_with_news(comparison, news, BR_NEWS_OPEN, "Not judged", stream);

    g_autoptr(BrTable) doubts = br_table_new("");
    if (folded_points > 0)
        br_table_line(doubts, BR_STYLE_PLAIN, "Not shown: %s of long curves, which differ or lie apart too.",
                      br_word_count(folded_points, "more point").text);
    if (counted)
        add_open(doubts, comparison, news, counts[BR_NEWS_OPEN]);
    if (add_findings(doubts, comparison) || counted || folded_points > 0)
        print_section(doubts, stream);
    print_notes(comparison, counts, shown > 0 && comparison->side_count > 1, stream);
    if (shown > SCREEN_ROWS)
        br_print_answer(comparison, stream);
}
