/* SHOC's rows, under the names that its driver and its programs give them. */
#pragma once

#include "result-store/formats/tools/runs.h"

#define BR_SHOC_MAX_NAME 60

extern const BrTool br_tool_shoc;

/* What decides whether two figures of one name measure the same thing. Zero is the driver's default. */
typedef struct {
    guint size_class;
    guint devices;     /* above 1, the driver prints sums over the devices */
    gboolean one_line; /* each run is a line of a table, so no row starts another */
} BrShocSetup;

gboolean br_shoc_is_driver_name(const char *name);

/* "cuda" or "opencl" when only that API has the row, else NULL. */
const char *br_shoc_api_of(const char *name);

/* The value that the driver wrote as `text`: a figure, BenchmarkError or NoResult. */
BrValue *br_shoc_driver_value(BrRuns *runs, const char *text);

/* Takes `value` as the driver's row `name`. `unit` is the printed one, or empty. The API is that of the run's
 * device. */
void br_shoc_put_driver_row(BrRuns *runs, const BrShocSetup *setup, const char *name, const char *unit,
                            BrValue *value);

/* Takes `value` as the row that a single program prints for `name` in the configuration `attributes`. */
void br_shoc_put_program_row(BrRuns *runs, const char *name, const char *attributes, const char *unit,
                             BrValue *value);
