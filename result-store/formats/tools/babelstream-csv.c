#include "result-store/formats/tools/babelstream-csv.h"

#include <string.h>

#include "result-store/formats/tools/sheet.h"
#include "result-store/model/error.h"
#include "result-store/model/number.h"

#define MARKER "num_times"

enum {
    REPEATS,
    ELEMENTS,
    ELEMENT_BYTES,
    RATE,
    LOWEST,
    HIGHEST,
    MEAN,
    RUNTIME, /* in place of those three, for Triad alone */
    FUNCTION,
    COLUMN_COUNT,
};

/* Globs. The rate's name holds its unit, as in max_mbytes_per_sec and max_GiB_per_sec. */
static const char *const column_names[COLUMN_COUNT] = {
    MARKER,        "n_elements",  "sizeof",  "?*_per_sec", "min_runtime",
    "max_runtime", "avg_runtime", "runtime", "*function",
};

typedef struct {
    const BrCsvTable *table;
    const BrCsvRow *header;
    guint columns[COLUMN_COUNT];
    char unit[sizeof "MiB/s"];
    GString *out;
} Rewriting;

static guint find_column(const BrCsvRow *header, const char *glob)
{
    for (guint i = 0; i < header->count; i++) {
        g_autofree char *name = g_strstrip(g_ascii_strdown(header->cells[i], -1));
        if (g_pattern_match_simple(glob, name))
            return i;
    }
    return BR_CSV_NO_COLUMN;
}

static gboolean rewrite_header(Rewriting *state, const BrCsvRow *row, GError **error)
{
    state->header = row;
    for (int i = 0; i < COLUMN_COUNT; i++)
        state->columns[i] = find_column(row, column_names[i]);
    if (state->columns[RATE] == BR_CSV_NO_COLUMN || state->columns[FUNCTION] == BR_CSV_NO_COLUMN)
        return br_fail(error, BR_ERROR_INPUT,
                       "line %u: the header lacks the column function or max_UNIT_per_sec", row->line);
    const char *name = row->cells[state->columns[RATE]] + strspn(row->cells[state->columns[RATE]], " ");
    const char *unit = name + (g_ascii_strncasecmp(name, "max_", strlen("max_")) == 0 ? strlen("max_") : 0);
    g_snprintf(state->unit, sizeof state->unit, "%c%sB/s", g_ascii_toupper(*unit),
               g_ascii_tolower(unit[1]) == 'i' ? "i" : "");
    /* In pasted text, the lines between two tables end up in the first cell. */
    g_string_append_printf(state->out, "%s Function %s Min (sec)", row->cells[0], state->unit);
    return TRUE;
}

static gboolean rewrite_row(const Rewriting *state, const BrCsvRow *row, GError **error)
{
    char figures[FUNCTION][BR_NUMBER_SIZE];
    for (int i = 0; i < FUNCTION; i++) {
        double number;
        const char *cell = br_csv_cell(row, state->columns[i]);
        if (!br_csv_is_number(cell))
            g_strlcpy(figures[i], g_ascii_strcasecmp(cell, "inf") == 0 ? "inf" : "nan", BR_NUMBER_SIZE);
        else if (br_csv_number(state->table, row, state->columns[i], &number, error))
            br_number_exact(number, figures[i]);
        else
            return FALSE;
    }
    const gboolean alone = state->columns[RUNTIME] != BR_CSV_NO_COLUMN;
    g_string_append_printf(state->out, "Running kernels %s times Number of elements: %s ", figures[REPEATS],
                           figures[ELEMENTS]);
    /* Some of the programs give the size of all arrays here. */
    if (g_str_equal(figures[ELEMENT_BYTES], "4") || g_str_equal(figures[ELEMENT_BYTES], "8"))
        g_string_append_printf(state->out, "Precision: %s ",
                               *figures[ELEMENT_BYTES] == '4' ? "float" : "double");
    if (alone)
        g_string_append_printf(state->out, "Bandwidth (%s): %s", state->unit, figures[RATE]);
    else
        g_string_append_printf(state->out, "Kernel=%s %s %s %s %s",
                               br_csv_cell(row, state->columns[FUNCTION]), figures[RATE], figures[LOWEST],
                               figures[HIGHEST], figures[MEAN]);
    return TRUE;
}

static gboolean rewrite(Rewriting *state, const BrCsvRow *row, GError **error)
{
    if (br_csv_column(row, MARKER) != BR_CSV_NO_COLUMN)
        return rewrite_header(state, row, error);
    if (g_str_equal(row->cells[0], "Init") || g_str_equal(row->cells[0], "Read")) {
        g_string_append_printf(state->out, "%s: %s s", row->cells[0], row->cells[row->count - 1]);
        return TRUE;
    }
    if (state->header && row->count > state->header->count)
        return br_fail(error, BR_ERROR_INPUT, "line %u: the row has %u cells, but the header has %u",
                       row->line, row->count, state->header->count);
    if (state->header && row->written >= state->header->count)
        return rewrite_row(state, row, error);
    for (guint i = 0; i < row->count; i++)
        g_string_append_printf(state->out, "%s%s", i > 0 ? "," : "", row->cells[i]);
    return TRUE;
}

char *br_babelstream_csv_as_table(const char *text, GError **error)
{
    g_autoptr(BrCsvTable) table = br_sheet_parse(text, MARKER, NULL, error);
    if (!table)
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    Rewriting state = {.table = table, .out = out};
    guint line = 1;
    for (guint i = 0; i < table->count; i++) {
        const BrCsvRow *row = &table->rows[i];
        for (; line < row->line; line++)
            g_string_append_c(out, '\n');
        if (!rewrite(&state, row, error))
            return NULL;
    }
    return g_strconcat(out->str, "\n", NULL);
}
