/* How many values an audit held against a limit, and why it could not hold the others. */
#pragma once

#include "result-store/model/json.h"

typedef enum {
    BR_GAP_NONE, /* the value was held against a limit */
    BR_GAP_UNKNOWN_UNIT,
    BR_GAP_UNKNOWN_QUANTITY,
    BR_GAP_NO_QUANTITY,
    BR_GAP_NO_DEVICE,
    BR_GAP_UNKNOWN_LIMIT,
    BR_GAP_SMALL,
    BR_GAP_UNBOUNDED,
    BR_GAP_NO_FIGURE,
    BR_GAP_COUNT,
} BrGap;

typedef struct {
    guint counts[BR_GAP_COUNT];
    json_t *names[BR_GAP_COUNT]; /* the keys are the units, quantities or devices in question */
} BrCoverage;

BrCoverage *br_coverage_new(void);
void br_coverage_free(BrCoverage *coverage);

/* Counts one value. `name` is the unit, quantity or device that the gap is about, or NULL. */
void br_coverage_count(BrCoverage *coverage, BrGap gap, const char *name);

/* Adds a sentence for each kind of gap to `notes` (of char *). */
void br_coverage_add_notes(const BrCoverage *coverage, GPtrArray *notes);

/* Sets "held": N and "not_held": [{"reason": ..., "count": N, "names": [...]}]. */
void br_coverage_to_json(const BrCoverage *coverage, json_t *object);
