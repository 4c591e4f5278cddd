/* A curve: the rows of a result that differ only in the x of their points. */
#pragma once

#include "result-store/model/result.h"

typedef struct {
    char *title;     /* its rows' full description, less x */
    GPtrArray *rows; /* of BrRow, borrowed, by rising x; at least one */
} BrCurveRows;

/* The curves (BrCurveRows) of a result, in the order of their first rows. */
GPtrArray *br_curves(const BrResult *result);

/* Equal for the points of one curve; NULL for a row that is no point. */
char *br_curve_key(const BrRow *row);

/* The row for one point of the curve that `whole` defines. Its key and description gain x. */
BrRow *br_curve_new_row(const BrRow *whole, const BrCurvePoint *point);

/* The pairing key of the `whole` that `row` was made from; of any other row, its own. */
char *br_curve_whole_key(const BrRow *row);
