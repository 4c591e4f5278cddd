/* What a batch's job does on its node. */
#pragma once

#include "runner/slurm/batch.h"

/* Finishes the node's identities, and makes and runs one for each device that has none, so it can be repeated
 * after any mishap. Returns the exit code, which is 0 even if tests failed: that is a result. */
int br_node_job_run(const BrBatch *batch, const BrNode *node, GError **error);
