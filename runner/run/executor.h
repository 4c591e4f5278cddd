/* An executor does the work of a session's trials. The session decides which trial comes next and stores it,
 * so tests can give it an executor that starts no process. */
#pragma once

#include "runner/run/display.h"
#include "runner/trial/request.h"

/* A BrValue that a function returns is the caller's. It says why the job cannot go on, and is NULL when all
 * is well. What hooks and programs print goes to `log`. */
typedef struct BrExecutor BrExecutor;
struct BrExecutor {
    /* Called for each job that has trials left, before the first trial of any. */
    BrValue *(*prepare)(BrExecutor *executor, const BrTrialRequest *request);

    /* Called before each trial. */
    BrValue *(*begin)(BrExecutor *executor, const BrTrialRequest *request, GString *log);

    /* Fills in `trial`. A test that fails is a result, so this fails only when no process can be started. */
    gboolean (*measure)(BrExecutor *executor, const BrTrialRequest *request, BrTrial *trial, GString *log,
                        GError **error);

    /* Called after the job's last trial. An objection here rejects the job's figures. */
    BrValue *(*end)(BrExecutor *executor, const BrTrialRequest *request, GString *log);

    void (*free)(BrExecutor *executor);
};

/* The executor that installs the plan's profiles and runs their hooks and programs. It borrows its arguments.
 */
BrExecutor *br_executor_new(const BrPlan *plan, BrDisplay *display, GError **error);
