/* Performance per watt, and for the price. */
#pragma once

#include "result-store/model/result.h"

typedef enum {
    BR_PER_WATT,
    BR_PER_PRICE,
} BrPer;

/* "per watt", for a sentence. */
const char *br_per_phrase(BrPer per);

/* The row as performance per watt, trial by trial, for the identities whose power was measured over the row's
 * own timed region. NULL when there are none, or higher is not better, or the row is a share or a size or was
 * normalized. */
BrRow *br_efficiency(const BrRow *row);

/* Divides each rate by the power or the price, and multiplies each time by it. A figure whose power is not
 * known becomes unsupported. Rows in which nothing can be divided are dropped and counted in `dropped`,
 * except pass/fail ones. Fails if an identity has no price, or no power in any row. */
gboolean br_reshape_per(BrResult *result, BrPer per, guint *dropped, GError **error);
