/* What a batch's nodes have delivered, and what each still lacks. It goes by the store alone, since Slurm
 * soon forgets a job. */
#pragma once

#include "result-store/model/result.h"
#include "runner/slurm/batch.h"

/* A node's job says which devices it is about to measure (NULL if it could not list them), whether it
 * got as far as to look for them, and what went wrong if `trouble` is not NULL. It replaces the report of the
 * node's last job. */
gboolean br_node_status_write(const BrBatch *batch, const BrNode *node, const GPtrArray *devices,
                              gboolean looked, const char *trouble, GError **error);

/* Sets `finished`, `failed`, `lack` and `short_of_gpus` of every node. `result` is the batch's, as it is
 * stored now. */
void br_node_status_read_all(BrBatch *batch, const BrResult *result);
