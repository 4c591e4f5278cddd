/* The verdicts of `health` for people. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* `devices` is of BrDeviceHealth. One device is shown whole. Of several, only what has not passed is spelled
 * out. The last line sums it all up, and can serve as the reason for draining a node. */
void br_print_health(const GPtrArray *devices, FILE *stream);
