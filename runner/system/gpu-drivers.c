#include "runner/system/gpu-drivers.h"

#include <string.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "runner/system/devices.h"
#include "runner/system/host.h"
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

/* ---- Each GPU by itself ---- */

/* A mask that names some GPUs excuses the lack of the others, if those that it names are there. CUDA offers
 * only one slice of all the cards that are divided. */
static gboolean offers_only_some(const Vendor *vendor, const GPtrArray *offered)
{
    gboolean masked = FALSE;
    for (const char *const *mask = vendor->masks; *mask; mask++)
        masked |= g_getenv(*mask) && !g_str_equal(g_getenv(*mask), "all");
    for (guint i = 0; i < offered->len; i++) {
        const BrDevice *device = offered->pdata[i];
        if (is_made_by(device, vendor) && (masked || mentions(device->name, " MIG ")))
            return TRUE;
    }
    return is_hidden(vendor, NULL);
}

/* A container or a batch job sees the whole bus, but may open only its own GPUs. */
static gboolean is_withheld(const BrPciDevice *gpu)
{
    g_autofree char *node = NULL;
    if (gpu->vendor == BR_PCI_NVIDIA) {
        g_autofree char *link = br_sysfs_path("bus/pci/devices/%s/driver", gpu->address);
        g_autofree char *driver = g_file_read_link(link, NULL);
        if (!driver || !g_str_has_suffix(driver, "/nvidia"))
            return FALSE;
        g_autofree char *path = g_strdup_printf("/proc/driver/nvidia/gpus/%s/information", gpu->address);
        g_autofree char *minor = br_host_field(path, "Device Minor", ':');
        if (!minor)
            return !g_file_test(path, G_FILE_TEST_EXISTS);
        node = g_strconcat("/dev/nvidia", minor, NULL);
    } else {
        g_autofree char *pattern = br_sysfs_path("bus/pci/devices/%s/drm/renderD*", gpu->address);
        g_auto(GStrv) paths = br_host_glob(pattern);
        node = paths[0] ? g_strconcat("/dev/dri", strrchr(paths[0], '/'), NULL) : NULL;
    }
    return node && access(node, R_OK | W_OK) != 0;
}

static gboolean is_offered(const BrPciDevice *gpu, const GPtrArray *offered)
{
    for (guint i = 0; i < offered->len; i++)
        if (br_device_text_is(((const BrDevice *)offered->pdata[i])->pci, gpu->address))
            return TRUE;
    return FALSE;
}

/* The vendor's GPUs (BrPciDevice, borrowed) that are not offered. A device whose driver gives no address, or
 * one that the bus does not show, accounts for any one of them. */
static GPtrArray *list_unoffered(const GArray *bus, const GPtrArray *offered, const Vendor *vendor)
{
    guint unplaced = 0;
    for (guint i = 0; i < offered->len; i++)
        unplaced += is_made_by(offered->pdata[i], vendor);
    GPtrArray *gpus = g_ptr_array_new();
    for (guint i = 0; i < bus->len; i++) {
        BrPciDevice *gpu = &g_array_index(bus, BrPciDevice, i);
        if (gpu->vendor == vendor->id && is_offered(gpu, offered))
            unplaced -= unplaced > 0;
        else if (gpu->vendor == vendor->id && br_pci_is_compute_gpu(gpu))
            g_ptr_array_add(gpus, gpu);
    }
    g_ptr_array_remove_range(gpus, 0, MIN(unplaced, gpus->len));
    return gpus;
}

static gboolean has_offered_twin(const BrPciDevice *gpu, const GArray *bus, const GPtrArray *offered)
{
    for (guint i = 0; i < bus->len; i++) {
        const BrPciDevice *other = &g_array_index(bus, BrPciDevice, i);
        if (other->vendor == gpu->vendor && other->device == gpu->device && is_offered(other, offered))
            return TRUE;
    }
    return FALSE;
}

static BrDevice *describe_unoffered(const BrPciDevice *gpu, gboolean missing, const char *explanation)
{
    g_autofree char *name = br_pci_name(gpu);
    g_autofree char *reason =
        g_strdup_printf("it is on the PCI bus at %s, but no driver offers it%s", gpu->address, explanation);
    g_autoptr(json_t) members =
        json_pack("{s:o, s:s, s:s, s:o}", "name", br_json_text(name), "type", "gpu", "pci", gpu->address,
                  missing ? "missing" : "unreachable", br_json_text(reason));
    return br_device_new(members);
}

/* A GPU is missing, and not merely short of a driver, if its like is offered or a driver has failed; and if
 * it is all that the machine has and cannot be part of a processor. */
GPtrArray *br_gpus_unoffered(const GPtrArray *offered, const char *api, const char *trouble)
{
    g_autoptr(GArray) bus = br_pci_list();
    GPtrArray *absent = br_devices_new();
    gboolean outranked = FALSE;
    for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS(vendors); vendor++) {
        const gboolean serves_api = vendor->id == BR_PCI_NVIDIA || g_strcmp0(api, "cuda") != 0;
        g_autoptr(GPtrArray) gpus = list_unoffered(bus, offered, vendor);
        for (guint i = 0; serves_api && !offers_only_some(vendor, offered) && i < gpus->len; i++) {
            const BrPciDevice *gpu = gpus->pdata[i];
            const gboolean withheld = is_withheld(gpu);
            const gboolean is_card = gpu->vendor == BR_PCI_NVIDIA || gpu->class == BR_PCI_ACCELERATOR;
            const gboolean has_twin = has_offered_twin(gpu, bus, offered);
            const gboolean missing = !withheld && (has_twin || (offered->len == 0 && (is_card || trouble)));
            g_autofree char *explanation = trouble    ? g_strconcat(": ", trouble, NULL)
                                           : has_twin ? g_strdup(", as one does others of its model")
                                                      : g_strconcat(". ", vendor->remedy, NULL);
            if (missing || offered->len == 0 || (!withheld && (is_card || !outranked)))
                g_ptr_array_add(absent, describe_unoffered(gpu, missing, explanation));
            else
                br_print_note("The GPU at %s is left out: %s.", gpu->address,
                              withheld ? "this process may not use it" : "no driver offers it");
        }
        for (guint i = 0; i < offered->len; i++)
            outranked |= is_made_by(offered->pdata[i], vendor);
    }
    return absent;
}
