/* What a run says when it ends. */
#pragma once

#include "result-store/model/result.h"
#include "runner/run/session.h"

/* "RESULT:ID". */
char *br_identity_folder_label(const BrIdentityFolder *folder);

/* A benchrun command that the user can paste: it starts with $BENCHRUN_COMMAND, if a launcher has set that.
 */
char *br_outcome_command(const char *const *words);

typedef struct {
    guint measured;
    guint failed; /* in any trial */
} BrRowCounts;

BrRowCounts br_outcome_count_rows(const BrResult *result, const BrIdentity *identity);

/* The identities of `sessions` (BrSession), as they are stored now. */
BrResult *br_outcome_load(const char *result_path, const GPtrArray *sessions, GError **error);

/* Prints the command that resumes `label`, and returns the exit code for br_interrupt_signal(). */
int br_outcome_interrupted(const char *label);

/* Prints the tables or JSON of `sessions` (BrSession, all of one result), or after an interrupt the command
 * that resumes them. `stored` says whether all their trials could be stored. Returns the exit code: a failure
 * if not, or if any row failed in any trial, or if one of them measured nothing. */
int br_outcome_report(const GPtrArray *sessions, gboolean stored, gboolean json, GError **error);
