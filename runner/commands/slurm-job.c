#include "runner/cli/command.h"
#include "runner/slurm/node-job.h"

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrBatch) batch = br_batch_open(call->operands[0], error);
    if (!batch)
        return BR_EXIT_FAILED;
    const BrNode *node = g_hash_table_lookup(batch->by_name, call->operands[1]);
    if (node)
        return br_node_job_run(batch, node, error);
    br_fail(error, BR_ERROR_USAGE, "%s has no node '%s'", call->operands[0], call->operands[1]);
    return BR_EXIT_USAGE;
}

const BrCommand br_command_slurm_job = {
    .name = "slurm-job",
    .operands = "BATCH-FILE NODE",
    .summary = "Do one node's part of 'run --slurm'",
    .help = "The job scripts call this; 'benchrun run SUITE --slurm --dry-run' shows them.\n",
    .min_operands = 2,
    .max_operands = 2,
    .hidden = TRUE,
    .run = run,
};
