/* Printing a result. */
#pragma once

#include <stdio.h>

#include "result-store/model/result.h"

/* For each identity: its device, then a line per row with value, spread, trials and share of the limit. With
 * `describe`, its hardware and software too. On a terminal, a `_pcie` form stands beside its row. */
void br_print_result_table(const BrResult *result, gboolean describe, FILE *stream);

/* Its JSON form, to standard output. */
gboolean br_print_result_json(const BrResult *result, GError **error);
