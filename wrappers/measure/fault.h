/* The checked batch of a task, and the faults that --fault plants in it to test the check. */
#pragma once

#include "wrappers/measure/state.h"

/* Indexed by BrFault. */
extern const char *const br_fault_names[BR_FAULTS];

/* Poisons the task's output, runs `steps` steps and checks the output. Returns the seconds for one step. */
double br_checked_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps);
