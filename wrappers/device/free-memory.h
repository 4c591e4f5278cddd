/* How much of a device's memory is free. OpenCL has no query for it, so the vendors' own sources are asked.
 */
#pragma once

#include "wrappers/device/device.h"

/* FALSE when nothing tells. For a device that shares the host's memory, it is what the host has available. */
gboolean br_device_free_bytes(BrOpenDevice *device, guint64 *bytes);
