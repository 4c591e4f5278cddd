/* A node's job script and its sbatch command. Users' text never goes into an #SBATCH line, whose quoting is
 * not the shell's. */
#pragma once

#include "runner/slurm/batch.h"

/* Fails with a usage error for a word that is no option, or one that benchrun must set itself. `options` may
 * be NULL. */
gboolean br_script_check_options(char *const *options, GError **error);

/* Whether the jobs ask Slurm for all of a node's GPUs, which they do unless the user has asked otherwise. */
gboolean br_script_asks_for_gpus(const BrBatch *batch);

char *br_script_text(const BrBatch *batch, const BrNode *node);

/* The words that submit the script, once it is stored at br_batch_file(batch, node->name, "sh"). */
GStrv br_script_command(const BrBatch *batch, const BrNode *node);

/* Prints the command and script of each node that is wanted. */
void br_script_print_all(const BrBatch *batch, gboolean json);
