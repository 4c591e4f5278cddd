/* What the commands audit, outliers and history share. */
#pragma once

#include "result-store/analysis/finding.h"
#include "runner/cli/command.h"

typedef struct {
    BrResult *result;
    gboolean json;
    double threshold; /* a fraction; set it to the default before reading */
} BrFindingsRequest;

/* For the end of a command: the last result is left for the exit to free. */
void br_findings_request_clear(BrFindingsRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrFindingsRequest, br_findings_request_clear)

/* Loads the sources. `threshold` is the value of --threshold, or NULL. */
gboolean br_findings_request_read(BrFindingsRequest *request, const BrCall *call, const char *threshold,
                                  GError **error);

/* Prints the findings under their identities, which keep the order of their first findings, or as JSON. Notes
 * and warnings go to standard error. */
void br_findings_print(const BrFindings *findings, const BrFindingsRequest *request);
