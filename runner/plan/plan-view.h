/* A plan as --dry-run shows it. */
#pragma once

#include "runner/plan/plan.h"

/* `devices` may be NULL. Unless the run is for `many`, the first is its device. */
void br_plan_print(const BrPlan *plan, const GPtrArray *devices, gboolean many, gboolean json);
