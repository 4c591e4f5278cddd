/* Gets each wanted node of a batch a job, within the submit limit, and follows the jobs. */
#pragma once

#include "runner/slurm/batch.h"

/* Sets `job`, `live`, `mishap` and `refused` of the wanted nodes. A node whose job is still in the queue
 * keeps that one. Without `wait`, it submits what the limit allows and returns.
 *
 * It returns early when br_interrupt_signal() is set, after cancelling the jobs that it submitted itself;
 * after a hang-up they run on. It fails only when Slurm stays out of reach. */
gboolean br_dispatch(BrBatch *batch, gboolean wait, GError **error);
