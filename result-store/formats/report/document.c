#include "result-store/formats/report/document.h"

#include <math.h>

#include "result-store/analysis/annotations.h"
#include "result-store/analysis/answer.h"
#include "result-store/analysis/traits.h"
#include "result-store/analysis/wording.h"
#include "result-store/formats/report/report.h"
#include "result-store/model/unit.h"

typedef struct {
    const BrResult *result;
    const BrMarkup *markup;
    GString *out;
} Document;

static void cell_clear(gpointer cell)
{
    g_free(((BrCell *)cell)->text);
}

static BrDocumentTable grid_start(guint text_columns)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(BrCell));
    g_array_set_clear_func(cells, cell_clear);
    return (BrDocumentTable){.text_columns = text_columns, .cells = cells};
}

G_GNUC_PRINTF(3, 4) static void add(BrDocumentTable *grid, gboolean strong, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const BrCell cell = {g_strstrip(g_strdup_vprintf(format, arguments)), strong};
    va_end(arguments);
    g_array_append_val(grid->cells, cell);
}

static void end_header(BrDocumentTable *grid)
{
    grid->columns = grid->cells->len;
}

/* Writes the table unless it is only a header, under `heading` unless that is NULL. */
static void grid_finish(const Document *document, const char *heading, BrDocumentTable *grid)
{
    if (grid->cells->len > grid->columns) {
        if (heading)
            document->markup->heading(document->out, 2, heading);
        document->markup->table(document->out, grid);
    }
    g_array_unref(grid->cells);
}

/* Takes `lines`. */
static void write_list(const Document *document, const char *heading, GPtrArray *lines)
{
    if (lines->len > 0) {
        document->markup->heading(document->out, 2, heading);
        document->markup->list(document->out, lines);
    }
    g_ptr_array_unref(lines);
}

static void write_traits(const Document *document, gboolean only_differing)
{
    g_autoptr(GPtrArray) traits = br_traits_for_report(document->result);
    BrDocumentTable grid = grid_start(3);
    add(&grid, FALSE, "Component");
    add(&grid, FALSE, "Identities");
    add(&grid, FALSE, "Description");
    end_header(&grid);
    for (guint i = 0; i < traits->len; i++) {
        const BrTrait *trait = traits->pdata[i];
        const gboolean differs = br_trait_differs(trait);
        for (guint j = 0; (differs || !only_differing) && j < trait->variants->len; j++) {
            const BrVariant *variant = trait->variants->pdata[j];
            g_autofree char *ids = br_words_ids(variant->identities);
            add(&grid, differs && !only_differing, "%s", j == 0 ? trait->name : "");
            add(&grid, FALSE, "%s", differs || variant->identities->len == 1 ? ids : "all");
            add(&grid, FALSE, "%s", variant->text ? variant->text : "(not stated)");
        }
    }
    grid_finish(document, only_differing ? "What differs between the systems" : "Systems", &grid);
}

static void start_rows(BrDocumentTable *grid)
{
    add(grid, FALSE, "Metric");
    add(grid, FALSE, "Unit");
}

static void add_name(BrDocumentTable *grid, const BrRow *row)
{
    g_autofree char *label = br_words_label(row);
    const char *proportion = br_proportion_name(row->proportion);
    add(grid, FALSE, "%s", label);
    add(grid, FALSE, "%s %s", br_unit_spelling(row->unit), proportion ? proportion : "");
}

static void add_value(BrDocumentTable *grid, const BrRow *row, const BrValue *value, gboolean with_margin)
{
    const BrWord margin = br_word_margin(with_margin ? value : NULL);
    add(grid, FALSE, "%s%s%s%s", br_word_value(row, value).text, *margin.text ? " \u00b1" : "", margin.text,
        value && value->flags ? " \u2020" : "");
}

static void write_values(const Document *document, const BrIndex *all, guint first, guint end)
{
    BrIdentity *const *identities = (BrIdentity *const *)document->result->identities->pdata;
    BrDocumentTable grid = grid_start(2);
    start_rows(&grid);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = first; i < end; i++) {
        add(&grid, FALSE, "%s", identities[i]->id);
        g_ptr_array_add(shown, identities[i]);
    }
    end_header(&grid);
    g_autoptr(BrIndex) index = br_index_narrow(all, shown);
    for (guint j = 0; j < index->rows->len; j++) {
        const BrRow *row = br_index_row(index, index->rows, j);
        add_name(&grid, row);
        for (guint i = first; i < end; i++)
            add_value(&grid, row, br_row_value(row, identities[i]), TRUE);
    }
    grid_finish(document, first == 0 ? "Results" : NULL, &grid);
}

