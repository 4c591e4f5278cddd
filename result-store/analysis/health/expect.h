/* Holding a device to a site's own figures. */
#pragma once

#include "result-store/analysis/health/examinee.h"

typedef struct {
    const BrResult *result;
    /* Its identities that give no time, API or hardware are lists of floors. All others are good runs. */
    gboolean has_floors;
} BrExpectation;

/* An identity of the expectation applies if it names the examinee's model, or none. */
void br_check_expectation(const BrExaminee *examinee, const BrExpectation *expectation);
