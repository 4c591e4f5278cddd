/* Dates as people and spreadsheets write them. */
#pragma once

#include "result-store/model/result.h"

/* Rewrites each identity's time that is not ISO 8601 as such. Whether 2/7/2026 starts with the day follows
 * from the other dates. What is ambiguous, or no date, moves to the detail "time" with a warning. */
void br_dates_settle(BrResult *result);
