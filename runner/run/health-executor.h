/* What `health` adds to each trial. It takes the card's own record, loads no device that another process is
 * working on, and spends no more time on one that has hung. */
#pragma once

#include "runner/run/executor.h"

/* Takes `inner`, which does the work, and borrows `device`. */
BrExecutor *br_health_executor_new(BrExecutor *inner, const BrDevice *device);
