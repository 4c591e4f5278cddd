/* The regression gate: from a comparison's verdicts to an exit code. */
#pragma once

#include "result-store/analysis/compare.h"

/* Says on standard error what tripped the gate and what it could not judge. Returns BR_EXIT_GATE if a side
 * has regressed; else, if `strict`, BR_EXIT_UNDECIDED if a row of the baseline has an open verdict or none.
 */
int br_gate_apply(const BrComparison *comparison, gboolean strict);
