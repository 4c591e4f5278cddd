#include "runner/terminal/table.h"

#include <string.h>

#include "runner/terminal/output.h"

enum {
    GAP = 2
};

typedef struct {
    char *text;
    guint width;
    BrStyle style;
    gboolean spans;
} Cell;

struct BrTable {
    char *alignment;
    GPtrArray *rows; /* of GArray of Cell */
    GArray *widths;  /* of guint */
};

BrTable *br_table_new(const char *alignment)
{
    BrTable *table = g_new(BrTable, 1);
    table->alignment = g_strdup(alignment);
    table->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    table->widths = g_array_new(FALSE, TRUE, sizeof(guint));
    return table;
}

void br_table_free(BrTable *table)
{
    if (!table)
        return;
    g_free(table->alignment);
    g_ptr_array_unref(table->rows);
    g_array_unref(table->widths);
    g_free(table);
}

static void cell_clear(gpointer cell)
{
    g_free(((Cell *)cell)->text);
}

void br_table_row(BrTable *table)
{
    GArray *row = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_set_clear_func(row, cell_clear);
    g_ptr_array_add(table->rows, row);
}

static guint display_width(const char *text)
{
    guint width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

G_GNUC_PRINTF(4, 0)
static void add_cell(BrTable *table, BrStyle style, gboolean spans, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    Cell cell = {.text = br_output_printable(text), .style = style, .spans = spans};
    cell.width = display_width(cell.text);
    GArray *row = table->rows->pdata[table->rows->len - 1];
    g_array_append_val(row, cell);
    g_array_set_size(table->widths, MAX(table->widths->len, row->len));
    guint *width = &g_array_index(table->widths, guint, row->len - 1);
    *width = spans ? *width : MAX(*width, cell.width);
}

void br_table_cell(BrTable *table, BrStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, style, FALSE, format, arguments);
    va_end(arguments);
}

void br_table_tail(BrTable *table, BrStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, style, TRUE, format, arguments);
    va_end(arguments);
}

void br_table_header(BrTable *table, ...)
{
    br_table_row(table);
    va_list titles;
    va_start(titles, table);
    for (const char *title; (title = va_arg(titles, const char *));)
        br_table_cell(table, BR_STYLE_BOLD, "%s", title);
    va_end(titles);
}

void br_table_line(BrTable *table, BrStyle style, const char *format, ...)
{
    br_table_row(table);
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, style, TRUE, format, arguments);
    va_end(arguments);
}

static void print_row(const BrTable *table, const GArray *row, gboolean colour, FILE *stream)
{
    static const char *const codes[] = {NULL, "1", "2", "32", "33", "31"};
    int owed = 0; /* spaces are written only before more text, so that no line ends in them */
    for (guint column = 0; column < row->len; column++) {
        const Cell *cell = &g_array_index(row, Cell, column);
        const int padding =
            cell->spans ? 0 : (int)(g_array_index(table->widths, guint, column) - cell->width);
        const gboolean right = column < strlen(table->alignment) && table->alignment[column] == 'r';
        owed += right ? padding : 0;
        if (*cell->text) {
            if (colour && cell->style != BR_STYLE_PLAIN)
                fprintf(stream, "%*s\033[%sm%s\033[0m", owed, "", codes[cell->style], cell->text);
            else
                fprintf(stream, "%*s%s", owed, "", cell->text);
            owed = 0;
        }
        owed += (right ? 0 : padding) + GAP;
    }
    fputc('\n', stream);
}

void br_table_print(const BrTable *table, FILE *stream)
{
    const gboolean colour = br_output_has_colour(stream);
    for (guint i = 0; i < table->rows->len; i++)
        print_row(table, table->rows->pdata[i], colour, stream);
}
