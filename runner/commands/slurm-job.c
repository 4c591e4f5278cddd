#include "runner/cli/command.h"
#include "runner/slurm/node-job.h"

static int run(const BrCommand *command, char **argv, GError **error)
{
    g_auto(GStrv) operands = br_command_parse(command, argv, NULL, error);
    g_autoptr(BrBatch) batch = operands ? br_batch_open(operands[0], error) : NULL;
    if (!batch)
        return BR_EXIT_FAILED;
    const BrNode *node = g_hash_table_lookup(batch->by_name, operands[1]);
    if (node)
        return br_node_job_run(batch, node, error);
    br_fail(error, BR_ERROR_USAGE, "%s has no node '%s'", operands[0], operands[1]);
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
