#include "wrappers/device/cuda/driver.h"

#include "wrappers/device/error.h"
#include "wrappers/device/fingerprint.h"
#include "wrappers/device/info.h"

BrCudaDriver br_cuda;

gboolean br_cuda_check(CUresult status, const char *action, GError **error)
{
    if (status == CUDA_SUCCESS)
        return TRUE;
    const char *name = NULL;
    br_cuda.cuGetErrorName(status, &name);
    return br_kernels_fail(error,
                           status == CUDA_ERROR_OUT_OF_MEMORY ? BR_KERNELS_NO_MEMORY : BR_KERNELS_FAILED,
                           "%s: %s (%d)", action, name ? name : "CUDA error", status);
}

static guint attribute(CUdevice device, CUdevice_attribute which)
{
    int value = 0;
    br_cuda.cuDeviceGetAttribute(&value, which, device);
    return (guint)value;
}

static BrDeviceInfo *describe(CUdevice device, guint index)
{
    char name[256] = {0};
    CUuuid uuid = {0};
    size_t memory_bytes = 0;
    int version = 0;
    br_cuda.cuDeviceGetName(name, sizeof name - 1, device);
    br_cuda.cuDeviceGetUuid(&uuid, device);
    br_cuda.cuDeviceTotalMem(&memory_bytes, device);
    br_cuda.cuDriverGetVersion(&version);
    const guint arch = 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                       attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);

    char *release = g_strdup_printf("CUDA %d.%d", version / 1000, version % 1000 / 10);
    BrDeviceInfo *info = g_new(BrDeviceInfo, 1);
    *info = (BrDeviceInfo){
        .api = "cuda",
        .handle = GINT_TO_POINTER(device),
        .selector = g_strdup_printf("cuda:%u", index),
        .name = g_utf8_make_valid(name, -1),
        .vendor = g_strdup("NVIDIA Corporation"),
        .driver = g_strdup(release), /* until NVML tells the driver's own */
        .library = br_library_describe(BR_FUNCTION_ADDRESS(br_cuda.cuInit)),
        .version = release,
        .device_index = index,
        .uuid = br_device_uuid_text((const guint8 *)uuid.bytes),
        .pci = g_strdup_printf("%04x:%02x:%02x.0", attribute(device, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
                               attribute(device, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID),
                               attribute(device, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)),
        .type = BR_DEVICE_GPU,
        .shares_host_memory = attribute(device, CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0,
        .nvidia_arch = arch,
        .compute_units = attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .clock_mhz = attribute(device, CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000,
        .max_group_items = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        .max_image_side = attribute(device, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT),
        .memory_bytes = memory_bytes,
        .max_buffer_bytes = memory_bytes,
        .local_bytes = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
        .has_fp64 = TRUE,
        .has_fp16 = arch >= 53,
        .drives_display = attribute(device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0,
    };
    br_device_info_set_architecture(info, br_architecture_of_nvidia(arch));
    return info;
}

gboolean br_cuda_list(GPtrArray *infos, GError **error)
{
#define ROW(function) BR_SYMBOL(br_cuda, function),
    const BrSymbol symbols[] = {BR_CUDA_FUNCTIONS(ROW){"cuEventElapsedTime", &br_cuda.elapsed_ms}};
    if (!br_library_open((const char *const[]){"libcuda.so.1", NULL}, symbols, G_N_ELEMENTS(symbols),
                         error)) {
        g_prefix_error(error, "no usable NVIDIA driver: ");
        return FALSE;
    }
    const CUresult status = br_cuda.cuInit(0);
    if (status == CUDA_ERROR_NO_DEVICE)
        return TRUE;
    int count = 0;
    if (!br_cuda_check(status, "starting CUDA", error) ||
        !br_cuda_check(br_cuda.cuDeviceGetCount(&count), "counting CUDA devices", error))
        return FALSE;
    for (int i = 0; i < count; i++) {
        CUdevice device = 0;
        if (!br_cuda_check(br_cuda.cuDeviceGet(&device, i), "finding a CUDA device", error))
            return FALSE;
        g_ptr_array_add(infos, describe(device, (guint)i));
    }
    return TRUE;
}
