/* What the readers of other tools' CSV share. */
#pragma once

#include "result-store/formats/common/csv-table.h"
#include "result-store/formats/tools/runs.h"

/* As br_csv_table_parse() and br_csv_table_peek(), once the line breaks that a paste turned into spaces are
 * put back. The header is known by its column `marker`; `spaced`, or NULL, is the one column that may have a
 * space in its name. */
BrCsvTable *br_sheet_parse(const char *text, const char *marker, const char *spaced, GError **error);
BrCsvTable *br_sheet_peek(const char *text, const char *marker, const char *spaced);

/* Whether `row` is data under `header`. Other rows are reported, and a row that is too
 * long fails the reading. Sets runs->line. */
gboolean br_sheet_take_row(BrRuns *runs, const BrCsvRow *header, const BrCsvRow *row);

/* The text of a cell, with a number written in the plain way. */
char *br_sheet_figure(BrRuns *runs, const BrCsvTable *table, const BrCsvRow *row, guint column);
