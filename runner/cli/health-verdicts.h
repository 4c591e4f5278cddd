/* The end of `health`: judging a result, writing the verdicts and choosing the exit code. */
#pragma once

#include "result-store/model/result.h"

typedef struct BrHealthOutput BrHealthOutput;

/* Reads and checks all that the verdicts need, so that a mistake shows before the run. Each argument may be
 * NULL, and is borrowed. */
BrHealthOutput *br_health_output_new(const char *format, const char *path, const char *expect,
                                     GError **error);
void br_health_output_free(BrHealthOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrHealthOutput, br_health_output_free)

/* Returns the exit code. It takes `nodes`, which is NULL or of BrDeviceHealth, and reports them too. */
int br_health_conclude(const BrHealthOutput *output, BrResult *result, GPtrArray *nodes, GError **error);
