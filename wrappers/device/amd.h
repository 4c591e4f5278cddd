/* What amdgpu's compute driver, KFD, shows of a GPU in sysfs beyond OpenCL. */
#pragma once

#include "wrappers/device/info.h"

/* The whole address of a GPU that AMD's OpenCL lists at `index`, and of which it tells only `location`: the
 * bus, device and function in 16 bits. NULL when that fits several. */
char *br_amd_pci_address(guint location, guint index);

/* Fills the cache's size and the memory's limit, as far as KFD tells them. */
void br_amd_complete(BrDeviceInfo *info);
