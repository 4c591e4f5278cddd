/* The course of one job: its hooks and its trials, in order. It stores and shows nothing. */
#pragma once

#include "runner/run/display.h"
#include "runner/trial/stage.h"
#include "runner/trial/stopping.h"

typedef struct {
    const BrJob *job;
    guint index; /* in the plan */
    BrTally *tally;
    const BrStage *stage; /* set before the first trial, as are `quick` and `device` */
    gboolean quick;
    const json_t *device;
    /* Private. */
    json_t *notes;
    GPtrArray *lingering; /* not NULL from the first hook to the last */
} BrJobRun;

BrJobRun *br_job_run_new(const BrJob *job, guint index);
void br_job_run_free(BrJobRun *run);

/* Runs the next trial with the hooks before it, and those after it if it is the last; adds it to the tally.
 * What they print goes to `log`. After an interrupt it returns NULL with no error. */
BrTrial *br_job_run_trial(BrJobRun *run, GString *log, BrDisplay *display, GError **error);

/* Ends the job with a trial that has the status and reason of `failure`. */
BrTrial *br_job_run_give_up(BrJobRun *run, const BrValue *failure);
