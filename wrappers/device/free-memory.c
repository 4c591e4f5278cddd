#include "wrappers/device/free-memory.h"

#include <string.h>

#include "hardware/sysfs.h"
#include "wrappers/device/library.h"

/* The number that follows `label` in a file. */
static gboolean number_in_file(const char *folder, const char *name, const char *label, guint64 *number)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    const char *start = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    if (!start)
        return FALSE;
    char *end = NULL;
    *number = g_ascii_strtoull(start + strlen(label), &end, 10);
    return end > start + strlen(label);
}

/* A container or a batch job may be allowed far less than the machine has. */
static guint64 within_control_groups(guint64 bytes)
{
    static const char label[] = "0::";
    g_autofree char *root = br_sysfs_path("fs/cgroup"), *groups = NULL;
    const char *own =
        g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL) ? strstr(groups, label) : NULL;
    if (!own)
        return bytes;
    own += strlen(label);
    g_autofree char *folder = g_strdup_printf("%s%.*s", root, (int)strcspn(own, "\n"), own);
    for (; strlen(folder) >= strlen(root); *strrchr(folder, '/') = '\0') {
        guint64 most = 0;
        if (number_in_file(folder, "memory.max", "", &most))
            bytes = MIN(bytes, most);
    }
    return bytes;
}

static gboolean available_on_host(guint64 *bytes)
{
    guint64 kib = 0;
    const gboolean known = number_in_file("/proc", "meminfo", "MemAvailable:", &kib);
    *bytes = within_control_groups(kib * 1024);
    return known;
}

static gboolean free_by_amdgpu(const char *pci, guint64 *bytes)
{
    g_autofree char *folder = br_sysfs_path("bus/pci/devices/%s", pci);
    guint64 total = 0, used = 0;
    const gboolean known = number_in_file(folder, "mem_info_vram_total", "", &total) &&
                           number_in_file(folder, "mem_info_vram_used", "", &used);
    *bytes = total - MIN(used, total);
    return known;
}

static gboolean free_by_nvml(const char *pci, guint64 *bytes)
{
    struct {
        unsigned long long total, free, used;
    } memory = {0};
    struct {
        int (*nvmlInit_v2)(void);
        int (*nvmlShutdown)(void);
        int (*nvmlDeviceGetHandleByPciBusId_v2)(const char *address, void **device);
        int (*nvmlDeviceGetMemoryInfo)(void *device, void *memory);
    } nvml = {0};
    const BrSymbol symbols[] = {BR_SYMBOL(nvml, nvmlInit_v2), BR_SYMBOL(nvml, nvmlShutdown),
                                BR_SYMBOL(nvml, nvmlDeviceGetHandleByPciBusId_v2),
                                BR_SYMBOL(nvml, nvmlDeviceGetMemoryInfo)};
    if (!br_library_open((const char *const[]){"libnvidia-ml.so.1", NULL}, symbols, G_N_ELEMENTS(symbols),
                         NULL) ||
        nvml.nvmlInit_v2() != 0)
        return FALSE;
    void *device = NULL;
    const gboolean known = nvml.nvmlDeviceGetHandleByPciBusId_v2(pci, &device) == 0 &&
                           nvml.nvmlDeviceGetMemoryInfo(device, &memory) == 0;
    nvml.nvmlShutdown();
    *bytes = memory.free;
    return known;
}

gboolean br_device_free_bytes(BrOpenDevice *device, guint64 *bytes)
{
    const BrDeviceInfo *info = device->info;
    if (info->shares_host_memory || info->type == BR_DEVICE_CPU)
        return available_on_host(bytes);
    if (device->backend->free_bytes)
        return device->backend->free_bytes(device, bytes);
    /* More than the device has would be the figure of a whole card, of which this device is a part. */
    return info->pci && (info->nvidia_arch ? free_by_nvml : free_by_amdgpu)(info->pci, bytes) &&
           *bytes <= info->memory_bytes;
}
