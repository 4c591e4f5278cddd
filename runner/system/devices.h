/* The devices that benchrun-kernels lists. A device is the JSON object that `benchrun-kernels devices`
 * prints. */
#pragma once

#include "result-store/model/json.h"

/* "opencl" and "cuda"; NULL ends the list. */
extern const char *const br_apis[];

/* Fails with a usage error unless `api` is NULL or one of br_apis. */
gboolean br_api_check(const char *api, GError **error);

/* The path of `program` beside benchrun, or NULL. $BENCHRUN_KERNELS stands in for benchrun-kernels. */
char *br_companion_path(const char *program);

/* The domain of the error for a driver that crashes or hangs. */
#define BR_DRIVER_ERROR g_quark_from_static_string("benchrun-driver-error")

/* An array of the API's devices, which may be empty. An OpenCL driver that crashes or hangs is left out with
 * a warning. Fails when the API is unusable, or no sound driver has a device. */
json_t *br_devices_list(const char *api, GError **error);

/* Whether the device's `member` is `text`, which may be NULL, and whether it holds `part`. Case is ignored,
 * and so is the "GPU-" that NVIDIA's tools put before a UUID. */
gboolean br_device_is(const json_t *device, const char *member, const char *text);
gboolean br_device_mentions(const json_t *device, const char *member, const char *part);

gboolean br_device_is_cpu(const json_t *device);

/* What is stored of a device. */
json_t *br_device_description(const json_t *device);

/* Sets the variables that tell a program which device to use, and those that its driver needs. */
GStrv br_device_set_environment(GStrv environment, const json_t *device);

/* Whether two descriptions, which may be partial, name one device: by UUID, else by PCI address and name. */
gboolean br_device_same(const json_t *device, const json_t *other);
