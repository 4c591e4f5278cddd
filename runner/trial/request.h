/* What one trial is asked to measure. */
#pragma once

#include "runner/plan/plan.h"

/* All is borrowed. */
typedef struct {
    const BrPlan *plan;
    const BrJob *job;
    guint job_index;
    guint number;           /* from 1 */
    const gboolean *wanted; /* for each of the job's planned rows, whether this trial is for it */
    const GPtrArray *found; /* of BrRow: the rows that the logs of the job's earlier trials have shown */
    const BrDevice *device; /* or NULL */
    json_t *notes;          /* what the profile's scripts have left for the job so far; see home.h */
} BrTrialRequest;
