#include "runner/terminal/comparison-rows.h"

#include <math.h>

#include "result-store/analysis/wording.h"
#include "result-store/model/printable.h"
#include "result-store/model/unit.h"
#include "runner/terminal/output.h"
#include "runner/terminal/row-names.h"

enum {
    GAP = 2,
    NAME_WIDTH = 26, /* the least that the sides' columns leave */
    CELL_WIDTH = 7,  /* of a usual figure or ratio */
    PAIR_ID_WIDTH = 12,
    UNIT_WIDTH = 9,     /* a longer unit goes with the row's name */
    WIDE_COLUMNS = 110, /* enough for an interval's two ends */
};

static const struct {
    BrStyle style;
    const char *mark;
} looks[BR_VERDICT_COUNT] = {
    [BR_VERDICT_BETTER] = {BR_STYLE_GOOD, "+"},
    [BR_VERDICT_WORSE] = {BR_STYLE_BAD, "-"},
    [BR_VERDICT_LOST] = {BR_STYLE_BAD, "lost"},
    [BR_VERDICT_SAME] = {BR_STYLE_DIM, "="},
    [BR_VERDICT_INCONCLUSIVE] = {BR_STYLE_PLAIN, "?"},
    [BR_VERDICT_UNTESTED] = {BR_STYLE_PLAIN, ""},
    [BR_VERDICT_NONE] = {BR_STYLE_DIM, ""},
};

BrStyle br_verdict_style(BrVerdict verdict)
{
    return looks[verdict].style;
}

const char *br_verdict_mark(BrVerdict verdict)
{
    return looks[verdict].mark;
}

static gboolean is_measured(const BrValue *value)
{
    return value && value->status == BR_STATUS_OK;
}

static gboolean has_passed(const BrValue *value)
{
    return is_measured(value) && value->kind == BR_VALUE_PASS_FAIL && !br_is_failure(value);
}

BrNews br_side_news(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const BrContrast *contrast = br_side_contrast(comparison, side, row_index);
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrValue *baseline = br_row_value(row, comparison->baseline),
                  *value = br_row_value(row, side->identity);
    if (br_verdict_differs(contrast->verdict))
        return BR_NEWS_DIFFERS;
    if (contrast->verdict == BR_VERDICT_SAME || (has_passed(baseline) && has_passed(value)))
        return BR_NEWS_SAME;
    if (contrast->verdict == BR_VERDICT_UNTESTED &&
        fabs(log(contrast->ratio)) >= log1p(comparison->rules.threshold))
        return BR_NEWS_APART;
    return is_measured(baseline) || is_measured(value) ? BR_NEWS_OPEN : BR_NEWS_NONE;
}

BrNews *br_rows_news(const BrComparison *comparison)
{
    BrNews *news = g_new(BrNews, comparison->result->rows->len);
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        g_autoptr(GPtrArray) sides = br_comparison_sides_at(comparison, row);
        news[row] = BR_NEWS_NONE;
        for (guint i = 0; i < sides->len; i++) {
            const BrNews own = br_side_news(comparison, sides->pdata[i], row);
            news[row] = MIN(news[row], own);
        }
    }
    return news;
}

gboolean br_side_category_differs(const BrSide *side, BrCategory category)
{
    const BrMean *mean = &side->categories[category];
    return br_verdict_differs(mean->verdict) && mean->rows > 1 && mean->rows < side->overall.rows;
}

/* One table: some sides beside the baseline. */
typedef struct {
    const BrComparison *comparison;
    const BrNews *news; /* NULL for every row */
    BrNews wanted;
    const char *heading;
    GHashTable *names;
    guint columns;
    gboolean numbered; /* the ids are too long to head columns */
    const BrSide **sides;
    guint count;
} Sheet;

static gboolean is_pair(const Sheet *sheet)
{
    return sheet->comparison->side_count == 1;
}

static gboolean has_figures(const Sheet *sheet)
{
    return is_pair(sheet) || !sheet->news;
}

