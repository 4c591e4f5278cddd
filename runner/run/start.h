/* Starting a run on this machine. */
#pragma once

#include "runner/run/order.h"

/* A BrSession for each device. Every identity is made before the first trial, so that `resume` knows of the
 * devices that had no turn. */
GPtrArray *br_start_sessions(const BrOrder *order, BrPlan *plan, GError **error);

/* Starts and runs those sessions, and returns the exit code. */
int br_start_run(const BrOrder *order, BrPlan *plan, gboolean json, GError **error);

/* Only prints the plan and its devices, and returns the exit code. */
int br_start_dry_run(const BrOrder *order, const BrPlan *plan, gboolean json, GError **error);
