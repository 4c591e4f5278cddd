#include "runner/profile/requirements.h"

#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "runner/profile/dependencies.h"
#include "runner/profile/install.h"
#include "runner/system/describe.h"
#include "runner/system/host.h"
#include "runner/system/pci.h"

#define CORE_VERSION 10860 /* of the Phoronix Test Suite whose format benchrun reads */

static gboolean is_set(const BrProfile *profile, const char *path)
{
    return br_definition_is_true(br_profile_element(profile, path), NULL);
}

static double number_at(const BrProfile *profile, const char *path)
{
    g_autofree char *text = br_profile_word(profile, path);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

static char *check_platform(const BrProfile *profile)
{
    const xmlNode *platforms = br_profile_element(profile, "TestProfile/SupportedPlatforms");
    const xmlNode *architectures = br_profile_element(profile, "TestProfile/SupportedArchitectures");
    const xmlNode *unmet = !br_definition_admits_platform(platforms, NULL)           ? platforms
                           : !br_definition_admits_architecture(architectures, NULL) ? architectures
                                                                                     : NULL;
    g_autofree char *only = br_definition_word(unmet, NULL);
    if (only)
        return g_strdup_printf("it runs only on %s", only);
    if (number_at(profile, "TestProfile/RequiresCoreVersionMin") > CORE_VERSION)
        return g_strdup("it needs a profile format newer than that of the Phoronix Test Suite 10.8.6");
    return NULL;
}

static char *check_dependencies(const BrProfile *profile)
{
    g_autofree char *missing = br_dependencies_missing(profile);
    g_autofree char *hint = br_profile_word(profile, "TestProfile/InstallHint");
    return missing ? g_strdup_printf("not installed: %s%s%s (--ignore-dependencies tries it all the same)",
                                     missing, hint ? ". " : "", hint ? hint : "")
                   : NULL;
}

static char *check_disk(const BrProfile *profile, const char *path)
{
    const double needed_mb = number_at(profile, path);
    g_autofree char *folder = br_profile_install_folder(profile);
    struct statvfs disk = {0};
    for (char *slash; statvfs(folder, &disk) != 0 && (slash = strrchr(folder, '/'));)
        *slash = '\0';
    const double free_mb = (double)disk.f_bavail * (double)disk.f_frsize / (1 << 20);
    return disk.f_blocks > 0 && free_mb < needed_mb
               ? g_strdup_printf("it needs %.0f MB in %s, and %.0f MB are free", needed_mb, folder, free_mb)
               : NULL;
}

/* Nothing is sent to find out: a route or a proxy is taken as a network. */
static gboolean has_network(void)
{
    g_autofree char *routes = br_host_read("/proc/net/route");
    g_autofree char *routes6 = br_host_read("/proc/net/ipv6_route");
    return (routes && strchr(routes, '\n')) || g_getenv("https_proxy") ||
           (routes6 && g_regex_match_simple("(?<! lo)$", routes6, G_REGEX_MULTILINE, 0));
}

char *br_requirements_to_install(const BrProfile *profile, gboolean ignore_dependencies)
{
    char *lack = check_platform(profile);
    lack = lack || ignore_dependencies ? lack : check_dependencies(profile);
    if (lack || br_install_is_current(profile))
        return lack;
    if (is_set(profile, "TestProfile/RequiresRootInstall") && geteuid() != 0)
        return g_strdup("only root can install it");
    if (is_set(profile, "TestProfile/InstallRequiresInternet") && !has_network())
        return g_strdup("installing it needs the internet");
    return check_disk(profile, "TestProfile/EnvironmentSize");
}

static gboolean needs_display(const BrProfile *profile)
{
    g_autofree char *type = br_profile_word(profile, "TestProfile/TestType");
    g_auto(GStrv) tags = br_profile_list(profile, "TestProfile/InternalTags");
    g_auto(GStrv) packages = br_profile_list(profile, "TestProfile/ExternalDependencies");
    if (br_profile_element(profile, "TestProfile/RequiresDisplay"))
        return is_set(profile, "TestProfile/RequiresDisplay");
    return br_same_word(type, "Graphics") && profile->installs && !profile->apis[0] &&
           !br_list_has(tags, "OpenCL") && !br_list_has(tags, "CUDA") && !br_list_has(packages, "opencl");
}

char *br_requirements_to_run(const BrProfile *profile, gboolean ignore_dependencies)
{
    char *lack = br_requirements_to_install(profile, ignore_dependencies);
    if (lack)
        return lack;
    if (needs_display(profile) && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
        return g_strdup("it needs a display");
    if (is_set(profile, "TestProfile/RequiresRoot") && geteuid() != 0)
        return g_strdup("only root can run it");
    if ((is_set(profile, "TestProfile/RequiresInternet") || is_set(profile, "TestProfile/RequiresNetwork")) &&
        !has_network())
        return g_strdup("it needs a network");
    return check_disk(profile, "TestProfile/EnvironmentTestingSize");
}

static gboolean has_nvidia(void)
{
    return br_pci_has_gpu_of(BR_PCI_NVIDIA) || br_dependency_is_present("nvidia-smi");
}

static gboolean has_amd(void)
{
    return br_pci_has_gpu_of(BR_PCI_AMD);
}

static gboolean has_opencl(void)
{
    return g_getenv("OCL_ICD_VENDORS") || g_getenv("OCL_ICD_FILENAMES") ||
           br_dependency_is_present("/etc/OpenCL/vendors/*.icd OR libnvidia-opencl.so.1");
}

static gboolean has_vulkan(void)
{
    g_autofree char *version = br_host_vulkan_version();
    return version || g_getenv("VK_ICD_FILENAMES") || g_getenv("VK_DRIVER_FILES");
}

static gboolean has_wine(void)
{
    return br_dependency_is_present("wine");
}

static gboolean is_x86_64(void)
{
    return g_str_equal(br_host()->architecture, "x86_64");
}

char *br_requirements_of_entries(const char *names)
{
    static const struct {
        const char *words[3];
        gboolean (*is_present)(void); /* NULL for never */
        const char *need;
    } implied[] = {
        {{"NVIDIA ", "CUDA "}, has_nvidia, "an NVIDIA GPU"},
        {{"Radeon ", "ROCm "}, has_amd, "an AMD GPU"},
        {{"OpenCL"}, has_opencl, "an OpenCL driver"},
        {{"Vulkan"}, has_vulkan, "a Vulkan driver"},
        {{"Direct3D", "D3D"}, has_wine, "Direct3D"},
        {{"Windows"}, NULL, "Windows"},
        {{"macOS ", "Apple "}, NULL, "macOS"},
        {{"x86_64"}, is_x86_64, "an x86_64 processor"},
    };
    g_autofree char *text = g_strconcat(names, " ", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(implied); i++)
        for (const char *const *word = implied[i].words; *word; word++)
            if (strcasestr(text, *word) && !(implied[i].is_present && implied[i].is_present()))
                return g_strdup_printf("this choice needs %s; name it with --option to try it anyway",
                                       implied[i].need);
    return NULL;
}
