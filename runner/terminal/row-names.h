/* Rows as a terminal names them, where room is short. */
#pragma once

#include "result-store/model/result.h"

/* A table from each BrRow to its name under its test's title. A label that all rows of the test start with,
 * such as "Benchmark: ", is left out. */
GHashTable *br_short_row_names(const BrResult *result);

/* A table from a BrRow to the row that is its `_pcie` form: the same work, timed with a transfer. */
GHashTable *br_pcie_forms(const BrResult *result);
