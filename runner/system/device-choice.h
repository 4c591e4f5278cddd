/* Which of br_devices_list() a run uses. `variables` are as for that function. */
#pragma once

#include "runner/system/devices.h"

/* What --device takes for several devices. */
#define BR_DEVICE_ALL "all"
#define BR_DEVICE_ALL_GPUS "all-gpus" /* all but the CPUs */

gboolean br_device_means_many(const char *wanted);

/* The strongest GPU of `devices`, borrowed. A CPU is the default only on a machine with no GPU: one on the
 * PCI bus that no driver offers is an error, lest the CPU's figures pass for its own. If listing has failed,
 * `devices` is NULL and `unusable` says why. */
BrDevice *br_device_default(const GPtrArray *devices, const char *api, json_t *variables,
                            const GError *unusable, GError **error);

/* A new array, never empty, of the devices that `wanted` names: an index, a selector, a UUID, a PCI address,
 * a type, part of a name, or one of the words for several, which take each physical device once. For NULL it
 * is the default, with a note if that is a CPU. With no `api` the array holds one NULL. The error is a
 * BR_DRIVER_ERROR if a driver's crash or hang is the cause. */
GPtrArray *br_device_choose_many(const char *api, const char *wanted, json_t *variables, GError **error);

/* Its two halves: the one of an API's `devices` that `wanted` names, borrowed; and a new array with each
 * physical device once. */
BrDevice *br_device_find(const GPtrArray *devices, const char *api, const char *wanted, GError **error);
GPtrArray *br_devices_distinct(const GPtrArray *devices, gboolean with_cpus);

/* The place in `devices` of the one that a stored description names, whatever its driver; or -1. */
gssize br_device_index_of(const GPtrArray *devices, const BrDevice *description);

/* A new reference to the device that a stored description names. Fails if it is gone, or its driver has
 * changed. */
BrDevice *br_device_find_again(const BrDevice *description, json_t *variables, GError **error);
