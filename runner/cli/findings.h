/* What the commands audit, outliers and history share. */
#pragma once

#include "result-store/analysis/finding.h"
#include "runner/cli/command.h"

typedef struct {
    BrResult *result;
    gboolean json;
    double threshold; /* a fraction; set it to the default before parsing */
} BrFindingsRequest;

/* For the end of a command: the last result is left for the exit to free. */
void br_findings_request_clear(BrFindingsRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrFindingsRequest, br_findings_request_clear)

/* Parses the command line and loads its sources. With `threshold_help`, the command takes --threshold. */
gboolean br_findings_request_read(BrFindingsRequest *request, const BrCommand *command, char **argv,
                                  const char *threshold_help, GError **error);

/* Prints the findings under their identities, which keep the order of their first findings, or as JSON. Notes
 * and warnings go to standard error. */
void br_findings_print(const BrFindings *findings, const BrFindingsRequest *request);
