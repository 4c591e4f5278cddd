#include "wrappers/device/nvidia.h"

#include "wrappers/device/library.h"

/* Both libraries return 0 for success. */
static struct {
    int (*cuInit)(unsigned flags);
    int (*cuDeviceGetByPCIBusId)(int *device, const char *address);
    int (*cuDeviceGetAttribute)(int *value, int attribute, int device);
} cuda;

static struct {
    int (*nvmlInit_v2)(void);
    int (*nvmlShutdown)(void);
    int (*nvmlSystemGetDriverVersion)(char *version, unsigned size);
    int (*nvmlDeviceGetHandleByPciBusId_v2)(const char *address, void **device);
    int (*nvmlDeviceGetMaxClockInfo)(void *device, int clock, unsigned *mhz);
    int (*nvmlDeviceGetMaxPcieLinkGeneration)(void *device, unsigned *generation);
    int (*nvmlDeviceGetMaxPcieLinkWidth)(void *device, unsigned *lanes);
} nvml;

enum {
    CUDA_MEMORY_CLOCK_KHZ = 36,
    CUDA_MEMORY_BUS_BITS = 37,
    CUDA_L2_BYTES = 38
};
enum {
    NVML_SM_CLOCK = 1
};

static void ask_cuda(BrDeviceInfo *info)
{
    const BrSymbol symbols[] = {BR_SYMBOL(cuda, cuInit), BR_SYMBOL(cuda, cuDeviceGetByPCIBusId),
                                BR_SYMBOL(cuda, cuDeviceGetAttribute)};
    int device = 0, clock_khz = 0, bus_bits = 0, cache_bytes = 0;
    if (!br_library_open((const char *const[]){"libcuda.so.1", NULL}, symbols, G_N_ELEMENTS(symbols), NULL) ||
        cuda.cuInit(0) != 0 || cuda.cuDeviceGetByPCIBusId(&device, info->pci) != 0)
        return;
    cuda.cuDeviceGetAttribute(&clock_khz, CUDA_MEMORY_CLOCK_KHZ, device);
    cuda.cuDeviceGetAttribute(&bus_bits, CUDA_MEMORY_BUS_BITS, device);
    cuda.cuDeviceGetAttribute(&cache_bytes, CUDA_L2_BYTES, device);
    info->cache_bytes = (guint64)cache_bytes;
    if (!info->shares_host_memory) /* two transfers a clock */
        info->limits[BR_LIMIT_MEMORY] = 2 * (clock_khz * 1e3) * bus_bits / 8;
}

static BrNvidiaTops ask_nvml(BrDeviceInfo *info)
{
    static const double gigatransfers[] = {0, 2.5, 5, 8, 16, 32, 64};
    const BrSymbol symbols[] = {
        BR_SYMBOL(nvml, nvmlInit_v2),
        BR_SYMBOL(nvml, nvmlShutdown),
        BR_SYMBOL(nvml, nvmlSystemGetDriverVersion),
        BR_SYMBOL(nvml, nvmlDeviceGetHandleByPciBusId_v2),
        BR_SYMBOL(nvml, nvmlDeviceGetMaxClockInfo),
        BR_SYMBOL(nvml, nvmlDeviceGetMaxPcieLinkGeneration),
        BR_SYMBOL(nvml, nvmlDeviceGetMaxPcieLinkWidth),
    };
    if (!br_library_open((const char *const[]){"libnvidia-ml.so.1", NULL}, symbols, G_N_ELEMENTS(symbols),
                         NULL) ||
        nvml.nvmlInit_v2() != 0)
        return (BrNvidiaTops){0};
    char release[80] = {0};
    if (nvml.nvmlSystemGetDriverVersion(release, sizeof release) == 0) {
        g_free(info->driver);
        info->driver = g_utf8_make_valid(release, -1);
    }
    void *device = NULL;
    unsigned mhz = 0, generation = 0, lanes = 0;
    if (nvml.nvmlDeviceGetHandleByPciBusId_v2(info->pci, &device) == 0) {
        nvml.nvmlDeviceGetMaxClockInfo(device, NVML_SM_CLOCK, &mhz);
        nvml.nvmlDeviceGetMaxPcieLinkGeneration(device, &generation);
        nvml.nvmlDeviceGetMaxPcieLinkWidth(device, &lanes);
    }
    nvml.nvmlShutdown();
    if (generation >= G_N_ELEMENTS(gigatransfers))
        generation = 0;
    return (BrNvidiaTops){mhz, {gigatransfers[generation], lanes}};
}

BrNvidiaTops br_nvidia_complete(BrDeviceInfo *info)
{
    if (!info->pci)
        return (BrNvidiaTops){0};
    ask_cuda(info);
    return ask_nvml(info);
}
