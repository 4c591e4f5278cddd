#include "result-store/formats/common/csv-table.h"

#include <string.h>

#include "result-store/formats/common/csv-write.h"
#include "result-store/model/error.h"
#include "result-store/model/unit.h"

#define SNIFFED_LINES 200
#define PEEKED_BYTES (1 << 16)
#define CHUNK_BYTES (1 << 12)

typedef struct {
    const char *at;
    guint line;
    char separator;
    GString *cell; /* the one being read */
    guint cell_count;
    /* These are NULL where the cells are only counted. */
    GStringChunk *texts;
    GPtrArray *cells;
    GArray *rows;
} Parser;

/* A separator is on most lines, and as often on one line as on the next. A decimal comma is neither. */
static guint score_separator(const char *text, char separator)
{
    guint score = 0, previous = 0;
    for (guint line = 0; *text && line < SNIFFED_LINES; line++) {
        guint count = 0;
        for (gboolean quoted = FALSE; *text && *text != '\n'; text++) {
            quoted ^= *text == '"';
            count += !quoted && *text == separator;
        }
        text += strspn(text, "\n");
        score += count == 0 ? 0 : 1 + (count == previous);
        previous = count;
    }
    return score;
}

static void choose_separator(Parser *parser)
{
    const char *hint = parser->at + (*parser->at == '"');
    if (g_ascii_strncasecmp(hint, "sep=", 4) == 0 && hint[4] && strchr(",;\t|", hint[4])) {
        parser->separator = hint[4];
        parser->at = strchrnul(hint, '\n');
        return;
    }
    guint best = 0;
    parser->separator = ',';
    for (const char *candidate = "\t;,|"; *candidate; candidate++) {
        const guint score = score_separator(parser->at, *candidate);
        if (score > best) {
            best = score;
            parser->separator = *candidate;
        }
    }
}

static const char *skip_padding(const Parser *parser, const char *at)
{
    return at + strspn(at, parser->separator == '\t' ? " " : " \t");
}

static gboolean ends_cell(const Parser *parser, char character)
{
    return !character || character == '\n' || character == parser->separator;
}

/* Reads the cell whose opening quote is at `parser->at`; FALSE when it is never closed. An unescaped quote
 * that opens a word is taken to be closed by the next one. */
static gboolean read_quoted(Parser *parser)
{
    GString *cell = parser->cell;
    gboolean inner = FALSE;
    for (const char *at = parser->at + 1; *at; at++) {
        if (*at == '"' && inner) {
            inner = FALSE;
        } else if (*at == '"' && at[1] == '"') {
            at++;
        } else if (*at == '"') {
            parser->at = skip_padding(parser, at + 1);
            if (ends_cell(parser, *parser->at))
                return TRUE;
            inner = cell->len == 0 || cell->str[cell->len - 1] == ' ';
        }
        parser->line += *at == '\n';
        g_string_append_c(cell, *at);
    }
    return FALSE;
}

static void read_bare(Parser *parser)
{
    const char *start = parser->at;
    while (!ends_cell(parser, *parser->at))
        parser->at++;
    const char *end = parser->at;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    g_string_append_len(parser->cell, start, end - start);
}

static void keep_cell(const Parser *parser)
{
    const char *cell = parser->cell->str;
    cell += *cell == '\'' && br_csv_needs_guard(cell + 1);
    g_ptr_array_add(parser->cells, *cell ? g_string_chunk_insert(parser->texts, cell) : (gpointer) "");
}

static gboolean read_row(Parser *parser, GError **error)
{
    BrCsvRow row = {.line = parser->line};
    for (char ending = parser->separator; ending == parser->separator;) {
        const GString *cell = g_string_truncate(parser->cell, 0);
        parser->at = skip_padding(parser, parser->at);
        if (*parser->at != '"')
            read_bare(parser);
        else if (!read_quoted(parser))
            return br_fail(error, BR_ERROR_INPUT, "line %u: a quote is opened and never closed", row.line);
        if (parser->cell_count + row.written >= BR_CSV_MAX_CELLS)
            return br_fail(error, BR_ERROR_INPUT, "more than %d cells, which is the limit", BR_CSV_MAX_CELLS);
        ending = *parser->at;
        parser->at += ending != '\0';
        if (parser->cells)
            keep_cell(parser);
        row.written++;
        if (cell->str[strspn(cell->str, " ")])
            row.count = row.written;
    }
    parser->line++;
    parser->cell_count += row.count;
    if (parser->cells)
        g_ptr_array_set_size(parser->cells, (int)parser->cell_count);
    if (parser->rows && row.count > 0)
        g_array_append_val(parser->rows, row);
    return TRUE;
}

