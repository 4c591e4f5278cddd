/* The runs in one SPEC report, and the identities base, peak and reference that they make. */
#pragma once

#include "result-store/formats/tools/runs.h"

typedef enum {
    BR_SPEC_BASE,
    BR_SPEC_PEAK,
    BR_SPEC_TUNINGS,
} BrSpecTuning;

/* One run of one benchmark. Numbers that the report does not give are NAN. */
typedef struct {
    double seconds;
    double ratio;
    double reference_seconds;
    double copies;      /* in a rate run */
    const char *status; /* SPEC's code, such as "RE"; NULL for a run that succeeded */
} BrSpecRun;

typedef struct {
    BrIdentity *about;                 /* the system under test */
    double scores[BR_SPEC_TUNINGS];    /* as printed; NAN when not */
    gboolean skipped[BR_SPEC_TUNINGS]; /* the score is printed as "Not Run" */
    /* Private. */
    GPtrArray *benchmarks;
    GHashTable *by_name;
} BrSpecReport;

BrSpecReport *br_spec_report_new(void);
void br_spec_report_free(BrSpecReport *report);

void br_spec_report_add(BrSpecReport *report, const char *name, BrSpecTuning tuning, const BrSpecRun *run);
gboolean br_spec_report_is_empty(const BrSpecReport *report);

/* Says that the runs added as base are peak's, for a table whose base columns were blank. */
void br_spec_report_move_to_peak(BrSpecReport *report);

/* Adds the report's identities to `runs`. */
void br_spec_report_put(BrSpecReport *report, BrRuns *runs);
