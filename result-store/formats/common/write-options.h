/* What a caller may ask of a writer. A zeroed struct gives the defaults; a format ignores what it has no use
 * for. */
#pragma once

#include "result-store/analysis/verdict.h"

typedef enum {
    BR_CHART_AUTO,
    BR_CHART_BARS,     /* per row, a bar per identity */
    BR_CHART_FLEET,    /* per row, a distribution per device model */
    BR_CHART_HISTORY,  /* per row, a line through time */
    BR_CHART_OVERVIEW, /* the geometric means alone */
} BrChart;

typedef struct {
    guint columns;        /* the terminal's width; 0 when the output is not a terminal */
    const char *baseline; /* the identity that others are held against; NULL for the first */
    const BrRules *rules; /* NULL for the defaults */
    gboolean verdicts;    /* tables hold ratios and verdicts, not just figures */
    BrChart chart;
} BrWriteOptions;
