/* A comparison as people read it in a terminal. */
#pragma once

#include <stdio.h>

#include "result-store/analysis/compare.h"

/* What differs between the systems, the rows, the rows that only one side has, and the summary. */
void br_print_comparison(const BrComparison *comparison, FILE *stream);
