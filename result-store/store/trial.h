/* One finished trial of one job, as the journal keeps it. */
#pragma once

#include "result-store/model/row.h"

/* What a trial gave for one row. Failures are readings too: a row with no reading has not been tried. */
typedef struct {
    guint index;         /* index into the "rows" of the plan's job; unused when `row` is set */
    BrRow *row;          /* the definition of a row that the plan could not foresee, or NULL */
    BrCurvePoint *point; /* for one of the points that a planned row's key has given, or NULL */
    /* The figure, without samples. Of its details, "min" and "max" are combined over the trials, each member
     * of the object "trial" is collected into an array under "trials", and the rest are kept from the first
     * trial. */
    BrValue *value;
} BrReading;

typedef struct {
    guint job;    /* index into the plan's "jobs" */
    guint number; /* from 1 */
    BrStatus status;
    char *reason; /* set unless the status is ok */
    double seconds;
    char *log;           /* relative to the identity's folder, or NULL */
    gboolean ignored;    /* a warm-up: kept, but its readings do not count */
    gboolean gave_up;    /* its job must not be tried again; a field of the details */
    GPtrArray *readings; /* of BrReading */
    json_t *details;     /* never NULL. If not empty, it shows in the identity's details under "trials" */
} BrTrial;

BrTrial *br_trial_new(guint job, guint number);
void br_trial_free(BrTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrTrial, br_trial_free)

/* Takes `row`, which may be NULL, and `value`. The trial owns the reading that is returned. */
BrReading *br_trial_add_reading(BrTrial *trial, guint index, BrRow *row, BrValue *value);

json_t *br_trial_to_json(const BrTrial *trial);
BrTrial *br_trial_from_json(const json_t *json, GError **error);
