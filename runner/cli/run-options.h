/* The options of a command that runs tests. */
#pragma once

#include "runner/plan/planner.h"
#include "runner/terminal/option.h"

typedef struct {
    char *save, *id, *device, *api, *trials, *timeout;
    char *command, *match, *unit, *proportion;
    GStrv options, variables;
    gboolean parallel, defaults, quick, power, retune, ignore_dependencies, ignore_exit_status;
} BrRunOptions;

/* All of them, and those among them that mean the same however the trials are scheduled and stored. */
extern const BrCommandOption br_run_options[];

/* Those of them that let a test run, or count, despite something. */
extern const BrCommandOption br_lenient_options[];
extern const BrCommandOption br_test_options[];

/* Checks the values that a plan depends on. `settings` borrows from `options`. */
gboolean br_run_options_read(const BrRunOptions *options, BrPlanSettings *settings, GError **error);

/* The tests that `names` stand for, or the one of --command. */
BrSelection *br_run_options_select(const BrRunOptions *options, char *const *names, GError **error);

/* Warns of options that a profile will not heed. Fails only if benchrun could run none of them on any
 * machine. */
gboolean br_run_options_check_profiles(const BrRunOptions *options, const BrSelection *selection,
                                       gboolean on_many_nodes, GError **error);
