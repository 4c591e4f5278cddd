/* Notices a GPU that is on the PCI bus but that no driver offers. */
#pragma once

#include "result-store/model/device.h"

/* Fails, and says what to install, if `devices` lacks a GPU that is likelier to be the one meant than `best`;
 * warns of any other that it lacks. `devices` are those of `api`. It, `best` and the run's `variables` may be
 * NULL. */
gboolean br_gpu_drivers_check(const GPtrArray *devices, const BrDevice *best, const char *api,
                              const json_t *variables, GError **error);
