#include "wrappers/device/limits.h"

#include "wrappers/device/nvidia.h"

static char *read_sysfs(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static double sysfs_number(const char *folder, const char *name)
{
    g_autofree char *text = read_sysfs(folder, name);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

/* All the last-level caches together: a processor of several dies has one on each. */
static guint64 cpu_cache_bytes(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint64 total = 0;
    for (int index = 3; index >= 2 && total == 0; index--) {
        for (guint cpu = 0;; cpu++) {
            g_autofree char *folder =
                g_strdup_printf("/sys/devices/system/cpu/cpu%u/cache/index%d", cpu, index);
            char *sharers = read_sysfs(folder, "shared_cpu_list");
            if (!sharers)
                break;
            if (g_hash_table_add(seen, sharers))
                total += (guint64)sysfs_number(folder, "size") << 10;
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

static double bus_limit(BrPcieLink link)
{
    const double payload = link.gigatransfers <= 5 ? 8.0 / 10 : link.gigatransfers <= 32 ? 128.0 / 130 : 1;
    return link.gigatransfers * 1e9 * payload * link.lanes / 8;
}

void br_device_info_complete(BrDeviceInfo *info)
{
    BrPcieLink link = {0};
    if (info->type == BR_DEVICE_CPU)
        info->cache_bytes = cpu_cache_bytes();
    else if (info->nvidia_arch > 0)
        br_nvidia_complete(info, &link);
    if (link.lanes == 0 && info->pci) {
        g_autofree char *folder = g_build_filename("/sys/bus/pci/devices", info->pci, NULL);
        link = (BrPcieLink){sysfs_number(folder, "max_link_speed"),
                            (guint)sysfs_number(folder, "max_link_width")};
    }
    if (host_link_is_pcie && !info->shares_host_memory && link.lanes <= 32)
        info->limits[BR_LIMIT_BUS] = bus_limit(link);
}
