#include "runner/system/describe.h"

#include <math.h>
#include <mntent.h>
#include <stdio.h>
#include <string.h>

#include "result-store/home.h"
#include "runner/system/devices.h"
#include "runner/system/host.h"
#include "runner/system/pci.h"
#include "runner/system/supervisor.h"

#define SECTOR_BYTES 512
#define CPU0 "devices/system/cpu/cpu0/"

/* Takes `text`. */
static void put(json_t *object, const char *name, char *text)
{
    if (text && *g_strstrip(text))
        br_json_set_text(object, name, text);
    g_free(text);
}

/* Takes `name`. `tally` holds a count by name. */
static void count_part(json_t *tally, char *name)
{
    json_object_set_new(tally, name, json_integer(json_integer_value(json_object_get(tally, name)) + 1));
    g_free(name);
}

/* "2 x A + B". */
static char *join_parts(json_t *tally)
{
    GString *text = g_string_new(NULL);
    const char *name;
    json_t *count;
    json_object_foreach (tally, name, count) {
        g_string_append(text, text->len > 0 ? " + " : "");
        if (json_integer_value(count) > 1)
            g_string_append_printf(text, "%lld x ", json_integer_value(count));
        g_string_append(text, name);
    }
    return g_string_free(text, FALSE);
}

static char *processor(void)
{
    g_autofree char *model = br_host_field("/proc/cpuinfo", "model name", ':');
    g_autoptr(GRegex) noise =
        g_regex_new("\\((R|TM)\\)| CPU\\b| Processor\\b| @.*", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *name =
        g_regex_replace_literal(noise, model ? model : br_host()->architecture, -1, 0, "", 0, NULL);
    GString *text = g_string_new(name);
    g_autofree char *khz = br_sysfs_read(CPU0 "cpufreq/cpuinfo_max_freq");
    if (khz)
        g_string_append_printf(text, " @ %.2fGHz", g_ascii_strtod(khz, NULL) / 1e6);
    g_string_append_printf(text, " (%u Core%s", br_host()->cores, br_host()->cores == 1 ? "" : "s");
    if (br_host()->threads != br_host()->cores)
        g_string_append_printf(text, " / %u Threads", br_host()->threads);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static char *motherboard(void)
{
    g_autofree char *vendor = br_sysfs_read("class/dmi/id/board_vendor");
    g_autofree char *board = br_sysfs_read("class/dmi/id/board_name");
    g_autofree char *product = br_sysfs_read("class/dmi/id/product_name");
    g_autofree char *bios = br_sysfs_read("class/dmi/id/bios_version");
    if (!board && !product)
        return br_sysfs_read("firmware/devicetree/base/model");
    return g_strconcat(vendor ? vendor : "", " ", board ? board : product, bios ? " (" : NULL, bios, " BIOS)",
                       NULL);
}

static char *pci_parts(guint class, guint most)
{
    g_autoptr(GArray) bus = br_pci_list();
    g_autoptr(json_t) tally = json_object();
    for (guint i = 0, found = 0; i < bus->len && found < most; i++) {
        const BrPciDevice *device = &g_array_index(bus, BrPciDevice, i);
        if (device->class == class || (class == BR_PCI_VGA && br_pci_is_compute_gpu(device))) {
            count_part(tally, br_pci_name(device));
            found++;
        }
    }
    return join_parts(tally);
}

static char *disks(void)
{
    g_autoptr(GPtrArray) names = br_sysfs_list("block");
    g_autoptr(json_t) tally = json_object();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *hardware = br_sysfs_path("block/%s/device", name);
        g_autofree char *sectors = br_sysfs_read("block/%s/size", name);
        g_autofree char *model = br_sysfs_read("block/%s/device/model", name);
        const double size_gb = sectors ? g_ascii_strtod(sectors, NULL) * SECTOR_BYTES / 1e9 : 0;
        if (size_gb >= 1 && g_file_test(hardware, G_FILE_TEST_EXISTS))
            count_part(tally, g_strdup_printf("%.0fGB%s%s", size_gb, model ? " " : "", model ? model : ""));
    }
    return join_parts(tally);
}

static gboolean is_gpu(const BrDevice *device)
{
    return device && !br_device_is_cpu(device);
}

static void describe_hardware(json_t *hardware, const BrDevice *device)
{
    put(hardware, "Processor", processor());
    put(hardware, "Motherboard", motherboard());
    put(hardware, "Chipset", pci_parts(BR_PCI_HOST_BRIDGE, 1));
    put(hardware, "Memory", g_strdup_printf("%.0fGB", ceil((double)br_host()->memory_mb / 1024)));
    put(hardware, "Disk", disks());
    put(hardware, "Graphics", is_gpu(device) ? g_strdup(device->name) : pci_parts(BR_PCI_VGA, G_MAXUINT));
    put(hardware, "Network", pci_parts(BR_PCI_ETHERNET, G_MAXUINT));
}

static char *operating_system(void)
{
    g_autofree char *name = br_host_field("/etc/os-release", "NAME", '=');
    g_autofree char *version = br_host_field("/etc/os-release", "VERSION_ID", '=');
    if (name && g_str_has_suffix(name, " GNU/Linux"))
        *strrchr(name, ' ') = '\0';
    return g_strjoin(" ", name ? name : "Linux", version, NULL);
}

static char *display_driver(const BrDevice *device)
{
    g_autofree char *nvidia = br_sysfs_read("module/nvidia/version");
    if (is_gpu(device) && device->vendor && strstr(device->vendor, "NVIDIA"))
        return g_strjoin(" ", "NVIDIA", nvidia ? nvidia : device->driver, NULL);
    if (is_gpu(device))
        return g_strdup(device->driver);
    return nvidia ? g_strconcat("NVIDIA ", nvidia, NULL) : NULL;
}

char *br_host_vulkan_version(void)
{
    g_auto(GStrv) paths = br_host_glob("{/etc,/usr/share,/usr/local/share}/vulkan/icd.d/*.json");
    char *newest = NULL;
    for (char **path = paths; *path; path++) {
        g_autoptr(json_t) driver = json_load_file(*path, 0, NULL);
        const char *version = br_json_get_text(json_object_get(driver, "ICD"), "api_version");
        if (version && (!newest || strverscmp(version, newest) > 0)) {
            g_free(newest);
            newest = g_strdup(version);
        }
    }
    return newest;
}

static char *compilers(void)
{
    g_autoptr(json_t) tally = json_object();
    g_autofree char *gcc = br_process_ask("gcc", "-dumpfullversion");
    g_autofree char *clang = gcc ? NULL : br_process_ask("clang", "-dumpversion");
    if (gcc || clang)
        count_part(tally, g_strconcat(gcc ? "GCC " : "Clang ", gcc ? gcc : clang, NULL));
    g_autoptr(json_t) toolkit = json_load_file("/usr/local/cuda/version.json", 0, NULL);
    const char *cuda = br_json_get_text(json_object_get(toolkit, "cuda"), "version");
    if (cuda)
        count_part(tally, g_strconcat("CUDA ", cuda, NULL));
    return join_parts(tally);
}

/* Of the store, where profiles are installed and do their I/O. */
static char *file_system(void)
{
    g_autofree char *home = br_store_home();
    FILE *mounts = setmntent("/proc/self/mounts", "re");
    char *type = NULL;
    gsize longest = 0;
    for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
        const gsize length = g_str_equal(mount->mnt_dir, "/") ? 0 : strlen(mount->mnt_dir);
        if (length >= longest && strncmp(home, mount->mnt_dir, length) == 0 && strchr("/", home[length])) {
            longest = length;
            g_free(type);
            type = g_strdup(mount->mnt_type);
        }
    }
    if (mounts)
        endmntent(mounts);
    return type;
}

