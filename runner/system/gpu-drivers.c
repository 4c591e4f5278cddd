#include "runner/system/gpu-drivers.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/system/devices.h"
#include "runner/system/pci.h"
#include "runner/terminal/output.h"

typedef struct {
    guint id;
    const char *name;
    const char *remedy;
    const char *masks[4];
} Vendor;

static const Vendor vendors[] = {
    {BR_PCI_NVIDIA,
     "NVIDIA",
     "Check that NVIDIA's driver is installed and that nvidia-smi sees the card; a container needs --gpus.",
     {"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES"}},
    {BR_PCI_AMD,
     "AMD",
     "Install ROCm's OpenCL runtime, or mesa-opencl-icd and set RUSTICL_ENABLE=radeonsi. Check your access "
     "to /dev/kfd and /dev/dri.",
     {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"}},
    {BR_PCI_INTEL, "Intel", "Install intel-opencl-icd, and check your access to /dev/dri.", {NULL}},
};

/* A mask that names some GPUs is no excuse for finding none: those may be dead. */
static gboolean is_hidden(const Vendor *vendor, const json_t *variables)
{
    static const char *const nothing[] = {"", "-1", "none", "void", "NoDevFiles", NULL};
    for (const char *const *mask = vendor->masks; *mask; mask++) {
        const char *value = json_object_get(variables, *mask)
                                ? json_string_value(json_object_get(variables, *mask))
                                : g_getenv(*mask);
        if (value && g_strv_contains(nothing, value))
            return TRUE;
    }
    return FALSE;
}

static gboolean mentions(const char *text, const char *part)
{
    return text && strcasestr(text, part);
}

static gboolean is_made_by(const BrDevice *device, const Vendor *vendor)
{
    return !br_device_is_cpu(device) &&
           (mentions(device->vendor, vendor->name) || mentions(device->name, vendor->name) ||
            (vendor->id == BR_PCI_AMD && mentions(device->vendor, "Advanced Micro Devices")));
}

/* The vendor's first GPU on the bus, if the API offers none of them. A container or a batch job rightly gets
 * only some. */
static const BrPciDevice *find_unoffered(const GArray *bus, const GPtrArray *devices, const Vendor *vendor)
{
    const BrPciDevice *first = NULL;
    for (guint i = bus->len; i-- > 0;) {
        const BrPciDevice *gpu = &g_array_index(bus, BrPciDevice, i);
        if (gpu->vendor != vendor->id || !br_pci_is_compute_gpu(gpu))
            continue;
        for (gsize j = 0; devices && j < devices->len; j++)
            if (br_device_text_is(((const BrDevice *)devices->pdata[j])->pci, gpu->address) ||
                is_made_by(devices->pdata[j], vendor))
                return NULL;
        first = gpu;
    }
    return first;
}

/* `vendors` is in order of how likely a GPU is the one meant: many a processor has an idle one built in. So
 * once a vendor's GPU is the default, the later vendors' missing drivers cost only a warning. */
gboolean br_gpu_drivers_check(const GPtrArray *devices, const BrDevice *best, const char *api,
                              const json_t *variables, GError **error)
{
    g_autoptr(GArray) bus = br_pci_list();
    gboolean outranked = FALSE;
    for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS(vendors); vendor++) {
        outranked |= best && is_made_by(best, vendor);
        const gboolean serves_api = vendor->id == BR_PCI_NVIDIA || !g_str_equal(api, "cuda");
        const BrPciDevice *gpu = serves_api ? find_unoffered(bus, devices, vendor) : NULL;
        if (!gpu || is_hidden(vendor, variables))
            continue;
        g_autofree char *name = br_pci_name(gpu);
        g_autofree char *problem = g_strdup_printf("%s is on the PCI bus at %s, but no %s driver offers it",
                                                   name, gpu->address, api);
        if (!outranked)
            return br_fail(error, BR_ERROR_SYSTEM, "%s.\n%s\nTo measure the CPU instead, add %s--device cpu.",
                           problem, vendor->remedy, g_str_equal(api, "cuda") ? "--api opencl " : "");
        br_print_warning("%s", problem);
    }
    return TRUE;
}
