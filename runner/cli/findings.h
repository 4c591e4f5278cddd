/* What the commands audit, outliers and history share. */
#pragma once

#include "result-store/analysis/finding.h"
#include "runner/cli/command.h"

typedef struct {
    char *threshold; /* a percentage */
} BrFindingsOptions;

/* For a command with those options. `threshold` is a fraction, and keeps its default if none is given. */
BrResult *br_findings_load(const BrCall *call, double *threshold, GError **error);

/* Prints the findings under their identities, which keep the order of their first findings, or as JSON. Notes
 * and warnings go to standard error. */
void br_findings_print(const BrFindings *findings, const BrResult *result, gboolean json);