/* Whether a pair's verdicts are spelled out, which leaves the names of a whole suite too little room. */
static gboolean has_words(const Sheet *sheet)
{
    return is_pair(sheet) && (sheet->news || sheet->columns >= WIDE_COLUMNS);
}

static gboolean asks_for(const Sheet *sheet, const BrSide *side, guint row_index)
{
    if (!sheet->news)
        return TRUE;
    return sheet->news[row_index] == sheet->wanted &&
           br_side_news(sheet->comparison, side, row_index) == sheet->wanted;
}

static gboolean asks_for_mean(const Sheet *sheet, const BrSide *side, BrCategory category)
{
    return sheet->news && sheet->wanted == BR_NEWS_DIFFERS && br_side_category_differs(side, category);
}

/* A new array of the positions of the rows that the side needs in the table. */
static GArray *rows_of(const Sheet *sheet, const BrSide *side)
{
    g_autoptr(GArray) all = br_side_rows(sheet->comparison, side);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < all->len; i++)
        if (asks_for(sheet, side, g_array_index(all, guint, i)))
            g_array_append_val(rows, g_array_index(all, guint, i));
    return rows;
}

static gboolean is_flagged(const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    return value && value->flags;
}

static void add_figure(BrTable *table, const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    const gboolean flagged = is_flagged(row, identity);
    br_table_cell(table, flagged ? BR_STYLE_WARN : BR_STYLE_PLAIN, "%s%s", flagged ? "*" : "",
                  br_word_value(row, value).text);
}

/* A pair's last columns. */
static void add_verdict(BrTable *table, const Sheet *sheet, const BrContrast *contrast)
{
    const BrStyle style = br_verdict_style(contrast->verdict);
    const double margin = 100 * (contrast->high / contrast->ratio - 1);
    br_table_cell(table, style, "%s", br_word_ratio(contrast->ratio).text);
    if (sheet->columns >= WIDE_COLUMNS || !isfinite(margin))
        br_table_cell(table, BR_STYLE_DIM, "%s", isfinite(margin) ? br_word_interval(contrast).text : "");
    else if (margin < 100)
        br_table_cell(table, BR_STYLE_DIM, "±%.*f%%", margin < 9.95, margin);
    else
        br_table_cell(table, BR_STYLE_DIM, "wide");
    br_table_cell(table, style, "%s",
                  (has_words(sheet) ? br_verdict_name : br_verdict_mark)(contrast->verdict));
}

/* The mark comes last, where it cannot be taken for a sign. */
static void add_marked_ratio(BrTable *table, BrVerdict verdict, double ratio, gboolean flagged)
{
    br_table_cell(table, br_verdict_style(verdict), "%s%s%s%s", flagged ? "*" : "", br_word_ratio(ratio).text,
                  !isnan(ratio) && *br_verdict_mark(verdict) ? " " : "", br_verdict_mark(verdict));
}

static void add_pair_row(BrTable *table, const Sheet *sheet, guint row_index)
{
    const BrComparison *comparison = sheet->comparison;
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrContrast *contrast = br_side_contrast(comparison, comparison->sides, row_index);
    const char *unit = br_unit_spelling(row->unit);
    const gboolean long_unit = g_utf8_strlen(unit, -1) > UNIT_WIDTH;
    const gboolean lower = row->proportion == BR_PROPORTION_LIB;
    br_table_cell(table, BR_STYLE_PLAIN, "  %s%s%s", (const char *)g_hash_table_lookup(sheet->names, row),
                  long_unit ? ", in " : "", long_unit ? unit : "");
    add_figure(table, row, comparison->baseline);
    add_figure(table, row, comparison->sides->identity);
    br_table_cell(table, BR_STYLE_DIM, "%s%s", long_unit ? "" : unit,
                  lower ? (long_unit || !*unit ? "LIB" : " LIB") : "");
    if (isnan(contrast->ratio) && contrast->verdict != BR_VERDICT_LOST)
        br_table_tail(table, BR_STYLE_PLAIN, "%s",
                      br_words_verdict(comparison, comparison->sides, row_index));
    else
        add_verdict(table, sheet, contrast);
}

