/* From a comparison of paired sides, the rows that more pairs could still decide. */
#pragma once

#include "result-store/analysis/compare.h"

typedef enum {
    BR_ROW_NEED_NONE,
    BR_ROW_NEED_FAR, /* so noisy that a verdict is many pairs away */
    BR_ROW_NEED_NEAR,
} BrRowNeed;

/* From each row's pairing key to its BrRowNeed. `side` needs the rows whose verdict is open. While its
 * overall verdict is open, those that leave the mean most in doubt count as near. The points that one key
 * gives are measured together, so they stand under their curve. */
GHashTable *br_open_rows_of(const BrComparison *comparison, const BrSide *side);

/* What is open for any side, in a few words; NULL if nothing is. */
char *br_open_rows_describe(const BrComparison *comparison);
