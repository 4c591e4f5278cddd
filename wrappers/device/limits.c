#include "wrappers/device/limits.h"

#include <string.h>

#include "hardware/gpu-facts.h"
#include "hardware/sysfs.h"
#include "wrappers/device/amd.h"
#include "wrappers/device/nvidia.h"

#define CPU_CACHE "devices/system/cpu/cpu%u/cache/index%d"

/* No card has less than this share of the cache of its architecture's largest. */
#define LEAST_CACHE_SHARE 0.25

/* All the last-level caches together: a processor of several dies has one on each. */
static guint64 cpu_cache_bytes(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint64 total = 0;
    for (int index = 3; index >= 2 && total == 0; index--) {
        for (guint cpu = 0;; cpu++) {
            char *sharers = br_sysfs_read(CPU_CACHE "/shared_cpu_list", cpu, index);
            if (!sharers)
                break;
            if (g_hash_table_add(seen, sharers))
                total += (guint64)br_sysfs_read_number(CPU_CACHE "/size", cpu, index) << 10;
        }
    }
    return total;
}

/* Elsewhere than on x86 a GPU may have a faster link beside PCIe (Grace, POWER9), so the bus sets no limit.
 */
#ifdef __x86_64__
static const gboolean host_link_is_pcie = TRUE;
#else
static const gboolean host_link_is_pcie = FALSE;
#endif

static double bus_limit(const BrDeviceInfo *info, const BrGpuFacts *facts, BrPcieLink link)
{
    if (facts->own_link)
        return facts->limits[BR_LIMIT_BUS];
    if (!host_link_is_pcie || info->shares_host_memory)
        return 0;
    return br_pcie_bytes_per_second(link.lanes > 0 ? link : br_pcie_links(info->pci).best);
}

static gboolean has_lit_connector(const char *address)
{
    g_autofree char *pattern = br_sysfs_path("bus/pci/devices/%s/drm/card*/card*-*/enabled", address);
    g_auto(GStrv) paths = br_host_glob(pattern);
    gboolean lit = FALSE;
    for (char **path = paths; *path; path++) {
        g_autofree char *state = br_host_read(*path);
        lit |= g_strcmp0(state, "enabled") == 0;
    }
    return lit;
}

/* What the drivers have told stands, with two exceptions. Old drivers of AMD's and Intel's give a lower level
 * of cache for the last, and amdgpu may give a memory clock below the highest. */
static void add_facts(BrDeviceInfo *info, const BrGpuFacts *facts)
{
    const gboolean trusted = info->nvidia_arch > 0;
    const double memory = info->limits[BR_LIMIT_MEMORY];
    memcpy(info->limits, facts->limits, sizeof info->limits);
    info->limits[BR_LIMIT_MEMORY] =
        trusted && memory > 0 ? memory : MAX(memory, facts->limits[BR_LIMIT_MEMORY]);
    if ((double)info->cache_bytes <= (trusted ? 0 : LEAST_CACHE_SHARE * (double)facts->cache_bytes - 1))
        info->cache_bytes = facts->cache_bytes;
    info->nominal_limits = facts->nominal;
}

static void complete_gpu(BrDeviceInfo *info)
{
    BrNvidiaTops tops = {0};
    if (info->nvidia_arch > 0)
        tops = br_nvidia_complete(info);
    else if (info->architecture && info->architecture->family->maker == BR_PCI_AMD)
        br_amd_complete(info);
    const BrGpuFacts facts =
        br_gpu_facts(&(BrGpuReport){.name = info->name,
                                    .architecture = info->architecture,
                                    .units = info->compute_units * (info->pairs_units ? 2 : 1),
                                    .clock_mhz = info->clock_mhz,
                                    .top_clock_mhz = tops.clock_mhz});
    add_facts(info, &facts);
    info->limits[BR_LIMIT_BUS] = bus_limit(info, &facts, tops.link);
    info->drives_display |= info->pci && has_lit_connector(info->pci);
}

void br_device_info_complete(BrDeviceInfo *info)
{
    if (info->type == BR_DEVICE_CPU)
        info->cache_bytes = cpu_cache_bytes();
    else
        complete_gpu(info);
}
