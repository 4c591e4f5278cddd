#pragma once

#include "wrappers/measure/bench.h"

/* The time that one pinned upload and one pinned download of these sizes take, for SHOC's `_pcie` metrics.
 * The power of two at or below each size, up to 64 MiB, is really moved and checked, and its time is scaled.
 * It leaves the case's variant and details alone. */
double br_bus_seconds(BrBench *bench, guint64 up_bytes, guint64 down_bytes);

/* Reports the rate of `timing` as `key`, and as KEY_pcie with the time of those two transfers added. */
void br_report_with_bus(BrBench *bench, const char *key, BrTiming timing, BrLimit limit, guint64 up_bytes,
                        guint64 down_bytes);
