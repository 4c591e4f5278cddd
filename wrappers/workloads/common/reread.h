/* The bandwidth of reading one working set over and over, with the whole device. */
#pragma once

#include "wrappers/measure/bench.h"

/* The seed of the BR_NOISE_BITS that the buffer must hold. */
#define BR_REREAD_SEED 17

/* Rereads the first `bytes` of `buffer`, a multiple of 4 KiB, and returns the bytes per second. `likely_rate`
 * is a guess at them, from which the length of a launch is chosen. */
double br_measure_rereading(BrBench *bench, const BrBuffer *buffer, guint64 bytes, double likely_rate);
