/* What a run on many nodes says when it ends. */
#pragma once

#include "runner/slurm/batch.h"

/* Names each node that lacks something or had failures, and prints a table of all, or the batch's identities
 * as JSON. Returns the exit code. A node whose job is still in the queue is no failure. */
int br_batch_summarize(BrBatch *batch, gboolean json, GError **error);