static void write_export(const Document *document)
{
    write_traits(document, FALSE);
    const guint count = document->result->identities->len, step = document->markup->max_identities;
    g_autoptr(BrIndex) index = br_index_new(document->result);
    for (guint first = 0; first < count; first += step)
        write_values(document, index, first, MIN(first + step, count));
    document->markup->paragraph(
        document->out,
        "HIB: higher is better. LIB: lower is better. \u00b1 gives the 95% interval of the "
        "mean, and \u2020 marks a flagged value.",
        FALSE);
}

static void add_summary_line(BrDocumentTable *grid, const BrComparison *comparison, const BrSide *side,
                             BrMeanPart part)
{
    g_autofree char *tally = br_words_tally(side);
    const char *const titles[] = {tally, "95% interval", "Verdict of the mean"};
    add(grid, FALSE, "%s", part == BR_MEAN_FIGURE ? side->identity->id : "");
    add(grid, FALSE, "%s", titles[part]);
    add(grid, side->overall.rows > 0 && part != BR_MEAN_INTERVAL, "%s",
        br_word_mean(&side->overall, part).text);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            add(grid, FALSE, "%s", br_word_mean(&side->categories[category], part).text);
}

static void write_summary(const Document *document, const BrComparison *comparison)
{
    BrDocumentTable grid = grid_start(2);
    add(&grid, FALSE, "Identity");
    add(&grid, FALSE, "Verdicts");
    add(&grid, FALSE, "Geomean (rows)");
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            add(&grid, FALSE, "%s", br_category_name(category));
    end_header(&grid);
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++)
        for (BrMeanPart part = 0; part < BR_MEAN_PART_COUNT; part++)
            if (br_side_has_part(side, part))
                add_summary_line(&grid, comparison, side, part);
    grid_finish(document, NULL, &grid);
}

/* The rows that really differ come first, since a reviewer may read no further. */
static void write_side(const Document *document, const BrComparison *comparison, const BrSide *side)
{
    BrDocumentTable grid = grid_start(2);
    start_rows(&grid);
    const char *const titles[] = {comparison->baseline->id, side->identity->id, "Ratio", "95% interval",
                                  "Verdict"};
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
        add(&grid, FALSE, "%s", titles[i]);
    end_header(&grid);
    g_autoptr(GArray) rows = br_side_rows(comparison, side);
    for (int differing = TRUE; differing >= FALSE; differing--) {
        for (guint i = 0; i < rows->len; i++) {
            const guint row_index = g_array_index(rows, guint, i);
            const BrContrast *contrast = br_side_contrast(comparison, side, row_index);
            const BrRow *row = document->result->rows->pdata[row_index];
            const BrValue *baseline = br_row_value(row, comparison->baseline);
            const BrValue *value = br_row_value(row, side->identity);
            if (br_verdict_differs(contrast->verdict) != differing)
                continue;
            add_name(&grid, row);
            add_value(&grid, row, baseline, FALSE);
            add_value(&grid, row, value, FALSE);
            add(&grid, differing, "%s", br_word_ratio(contrast->ratio).text);
            add(&grid, FALSE, "%s", br_word_interval(contrast).text);
            add(&grid, differing, "%s", br_words_verdict(comparison, side, row_index));
        }
    }
    g_autofree char *heading = g_strdup_printf("%s against %s", side->identity->id, comparison->baseline->id);
    grid_finish(document, heading, &grid);
}

static void write_comparison(const Document *document, const BrComparison *comparison)
{
    g_autofree char *answer = br_answer(comparison);
    document->markup->paragraph(document->out, answer, TRUE);
    write_summary(document, comparison);
    write_traits(document, TRUE);
    for (guint i = 0; i < comparison->side_count; i++)
        write_side(document, comparison, &comparison->sides[i]);
    write_list(document, "Notes", br_words_notes(comparison));
}

void br_document_write(const BrResult *result, const BrWriteOptions *options, const BrMarkup *markup,
                       GString *out)
{
    const Document document = {result, markup, out};
    markup->heading(out, 1, result->title);
    if (result->description)
        markup->paragraph(out, result->description, FALSE);
    g_autoptr(BrComparison) comparison = options->verdicts ? br_report_comparison(result, options) : NULL;
    if (comparison)
        write_comparison(&document, comparison);
    else
        write_export(&document);
    write_list(&document, "About this result", br_words_annotations(result, NULL));
    write_list(&document, "The methods differ", br_words_methods(result));
    write_list(&document, "Failed and flagged (\u2020) values", br_words_brief_remarks(result, G_MAXUINT));
}
