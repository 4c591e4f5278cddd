/* Aligned columns for the terminal. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef enum {
    BR_STYLE_PLAIN,
    BR_STYLE_BOLD,
    BR_STYLE_DIM,
    BR_STYLE_GOOD,
    BR_STYLE_WARN,
    BR_STYLE_BAD,
} BrStyle;

typedef struct BrTable BrTable;

/* `alignment` has an 'l' or 'r' per column, and further columns are left-aligned. */
BrTable *br_table_new(const char *alignment);
void br_table_free(BrTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrTable, br_table_free)

/* Starts a row, to which br_table_cell() adds. Control characters in a cell become spaces. */
void br_table_row(BrTable *table);
void br_table_cell(BrTable *table, BrStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A row's last cell, which runs on across the columns without widening them. */
void br_table_tail(BrTable *table, BrStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A row of bold cells. */
void br_table_header(BrTable *table, ...) G_GNUC_NULL_TERMINATED;

/* A row that is only a tail. */
void br_table_line(BrTable *table, BrStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* On a terminal nothing overflows or is cut: tails and the widest cells are broken into lines. Columns that
 * still have no room follow in a further table, beside the first column again, or without a header under each
 * row. */
void br_table_print(const BrTable *table, FILE *stream);
