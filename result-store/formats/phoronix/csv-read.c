/* Reads three generations of the layout. Today's starts with ",Title,". The one before has a title line and a
 * description line. The oldest has a title line, no HIB/LIB column and no units. */
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/formats/phoronix/components.h"
#include "result-store/formats/phoronix/csv-paste.h"
#include "result-store/formats/phoronix/csv-write.h"
#include "result-store/formats/phoronix/profiles.h"
#include "result-store/model/error.h"

#define DIRECTION_COLUMN 1

/* One export. A file may hold several, one after another. */
typedef struct {
    const BrCsvTable *table;
    const BrCsvRow *start;
    const BrCsvRow *identities; /* the header of that table, or NULL when only the results were copied */
    const BrCsvRow *results;    /* likewise; never NULL */
    const BrCsvRow *end;
    BrResult *result;
} Export;

static gboolean is_blank(const char *cell)
{
    return !cell[strspn(cell, " ")];
}

static gboolean is_header(const BrCsvRow *row)
{
    return is_blank(row->cells[0]);
}

/* The column of a header's first identity. */
static guint first_column(const BrCsvRow *header)
{
    return is_blank(header->cells[DIRECTION_COLUMN]) ? DIRECTION_COLUMN + 1 : DIRECTION_COLUMN;
}

static gboolean same_identities(const BrCsvRow *one, const BrCsvRow *other)
{
    guint i = first_column(one), j = first_column(other);
    while (i < one->count && j < other->count && g_str_equal(one->cells[i], other->cells[j]))
        i++, j++;
    return i == one->count && j == other->count;
}

static BrProportion parse_direction(const char *cell)
{
    if (g_ascii_strcasecmp(cell, "HIB") == 0)
        return BR_PROPORTION_HIB;
    return g_ascii_strcasecmp(cell, "LIB") == 0 ? BR_PROPORTION_LIB : BR_PROPORTION_UNKNOWN;
}

/* Where HIB or LIB is: later than its column when an unescaped quote has cut the label up. 0 for nowhere. */
static guint find_direction(const BrCsvRow *row)
{
    for (guint i = DIRECTION_COLUMN; i < row->count; i++)
        if (parse_direction(row->cells[i]) != BR_PROPORTION_UNKNOWN)
            return i;
    return 0;
}

/* Today's title row looks like the oldest header, but a header follows it at once. */
static gboolean is_title(const BrCsvRow *row, const BrCsvRow *end)
{
    return is_header(row) && row->count == 2 && row + 1 < end && is_header(row + 1) &&
           first_column(row + 1) > DIRECTION_COLUMN;
}

static const BrCsvRow *next_header(const BrCsvRow *row, const BrCsvRow *end)
{
    while (row < end && (!is_header(row) || is_title(row, end)))
        row++;
    return row;
}

/* Finds the tables of the first export at or after `export->start`. */
static gboolean find_export(Export *export)
{
    const BrCsvRow *end = export->table->rows + export->table->count;
    for (const BrCsvRow *header = next_header(export->start, end), *next; header < end; header = next) {
        next = next_header(header + 1, end);
        const gboolean alone = header + 1 < next && find_direction(header + 1) > 0;
        if (!alone && (next == end || !same_identities(header, next)))
            continue;
        export->identities = alone ? NULL : header;
        export->results = alone ? header : next;
        for (export->end = export->results + 1; export->end < end && !is_header(export->end);)
            export->end++;
        return TRUE;
    }
    return FALSE;
}

static char *join_cells(const BrCsvRow *row, guint start, guint end, const char *glue)
{
    GString *text = g_string_new(NULL);
    for (guint i = start; i < end; i++)
        g_string_append(g_string_append(text, i > start ? glue : ""), br_csv_cell(row, i));
    return g_string_free(text, FALSE);
}

static BrResult *read_heading(const Export *export)
{
    const BrCsvRow *header = next_header(export->start, export->end);
    if (header == export->start)
        return br_result_new(NULL);
    const BrCsvRow *last = header - 1;
    if (is_header(last)) {
        g_autofree char *title = join_cells(last, 1, last->count, ", ");
        return br_result_new(title);
    }
    const BrCsvRow *first = last > export->start && first_column(header) > DIRECTION_COLUMN ? last - 1 : last;
    g_autofree char *title = join_cells(first, 0, first->count, ", ");
    BrResult *result = br_result_new(title);
    result->description = first < last ? join_cells(last, 0, last->count, ", ") : NULL;
    return result;
}

/* Whether the comma before `column` is inside a model's name, as in "MacBookPro17,1". */
static gboolean is_inner_comma(const BrCsvRow *row, guint column)
{
    const char *before = br_csv_cell(row, column - 1), *after = br_csv_cell(row, column);
    const gsize digits = strspn(after, "0123456789");
    return *before && g_ascii_isdigit(before[strlen(before) - 1]) && digits > 0 &&
           strchr(" )", after[digits]);
}

