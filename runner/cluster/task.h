/* Runs identities on this machine, in turn or together. */
#pragma once

#include "result-store/store/identity.h"
#include "runner/execute/plan.h"

/* An identity with all that it takes to run it here. */
typedef struct {
    BrIdentity *identity;
    BrPlan *plan;
    json_t *device; /* or NULL */
    gboolean resumed;
} BrTask;

/* Both take `identity`. `device` is one of br_devices_list(), or a JSON null. */
BrTask *br_task_begin(BrIdentity *identity, json_t *device, GError **error);

/* Fails unless this machine has the identity's device and driver, or with no device its processor. */
BrTask *br_task_resume(BrIdentity *identity, GError **error);

void br_task_free(BrTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrTask, br_task_free)

/* An empty list that frees its tasks. */
GPtrArray *br_tasks_new(void);

/* Returns whether the trials of all could be stored, and prints why not. One task's trouble does not stop the
 * others; an interrupt does. */
gboolean br_tasks_execute(const GPtrArray *tasks, gboolean parallel);

/* Reports as br_outcome_report() does, and returns the exit code. `stored` is from br_tasks_execute(). */
int br_tasks_report(const GPtrArray *tasks, gboolean stored, gboolean json, GError **error);
