/* Finds the compute unit that lags, from the times that groups with equal work took in many launches.
 *
 * A unit's lag in a launch is its time over the median unit's. Its lag in a block of launches is one that it
 * exceeded in nine of ten, so being interrupted often does not count. */
#pragma once

#include <glib.h>

/* As burn.cl writes it. */
typedef struct {
    guint32 unit;
    guint32 ticks; /* 0 on a device without a clock */
} BrGroupTime;

typedef struct BrLag BrLag;

/* With `real_units`, a unit is judged by its worst block, since it may be slow only when it is hot. Otherwise
 * the units are mere groups, which a busy host delays, and each is judged by its best. */
BrLag *br_lag_new(gboolean real_units);
void br_lag_free(BrLag *lag);

void br_lag_add_launch(BrLag *lag, const BrGroupTime *times, guint groups);

/* The launches that are needed for a verdict. */
#define BR_LAG_LAUNCHES 128

typedef struct {
    guint units; /* that could be judged; the rest means nothing if there are none */
    guint unit;
    double lag;
    gboolean is_slow;
} BrSlowestUnit;

BrSlowestUnit br_lag_slowest(const BrLag *lag);
