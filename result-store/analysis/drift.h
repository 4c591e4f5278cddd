/* How far a row moves between whole runs, beyond what the trials of one run show. It follows from what the
 * row depends on, so it is known for stored and imported results too. */
#pragma once

#include "result-store/model/row.h"

/* What sets a row's pace. Rows of one kind drift together. */
typedef enum {
    BR_BOUND_UNKNOWN,
    BR_BOUND_DEVICE, /* a GPU alone */
    BR_BOUND_HOST,
    BR_BOUND_COUNT,
} BrBound;

/* A standard deviation between runs, as a fraction: from `least` for quiet trials to `most` for noisy ones,
 * and beyond on an overloaded host. Where the two are equal, the trials play no part. */
typedef struct {
    BrBound bound;
    double least, most;
} BrDrift;

/* The drift of a row whose bound is unknown. */
#define BR_DEFAULT_DRIFT 0.0055

/* Whether the host sets the pace of `row` on the device of `identity`: a transfer, a latency, a compilation,
 * or anything on a CPU. More trials narrow such a row little, since the host stays in one state for minutes.
 */
gboolean br_row_is_host_bound(const BrRow *row, const BrIdentity *identity);

/* Whether `row` is computed from the timings of others, and so adds no evidence to theirs. */
gboolean br_row_is_derived(const BrRow *row);

/* The drift that the row's profile declares, or else that of its bound. */
BrDrift br_row_drift(const BrRow *row, const BrIdentity *identity);

BrDrift br_drift_of(BrBound bound);

/* The drift of a run whose trials have the relative standard deviation `noise`. */
double br_drift_at(const BrDrift *drift, double noise);
