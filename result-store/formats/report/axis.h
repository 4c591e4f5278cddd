/* The mapping from figures to places, and where the ticks go. */
#pragma once

#include "result-store/analysis/wording.h"

typedef enum {
    BR_AXIS_LINEAR,
    BR_AXIS_LOG,       /* of positive figures */
    BR_AXIS_DOUBLINGS, /* the same, with ticks at powers of two */
    BR_AXIS_TIME,      /* seconds since 1970 */
} BrAxisKind;

typedef struct {
    BrAxisKind kind;
    double min, max; /* NAN until a figure is included */
    gboolean bytes;  /* its labels are sizes, such as 4 KiB */
} BrAxis;

enum {
    BR_MAX_TICKS = 12
};

BrAxis br_axis_new(BrAxisKind kind);

/* Ignores what the axis cannot show. */
void br_axis_include(BrAxis *axis, double figure);

/* Leaves a little room at both ends, and widens a linear axis to at least `least_span` of its figures' size,
 * so that mere noise does not fill the chart. */
void br_axis_pad(BrAxis *axis, double least_span);

/* From 0 to 1, and never beyond. */
double br_axis_place(const BrAxis *axis, double figure);

/* Fills in about `wanted` round figures, and returns their number. */
guint br_axis_ticks(const BrAxis *axis, guint wanted, double ticks[BR_MAX_TICKS]);
BrWord br_axis_label(const BrAxis *axis, double tick);
