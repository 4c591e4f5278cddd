#pragma once

#include "wrappers/device/info.h"

/* Adds what the APIs do not tell, or understate: the cache's size and the limits. */
void br_device_info_complete(BrDeviceInfo *info);
