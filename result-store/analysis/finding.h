/* What audit, outliers and history find. */
#pragma once

#include "result-store/analysis/coverage.h"
#include "result-store/model/result.h"

typedef enum {
    BR_FINDING_IMPOSSIBLE,
    BR_FINDING_UNDERREPORTED,
    BR_FINDING_FAILED,
    BR_FINDING_NOISY,
    BR_FINDING_THROTTLED,
    BR_FINDING_SHARED_DEVICE,
    BR_FINDING_SLOW,
    BR_FINDING_STEP,
    BR_FINDING_KIND_COUNT,
} BrFindingKind;

typedef struct {
    BrFindingKind kind;
    const BrIdentity *identity; /* borrowed from the result, as is the row */
    const BrRow *row;
    char *message;    /* the evidence */
    double ratio;     /* to the peers or the runs before, turned so that above 1 is better; or NAN */
    GPtrArray *clues; /* of char *: what may explain it; NULL when nothing does */
} BrFinding;

/* Must not outlive the result that it was made from. */
typedef struct {
    GPtrArray *items;     /* of BrFinding */
    GPtrArray *notes;     /* of char *: what was not judged, and why */
    guint judged;         /* how many values were examined */
    BrCoverage *coverage; /* of an audit; else NULL */
} BrFindings;

BrFindings *br_findings_new(void);
void br_findings_free(BrFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrFindings, br_findings_free)

/* Returns the new finding, which `findings` owns. */
BrFinding *br_findings_add(BrFindings *findings, BrFindingKind kind, const BrIdentity *identity,
                           const BrRow *row, const char *format, ...) G_GNUC_PRINTF(5, 6);
void br_findings_note(BrFindings *findings, const char *format, ...) G_GNUC_PRINTF(2, 3);
guint br_findings_count(const BrFindings *findings, BrFindingKind kind);

/* {"findings": [...], "notes": [...], "judged": N}, and any coverage. Each message ends with the finding's
 * clues. */
json_t *br_findings_to_json(const BrFindings *findings);

void br_finding_add_clue(BrFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *br_finding_kind_name(BrFindingKind kind);

/* A figure as messages give it: "3044 GB/s". */
char *br_finding_figure(double number, const char *unit);

/* Why `value` counts as a failure: it failed, timed out, is a pass/fail that did not pass, or lost some of
 * its trials, or gave a wrong answer before a rerun. NULL when it does not, or is NULL itself. */
char *br_finding_failure(const BrValue *value);

/* What the row had before its reruns, or only its wrong answers; NULL when nothing is known of that. */
char *br_finding_earlier(const BrValue *value, gboolean only_wrong);
