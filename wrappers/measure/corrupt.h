/* Faults that change a task's declared output after its step. Each adds what it did to `story`. */
#pragma once

#include "wrappers/measure/state.h"

/* Puts NaN (BR_FAULT_NAN) or a plausible wrong value (BR_FAULT_VALUE) into one element of one output. */
void br_corrupt_element(BrBench *bench, BrFault fault, GRand *random, GString *story);

/* Makes a piece of one output poison again, as if the step had never written it. */
void br_poison_piece(BrBench *bench, GRand *random, GString *story);
