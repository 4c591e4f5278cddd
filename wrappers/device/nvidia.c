#include "wrappers/device/nvidia.h"

#include "wrappers/device/library.h"

/* Multiply-adds per clock and multiprocessor, from the CUDA programming guide's table of instruction
 * throughput and the architectures' white papers (tensor rates are dense FP16). 0 is unknown. */
typedef struct {
    guint arch;
    double fp64, fp32, fp16, int32, tensor_fp64, tensor_fp16;
} Throughput;

static const Throughput throughputs[] = {
    {50, 4, 128, 0, 0, 0, 0},          {52, 4, 128, 0, 0, 0, 0},      {60, 32, 64, 128, 0, 0, 0},
    {61, 4, 128, 0, 0, 0, 0},          {70, 32, 64, 128, 64, 0, 512}, {75, 2, 64, 128, 64, 0, 512},
    {80, 32, 64, 256, 64, 64, 1024},   {86, 2, 128, 128, 64, 0, 512}, {89, 2, 128, 128, 64, 0, 512},
    {90, 64, 128, 256, 64, 128, 2048}, {100, 64, 128, 0, 0, 0, 0},    {120, 2, 128, 0, 0, 0, 0},
};

enum {
    LOCAL_BYTES_PER_CLOCK = 128, /* 32 banks of 4 bytes */
};

static void set_compute_limits(BrDeviceInfo *info, const Throughput *rate, double clock_hz)
{
    const double clocks = clock_hz * info->compute_units;
    const double tensor = 2 * clocks * rate->tensor_fp16;
    info->limits[BR_LIMIT_FP64] = 2 * clocks * rate->fp64;
    info->limits[BR_LIMIT_FP32] = 2 * clocks * rate->fp32;
    info->limits[BR_LIMIT_FP16] = 2 * clocks * rate->fp16;
    info->limits[BR_LIMIT_INT32] = 2 * clocks * rate->int32;
    info->limits[BR_LIMIT_INT8_DOT] = 8 * clocks * rate->int32;
    info->limits[BR_LIMIT_TENSOR_FP64] = 2 * clocks * MAX(rate->tensor_fp64, rate->fp64);
    info->limits[BR_LIMIT_TENSOR_FP16] = tensor;
    info->limits[BR_LIMIT_TENSOR_INT8] = rate->arch >= 75 ? 2 * tensor : 0;
    info->limits[BR_LIMIT_TENSOR_BF16] = rate->arch >= 80 ? tensor : 0;
    info->limits[BR_LIMIT_TENSOR_TF32] = rate->arch >= 80 ? tensor / 2 : 0;
    info->limits[BR_LIMIT_TENSOR_FP8] = rate->arch >= 89 ? 2 * tensor : 0;
    info->limits[BR_LIMIT_LOCAL] = clocks * LOCAL_BYTES_PER_CLOCK;
}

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

/* Consumer cards boost past the clock that the compute APIs report, so only NVML's maximum gives a true
 * limit. */
static void ask_nvml(BrDeviceInfo *info, BrPcieLink *link)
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
        return;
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
    if (generation < G_N_ELEMENTS(gigatransfers))
        *link = (BrPcieLink){gigatransfers[generation], lanes};
    for (gsize i = 0; mhz > 0 && i < G_N_ELEMENTS(throughputs); i++)
        if (throughputs[i].arch == info->nvidia_arch)
            set_compute_limits(info, &throughputs[i], MAX(mhz, info->clock_mhz) * 1e6);
}

void br_nvidia_complete(BrDeviceInfo *info, BrPcieLink *link)
{
    if (!info->pci)
        return;
    ask_cuda(info);
    ask_nvml(info, link);
}
