/* Runs identities on this machine, in turn or together. */
#pragma once

#include "result-store/store/identity-folder.h"
#include "runner/plan/plan.h"

/* An identity with all that it takes to run it here. */
typedef struct {
    BrIdentityFolder *folder;
    BrPlan *plan;
    json_t *device; /* or NULL */
    gboolean resumed;
} BrTarget;

/* Both take `folder`. `device` is one of br_devices_list(), or a JSON null. */
BrTarget *br_task_begin(BrIdentityFolder *folder, json_t *device, GError **error);

/* Fails unless this machine has the identity's device and driver, or with no device its processor. */
BrTarget *br_task_resume(BrIdentityFolder *folder, GError **error);

void br_task_free(BrTarget *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrTarget, br_task_free)

/* An empty list that frees its tasks. */
GPtrArray *br_tasks_new(void);

/* Returns whether the trials of all could be stored, and prints why not. One task's trouble does not stop the
 * others; an interrupt does. */
gboolean br_tasks_execute(const GPtrArray *tasks, gboolean parallel);

/* Reports as br_outcome_report() does, and returns the exit code. `stored` is from br_tasks_execute(). */
int br_tasks_report(const GPtrArray *tasks, gboolean stored, gboolean json, GError **error);
