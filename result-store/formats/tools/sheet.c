#include "result-store/formats/tools/sheet.h"

#include <string.h>

#include "result-store/model/number.h"

static gboolean ends_header(const char *text, const char *at, const char *spaced)
{
    const gsize first_word = spaced ? strcspn(spaced, " ") : 0;
    const gboolean in_name =
        spaced && (gsize)(at - text) >= first_word && g_str_has_prefix(at - first_word, spaced);
    return !*at || *at == '\n' || (*at == ' ' && !in_name);
}

static guint count_separators(const char *start, gsize length, char separator)
{
    guint count = 0;
    for (gsize i = 0; i < length; i++)
        count += start[i] == separator;
    return count;
}

/* Whether rows follow the header on its own line, rather than on the next. */
static gboolean is_run_together(const char *line, const char *end, char separator, guint per_row)
{
    const gsize rest = strcspn(end, "\n");
    const guint before = count_separators(line, (gsize)(end - line), separator);
    const char *next = end + rest + strspn(end + rest, "\n");
    const guint on_line = count_separators(end, rest, separator);
    return on_line >= per_row && count_separators(next, strcspn(next, "\n"), separator) != before + on_line;
}

static void break_rows(char *at, char separator, guint per_row)
{
    guint seen = per_row;
    for (gboolean quoted = FALSE; *at; at++) {
        quoted ^= *at == '"';
        seen += !quoted && *at == separator;
        if (!quoted && seen >= per_row && (*at == ' ' || *at == '\n')) {
            *at = '\n';
            seen = 0;
        }
    }
}

/* `text` with its line breaks put back, or NULL when it has lost none. */
static char *restore_lines(const char *text, const char *marker, const char *spaced)
{
    const char *start = strstr(text, marker);
    const char *end = start;
    if (!start)
        return NULL;
    while (start > text && !ends_header(text, start - 1, spaced))
        start--;
    while (!ends_header(text, end, spaced))
        end++;
    const char *separator = strpbrk(start, ",;\t");
    if (*end != ' ' || !separator || separator > end || end[-1] == *separator)
        return NULL;
    const guint per_row = count_separators(start, (gsize)(end - start), *separator);
    const char *line = g_strrstr_len(text, start - text, "\n");
    if (!is_run_together(line ? line : text, end, *separator, per_row))
        return NULL;
    char *copy = g_strdup(text);
    if (start > text)
        copy[start - text - 1] = '\n';
    break_rows(copy + (end - text), *separator, per_row);
    return copy;
}

BrCsvTable *br_sheet_parse(const char *text, const char *marker, const char *spaced, GError **error)
{
    g_autofree char *restored = restore_lines(text, marker, spaced);
    return br_csv_table_parse(restored ? restored : text, error);
}

BrCsvTable *br_sheet_peek(const char *text, const char *marker, const char *spaced)
{
    g_autofree char *restored = restore_lines(text, marker, spaced);
    return br_csv_table_peek(restored ? restored : text);
}

gboolean br_sheet_take_row(BrRuns *runs, const BrCsvRow *header, const BrCsvRow *row)
{
    runs->line = row->line;
    if (br_csv_is_annotation(row)) {
        br_runs_warn(runs, BR_CSV_ANNOTATION_WARNING);
        return FALSE;
    }
    if (row->count > header->count) {
        br_runs_fail(runs, "the row has %u cells, but the header has %u", row->count, header->count);
        return FALSE;
    }
    if (row->written <= header->count / 2) {
        br_runs_warn(runs, "\"%.60s\" is not a whole row of the table, and is left out", row->cells[0]);
        return FALSE;
    }
    if (row->written < header->count)
        br_runs_warn(runs, "the row has %u of the header's %u cells; it may be cut off", row->written,
                     header->count);
    return TRUE;
}

char *br_sheet_figure(BrRuns *runs, const BrCsvTable *table, const BrCsvRow *row, guint column)
{
    const char *cell = br_csv_cell(row, column);
    char buffer[BR_NUMBER_SIZE];
    double number;
    if (!runs->error && br_csv_is_number(cell) && br_csv_number(table, row, column, &number, &runs->error))
        return g_strdup(br_number_exact(number, buffer));
    return g_strdup(cell);
}
