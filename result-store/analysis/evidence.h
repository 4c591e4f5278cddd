/* Turns two sides' values of a row into the logarithms that are tested. Both values must be numbers above
 * zero, the baseline's first. `arrays` takes the memory that the evidence then points to, for g_free(). */
#pragma once

#include "result-store/analysis/uncertainty.h"

/* Sets the repeats to each side's trials or runs. */
void br_evidence_from_trials(BrEvidence *evidence, const BrValue *const values[2], BrProportion proportion,
                             GPtrArray *arrays);

/* Sets the pairs, from the trials whose number both sides have, and the ratio to the geometric mean of those
 * pairs' ratios if there are any. */
void br_evidence_from_pairs(BrEvidence *evidence, const BrValue *const values[2], BrProportion proportion,
                            GPtrArray *arrays);
