/* Calling Slurm's commands. Nothing here needs accounting to be set up. */
#pragma once

#include "runner/slurm/slurm-output.h"

/* BrSlurmNode by name, for the nodes of `partitions` (between commas), or of all for NULL. */
GHashTable *br_slurm_nodes(const char *partitions, GError **error);

/* This user's jobs (BrSlurmJob), with those that ended in the last few minutes. */
GPtrArray *br_slurm_jobs(GError **error);

/* Runs the sbatch command line `words` and returns the job's id. On failure, `*full` says whether the cause
 * is a limit on the number of jobs, which waiting cures. */
char *br_slurm_submit(char *const *words, gboolean *full, GError **error);

/* `ids` is of char *. It works after an interrupt too. */
gboolean br_slurm_cancel(const GPtrArray *ids, GError **error);

/* The lowest MaxSubmitJobs of this user's associations; G_MAXUINT if there is none, or no accounting. */
guint br_slurm_submit_limit(void);

/* Fails unless the commands that a run needs are on the PATH. */
gboolean br_slurm_check(GError **error);
