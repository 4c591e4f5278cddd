#include "runner/terminal/comparison-table.h"

#include <math.h>

#include "result-store/analysis/answer.h"
#include "result-store/analysis/traits.h"
#include "result-store/analysis/wording.h"
#include "runner/terminal/comparison-folded.h"
#include "runner/terminal/comparison-rows.h"
#include "runner/terminal/output.h"
#include "runner/terminal/table.h"

enum {
    PIPE_COLUMNS = 120,
    NAME_WIDTH = 40,   /* a longer name of a row gets a line of its own */
    ID_WIDTH = 18,     /* with a longer id, the columns are numbered instead */
    FIGURE_WIDTH = 9,  /* of a usual cell */
    FIXED_WIDTH = 54,  /* of the name and the unit */
    MAX_VARIANTS = 12, /* of one trait */
};

/* The sides that one table shows beside the baseline. */
typedef struct {
    const BrComparison *comparison;
    const BrSide *first, *end;
    gboolean numbered;
} Block;

static void print_section(const BrTable *table, FILE *stream)
{
    br_table_print(table, stream);
    fputc('\n', stream);
}

static void add_trait(BrTable *table, const BrTrait *trait)
{
    for (guint i = 0; i < MIN(trait->variants->len, MAX_VARIANTS); i++) {
        const BrVariant *variant = trait->variants->pdata[i];
        g_autofree char *ids = br_words_ids(variant->identities);
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s", i == 0 ? trait->name : "");
        br_table_tail(table, BR_STYLE_PLAIN, "%s: %s", ids, variant->text ? variant->text : "(not stated)");
    }
    if (trait->variants->len > MAX_VARIANTS)
        br_table_line(table, BR_STYLE_DIM, "    and %u more", trait->variants->len - MAX_VARIANTS);
}

static void print_differences(const BrResult *result, FILE *stream)
{
    g_autoptr(GPtrArray) traits = br_traits(result);
    g_autoptr(BrTable) table = br_table_new("");
    gboolean any = FALSE;
    for (guint i = 0; i < traits->len; i++) {
        if (!br_trait_differs(traits->pdata[i]))
            continue;
        if (!any)
            br_table_line(table, BR_STYLE_BOLD, "What differs between the systems");
        any = TRUE;
        add_trait(table, traits->pdata[i]);
    }
    const char *device = ((const BrIdentity *)result->identities->pdata[0])->device->name;
    if (!any && traits->len > 0)
        br_table_line(table, BR_STYLE_PLAIN, "The systems are described alike%s%s.", device ? ": " : "",
                      device ? device : "");
    if (traits->len > 0)
        print_section(table, stream);
}

static gboolean has_figure(const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    return value && value->status == BR_STATUS_OK;
}

/* Whether a side of the block has a figure, and any other identity has one too, even in another block. */
static gboolean is_shared(const Block *block, const BrRow *row)
{
    const BrSide *owner = block->first;
    while (owner < block->end && !has_figure(row, owner->identity))
        owner++;
    const GPtrArray *identities = br_index_identities(block->comparison->index, row);
    for (guint i = 0; owner < block->end && i < identities->len; i++)
        if (identities->pdata[i] != owner->identity && has_figure(row, identities->pdata[i]))
            return TRUE;
    return FALSE;
}

static void add_name(BrTable *table, const BrRow *row)
{
    g_autofree char *name = br_words_row_name(row);
    const gboolean fits = g_utf8_strlen(name, -1) <= NAME_WIDTH;
    if (!fits)
        br_table_line(table, BR_STYLE_PLAIN, "  %s", name);
    br_table_row(table);
    br_table_cell(table, BR_STYLE_PLAIN, "  %s", fits ? name : "");
    br_table_cell(table, BR_STYLE_DIM, "%s%s", row->unit, row->proportion == BR_PROPORTION_LIB ? " LIB" : "");
}

static void add_value(BrTable *table, const BrRow *row, const BrValue *value)
{
    const gboolean flagged = value && value->flags;
    br_table_cell(table, flagged ? BR_STYLE_WARN : BR_STYLE_PLAIN, "%s%s", flagged ? "*" : "",
                  br_word_plain_value(row, value).text);
}

static void add_row(BrTable *table, const Block *block, guint row_index)
{
    const BrRow *row = block->comparison->result->rows->pdata[row_index];
    add_name(table, row);
    add_value(table, row, br_row_value(row, block->comparison->baseline));
    for (const BrSide *side = block->first; side < block->end; side++)
        add_value(table, row, br_row_value(row, side->identity));
    if (block->comparison->side_count == 1) {
        const BrContrast *contrast = br_side_contrast(block->comparison, block->first, row_index);
        const BrStyle style = br_verdict_style(contrast->verdict);
        br_table_cell(table, style, "%s", br_word_ratio(contrast->ratio).text);
        br_table_cell(table, BR_STYLE_DIM, "%s", br_word_interval(contrast).text);
        br_table_cell(table, style, "%s", br_words_verdict(block->comparison, block->first, row_index));
        return;
    }
    gboolean judged = FALSE;
    for (const BrSide *side = block->first; side < block->end; side++)
        judged |= br_side_contrast(block->comparison, side, row_index)->verdict != BR_VERDICT_NONE;
    if (!judged)
        return;
    br_table_header(table, "", "", "", NULL);
    for (const BrSide *side = block->first; side < block->end; side++) {
        const BrContrast *contrast = br_side_contrast(block->comparison, side, row_index);
        const char *mark = br_verdict_mark(contrast->verdict);
        br_table_cell(table, br_verdict_style(contrast->verdict), "%s%s%s", mark,
                      *mark && !isnan(contrast->ratio) ? " " : "", br_word_ratio(contrast->ratio).text);
    }
}

