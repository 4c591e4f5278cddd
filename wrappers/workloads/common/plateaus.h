/* Finds the levels of a memory hierarchy as the plateaus of its latency. Numbers in, levels out. */
#pragma once

#include <glib.h>

enum {
    BR_MOST_WORKING_SETS = 128
};

/* A figure for each of several working sets, whose sizes rise. */
typedef struct {
    guint count;
    double bytes[BR_MOST_WORKING_SETS];
    double figures[BR_MOST_WORKING_SETS];
} BrSweep;

typedef enum {
    BR_TIER_L1,
    BR_TIER_L2,
    BR_TIER_L2_FAR, /* the other half of a cache that is split in two, as an H100's is */
    BR_TIER_L3,
    BR_TIER_L4,
    BR_TIER_MEMORY,
    BR_TIERS,
} BrTier;

typedef struct {
    gboolean found;
    guint first, last; /* the indexes of its working sets */
    double latency;
    double bytes; /* of a cache: the largest working set that it holds */
} BrPlateau;

/* Fills in a plateau for each tier. There must be at least one working set for each doubling. Finds none, and
 * returns FALSE, if the latencies are too noisy to tell. */
gboolean br_find_plateaus(const BrSweep *latencies, BrPlateau plateaus[BR_TIERS]);

/* The median of the figures in the upper half of a plateau, where the cache before it serves next to nothing.
 * `sweep` has the working sets that the plateau was found on. */
double br_plateau_figure(const BrPlateau *plateau, const BrSweep *sweep);
