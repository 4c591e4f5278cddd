/* Fills a trial with readings, from what its program left or from the reason that it left nothing. */
#pragma once

#include "result-store/store/trial.h"
#include "runner/system/supervisor.h"
#include "runner/trial/request.h"

/* Each of these also sets the trial's status and reason.
 *
 * `lines` is from br_json_lines_read(). A wanted row that it lacks fails. If `failure` is not NULL the
 * program has failed, and no figure of its counts. */
void br_readings_from_json(BrTrial *trial, const BrTrialRequest *request, const json_t *lines,
                           const BrValue *failure);

/* A row that the log lacks fails if an earlier trial had it, or if the log gives none. */
void br_readings_from_log(BrTrial *trial, const BrTrialRequest *request, const GString *log);

/* Takes `values`, one for each of the profile's monitors. */
void br_readings_from_monitors(BrTrial *trial, const BrTrialRequest *request, BrValue **values);

/* Gives every row that the trial was for the status and reason of `failure`, in place of any readings. */
void br_readings_fail(BrTrial *trial, const BrTrialRequest *request, const BrValue *failure);

/* Fails all of the job's rows, whatever other trials gave them, even if this one is a warm-up. */
void br_readings_revoke(BrTrial *trial, const BrTrialRequest *request, const char *reason);

/* The one row of a --command that has succeeded. */
void br_readings_from_command(BrTrial *trial, const BrTrialRequest *request, const BrProcess *process);

/* Whether the program was stopped, and gave what it had for every row. Such a trial is kept. */
gboolean br_readings_stopped_early(const BrTrial *trial);
