/* A comparison in as few lines as tell the truth: what differs is shown, and what is the same is counted. */
#pragma once

#include <stdio.h>

#include "result-store/analysis/compare.h"

/* The answer, each side's mean, the rows that differ, what was not judged, and the findings. */
void br_print_folded_comparison(const BrComparison *comparison, FILE *stream);

/* The answer alone, as one paragraph. */
void br_print_answer(const BrComparison *comparison, FILE *stream);