static char *system_layer(void)
{
    static const char *const hypervisors[] = {"KVM", "QEMU", "VMware", "VirtualBox", "Xen", "Parallels"};
    if (g_file_test("/.dockerenv", G_FILE_TEST_EXISTS))
        return g_strdup("docker");
    if (g_file_test("/run/.containerenv", G_FILE_TEST_EXISTS))
        return g_strdup("podman");
    if (strcasestr(br_host()->kernel, "microsoft"))
        return g_strdup("wsl");
    g_autofree char *vendor = br_sysfs_read("class/dmi/id/sys_vendor");
    g_autofree char *product = br_sysfs_read("class/dmi/id/product_name");
    for (gsize i = 0; i < G_N_ELEMENTS(hypervisors); i++)
        if ((product && strstr(product, hypervisors[i])) || (vendor && strstr(vendor, hypervisors[i])))
            return g_strdup(hypervisors[i]);
    g_autofree char *flags = br_host_field("/proc/cpuinfo", "flags", ':');
    return flags && strstr(flags, " hypervisor") ? g_strdup("virtual machine") : NULL;
}

static void describe_software(json_t *software, const BrDevice *device)
{
    put(software, "OS", operating_system());
    put(software, "Kernel", g_strdup_printf("%s (%s)", br_host()->kernel, br_host()->architecture));
    put(software, "Display Driver", display_driver(device));
    if (device)
        put(software, g_strcmp0(device->api, "cuda") == 0 ? "CUDA" : "OpenCL", g_strdup(device->version));
    put(software, "Vulkan", br_host_vulkan_version());
    put(software, "Compiler", compilers());
    put(software, "File-System", file_system());
    put(software, "Screen Resolution", br_host_resolution());
    put(software, "System Layer", system_layer());
}

BrIdentity *br_identity_describe(const BrDevice *device)
{
    BrIdentity *identity = br_identity_new("");
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    identity->timestamp = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(json_t) description = device ? br_device_description(device) : NULL;
    br_device_update(identity->device, description);
    describe_hardware(identity->hardware, device);
    describe_software(identity->software, device);
    identity->host = g_strdup(g_get_host_name());
    br_json_set_text(identity->details, "user", g_get_user_name());
    br_json_set_text(identity->details, BR_DETAIL_RELEASE, BR_VERSION);
    put(identity->details, "cpu_governor", br_sysfs_read(CPU0 "cpufreq/scaling_governor"));
    return identity;
}
