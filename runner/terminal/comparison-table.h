/* A comparison as people read it in a terminal. */
#pragma once

#include <stdio.h>

#include "result-store/analysis/compare.h"

#define BR_ALL_HELP "On a terminal, show every row, as a pipe gets them"

/* What differs between the systems, the rows, the rows that only one side has, and the summary. A terminal
 * gets the folded form instead, unless `all` is set. */
void br_print_comparison(const BrComparison *comparison, gboolean all, FILE *stream);
