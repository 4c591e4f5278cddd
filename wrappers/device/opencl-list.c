#include "wrappers/device/opencl-list.h"

#include <dlfcn.h>
#include <string.h>

#include "hardware/gpu-facts.h"
#include "wrappers/device/amd.h"
#include "wrappers/device/error.h"
#include "wrappers/device/fingerprint.h"
#include "wrappers/device/info.h"
#include "wrappers/device/opencl-drivers.h"

/* Queries of extensions, which older headers lack. */
enum {
    QUERY_C_VERSIONS = 0x1066,
    QUERY_UUID = 0x106A,
    QUERY_PCI_BUS_INFO = 0x410F,
    QUERY_NVIDIA_MAJOR = 0x4000,
    QUERY_NVIDIA_MINOR = 0x4001,
    QUERY_NVIDIA_WATCHDOG = 0x4005,
    QUERY_NVIDIA_BUS = 0x4008,
    QUERY_NVIDIA_SLOT = 0x4009,
    QUERY_NVIDIA_DOMAIN = 0x400A,
    QUERY_AMD_TOPOLOGY = 0x4037,
    QUERY_AMD_BOARD_NAME = 0x4038,
    QUERY_AMD_SIMDS = 0x4040,
    QUERY_AMD_SIMD_LANES = 0x4041,
    QUERY_AMD_WAVEFRONT = 0x4043,
    QUERY_INTEL_IP_VERSION = 0x4250,
};

static char *device_text(cl_device_id device, cl_device_info query)
{
    size_t size = 0;
    clGetDeviceInfo(device, query, 0, NULL, &size);
    g_autofree char *text = g_malloc0(size + 1);
    clGetDeviceInfo(device, query, size, text, NULL);
    return g_utf8_make_valid(g_strstrip(text), -1);
}