static gboolean read_rows(Parser *parser, const char *text, GError **error)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    parser->cell = cell;
    parser->at = text;
    parser->line = 1;
    choose_separator(parser);
    while (*parser->at)
        if (!read_row(parser, error))
            return FALSE;
    return TRUE;
}

/* After an error, the table holds the rows before it. */
static BrCsvTable *parse(const char *text, GError **error)
{
    Parser parser = {.texts = g_string_chunk_new(CHUNK_BYTES),
                     .cells = g_ptr_array_new(),
                     .rows = g_array_new(FALSE, FALSE, sizeof(BrCsvRow))};
    read_rows(&parser, text, error);

    BrCsvTable *table = g_new(BrCsvTable, 1);
    *table = (BrCsvTable){.separator = parser.separator, .count = parser.rows->len, .texts = parser.texts};
    table->rows = (BrCsvRow *)g_array_free(parser.rows, FALSE);
    table->cells = (const char **)g_ptr_array_free(parser.cells, FALSE);
    for (guint i = 0, first = 0; i < table->count; first += table->rows[i++].count)
        table->rows[i].cells = table->cells + first;
    return table;
}

BrCsvTable *br_csv_table_parse(const char *text, GError **error)
{
    /* A text that may be past the limit is counted first, so that refusing it takes no memory. */
    if (strnlen(text, BR_CSV_MAX_CELLS) == BR_CSV_MAX_CELLS && !read_rows(&(Parser){0}, text, error))
        return NULL;
    GError *cause = NULL;
    g_autoptr(BrCsvTable) table = parse(text, &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    for (guint i = 0; i < table->count; i++)
        for (guint j = 0; j < table->rows[i].count; j++)
            table->marks |= br_csv_number_marks(table->rows[i].cells[j]);
    return g_steal_pointer(&table);
}

BrCsvTable *br_csv_table_peek(const char *text)
{
    g_autofree char *head = g_strndup(text, strnlen(text, PEEKED_BYTES));
    return parse(head, NULL);
}

void br_csv_table_free(BrCsvTable *table)
{
    if (!table)
        return;
    g_free(table->rows);
    g_string_chunk_free(table->texts);
    g_free(table->cells);
    g_free(table);
}

const char *br_csv_cell(const BrCsvRow *row, guint column)
{
    return column < row->count ? row->cells[column] : "";
}

static gboolean is_named(const char *cell, const char *name)
{
    cell += strspn(cell, " ");
    while (*name && (g_ascii_tolower(*cell) == g_ascii_tolower(*name) || (*cell == ' ' && *name == '_')))
        cell++, name++;
    return !*name && !cell[strspn(cell, " ")];
}

guint br_csv_column(const BrCsvRow *header, const char *name)
{
    for (guint i = 0; i < header->count; i++)
        if (is_named(header->cells[i], name))
            return i;
    return BR_CSV_NO_COLUMN;
}

const BrCsvRow *br_csv_find_header(const BrCsvTable *table, const char *const *names)
{
    for (guint i = 0; i < table->count; i++) {
        const char *const *name = names;
        while (*name && br_csv_column(&table->rows[i], *name) != BR_CSV_NO_COLUMN)
            name++;
        if (!*name)
            return &table->rows[i];
    }
    return NULL;
}

static gboolean is_summary_label(const char *cell)
{
    static const char *const labels[] = {"total",   "totals",  "grand total", "subtotal", "sum",
                                         "average", "avg",     "mean",        "geomean",  "geometric mean",
                                         "median",  "min",     "minimum",     "max",      "maximum",
                                         "stdev",   "std dev", "count",       NULL};
    g_autofree char *label = g_strstrip(g_strdelimit(g_ascii_strdown(cell, -1), ":.", ' '));
    return g_strv_contains(labels, label);
}

gboolean br_csv_is_annotation(const BrCsvRow *row)
{
    guint labels = 0, units = 0, figures = 0;
    for (guint i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (!*cell)
            continue;
        if (*cell == '#' || br_csv_is_number(cell)) /* a formula over text gives #DIV/0! */
            figures++;
        else if (is_summary_label(cell))
            labels++;
        else if (g_str_equal(cell, "-") || g_str_has_suffix(cell, "/s") ||
                 br_unit_parse(cell).dimension != BR_DIMENSION_UNKNOWN)
            units++;
        else
            return FALSE;
    }
    return labels + units > 0 && (figures == 0 || labels == 1);
}

gboolean br_csv_number(const BrCsvTable *table, const BrCsvRow *row, guint column, double *number,
                       GError **error)
{
    if (br_csv_number_parse(br_csv_cell(row, column), table->separator, table->marks, number, error))
        return TRUE;
    g_prefix_error(error, "line %u: ", row->line);
    return FALSE;
}
