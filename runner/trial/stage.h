/* A profile made ready to run: installed, with its program found and its environment set. */
#pragma once

#include "runner/plan/plan.h"
#include "runner/sensors/sampler.h"

typedef struct {
    const BrProfile *profile;
    BrValue *failure; /* why it is not ready, or NULL */
    char *program;
    char *folder; /* that it runs in */
    char *scratch;
    GStrv environment;
    BrSampler *sampler;   /* of the device */
    gboolean reads_power; /* kernels are kept running long enough for a power reading */
} BrStage;

/* `device` may be NULL. The stage gets a folder of its own in `scratch`. */
BrStage *br_stage_new(const BrProfile *profile, const BrPlan *plan, const BrDevice *device,
                      const char *scratch);
void br_stage_free(BrStage *stage);
