#pragma once

#include "wrappers/measure/state.h"

/* Chooses the task's variant, by trying each or from the cache, and prepares it. Returns the work in one
 * step. */
double br_tune(BrBench *bench, const BrTask *task, gpointer state);
