/* The log that is kept of a trial: what its hooks and its program printed, each part bounded. */
#pragma once

#include "result-store/store/trial.h"
#include "runner/system/supervisor.h"

/* Appends a part, unless `text` is empty. */
void br_trial_log_add(GString *log, const char *heading, const GString *text);

/* Appends the command, its output and how it ended. */
void br_trial_log_add_process(GString *log, const char *command, const BrProcess *process);

/* Writes `log`, unless it is empty, into the identity's folder and names it in `trial`. */
gboolean br_trial_log_store(const GString *log, const char *identity_path, guint attempt, BrTrial *trial,
                            GError **error);
