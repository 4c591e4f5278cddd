/* Reads CSV by RFC 4180, and as spreadsheets save it: with semicolons or tabs, a "sep=" line, decimal commas,
 * padding cells and title rows. */
#pragma once

#include "result-store/formats/common/csv-number.h"

#define BR_CSV_MAX_CELLS 10000000
#define BR_CSV_NO_COLUMN G_MAXUINT

/* Unquoted cells are trimmed, and the apostrophe that guards a formula (see csv-write.h) is taken off. */
typedef struct {
    guint line;    /* where it starts */
    guint count;   /* of cells, up to the last that is not empty; at least 1 */
    guint written; /* of cells, with the empty ones at its end */
    const char **cells;
} BrCsvRow;

typedef struct {
    char separator;
    guint count;
    BrCsvRow *rows; /* rows with nothing in them are left out */
    /* Private. */
    GStringChunk *texts;
    const char **cells;
    guint marks; /* what the table's numbers show about points and commas */
} BrCsvTable;

/* Fails, naming the line, on a quote that is never closed. Quotes that a careless writer left unescaped
 * inside a quoted cell are kept. */
BrCsvTable *br_csv_table_parse(const char *text, GError **error);

/* The first rows only, for detecting a format. Never fails. */
BrCsvTable *br_csv_table_peek(const char *text);
void br_csv_table_free(BrCsvTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrCsvTable, br_csv_table_free)

/* "" past the row's end, and so for BR_CSV_NO_COLUMN. */
const char *br_csv_cell(const BrCsvRow *row, guint column);

/* The first column of `header` with this name, in any case and with spaces for underscores; or
 * BR_CSV_NO_COLUMN. */
guint br_csv_column(const BrCsvRow *header, const char *name);

/* The first row that has all of `names` (NULL ends them), or NULL. The rows above it are titles; the data
 * runs from the next row to `table->rows + table->count`. */
const BrCsvRow *br_csv_find_header(const BrCsvTable *table, const char *const *names);

/* Whether `row` is one that people add in a spreadsheet: figures beside a lone label such as "Total" or
 * "Average", or nothing but units. */
gboolean br_csv_is_annotation(const BrCsvRow *row);
#define BR_CSV_ANNOTATION_WARNING "a row of totals or units is left out"

/* Reads a cell as a finite number. Where "1,234" or "1.234" could mean two things, the table's other numbers
 * decide. If they do not, or it is no number, the error gives the line and the value. */
gboolean br_csv_number(const BrCsvTable *table, const BrCsvRow *row, guint column, double *number,
                       GError **error);
