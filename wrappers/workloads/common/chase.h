/* The latency of a load: one chain of loads follows a random cycle through nodes that are 128 bytes apart. */
#pragma once

#include "wrappers/measure/bench.h"

/* Lays a cycle through the first `bytes` of `buffer`, a multiple of 4 KiB, and returns the seconds of one
 * hop. `likely_s` is a guess at them, from which the length of a launch is chosen. */
double br_measure_chase(BrBench *bench, const BrBuffer *buffer, guint64 bytes, double likely_s);
