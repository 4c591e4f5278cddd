/* Measuring some of a finished run's rows again, into the same identity. A rerun adds jobs to the stored
 * plan, so it is journaled, interrupted and resumed as any run is. */
#pragma once

#include "runner/run/session.h"

/* All is borrowed. */
typedef struct {
    char *const *tests; /* empty for all */
    gboolean failed;    /* only what has failed: single rows, where the test can be asked for them */
    const char *command;
    /* Where set, these take the place of those that each test last ran with. */
    guint trials;
    double timeout_s;
    gboolean ignore_dependencies, ignore_exit_status;
} BrRerun;

/* Stores the rerun in the identity's folder at `path`, and returns the session that is to carry it out. NULL
 * with no error means that nothing has failed. */
BrSession *br_rerun_begin(const BrRerun *rerun, const char *path, GError **error);
