/* The schedule of `ab`. In each round, each job runs on the sides back to back, in a random order and for the
 * same rows, so that what disturbs one side disturbs the others alike. After the first rounds those are only
 * the rows that the comparison of the stored trials leaves open. */
#pragma once

#include "runner/run/sides.h"

/* Steps the open sessions of `sides` until nothing is open or the budget is spent. The time of earlier
 * attempts counts towards the budget. */
gboolean br_schedule_sides(const BrSides *sides, BrDisplay *display, GError **error);

/* Opens the sessions, steps them so, and closes them. */
gboolean br_schedule_sides_whole(const BrSides *sides, GError **error);