static void add_row(BrTable *table, const Sheet *sheet, guint row_index)
{
    const BrComparison *comparison = sheet->comparison;
    const BrRow *row = comparison->result->rows->pdata[row_index];
    br_table_row(table);
    if (is_pair(sheet)) {
        add_pair_row(table, sheet, row_index);
        return;
    }
    br_table_cell(table, BR_STYLE_PLAIN, "  %s", (const char *)g_hash_table_lookup(sheet->names, row));
    if (has_figures(sheet)) {
        add_figure(table, row, comparison->baseline);
        for (guint i = 0; i < sheet->count; i++)
            add_figure(table, row, sheet->sides[i]->identity);
        br_table_row(table);
        br_table_cell(table, BR_STYLE_DIM, "    %s%s", br_unit_spelling(row->unit),
                      row->proportion == BR_PROPORTION_LIB ? " LIB" : "");
        br_table_cell(table, BR_STYLE_PLAIN, "%s", "");
    }
    for (guint i = 0; i < sheet->count; i++) {
        const BrContrast *contrast = br_side_contrast(comparison, sheet->sides[i], row_index);
        if (isnan(contrast->ratio) && contrast->verdict != BR_VERDICT_LOST)
            br_table_cell(table, BR_STYLE_DIM, "n/a");
        else
            add_marked_ratio(table, contrast->verdict, contrast->ratio,
                             !has_figures(sheet) && (is_flagged(row, comparison->baseline) ||
                                                     is_flagged(row, sheet->sides[i]->identity)));
    }
}

static guint add_means(BrTable *table, const Sheet *sheet)
{
    guint added = 0;
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++) {
        gboolean asked = FALSE;
        for (guint i = 0; i < sheet->count; i++)
            asked |= asks_for_mean(sheet, sheet->sides[i], category);
        if (!asked)
            continue;
        if (added++ == 0)
            br_table_line(table, BR_STYLE_BOLD, "Geometric means");
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "  %s", br_category_name(category));
        for (guint blank = 0; is_pair(sheet) && blank < 3; blank++)
            br_table_cell(table, BR_STYLE_PLAIN, "%s", "");
        for (guint i = 0; i < sheet->count; i++) {
            const BrMean *mean = &sheet->sides[i]->categories[category];
            if (is_pair(sheet))
                add_verdict(table, sheet,
                            &(BrContrast){mean->geomean, mean->low, mean->high, .verdict = mean->verdict});
            else
                add_marked_ratio(table, mean->verdict, mean->geomean, FALSE);
        }
    }
    return added;
}

static void add_header(BrTable *table, const Sheet *sheet)
{
    const BrComparison *comparison = sheet->comparison;
    if (sheet->numbered && has_figures(sheet))
        br_table_line(table, BR_STYLE_PLAIN, "[0] %s", comparison->baseline->id);
    for (guint i = 0; sheet->numbered && i < sheet->count; i++)
        br_table_line(table, BR_STYLE_PLAIN, "[%td] %s", sheet->sides[i] - comparison->sides + 1,
                      sheet->sides[i]->identity->id);
    br_table_header(table, sheet->heading, NULL);
    if (has_figures(sheet))
        br_table_cell(table, BR_STYLE_BOLD, "%s", sheet->numbered ? "[0]" : comparison->baseline->id);
    for (guint i = 0; i < sheet->count; i++)
        if (sheet->numbered)
            br_table_cell(table, BR_STYLE_BOLD, "[%td]", sheet->sides[i] - comparison->sides + 1);
        else
            br_table_cell(table, BR_STYLE_BOLD, "%s", sheet->sides[i]->identity->id);
    const char *const titles[] = {"Unit", "Ratio", sheet->columns >= WIDE_COLUMNS ? "95% interval" : "95%",
                                  has_words(sheet) ? "Verdict" : ""};
    for (gsize i = 0; is_pair(sheet) && i < G_N_ELEMENTS(titles); i++)
        br_table_cell(table, BR_STYLE_BOLD, "%s", titles[i]);
}

