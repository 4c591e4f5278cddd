/* A value's figure as one word, the way that CSV, text and composite.xml all spell it. */
#pragma once

#include "result-store/formats/common/csv-table.h"
#include "result-store/model/number.h"
#include "result-store/model/value.h"

/* `figure` is the value's own or one of its trials: an exact number, PASS or FAIL; "" when it is NAN. */
const char *br_figure_text(const BrValue *value, double figure, char buffer[BR_NUMBER_SIZE]);

/* The value for a word in a number's place: a pass or a fail, and otherwise ("inf", "N/A") a failure. */
BrValue *br_figure_from_word(const char *word);

/* The same, and "PASS,FAIL,PASS" for a test of several parts. `text` is overwritten. */
BrValue *br_figure_from_words(char *text);

/* The value of a cell that is not empty. What starts like a number and is none is an error. */
BrValue *br_figure_from_cell(const BrCsvTable *table, const BrCsvRow *row, guint column, GError **error);

/* Whether `text` starts like a number. */
gboolean br_figure_is_numeric(const char *text);
