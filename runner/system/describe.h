/* The description of this machine that is stored with a run. */
#pragma once

#include "result-store/model/identity.h"

/* Hardware and software under the Phoronix Test Suite's names, the time, the host and the user. `device` is
 * one of br_devices_list(), or NULL. What cannot be found out is left out. */
BrIdentity *br_identity_describe(const BrDevice *device);

/* The newest Vulkan version that an installed driver declares, or NULL. */
char *br_host_vulkan_version(void);
