/* From trials to values. Nothing derived is stored. */
#pragma once

#include "result-store/model/result.h"
#include "result-store/store/trial.h"

/* How much of a run's trials is kept. */
typedef enum {
    BR_DEPTH_WHOLE,
    /* Of the sensors only the throttling and the means, and of the readings' details only those that are true
     * or false, such as "cached": for a fleet the rest would take gigabytes. It is for a command that only
     * judges figures. What is read so must not be stored or exported. */
    BR_DEPTH_SUMMARIES,
} BrDepth;

/* Adds up the trials of one run, one at a time.
 *
 * A value is the mean of the trials that gave a figure, and is flagged if others did not. One wrong answer
 * fails the row whatever the other trials gave: a device that sometimes miscomputes has no speed worth
 * quoting. A rerun's trials replace those of the rows that it measures. */
typedef struct BrDerivation BrDerivation;

/* Borrows `identity`, whose details receive the trials' own, and `plan`. */
BrDerivation *br_derivation_new(BrIdentity *identity, const json_t *plan, BrDepth depth);
void br_derivation_free(BrDerivation *derivation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrDerivation, br_derivation_free)

/* `trial` is as br_trial_from_json() gave it. */
void br_derivation_add(BrDerivation *derivation, const BrTrial *trial);

/* Adds the values to `result`, with rows in the order of the plan. Call it once. */
void br_derivation_finish(BrDerivation *derivation, BrResult *result);
