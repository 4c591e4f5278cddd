/* Makes the plan of a run from the chosen profiles and the command line. It runs nothing. */
#pragma once

#include "runner/plan/plan.h"
#include "runner/profile/selection.h"

typedef struct {
    char *const *options; /* see choices.h; these three may be NULL */
    const char *presets;
    const char *api;
    gboolean needs_device; /* even if no profile says so */
    gboolean defaults;     /* each option takes its default, as under a suite's Mode DEFAULTS */
    guint trials;          /* 0 leaves it to each profile, as does a timeout of 0 */
    double timeout_s;
    gboolean paired; /* for a side of `ab`: a warm-up, and then at most `trials` if that is set */
    gboolean quick;
    gboolean power;
    gboolean retune;
    gboolean ignore_dependencies, ignore_exit_status;
    char *const *variables; /* "NAME=VALUE"; may be NULL */
} BrPlanSettings;

BrPlan *br_plan_make(const BrSelection *selection, const BrPlanSettings *settings, GError **error);
