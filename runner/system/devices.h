/* The devices that benchrun-kernels lists. */
#pragma once

#include "result-store/model/device.h"

/* "opencl" and "cuda"; NULL ends the list. */
extern const char *const br_apis[];

/* Fails with a usage error unless `api` is NULL or one of br_apis. */
gboolean br_api_check(const char *api, GError **error);

/* The path of `program` beside benchrun, or NULL. $BENCHRUN_KERNELS stands in for benchrun-kernels. */
char *br_companion_path(const char *program);

/* The domain of the error for a driver that crashes or hangs. */
#define BR_DRIVER_ERROR g_quark_from_static_string("benchrun-driver-error")

/* The API's devices (BrDevice), which may be empty. An OpenCL driver that crashes or hangs is left out with
 * a warning. Fails when the API is unusable, or no sound driver has a device. The drivers see `variables`, as
 * br_variables_apply() sets them. */
GPtrArray *br_devices_list(const char *api, json_t *variables, GError **error);

/* An empty array that owns a reference to each of its devices. */
GPtrArray *br_devices_new(void);

/* Whether both are known and equal. Case is ignored, and so is the "GPU-" that NVIDIA's tools put before a
 * UUID. */
gboolean br_device_text_is(const char *text, const char *other);
gboolean br_device_uuid_is(const char *uuid, const char *other);

/* `device` may be NULL. */
gboolean br_device_is_cpu(const BrDevice *device);

/* What is stored of a device. */
json_t *br_device_description(const BrDevice *device);

/* Sets the variables that tell a program which device to use, and those that its driver needs. */
GStrv br_device_set_environment(GStrv environment, const BrDevice *device);

/* Whether two descriptions, which may be partial, name one device: by UUID, else by PCI address and name. */
gboolean br_device_same(const BrDevice *device, const BrDevice *other);
