/* Numbers and counts as short pieces of text, for use inside a message. */
#pragma once

#include "result-store/model/number.h"

/* Short text, returned by value. It lasts to the end of the expression that holds the call. */
typedef struct {
    char text[2 * BR_NUMBER_SIZE + 8];
} BrWord;

BrWord br_word(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* At most `digits` significant digits, with no zeros at the end of the decimals. */
BrWord br_word_number(double number, int digits);

/* "0.940", "12.3"; "" for NAN. */
BrWord br_word_ratio(double ratio);

/* "1 row", "2 rows". */
BrWord br_word_count(guint count, const char *noun);
