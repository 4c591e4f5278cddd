/* Long curves in a few lines. The other formats have every point. */
#pragma once

#include "result-store/analysis/compare.h"
#include "result-store/model/curve.h"
#include "runner/terminal/table.h"

/* The curves that are too long to list, as a table from each of their rows (BrRow) to its BrCurveRows. A pipe
 * still gets a line for each value of an option. */
typedef struct {
    GPtrArray *curves;
    GHashTable *by_row;
} BrLongCurves;

BrLongCurves *br_long_curves_new(const BrResult *result, FILE *stream);
void br_long_curves_free(BrLongCurves *curves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrLongCurves, br_long_curves_free)

/* Adds one identity's curve: its shape, a few of its points, and whatever failed or is flagged. */
void br_add_curve_lines(BrTable *table, const BrCurveRows *curve, const BrIdentity *identity);

/* The set of the points (BrRow) that a folded comparison may leave out. It keeps a few of each long curve,
 * and those at which a side has each verdict most strongly. */
GHashTable *br_hidden_points(const BrComparison *comparison, FILE *stream);