/* A value for each identity. Phoronix does not quote a value's commas; NULL when they cannot be placed. */
static GPtrArray *component_values(const Export *export, const BrCsvRow *row)
{
    const BrCsvRow *header = export->identities;
    const guint wanted = export->result->identities->len;
    const guint cells =
        MAX(header->count,
            row->count > header->count && header->written == header->count ? row->written : row->count);
    const gboolean surplus = cells > header->count;
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (guint start = first_column(header), end; start < cells; start = end) {
        for (end = start + 1; surplus && end < cells && (wanted == 1 || is_inner_comma(row, end));)
            end++;
        g_ptr_array_add(values, join_cells(row, start, end, ","));
    }
    return values->len == wanted ? g_steal_pointer(&values) : NULL;
}

static void read_components(const Export *export)
{
    BrComponentKind kind = BR_COMPONENT_HARDWARE;
    for (const BrCsvRow *row = export->identities + 1; row < export->results; row++) {
        const BrComponentKind known = br_component_kind(row->cells[0], strlen(row->cells[0]));
        kind = known == BR_COMPONENT_UNKNOWN ? kind : known;
        g_autoptr(GPtrArray) values = row->count > 1 ? component_values(export, row) : NULL;
        if (!values && row->count > 1)
            br_result_warn(export->result,
                           "line %u: %s is skipped: unquoted commas hide which system has which value",
                           row->line, row->cells[0]);
        for (guint i = 0; values && i < values->len; i++)
            br_components_set(export->result->identities->pdata[i], kind, row->cells[0], values->pdata[i]);
    }
}

/* Cuts " (unit)" off `label` and returns the unit, which may hold brackets of its own. */
static const char *cut_unit(char *label)
{
    if (!g_str_has_suffix(label, ")"))
        return "";
    char *last = label + strlen(label) - 1;
    int depth = 0;
    for (char *at = last; at > label; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0 && at[-1] == ' ') {
            at[-1] = *last = '\0';
            return at + 1;
        }
    }
    return "";
}

/* `label` is "Title - Description (unit)", and is overwritten. */
static BrRow *parse_label(char *label, gboolean has_unit, BrProportion proportion)
{
    const char *unit = has_unit ? cut_unit(g_strchomp(label)) : "";
    char *dash = strstr(label, " - ");
    if (!dash) /* as a word processor leaves it */
        dash = strstr(label, " \u2013 ");
    const char *description = dash ? strchr(dash + 1, ' ') + 1 : "";
    if (!dash && g_str_has_suffix(label, " -"))
        dash = label + strlen(label) - strlen(" -");
    if (dash)
        *dash = '\0';
    BrRow *row = br_row_new(label, description, unit, proportion);
    br_phoronix_identify(row);
    return row;
}

/* `start` is the column of the row's first value. */
static void warn_of_gaps(const Export *export, const BrCsvRow *row, const char *direction, guint start)
{
    BrResult *result = export->result;
    if (*direction && parse_direction(direction) == BR_PROPORTION_UNKNOWN)
        br_result_warn(result, "line %u: \"%s\" is neither HIB nor LIB, so the direction is unknown",
                       row->line, direction);
    if (row->count <= start)
        br_result_warn(result, "line %u: \"%s\" has no values", row->line, row->cells[0]);
    else if (row + 1 == export->end && row->written < start + result->identities->len)
        br_result_warn(result, "line %u: the last row is short; the file may be cut off", row->line);
}

static gboolean read_row(const Export *export, const BrCsvRow *record, GError **error)
{
    const guint first = first_column(export->results);
    const gboolean directed = first > DIRECTION_COLUMN;
    const guint direction = directed ? MAX(find_direction(record), DIRECTION_COLUMN) : DIRECTION_COLUMN;
    const guint start = first + direction - DIRECTION_COLUMN;
    const guint count = export->result->identities->len;
    g_autofree char *label = join_cells(record, 0, direction, ", ");
    const char *proportion = directed ? br_csv_cell(record, direction) : "";
    if (record->count > start + count || strchr(proportion, '"') || br_csv_is_number(proportion))
        return br_fail(error, BR_ERROR_INPUT,
                       "line %u: the cells of \"%s\" do not line up with the header's %u %s", record->line,
                       label, count, count == 1 ? "identity" : "identities");
    warn_of_gaps(export, record, proportion, start);

    BrRow *row = br_result_add_row(export->result, parse_label(label, directed, parse_direction(proportion)));
    for (guint column = start; column < record->count; column++) {
        if (is_blank(record->cells[column]))
            continue;
        BrValue *value = br_figure_from_cell(export->table, record, column, error);
        if (!value)
            return FALSE;
        br_row_set_value(row, export->result->identities->pdata[column - start], value);
    }
    return br_result_check_size(export->result, error);
}

