/* The geometry of a row's bar chart, for HTML and SVG to draw. Places run from 0 to 1. */
#pragma once

#include "result-store/formats/report/axis.h"

typedef struct {
    double from, to;  /* the bar: from zero to the figure */
    double low, high; /* the 95% interval of the mean; NAN when there is none */
    double limit;     /* NAN when unknown or off the chart */
    gboolean clipped; /* the figure lies beyond the chart */
} BrBar;

/* More trials than this would only blot the bar. */
#define BR_MAX_DRAWN_TRIALS 20

/* Linear from zero, unless the figures span so many decades that most bars would vanish. Figures that are
 * flagged impossible do not set the scale. */
BrAxis br_bars_axis(const BrRow *row);

/* `value` must be a number. */
BrBar br_bar(const BrAxis *axis, const BrValue *value);

/* "GB/s, higher is better, hardware limit 3352". `axis` may be NULL. */
char *br_bars_caption(const BrRow *row, const BrAxis *axis);
