/* A comparison in a few sentences of plain text. */
#pragma once

#include "result-store/analysis/compare.h"

/* Which identity wins, and by how much, as far as the overall verdicts bear that out. */
char *br_answer_ranking(const BrComparison *comparison);

/* Whether one row decides that, how many rows really differ, and how many are lost. May be "". */
char *br_answer_rows(const BrComparison *comparison);

/* One after the other. */
char *br_answer(const BrComparison *comparison);