/* Any unsigned query, whatever its width; 0 when it fails. */
static guint64 device_number(cl_device_id device, cl_device_info query)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } number = {.wide = 0};
    size_t size = 0;
    if (clGetDeviceInfo(device, query, sizeof number, &number, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof number.narrow ? number.narrow : number.wide;
}

static char *pci_address(cl_device_id device, const char *extensions, guint index)
{
    cl_uint at[4] = {0}; /* domain, bus, device, function */
    struct {
        cl_uint type;
        cl_uchar unused[17], bus, device, function;
    } amd;
    if (strstr(extensions, "cl_khr_pci_bus_info") &&
        clGetDeviceInfo(device, QUERY_PCI_BUS_INFO, sizeof at, at, NULL) == CL_SUCCESS)
        return g_strdup_printf("%04x:%02x:%02x.%x", at[0], at[1], at[2], at[3]);
    if (strstr(extensions, "cl_nv_device_attribute_query")) {
        const guint slot = (guint)device_number(device, QUERY_NVIDIA_SLOT);
        return g_strdup_printf("%04x:%02x:%02x.%x", (guint)device_number(device, QUERY_NVIDIA_DOMAIN),
                               (guint)device_number(device, QUERY_NVIDIA_BUS), slot >> 3, slot & 7);
    }
    if (strstr(extensions, "cl_amd_device_attribute_query") &&
        clGetDeviceInfo(device, QUERY_AMD_TOPOLOGY, sizeof amd, &amd, NULL) == CL_SUCCESS && amd.type == 1)
        return br_amd_pci_address((guint)(amd.bus << 8 | amd.device << 3 | amd.function), index);
    return NULL;
}

static void describe_identity(BrDeviceInfo *info, cl_device_id device, const char *extensions)
{
    info->name = device_text(device, CL_DEVICE_NAME);
    /* AMD's name is only the architecture's: gfx90a. */
    if (strstr(extensions, "cl_amd_device_attribute_query")) {
        g_autofree char *board = device_text(device, QUERY_AMD_BOARD_NAME);
        g_autofree char *architecture = info->name;
        info->name = *board ? g_strdup_printf("%s (%s)", board, architecture) : g_strdup(architecture);
    }
    info->vendor = device_text(device, CL_DEVICE_VENDOR);
    info->driver = device_text(device, CL_DRIVER_VERSION);
    info->pci = pci_address(device, extensions, info->device_index);
    guint8 uuid[16];
    if (strstr(extensions, "cl_khr_device_uuid") &&
        clGetDeviceInfo(device, QUERY_UUID, sizeof uuid, uuid, NULL) == CL_SUCCESS)
        info->uuid = br_device_uuid_text(uuid);
    const guint64 type = device_number(device, CL_DEVICE_TYPE);
    info->type = type & CL_DEVICE_TYPE_CPU   ? BR_DEVICE_CPU
                 : type & CL_DEVICE_TYPE_GPU ? BR_DEVICE_GPU
                                             : BR_DEVICE_ACCELERATOR;
    if (strstr(extensions, "cl_nv_device_attribute_query"))
        info->nvidia_arch = (guint)(10 * device_number(device, QUERY_NVIDIA_MAJOR) +
                                    device_number(device, QUERY_NVIDIA_MINOR));
}

/* Versions from 3.0 on are only in a list of their own. */
static guint opencl_c_version(cl_device_id device)
{
    struct {
        cl_uint version; /* 10 bits for the major and for the minor, then 12 for the patch */
        char name[64];
    } versions[16] = {0};
    clGetDeviceInfo(device, QUERY_C_VERSIONS, sizeof versions, versions, NULL);
    g_autofree char *text = device_text(device, CL_DEVICE_OPENCL_C_VERSION);
    guint highest = (guint)(100 * g_ascii_strtod(text + strcspn(text, "0123456789"), NULL) + 0.5);
    for (gsize i = 0; i < G_N_ELEMENTS(versions); i++)
        highest = MAX(highest, 100 * (versions[i].version >> 22) + 10 * (versions[i].version >> 12 & 0x3ff));
    return highest;
}

static BrCapabilities capabilities_of(const char *extensions)
{
    static const struct {
        const char *extension;
        BrCapabilities capabilities;
    } offers[] = {
        {"cl_khr_subgroups", BR_CAN_SUBGROUPS},
        {"cl_khr_subgroup_shuffle", BR_CAN_SHUFFLE_KHR},
        {"cl_intel_subgroups", BR_CAN_SUBGROUPS | BR_CAN_SHUFFLE_INTEL},
        {"cl_intel_required_subgroup_size", BR_CAN_SET_SUBGROUP},
        {"cl_khr_integer_dot_product", BR_CAN_DOT_KHR},
    };
    g_auto(GStrv) names = g_strsplit(extensions, " ", -1);
    BrCapabilities capabilities = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(offers); i++)
        if (g_strv_contains((const char *const *)names, offers[i].extension))
            capabilities |= offers[i].capabilities;
    return capabilities;
}

static const BrArchitecture *architecture_of(const BrDeviceInfo *info, const char *extensions)
{
    if (info->nvidia_arch > 0)
        return br_architecture_of_nvidia(info->nvidia_arch);
    if (strstr(extensions, "cl_intel_device_attribute_query"))
        return br_architecture_of_intel((guint32)device_number(info->handle, QUERY_INTEL_IP_VERSION));
    const BrArchitecture *named = br_architecture_named(info->name);
    return named ? named : br_gpu_facts(&(BrGpuReport){.name = info->name}).architecture;
}

static void describe_architecture(BrDeviceInfo *info, cl_device_id device, const char *extensions)
{
    enum {
        AMD_UNIT_LANES = 64
    };
    const BrCapabilities offered = capabilities_of(extensions);
    info->capabilities = offered;
    if (info->type != BR_DEVICE_CPU)
        br_device_info_set_architecture(info, architecture_of(info, extensions));
    if (info->nvidia_arch > 0) {
        info->drives_display = device_number(device, QUERY_NVIDIA_WATCHDOG) != 0;
    } else if (info->type != BR_DEVICE_CPU && strstr(extensions, "cl_amd_device_attribute_query")) {
        info->capabilities |= BR_CAN_AMDGCN;
        info->subgroup_items = (guint)device_number(device, QUERY_AMD_WAVEFRONT);
        info->pairs_units =
            device_number(device, QUERY_AMD_SIMDS) * device_number(device, QUERY_AMD_SIMD_LANES) >
            AMD_UNIT_LANES;
    } else { /* only a maker's own compiler takes its instructions */
        info->capabilities = offered;
    }
    if (info->architecture &&
        info->architecture->family->maker == BR_PCI_INTEL) /* others give the first level */
        info->cache_bytes = device_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
}

