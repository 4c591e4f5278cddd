/* A libcuda.so.1 for machines with no GPU. Its one device has real memory and transfers, but launches do
 * nothing. So the CUDA backend runs and NVRTC compiles every kernel, and every check must then fail.
 * $FAKE_CUDA_ARCH is the compute capability times ten, and a file $FAKE_NVML/attribute_N replaces that
 * attribute. Every function returns 0 for success. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum {
    NOT_ENOUGH_MEMORY = 2
};

/* Functions that only have to succeed, and those that also give a handle. */
#define SUCCEEDS(name)                                                                                       \
    int name(void)                                                                                           \
    {                                                                                                        \
        return 0;                                                                                            \
    }
#define GIVES(name, type, value)                                                                             \
    int name(__typeof__(type) *out)                                                                          \
    {                                                                                                        \
        *out = (value);                                                                                      \
        return 0;                                                                                            \
    }

static char handle;
static uintptr_t handles; /* for those that must differ */

SUCCEEDS(cuInit)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuCtxSynchronize)
SUCCEEDS(cuDevicePrimaryCtxRelease_v2)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuEventDestroy_v2)
SUCCEEDS(cuEventRecord)
SUCCEEDS(cuLaunchKernel)
SUCCEEDS(cuMemcpy2DAsync_v2)
SUCCEEDS(cuArrayDestroy)
SUCCEEDS(cuTexObjectDestroy)
SUCCEEDS(cuDeviceGetUuid)
SUCCEEDS(cuDeviceGetUuid_v2)
SUCCEEDS(cuGetErrorName)
GIVES(cuDeviceGetCount, int, 1)
GIVES(cuDeviceGet, int, 0)
GIVES(cuDeviceGetByPCIBusId, int, 0)
GIVES(cuDeviceTotalMem_v2, size_t, (size_t)8 << 30)
GIVES(cuMemGetInfo_v2, size_t, (size_t)256 << 20)
GIVES(cuEventElapsedTime, float, 10)
GIVES(cuDevicePrimaryCtxRetain, void *, &handle)
GIVES(cuStreamCreate, void *, &handle)
GIVES(cuEventCreate, void *, &handle)
GIVES(cuModuleLoadData, uintptr_t, ++handles)
GIVES(cuModuleGetFunction, uintptr_t, ++handles)
GIVES(cuArrayCreate_v2, void *, &handle)
GIVES(cuTexObjectCreate, uint64_t, 1)

/* $FAKE_CUDA_VERSION is 12020 for a driver of CUDA 12.2. */
int cuDriverGetVersion(int *version)
{
    const char *chosen = getenv("FAKE_CUDA_VERSION");
    *version = chosen ? (int)strtol(chosen, NULL, 10) : 13000;
    return 0;
}

int cuDeviceGetName(char *name, int size)
{
    snprintf(name, (size_t)size, "Fake GPU");
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute)
{
    const char *chosen = getenv("FAKE_CUDA_ARCH");
    const int arch = chosen ? (int)strtol(chosen, NULL, 10) : 90;
    const int attributes[][2] = {
        {1, 1024},       /* items in a group */
        {8, 48 << 10},   /* local memory */
        {13, 1000000},   /* clock, kHz */
        {16, 2},         /* multiprocessors */
        {23, 65536},     /* image height */
        {36, 1000000},   /* memory clock, kHz */
        {37, 256},       /* memory bus, bits */
        {38, 1 << 20},   /* L2 */
        {75, arch / 10}, /* compute capability */
        {76, arch % 10},
    };
    *value = 0;
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        if (attributes[i][0] == attribute)
            *value = attributes[i][1];
    char path[BUFSIZ], text[BUFSIZ];
    snprintf(path, sizeof path, "%s/attribute_%d", getenv("FAKE_NVML") ? getenv("FAKE_NVML") : "", attribute);
    FILE *file = fopen(path, "r");
    if (file && fgets(text, sizeof text, file))
        *value = (int)strtol(text, NULL, 10);
    return file ? fclose(file) : 0;
}

int cuMemAlloc_v2(void **pointer, size_t size)
{
    *pointer = calloc(1, size);
    return *pointer ? 0 : NOT_ENOUGH_MEMORY;
}

int cuMemFree_v2(void *pointer)
{
    free(pointer);
    return 0;
}

int cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    return 0;
}

int cuMemAllocHost_v2(void **pointer, size_t size) __attribute__((alias("cuMemAlloc_v2")));
int cuMemFreeHost(void *pointer) __attribute__((alias("cuMemFree_v2")));
int cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t size)
    __attribute__((alias("cuMemcpyHtoDAsync_v2")));
