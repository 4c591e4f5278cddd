/* Notices a GPU that is on the PCI bus but that no driver offers. */
#pragma once

#include "result-store/model/device.h"

/* Fails, and says what to install, if `devices` lacks a GPU that is likelier to be the one meant than `best`;
 * warns of any other that it lacks. `devices` are those of `api`. It, `best` and the run's `variables` may be
 * NULL. */
gboolean br_gpu_drivers_check(const GPtrArray *devices, const BrDevice *best, const char *api,
                              const json_t *variables, GError **error);

/* A BrDevice, which is `missing` or `unreachable`, for each GPU on the bus that is not among `offered` and
 * has not been kept from this process. `api` is NULL for both; `trouble` is NULL, or says how a driver
 * failed. */
GPtrArray *br_gpus_unoffered(const GPtrArray *offered, const char *api, const char *trouble);