static BrDeviceInfo *describe(cl_device_id device, guint index)
{
    g_autofree char *extensions = device_text(device, CL_DEVICE_EXTENSIONS);
    BrDeviceInfo *info = g_new0(BrDeviceInfo, 1);
    info->api = "opencl";
    info->handle = device;
    info->device_index = index;
    describe_identity(info, device, extensions);
    describe_architecture(info, device, extensions);
    info->opencl_c = opencl_c_version(device);
    info->shares_host_memory = device_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
    info->compute_units = (guint)device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    info->clock_mhz = (guint)device_number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    info->max_group_items = (guint)device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    const guint64 image_width = device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    const guint64 image_height = device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    info->max_image_side =
        device_number(device, CL_DEVICE_IMAGE_SUPPORT) ? (guint)MIN(image_width, image_height) : 0;
    info->memory_bytes = device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->max_buffer_bytes = device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    info->has_fp64 = strstr(extensions, "cl_khr_fp64") != NULL;
    /* NVIDIA's OpenCL does not list the extension, but takes the instructions as inline PTX. */
    info->has_fp16 =
        info->nvidia_arch > 0 ? info->nvidia_arch >= 53 : strstr(extensions, "cl_khr_fp16") != NULL;
    return info;
}

static char *platform_text(cl_platform_id platform, cl_platform_info query)
{
    char text[16384] = {0};
    clGetPlatformInfo(platform, query, sizeof text - 1, text, NULL);
    return g_utf8_make_valid(g_strstrip(text), -1);
}

/* An object of an installable driver starts with the address of its table of functions, of which the second
 * is clGetPlatformInfo(). Any other driver is linked in the loader's place. */
static char *library_of(cl_platform_id platform)
{
    g_autofree char *extensions = platform_text(platform, CL_PLATFORM_EXTENSIONS);
    gconstpointer *const *table = (gconstpointer *const *)platform;
    return br_library_describe(
        strstr(extensions, "cl_khr_icd") && *table ? (*table)[1] : dlsym(RTLD_DEFAULT, "clGetPlatformInfo"));
}

static void list_platform(GPtrArray *infos, cl_platform_id platform, guint platform_index,
                          const char *vendors)
{
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS || count == 0)
        return;
    g_autofree cl_device_id *devices = g_new0(cl_device_id, count);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices, NULL) != CL_SUCCESS)
        return;
    for (guint i = 0; i < count; i++) {
        BrDeviceInfo *info = describe(devices[i], i);
        info->selector = g_strdup_printf("opencl:%u:%u", platform_index, i);
        info->platform = platform_text(platform, CL_PLATFORM_NAME);
        info->version = platform_text(platform, CL_PLATFORM_VERSION);
        info->library = library_of(platform);
        info->platform_index = platform_index;
        info->through_mesa = g_str_equal(info->platform, "Clover") || g_str_equal(info->platform, "rusticl");
        info->environment = vendors ? json_pack("{s:s}", BR_OPENCL_VENDORS_VARIABLE, vendors) : NULL;
        g_ptr_array_add(infos, info);
    }
}

static gboolean list_platforms(GPtrArray *infos, const char *vendors, GError **error)
{
    enum {
        MAX_PLATFORMS = 64
    };
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS || count == 0)
        return br_kernels_fail(
            error, BR_KERNELS_UNSUPPORTED,
            "no OpenCL driver is installed (for the CPU, the package pocl-opencl-icd has one)");
    for (guint i = 0; i < MIN(count, MAX_PLATFORMS); i++)
        list_platform(infos, platforms[i], i, vendors);
    return TRUE;
}

static void probe(void)
{
    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func((GDestroyNotify)br_device_info_free);
    list_platforms(infos, NULL, NULL);
}

gboolean br_opencl_list(GPtrArray *infos, GError **error)
{
    g_autofree char *vendors = br_opencl_choose_drivers(probe);
    return list_platforms(infos, vendors, error);
}
