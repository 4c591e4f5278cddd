/* Reading a trial's log with one of the readers of other tools' output. */
#pragma once

#include "result-store/formats/common/format.h"

/* A result with one identity. Fails unless the log holds just one run, or numbers its devices and has one run
 * on `device`, which may be NULL. */
BrResult *br_tool_log_read(const BrFormat *reader, const char *log, const BrDevice *device, GError **error);

/* Removes the row's value, and returns it as that of one trial. */
BrValue *br_tool_log_take_value(const BrResult *run, const BrRow *row);
