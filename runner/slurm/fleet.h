/* `run --slurm`, and `resume` of what it began. */
#pragma once

#include "result-store/model/result.h"
#include "runner/slurm/batch.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/option.h"

/* From the command line. */
typedef struct {
    char *nodelist; /* these three are for `run` only */
    char *partition;
    gboolean dry_run;
    GStrv sbatch;
    char *max_jobs;
    gboolean no_wait;
    gboolean json;
} BrFleetOptions;

/* Those that `run` and `resume` share. */
extern const BrCommandOption br_fleet_options[];

/* Whether any was given that has a meaning only on Slurm. */
gboolean br_fleet_options_given(const BrFleetOptions *options);

/* Fails with a usage error if any was, and `slurm` is not set. */
gboolean br_fleet_options_check(const BrFleetOptions *options, gboolean slurm, GError **error);

/* Stores a batch, submits its jobs and, unless told not to, waits for them or for an interrupt. */
BrBatch *br_fleet_submit(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options,
                         GError **error);

/* The same with a report, or a dry run. Returns the exit code. */
int br_fleet_run(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options, GError **error);

typedef struct {
    guint batches; /* that the result has */
    guint resumed; /* of those, with something missing */
    int code;
} BrFleetOutcome;

/* Submits what the result's batches lack; with `id`, only the node of that identity. It takes the identities
 * that it answers for out of `unfinished` (of BrIdentity, from `result`). One batch's error is printed, and
 * does not hold up the others. */
gboolean br_fleet_resume(const char *result_path, const BrResult *result, const char *id,
                         GPtrArray *unfinished, const BrFleetOptions *options, BrFleetOutcome *outcome,
                         GError **error);
