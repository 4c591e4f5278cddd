/* From a comparison of paired sides, the rows that more pairs could still decide. */
#pragma once

#include "result-store/analysis/compare.h"

/* The set of the pairing keys of the rows that `side` needs again: those whose verdict is open, and while its
 * overall verdict is open, those that leave the mean most in doubt. */
GHashTable *br_open_rows_of(const BrComparison *comparison, const BrSide *side);

/* What is open for any side, in a few words; NULL if nothing is. */
char *br_open_rows_describe(const BrComparison *comparison);
