/* Where the threads of a CPU's driver run. */
#pragma once

#include "wrappers/measure/bench.h"

/* Gives each a core of its own until the case ends. Under short launches, Linux may otherwise keep two on one
 * core for the life of the process, which halves the rate of two cores. A thread that the driver or the user
 * has placed stays, and so do all where the device is only a part of the processor. */
void br_spread_threads(BrBench *bench);
