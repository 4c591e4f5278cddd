/* The options of a command that runs tests. */
#pragma once

#include "runner/plan/planner.h"
#include "runner/terminal/option.h"

typedef struct {
    char *save, *id, *device, *api, *trials, *timeout;
    char *command, *match, *unit, *proportion;
    GStrv options, variables;
    gboolean parallel, defaults, quick, power, retune;
} BrRunOptions;

extern const BrCommandOption br_run_options[];

/* Checks the values that a plan depends on. `settings` borrows from `options`. */
gboolean br_run_options_read(const BrRunOptions *options, BrPlanSettings *settings, GError **error);

/* The tests that `names` stand for, or the one of --command. */
BrSelection *br_run_options_select(const BrRunOptions *options, char *const *names, GError **error);
