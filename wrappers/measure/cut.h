/* --fault group: a step that does only part of its work. */
#pragma once

#include "wrappers/measure/state.h"

/* Runs one step in which, at random,
 *   one group of one kernel skips half of the turns of its busiest loop, or with no loop loses half its
 * items; or, if the step launches no kernel, one transfer leaves out a piece; or, if it is all a library's
 * work, a piece of the output is still poison afterwards. Adds which to `story`, and fails unless it took
 * effect. Returns the step's seconds. */
double br_cut_step(BrBench *bench, const BrTask *task, gpointer state, GRand *random, GString *story);

/* Runs one step with the rewritten kernels but no fault, to show that the rewriting alone spoils nothing. */
double br_uncut_step(BrBench *bench, const BrTask *task, gpointer state);
