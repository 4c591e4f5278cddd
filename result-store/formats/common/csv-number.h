/* Numbers as spreadsheets write them in any locale. Readers use them through csv-table.h. */
#pragma once

#include <glib.h>

/* Whether `cell` is written like a number, with either decimal mark and any grouping of thousands. */
gboolean br_csv_is_number(const char *cell);

/* What `cell` shows about the meaning of points and commas: a set of bits to be joined over a table. */
guint br_csv_number_marks(const char *cell);

/* `marks` is the table's set. The error gives the value and the cause. */
gboolean br_csv_number_parse(const char *cell, char separator, guint marks, double *number, GError **error);