static guint print_sheet(const Sheet *sheet, FILE *stream)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < sheet->count; i++) {
        g_autoptr(GArray) own = rows_of(sheet, sheet->sides[i]);
        g_autoptr(GArray) before = rows;
        rows = br_positions_union(before, own);
    }
    g_autofree char *figures = g_strnfill(sheet->count + 1, 'r');
    g_autofree char *alignment = g_strconcat("l", figures, "lrr", NULL);
    g_autoptr(BrTable) table = br_table_new(alignment);
    add_header(table, sheet);
    const char *title = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const BrRow *row = sheet->comparison->result->rows->pdata[g_array_index(rows, guint, i)];
        if (g_strcmp0(title, br_row_title(row)) != 0) {
            title = br_row_title(row);
            br_table_line(table, BR_STYLE_BOLD, "%s", title);
        }
        add_row(table, sheet, g_array_index(rows, guint, i));
    }
    const guint printed = rows->len + add_means(table, sheet);
    if (is_pair(sheet) && !has_words(sheet))
        br_table_line(table, BR_STYLE_DIM, BR_VERDICT_MARKS);
    br_table_row(table);
    if (printed > 0)
        br_table_print(table, stream);
    return printed;
}

static guint id_width(const BrIdentity *identity)
{
    g_autofree char *id = br_output_printable(identity->id);
    return MAX(br_columns_of(id), CELL_WIDTH);
}

static gboolean is_asked_for(const Sheet *sheet, const BrSide *side)
{
    g_autoptr(GArray) rows = rows_of(sheet, side);
    gboolean asked = rows->len > 0;
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        asked |= asks_for_mean(sheet, side, category);
    return asked;
}

/* Sides that do not fit across go into further tables, and then only those that have something to show. */
static guint print_sheets(Sheet sheet, FILE *stream)
{
    const BrComparison *comparison = sheet.comparison;
    g_autoptr(GHashTable) names = br_short_row_names(comparison->result);
    sheet.names = names;
    sheet.columns = br_output_columns(stream);
    const guint room = MAX(sheet.columns, NAME_WIDTH) - NAME_WIDTH, own = has_figures(&sheet) ? 1 : 0;
    const guint step = MAX(room / (CELL_WIDTH + GAP), 1 + own) - own;

    g_autofree const BrSide **sides = g_new(const BrSide *, comparison->side_count);
    guint count = 0, widest = own * id_width(comparison->baseline), across = own * (widest + GAP);
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        if (comparison->side_count > step && !is_asked_for(&sheet, side))
            continue;
        sides[count++] = side;
        widest = MAX(widest, id_width(side->identity));
        across += id_width(side->identity) + GAP;
    }
    const guint usual = is_pair(&sheet) ? PAIR_ID_WIDTH : CELL_WIDTH;
    sheet.numbered = widest > usual && (across > room || (is_pair(&sheet) && sheet.columns < WIDE_COLUMNS));

    guint printed = 0;
    for (guint first = 0; first < count; first += step) {
        sheet.sides = sides + first;
        sheet.count = MIN(step, count - first);
        printed += print_sheet(&sheet, stream);
    }
    return printed;
}

guint br_print_rows_with_news(const BrComparison *comparison, const BrNews *news, BrNews wanted,
                              const char *heading, FILE *stream)
{
    return print_sheets((Sheet){comparison, news, wanted, .heading = heading}, stream);
}

void br_print_every_row(const BrComparison *comparison, FILE *stream)
{
    print_sheets((Sheet){comparison, .heading = ""}, stream);
}
