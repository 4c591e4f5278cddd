/* `run` and `resume` on this machine. Each returns the exit code. */
#pragma once

#include "result-store/model/result.h"
#include "runner/plan/plan.h"
#include "runner/run/order.h"

/* Every identity is made before the first trial, so that `resume` knows of the devices that had no turn. */
int br_local_run(const BrOrder *order, gboolean json, GError **error);

/* Prints the plan and its devices. */
int br_local_show(const BrOrder *order, const BrPlan *plan, gboolean json, GError **error);

/* Finishes `identities` (of BrIdentity). Those that began together go on together. One that cannot go on here
 * is reported, and does not hold up the others. One report covers them all. */
int br_local_resume(const char *result_path, const GPtrArray *identities, gboolean json, GError **error);
