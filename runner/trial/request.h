/* What one trial is asked to measure. */
#pragma once

#include "runner/plan/plan.h"

/* The session owns all of it. */
typedef struct {
    const BrPlan *plan;
    const BrJob *job;
    guint job_index;
    guint number;           /* from 1 */
    gboolean *wanted;       /* for each of the job's planned rows, whether this trial is for it */
    GPtrArray *found;       /* of BrRow: the rows that the logs of the job's earlier trials have shown */
    const BrDevice *device; /* or NULL */
    json_t *notes;          /* what the profile's scripts have left for the job so far; see home.h */
} BrTrialRequest;
