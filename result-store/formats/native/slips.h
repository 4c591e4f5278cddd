/* Slips in the rows of files that users may have written, which would otherwise lose a check in silence. */
#pragma once

#include "result-store/model/result.h"

/* Names each unknown quantity once, and each unit that is misspelt or does not suit a row's quantity. */
void br_warn_of_slips(BrResult *result);
