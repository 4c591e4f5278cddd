/* Keeping measured tasks running for a long time. */
#pragma once

#include "wrappers/measure/long-run.h"

/* A task that br_measure() has tuned and checked. It can run again until the case ends. */
typedef struct {
    BrTask task;
    gpointer state;
    BrTiming timing;
} BrLoad;

#define BR_MOST_POINTS 120

/* A load's rate in each of the equal parts of the duration. */
typedef struct {
    BrLoad load;
    double rates[BR_MOST_POINTS];
} BrLoadRates;

/* Runs the curves' loads in quick turns for `seconds`, checking each about twice a second, and returns the
 * number of points. It is a long run, as long-run.h describes. A wrong answer ends it at once. */
guint br_sustain(BrBench *bench, BrLoadRates *curves, guint count, double seconds);

/* The rate at the end, in percent of that at the start. */
double br_percent_kept(const double *rates, guint points);
