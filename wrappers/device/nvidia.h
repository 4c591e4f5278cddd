/* What NVIDIA's driver knows of a GPU beyond the compute APIs. It needs none of NVIDIA's headers. */
#pragma once

#include "hardware/pcie.h"
#include "wrappers/device/info.h"

/* The most that the GPU can do in this machine; 0 when unknown. */
typedef struct {
    guint clock_mhz;
    BrPcieLink link;
} BrNvidiaTops;

/* Fills the driver's release, the cache's size and the memory's limit, as far as the driver tells them. */
BrNvidiaTops br_nvidia_complete(BrDeviceInfo *info);
