/* Judges whether devices are healthy, from what is stored of them. docs/health.md states the rules. */
#pragma once

#include "result-store/analysis/health/expect.h"

/* A BrDeviceHealth for each identity, which it borrows. `expectation` may be NULL. Figures that the audit has
 * flagged as impossible are no evidence. */
GPtrArray *br_health_judge(const BrResult *result, const BrExpectation *expectation,
                           const BrDeviceLimits *limits);
