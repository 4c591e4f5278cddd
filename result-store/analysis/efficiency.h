/* Performance per watt. */
#pragma once

#include "result-store/model/row.h"

/* The row as performance per watt, trial by trial, for the identities whose power was measured over the row's
 * own timed region. NULL when there are none, or higher is not better, or the row is a share or was
 * normalized. */
BrRow *br_efficiency(const BrRow *row);
