/* The CUDA driver, opened at run time. */
#pragma once

#include <cuda.h>

#include "wrappers/device/library.h"

// clang-format off
#define BR_CUDA_FUNCTIONS(F) \
    F(cuInit) F(cuDriverGetVersion) F(cuGetErrorName) \
    F(cuDeviceGetCount) F(cuDeviceGet) F(cuDeviceGetName) F(cuDeviceGetUuid) F(cuDeviceGetAttribute) F(cuDeviceTotalMem) \
    F(cuDevicePrimaryCtxRetain) F(cuDevicePrimaryCtxRelease) F(cuCtxSetCurrent) F(cuCtxSynchronize) \
    F(cuStreamCreate) F(cuStreamDestroy) F(cuEventCreate) F(cuEventDestroy) F(cuEventRecord) \
    F(cuModuleLoadData) F(cuModuleGetFunction) F(cuLaunchKernel) \
    F(cuMemAlloc) F(cuMemFree) F(cuMemAllocHost) F(cuMemFreeHost) F(cuMemGetInfo) \
    F(cuMemcpyHtoDAsync) F(cuMemcpyDtoHAsync) F(cuMemcpy2DAsync) \
    F(cuArrayCreate) F(cuArrayDestroy) F(cuTexObjectCreate) F(cuTexObjectDestroy)
// clang-format on

typedef struct {
    BR_CUDA_FUNCTIONS(BR_FUNCTION_MEMBER)
    /* Newer headers rename this to a version that older drivers lack. */
    CUresult (*elapsed_ms)(float *milliseconds, CUevent start, CUevent end);
} BrCudaDriver;

/* Filled by br_cuda_list(). */
extern BrCudaDriver br_cuda;

gboolean br_cuda_list(GPtrArray *infos, GError **error);

/* Whether `status` is success; otherwise sets `error`. */
gboolean br_cuda_check(CUresult status, const char *action, GError **error);