static void add_header(BrTable *table, const Block *block)
{
    const BrComparison *comparison = block->comparison;
    br_table_header(table, "", "", block->numbered ? "[0]" : comparison->baseline->id, NULL);
    for (const BrSide *side = block->first; side < block->end; side++) {
        if (block->numbered)
            br_table_cell(table, BR_STYLE_BOLD, "[%td]", side - comparison->sides + 1);
        else
            br_table_cell(table, BR_STYLE_BOLD, "%s", side->identity->id);
    }
    static const char *const pair_titles[] = {"Ratio", "95% interval", "Verdict"};
    for (gsize i = 0; comparison->side_count == 1 && i < G_N_ELEMENTS(pair_titles); i++)
        br_table_cell(table, BR_STYLE_BOLD, "%s", pair_titles[i]);
}

static void print_block(const Block *block, FILE *stream)
{
    const BrComparison *comparison = block->comparison;
    g_autofree char *figures = g_strnfill((gsize)(block->end - block->first) + 2, 'r');
    g_autofree char *alignment = g_strconcat("ll", figures, NULL);
    g_autoptr(BrTable) table = br_table_new(alignment);
    if (block->numbered) {
        br_table_line(table, BR_STYLE_PLAIN, "[0] %s", comparison->baseline->id);
        for (const BrSide *side = block->first; side < block->end; side++)
            br_table_line(table, BR_STYLE_PLAIN, "[%td] %s", side - comparison->sides + 1,
                          side->identity->id);
    }
    add_header(table, block);
    const char *title = NULL;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (const BrSide *side = block->first; side < block->end; side++)
        g_ptr_array_add(shown, (gpointer)side->identity);
    g_autoptr(BrIndex) index = br_index_narrow(comparison->index, shown);
    for (guint i = 0; i < index->rows->len; i++) {
        const guint row_index = g_array_index(index->rows, guint, i);
        const BrRow *row = comparison->result->rows->pdata[row_index];
        if (!is_shared(block, row))
            continue;
        if (g_strcmp0(title, br_row_title(row)) != 0) {
            title = br_row_title(row);
            br_table_line(table, BR_STYLE_BOLD, "%s", title);
        }
        add_row(table, block, row_index);
    }
    if (title)
        print_section(table, stream);
}

/* The layout that scripts read. Sides that do not fit across go into further tables. */
static void print_rows(const BrComparison *comparison, FILE *stream)
{
    glong longest = FIGURE_WIDTH;
    for (guint i = 0; i < comparison->result->identities->len; i++)
        longest =
            MAX(longest, g_utf8_strlen(((BrIdentity *)comparison->result->identities->pdata[i])->id, -1));
    const gboolean numbered = longest > ID_WIDTH;
    const glong fitting = (PIPE_COLUMNS - FIXED_WIDTH) / ((numbered ? FIGURE_WIDTH : longest) + 2) - 1;
    const guint step = (guint)MAX(fitting, 2);
    for (guint first = 0; first < comparison->side_count; first += step) {
        const BrSide *end = comparison->sides + MIN(first + step, comparison->side_count);
        print_block(&(Block){comparison, comparison->sides + first, end, numbered}, stream);
    }
}

static gboolean has_revised_rows(const BrComparison *comparison)
{
    for (guint i = 0; i < comparison->side_count; i++)
        if (comparison->sides[i].revised > 0)
            return TRUE;
    return FALSE;
}

