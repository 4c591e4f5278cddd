/* The schedule of a machine's devices: their sessions run in turn or together, each in rounds. */
#pragma once

#include "runner/run/session.h"

/* `sessions` is of BrSession. Returns whether the trials of all could be stored, and prints why not. One
 * session's error does not stop the others; an interrupt does. */
gboolean br_schedule_devices(const GPtrArray *sessions, gboolean parallel);
