/* Starting a run on this machine. Each function returns the exit code. */
#pragma once

#include "runner/run/order.h"

/* Every identity is made before the first trial, so that `resume` knows of the devices that had no turn. */
int br_start_run(const BrOrder *order, BrPlan *plan, gboolean json, GError **error);

/* Only prints the plan and its devices. */
int br_start_dry_run(const BrOrder *order, const BrPlan *plan, gboolean json, GError **error);
