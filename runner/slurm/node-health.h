/* What `health` says of the nodes that have delivered too little to be judged by their identities. */
#pragma once

#include "result-store/model/result.h"
#include "runner/slurm/batch.h"

/* Adds a BrDeviceHealth to `devices` for each such node of the batch. `result` is the batch's, as it is
 * stored now. A node that is short of GPUs fails, and any other is unknown. */
void br_node_health_add(BrBatch *batch, const BrResult *result, GPtrArray *devices);