/* "only a has it (3043 GB/s); lost by b": for a row that some identities have and others do not. */
static void add_one_sided(BrTable *table, const BrComparison *comparison, guint row_index, gboolean *any)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    g_autoptr(GPtrArray) having = g_ptr_array_new();
    g_autoptr(GPtrArray) losing = g_ptr_array_new();
    if (has_figure(row, comparison->baseline))
        g_ptr_array_add(having, (gpointer)comparison->baseline);
    g_autoptr(GPtrArray) sides = br_comparison_sides_at(comparison, row_index);
    for (guint i = 0; i < sides->len; i++) {
        const BrSide *side = sides->pdata[i];
        if (has_figure(row, side->identity))
            g_ptr_array_add(having, (gpointer)side->identity);
        else if (br_side_contrast(comparison, side, row_index)->verdict == BR_VERDICT_LOST)
            g_ptr_array_add(losing, (gpointer)side->identity);
    }
    if (having->len == 0 || having->len > comparison->side_count)
        return;
    if (!*any)
        br_table_line(table, BR_STYLE_BOLD, "Rows that not every side has");
    *any = TRUE;
    g_autofree char *label = br_row_label(row);
    g_autofree char *owners = br_words_ids(having);
    g_autofree char *losers = br_words_ids(losing);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "  %s: only %s", label, owners);
    if (row->revision > 0 && has_revised_rows(comparison))
        g_string_append_printf(line, ", at revision %u", row->revision);
    if (having->len == 1)
        g_string_append_printf(line, " (%s%s%s)",
                               br_word_plain_value(row, br_row_value(row, having->pdata[0])).text,
                               *row->unit ? " " : "", row->unit);
    if (losing->len > 0)
        g_string_append_printf(line, "; lost by %s", losers);
    br_table_line(table, losing->len > 0 ? BR_STYLE_BAD : BR_STYLE_PLAIN, "%s", line->str);
}

static void print_one_sided(const BrComparison *comparison, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    gboolean any = FALSE;
    for (guint row = 0; row < comparison->result->rows->len; row++)
        add_one_sided(table, comparison, row, &any);
    if (any)
        print_section(table, stream);
}

/* Takes `lines`. */
static void print_list(const char *heading, BrStyle style, GPtrArray *lines, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    br_table_line(table, BR_STYLE_BOLD, "%s", heading);
    for (guint i = 0; i < lines->len; i++)
        br_table_line(table, style, "  %s", (const char *)lines->pdata[i]);
    if (lines->len > 0)
        print_section(table, stream);
    g_ptr_array_unref(lines);
}

static void add_mean(BrTable *table, BrStyle figure_style, const BrMean *mean, BrMeanPart part)
{
    const BrStyle styles[] = {figure_style, BR_STYLE_DIM, br_verdict_style(mean->verdict)};
    br_table_cell(table, styles[part], "%s",
                  mean->rows == 0 && part == BR_MEAN_FIGURE ? "-" : br_word_mean(mean, part).text);
}

static void add_summary_line(BrTable *table, const BrComparison *comparison, const BrSide *side,
                             BrMeanPart part)
{
    const char *const titles[] = {side->identity->id, "  95% interval", "  verdict"};
    br_table_row(table);
    br_table_cell(table, part == BR_MEAN_FIGURE ? BR_STYLE_PLAIN : BR_STYLE_DIM, "  %s", titles[part]);
    add_mean(table, BR_STYLE_BOLD, &side->overall, part);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            add_mean(table, BR_STYLE_PLAIN, &side->categories[category], part);
}

static void print_summary(const BrComparison *comparison, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    br_table_header(table, "Geometric mean (rows)", "overall", NULL);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            br_table_cell(table, BR_STYLE_BOLD, "%s", br_category_name(category));
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        for (BrMeanPart part = 0; part < BR_MEAN_PART_COUNT; part++)
            if (br_side_has_part(side, part))
                add_summary_line(table, comparison, side, part);
        g_autofree char *tally = br_words_tally(side);
        if (*tally)
            br_table_line(table, br_side_regressed(side) ? BR_STYLE_BAD : BR_STYLE_PLAIN, "    rows: %s",
                          tally);
    }
    print_section(table, stream);
}

static void print_closing(const BrComparison *comparison, FILE *stream)
{
    g_autoptr(BrTable) table = br_table_new("");
    if (comparison->side_count > 1)
        br_table_line(table, BR_STYLE_DIM, BR_VERDICT_MARKS);
    g_autoptr(GPtrArray) notes = br_words_notes(comparison);
    for (guint i = 0; i < notes->len; i++)
        br_table_line(table, BR_STYLE_DIM, "%s", (const char *)notes->pdata[i]);
    g_autofree char *ranking = br_answer_ranking(comparison);
    g_autofree char *rows = br_answer_rows(comparison);
    br_table_line(table, BR_STYLE_BOLD, "%s", ranking);
    if (*rows)
        br_table_line(table, BR_STYLE_BOLD, "%s", rows);
    br_table_print(table, stream);
}

void br_print_comparison(const BrComparison *comparison, gboolean all, FILE *stream)
{
    const gboolean terminal = br_output_columns(stream) > 0;
    if (terminal && !all) {
        br_print_folded_comparison(comparison, stream);
        return;
    }
    if (terminal) {
        br_print_answer(comparison, stream);
        fputc('\n', stream);
    }
    print_differences(comparison->result, stream);
    (terminal ? br_print_every_row : print_rows)(comparison, stream);
    print_one_sided(comparison, stream);
    print_list("The methods differ", BR_STYLE_DIM, br_words_methods(comparison->result), stream);
    print_list("Failed and flagged (*) values", BR_STYLE_WARN,
               br_words_brief_remarks(comparison->result, G_MAXUINT), stream);
    print_summary(comparison, stream);
    print_closing(comparison, stream);
}
