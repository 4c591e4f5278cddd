#include "wrappers/device/amd.h"

#include <string.h>

#include "hardware/sysfs.h"

#define NODE "class/kfd/kfd/topology/nodes/%u"

typedef struct {
    guint number, domain, location;
    guint64 unique_id;
} KfdNode;

/* Each line of KFD's files is a name and a number. 0 when `text` is NULL or lacks the name. */
static guint64 property(const char *text, const char *name)
{
    g_autofree char *lines = g_strconcat("\n", text, NULL), *label = g_strdup_printf("\n%s ", name);
    const char *line = strstr(lines, label);
    return line ? g_ascii_strtoull(line + strlen(label), NULL, 10) : 0;
}

/* Of KfdNode, in the order of AMD's runtime. A GPU outside this process's control group cannot be read, and
 * the runtime passes over it too. */
static GArray *list_gpus(void)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(KfdNode));
    for (guint number = 0;; number++) {
        g_autofree char *folder = br_sysfs_path(NODE, number);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return nodes;
        g_autofree char *text = br_sysfs_read(NODE "/properties", number);
        const KfdNode node = {number, (guint)property(text, "domain"), (guint)property(text, "location_id"),
                              property(text, "unique_id")};
        if (property(text, "simd_count") > 0)
            g_array_append_val(nodes, node);
    }
}

static const KfdNode *find_listed(const GArray *nodes, const char *entry)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(entry, 10, 0, G_MAXUINT, &number, NULL))
        return number < nodes->len ? &g_array_index(nodes, KfdNode, number) : NULL;
    for (guint i = 0; i < nodes->len; i++) {
        const KfdNode *node = &g_array_index(nodes, KfdNode, i);
        g_autofree char *uuid = g_strdup_printf("GPU-%016" G_GINT64_MODIFIER "x", node->unique_id);
        if (g_ascii_strncasecmp(uuid, entry, strlen(entry)) == 0)
            return node;
    }
    return NULL;
}

/* Keeps those that a variable lists, in its order. */
static void apply_mask(GArray *nodes, const char *variable)
{
    const char *mask = g_getenv(variable);
    if (!mask || !*mask)
        return;
    g_autoptr(GArray) all = g_array_copy(nodes);
    g_auto(GStrv) entries = g_strsplit(mask, ",", -1);
    g_array_set_size(nodes, 0);
    const KfdNode *node;
    for (char **entry = entries; *entry && (node = find_listed(all, g_strstrip(*entry))); entry++)
        g_array_append_vals(nodes, node, 1);
}

static char *address_text(guint domain, guint location)
{
    return g_strdup_printf("%04x:%02x:%02x.%x", domain, location >> 8, location >> 3 & 0x1f, location & 7);
}

static char *address_on_bus(guint location)
{
    g_autofree char *first = address_text(0, location);
    g_autofree char *pattern = br_sysfs_path("bus/pci/devices/*%s", strchr(first, ':'));
    g_auto(GStrv) paths = br_host_glob(pattern);
    g_autofree char *found = NULL;
    for (char **path = paths; *path; path++) {
        const char *address = strrchr(*path, '/') + 1;
        if (br_sysfs_read_number("bus/pci/devices/%s/vendor", address) != BR_PCI_AMD)
            continue;
        if (found)
            return NULL;
        found = g_strdup(address);
    }
    return found ? g_steal_pointer(&found) : g_steal_pointer(&first);
}

char *br_amd_pci_address(guint location, guint index)
{
    g_autoptr(GArray) nodes = list_gpus();
    apply_mask(nodes, "ROCR_VISIBLE_DEVICES");
    apply_mask(nodes, "GPU_DEVICE_ORDINAL");
    const KfdNode *node = index < nodes->len ? &g_array_index(nodes, KfdNode, index) : NULL;
    return node && node->location == location ? address_text(node->domain, location)
                                              : address_on_bus(location);
}

static guint64 last_cache_bytes(guint node)
{
    guint64 level = 0, kib = 0;
    for (guint cache = 0;; cache++) {
        g_autofree char *text = br_sysfs_read(NODE "/caches/%u/properties", node, cache);
        if (!text)
            return kib << 10;
        if (property(text, "level") > level) {
            level = property(text, "level");
            kib = property(text, "size");
        }
    }
}

void br_amd_complete(BrDeviceInfo *info)
{
    g_autoptr(GArray) nodes = list_gpus();
    for (guint i = 0; i < nodes->len; i++) {
        const KfdNode *node = &g_array_index(nodes, KfdNode, i);
        g_autofree char *address = address_text(node->domain, node->location);
        if (g_strcmp0(address, info->pci) != 0)
            continue;
        g_autofree char *memory = br_sysfs_read(NODE "/mem_banks/0/properties", node->number);
        const double transfers =
            (double)property(memory, "mem_clk_max") * 1e6 * info->architecture->memory_factor;
        info->limits[BR_LIMIT_MEMORY] = transfers * (double)property(memory, "width") / 8;
        info->cache_bytes = last_cache_bytes(node->number);
    }
}
