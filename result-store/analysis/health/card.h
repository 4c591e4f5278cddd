/* The checks that go by what the card says of itself. */
#pragma once

#include "result-store/analysis/health/examinee.h"

/* The link's width and speed, and the pinned transfers over it. */
void br_check_bus(const BrExaminee *examinee);

/* Its counts of errors, and the driver's events. */
void br_check_record(const BrExaminee *examinee);
