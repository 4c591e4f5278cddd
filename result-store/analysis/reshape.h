/* Changes to a loaded result that put it in the shape that a comparison or report should have. */
#pragma once

#include "result-store/analysis/groups.h"
#include "result-store/model/result.h"

/* The test of the rows that br_reshape_by_quantity() makes. */
#define BR_TEST_BY_QUANTITY "by-quantity"

/* In a value's details: the label of the row that br_reshape_by_quantity() took it from. */
#define BR_DETAIL_MEASURED_AS "measured_as"
#define BR_DETAIL_MEASURED_BY "measured_by" /* the test of that row */

/* Joins the rows of each quantity into one, in the unit of the first. An identity with several keeps its best
 * value that is not flagged impossible. Analogues and rows with no quantity stay as they are, and quick rows
 * stay apart from full ones. */
void br_reshape_by_quantity(BrResult *result);

/* Replaces each group's runs by one identity, in the place of the first, whose samples are the runs' values.
 * No group may be empty, and no run in two. */
void br_reshape_pool(BrResult *result, const BrGroup *groups, gsize count);

/* Rescales each row so that `baseline` is 1 and, where the direction is known, higher is better. Returns how
 * many rows of figures had to keep their unit, for lack of a positive baseline or of values to invert. */
guint br_reshape_normalize(BrResult *result, const BrIdentity *baseline);
