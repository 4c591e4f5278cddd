/* The text export that the Phoronix Test Suite offers to print after a run. */
#pragma once

#include "result-store/formats/common/format.h"

/* In the details of a run, while it is being read: the name that was typed for it, or that its bars have. */
#define BR_CONSOLE_NAME "saved_as"

/* Adds the bars in `text` to the runs of `result`. A bar that repeats a run's value gives it only a name, a
 * system and a direction; any other is a new value. FALSE when there are no bars to read. */
gboolean br_console_add_bars(BrResult *result, char *text);
