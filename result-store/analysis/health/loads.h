/* The checks that go by how the tests ended: the memory test, the burn, and any test that hung or erred. */
#pragma once

#include "result-store/analysis/health/examinee.h"

/* Gives each failed value to the check that it belongs to. Call it before the others. */
void br_check_failures(const BrExaminee *examinee);

void br_check_memory(const BrExaminee *examinee);
void br_check_arithmetic(const BrExaminee *examinee);
void br_check_load(const BrExaminee *examinee);
