#include "runner/terminal/table.h"

#include <string.h>

#include "runner/terminal/output.h"
#include "runner/terminal/wrap.h"

enum {
    GAP = 2,
    HANGING = 2,     /* the further indent of a cell's later lines */
    LEAST_CELL = 20, /* no column is narrowed further */
    LEAST_TAIL = 32, /* with less room, a tail that must be broken starts on a line of its own */
    OWN_LINE_INDENT = 4,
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
    gboolean headed;
};

BrTable *br_table_new(const char *alignment)
{
    BrTable *table = g_new0(BrTable, 1);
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

G_GNUC_PRINTF(4, 0)
static void add_cell(BrTable *table, BrStyle style, gboolean spans, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    Cell cell = {.text = br_output_printable(text), .style = style, .spans = spans};
    cell.width = br_columns_of(cell.text);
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
    table->headed = TRUE;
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

/* The columns that are printed together: the first, which names the rows, and those from `first` to `end`. */
typedef struct {
    const BrTable *table;
    guint *widths;
    guint first, end;
    guint room; /* 0 for any */
    gboolean colour;
    FILE *stream;
} Band;

static gboolean is_right_aligned(const BrTable *table, guint column)
{
    return column < strlen(table->alignment) && table->alignment[column] == 'r';
}

static guint next_column(const Band *band, guint column)
{
    return column == 0 ? band->first : column + 1;
}

/* Takes as many columns as fit once their text is broken at `least_cell`, and then narrows the widest until
 * they do. */
static void lay_out(Band *band, guint least_cell)
{
    const GArray *natural = band->table->widths;
    guint least = 0, total = 0;
    for (guint column = 0; column < natural->len; column = next_column(band, column)) {
        const guint width = band->widths[column] = g_array_index(natural, guint, column);
        const guint gap = column > 0 ? GAP : 0;
        least +=
            width == 0 ? 0 : gap + (is_right_aligned(band->table, column) ? width : MIN(width, least_cell));
        if (band->room > 0 && column > band->first && least > band->room)
            break;
        total += gap + width;
        band->end = column + 1;
    }
    for (; band->room > 0 && total > band->room; total--) {
        guint widest = 0;
        for (guint column = band->first; column < band->end; column++)
            if (band->widths[column] >= band->widths[widest] &&
                (band->widths[column] > LEAST_CELL || !is_right_aligned(band->table, column)))
                widest = column;
        if (band->widths[widest] <= 2)
            break;
        band->widths[widest]--;
    }
}

/* A cell as it is printed. */
typedef struct {
    GStrv lines;
    guint count;
    guint top; /* the line of the row on which it starts */
    guint left;
    guint right; /* where its lines end if it is aligned so; else 0 */
    BrStyle style;
} Box;

static void box_clear(gpointer box)
{
    g_strfreev(((Box *)box)->lines);
}

static Box box_of(const Band *band, const Cell *cell, guint column, guint left, guint height)
{
    Box box = {.left = left, .style = cell->style};
    guint room = cell->spans ? MAX(band->room, left) - left : band->widths[column];
    if (cell->spans && band->room > 0 && column > 0 && cell->width > room && room < LEAST_TAIL) {
        box.top = height;
        box.left = MIN(OWN_LINE_INDENT, band->room / 2);
        room = band->room - box.left;
    }
    const guint margin = (guint)strspn(cell->text, " ");
    box.lines = br_wrap(cell->text, cell->width > room ? room : 0, margin > 0 ? margin + HANGING : 0);
    box.count = g_strv_length(box.lines);
    box.right = !cell->spans && is_right_aligned(band->table, column) ? left + room : 0;
    return box;
}

/* Spaces are written only before more text, so that no line ends in them. */
static void print_line(const Band *band, const GArray *boxes, guint line)
{
    static const char *const codes[] = {NULL, "1", "2", "32", "33", "31"};
    guint at = 0;
    for (guint i = 0; i < boxes->len; i++) {
        const Box *box = &g_array_index(boxes, Box, i);
        const char *text =
            line >= box->top && line - box->top < box->count ? box->lines[line - box->top] : "";
        if (!*text)
            continue;
        const guint width = br_columns_of(text);
        const guint start = MAX(at, box->right > width ? box->right - width : box->left);
        if (band->colour && box->style != BR_STYLE_PLAIN)
            fprintf(band->stream, "%*s\033[%sm%s\033[0m", (int)(start - at), "", codes[box->style], text);
        else
            fprintf(band->stream, "%*s%s", (int)(start - at), "", text);
        at = start + width;
    }
    fputc('\n', band->stream);
}

/* Without a header there is nothing to find a cell by in a later band, so it stays with its row. */
static Box box_of_rest(const Band *band, const GArray *row, guint height)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint column = band->end; column < row->len; column++)
        g_string_append_printf(text, "%*s%s", text->len > 0 ? GAP : 0, "",
                               g_array_index(row, Cell, column).text);
    Box box = {.top = height, .left = MIN(OWN_LINE_INDENT + HANGING, band->room / 2)};
    box.lines = br_wrap(g_strchomp(text->str), band->room - box.left, 0);
    box.count = *text->str ? g_strv_length(box.lines) : 0;
    box.style = g_array_index(row, Cell, row->len - 1).style;
    return box;
}

static void print_row(const Band *band, const GArray *row)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    g_array_set_clear_func(boxes, box_clear);
    guint left = 0, height = 1;
    for (guint column = 0; column < MIN(row->len, band->end); column = next_column(band, column)) {
        const Box box = box_of(band, &g_array_index(row, Cell, column), column, left, height);
        g_array_append_val(boxes, box);
        height = MAX(height, box.top + box.count);
        left += band->widths[column] + GAP;
    }
    if (!band->table->headed && row->len > band->end) {
        const Box box = box_of_rest(band, row, height);
        g_array_append_val(boxes, box);
        height += box.count;
    }
    for (guint line = 0; line < height; line++)
        print_line(band, boxes, line);
}

void br_table_print(const BrTable *table, FILE *stream)
{
    g_autofree guint *widths = g_new0(guint, table->widths->len + 1);
    Band band = {table, widths, 1, 1, br_output_columns(stream), br_output_has_colour(stream), stream};
    do {
        lay_out(&band, LEAST_CELL);
        if (!table->headed && band.end < table->widths->len) /* a row takes a further line anyway */
            lay_out(&band, G_MAXUINT);
        gboolean parted = FALSE;
        for (guint i = 0; i < table->rows->len; i++) {
            const GArray *row = table->rows->pdata[i];
            if (band.first > 1 && row->len > 0 && row->len <= band.first)
                continue;
            print_row(&band, row);
            parted = row->len == 0;
        }
        band.first = table->headed ? band.end : table->widths->len;
        fputs(band.first < table->widths->len && !parted ? "\n" : "", stream);
    } while (band.first < table->widths->len);
}