/* A prompt or a footer after the table: no direction, no figure, and no label of the usual shape. */
static gboolean is_noise(const BrCsvRow *row)
{
    for (guint i = 1; i < row->count; i++)
        if (br_csv_is_number(row->cells[i]))
            return FALSE;
    return find_direction(row) == 0 && (row->written == 1 || !strstr(row->cells[0], " -"));
}

static gboolean read_tables(const Export *export, GError **error)
{
    const BrCsvRow *header = export->results;
    for (guint i = first_column(header); i < header->count; i++) {
        if (is_blank(header->cells[i]))
            return br_fail(error, BR_ERROR_INPUT, "line %u: column %u has no identity", header->line, i + 1);
        br_result_add_identity(export->result, br_identity_new(header->cells[i]));
        if (!br_result_check_size(export->result, error))
            return FALSE;
    }
    if (export->identities)
        read_components(export);
    br_components_split_title(export->result);
    for (const BrCsvRow *row = header + 1; row < export->end; row++) {
        if (is_noise(row))
            br_result_warn(export->result, "line %u is not a result: %.60s", row->line, row->cells[0]);
        else if (br_csv_is_annotation(row))
            br_result_warn(export->result, "line %u: " BR_CSV_ANNOTATION_WARNING, row->line);
        else if (!read_row(export, row, error))
            return FALSE;
    }
    return TRUE;
}

static void warn_of_headless_rows(const Export *export, const BrCsvRow *header)
{
    for (const BrCsvRow *row = export->start; row < header; row++) {
        if (find_direction(row) > 0) {
            br_result_warn(export->result, "line %u: results that come before any header are skipped",
                           row->line);
            return;
        }
    }
}

static BrResult *read_export(const BrInput *input, GError **error)
{
    g_autofree char *restored = br_phoronix_csv_restore_lines(input->text);
    g_autoptr(BrCsvTable) table = br_csv_table_parse(restored ? restored : input->text, error);
    if (!table)
        return NULL;
    g_autoptr(BrResult) all = NULL;
    Export export = {.table = table, .start = table->rows};
    for (; table->count > 0 && find_export(&export); export.start = export.end) {
        g_autoptr(BrResult) result = export.result = read_heading(&export);
        const BrCsvRow *header = export.identities ? export.identities : export.results;
        const BrCsvRow *stray = next_header(export.start, header);
        if (stray < header && !is_title(stray, export.end))
            br_result_warn(result,
                           "lines %u to %u are skipped: their header names other identities than line %u",
                           stray->line, header[-1].line, header->line);
        else
            warn_of_headless_rows(&export, header);
        if (!read_tables(&export, error) || !br_result_join(&all, g_steal_pointer(&result), error))
            return NULL;
    }
    if (all && all->rows->len == 0)
        g_clear_pointer(&all, br_result_free);
    if (!all)
        br_fail(
            error, BR_ERROR_INPUT,
            "it has no table of results: that is a header such as ,,a,b and rows such as Label,HIB,1.5,2.5");
    else if (export.start < table->rows + table->count)
        br_result_warn(all, "line %u has no label; it and what follows are skipped", export.start->line);
    return g_steal_pointer(&all);
}

static BrMatch detect(const BrInput *input)
{
    const char opening = input->text[strspn(input->text, " \t\n")];
    if (opening == '{' || opening == '<')
        return BR_MATCH_NONE;
    g_autofree char *restored = br_phoronix_csv_restore_lines(input->text);
    g_autoptr(BrCsvTable) table = br_csv_table_peek(restored ? restored : input->text);
    Export export = {.table = table, .start = table->rows};
    const BrCsvRow *records = br_csv_find_header(table, (const char *const[]){"identity", "value", NULL});
    if (records && records < next_header(table->rows, table->rows + table->count))
        return BR_MATCH_NONE; /* a row of units under that header would pass for one of ours */
    if (table->count > 0 && find_export(&export))
        return export.results + 1 < export.end && find_direction(export.results + 1) ? BR_MATCH_CERTAIN
                                                                                     : BR_MATCH_LIKELY;
    /* With very many identities, the second header lies beyond the rows at hand. */
    if (strstr(input->text, "\n ,,\""))
        return BR_MATCH_LIKELY;
    return table->count > 0 && table->separator != '\t' && table->separator != '|' && is_header(table->rows)
               ? BR_MATCH_POSSIBLE
               : BR_MATCH_NONE;
}

const BrFormat br_format_csv = {
    .name = "csv",
    .summary = "a row per metric and a column per identity, as Phoronix writes it",
    .extension = "csv",
    .detect = detect,
    .read = read_export,
    .write = br_phoronix_csv_write,
};
