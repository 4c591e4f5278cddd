/* The devices that `health` checks. */
#pragma once

#include "runner/system/devices.h"

typedef struct {
    const char *api; /* NULL takes CUDA for a card that can be used through it, and OpenCL for the others */
    const char *wanted; /* as for --device; NULL for every GPU, or for the CPU where there is none */
    guint gpus;         /* that the machine should have, or 0 */
    json_t *variables;
} BrHealthWish;

/* A new array of BrDevice, never empty. Unless one device is named, it ends with the GPUs that should be
 * there but that no driver offers. Those are `missing` or `unreachable`, and cannot run anything. */
GPtrArray *br_health_devices(const BrHealthWish *wish, GError **error);
