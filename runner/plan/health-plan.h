/* The plan of `health`: a level's suite, with time limits that are tight enough to show a hang. */
#pragma once

#include "result-store/model/device.h"
#include "runner/plan/plan.h"

#define BR_HEALTH_LONGEST_S 86400

typedef struct {
    const char *level; /* "quick", or "standard" or NULL */
    double duration_s; /* of the memory test and the burn together; 0 leaves it to the level */
    double patience_s; /* how long a test may overrun; 0 leaves it to the level */
    const char *api;   /* or NULL */
    guint gpus;
} BrHealthSettings;

/* It also has this process and its children wait no longer for a driver's list of devices than for a test. */
BrPlan *br_health_plan(const BrHealthSettings *settings, GError **error);

/* A copy of such a plan for one of br_health_devices(), through that device's API. */
BrPlan *br_health_plan_for(const BrPlan *plan, const BrDevice *device, GError **error);
