/* The verdicts of `health` for programs. Each function appends a whole document about `devices`, which is of
 * BrDeviceHealth. */
#pragma once

#include <glib.h>

void br_health_write_json(const GPtrArray *devices, GString *out);

/* A suite for each device, and a case for each check. What leaves a device unknown is an error. */
void br_health_write_junit(const GPtrArray *devices, GString *out);

/* Prometheus's text format, as node_exporter's textfile collector reads it. */
void br_health_write_prometheus(const GPtrArray *devices, GString *out);
