/* Finds and opens devices through the backend of their API. */
#pragma once

#include "wrappers/device/device.h"

/* The devices (BrDeviceInfo) of one API, not yet completed. */
GPtrArray *br_device_list(const char *api, GError **error);

/* The device that `selector` names; for NULL, the first OpenCL GPU, or else the first OpenCL device. */
BrOpenDevice *br_device_open(const char *selector, GError **error);
void br_device_close(BrOpenDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrOpenDevice, br_device_close)

/* OpenCL's comes with the driver, and CUDA's with the toolkit. */
gboolean br_device_has_compiler(const BrDeviceInfo *info);
