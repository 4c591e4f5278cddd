/* How `ab`, and `resume` after it, come to their answer. */
#pragma once

#include "runner/run/sides.h"

/* Runs what the sides have left, prints their comparison as `compare` does, and returns the exit code. After
 * an interrupt it prints the comparison so far. */
int br_sides_finish(const BrSides *sides, gboolean json, gboolean all, GError **error);
