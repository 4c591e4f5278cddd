#include "runner/profile/environment.h"

#include <math.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "runner/system/host.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_DIGITS "_"

G_GNUC_PRINTF(3, 4) static void set(GStrv *environment, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *environment = g_environ_setenv(*environment, name, value, TRUE);
}

/* Takes `text`. */
static void set_or(GStrv *environment, const char *name, char *text, const char *fallback)
{
    set(environment, name, "%s", text ? text : fallback);
    g_free(text);
}

static void set_video(GStrv *variables)
{
    g_autofree char *resolution = br_host_resolution();
    g_auto(GStrv) size = g_strsplit(resolution && strchr(resolution, 'x') ? resolution : "-1x-1", "x", 2);
    set(variables, "VIDEO_WIDTH", "%s", size[0]);
    set(variables, "VIDEO_HEIGHT", "%s", size[1]);
    g_autofree char *bytes = br_sysfs_read("class/drm/card0/device/mem_info_vram_total");
    set(variables, "VIDEO_MEMORY", "%.0f", bytes ? g_ascii_strtod(bytes, NULL) / (1 << 20) : -1);
    set_or(variables, "GPU_DEVICE_ID", br_sysfs_read("class/drm/card0/device/device"), "");
}

/* What the caller has set stands in for the machine's own. */
static GStrv system_variables(void)
{
    static GStrv variables;
    if (variables)
        return variables;
    const BrHost *host = br_host();
    const guint side = (guint)cbrt(host->cores + 0.5);
    set(&variables, "NUM_CPU_CORES", "%u", host->threads);
    set(&variables, "NUM_CPU_JOBS", "%u", 2 * host->threads);
    set(&variables, "NUM_CPU_PHYSICAL_CORES", "%u", host->cores);
    set(&variables, "NUM_CPU_PHYSICAL_CORES_CUBE", "%u", side * side * side);
    set(&variables, "NUM_CPU_NODES", "%u", host->nodes);
    set(&variables, "CPU_THREADS_PER_CORE", "%u", host->threads / host->cores);
    set_or(&variables, "CPU_FAMILY", br_host_field("/proc/cpuinfo", "cpu family", ':'), "");
    set(&variables, "SYS_MEMORY", "%" G_GUINT64_FORMAT, host->memory_mb);
    set(&variables, "OS_TYPE", "Linux");
    set(&variables, "OS_ARCH", "%s", host->architecture);
    set_or(&variables, "OPERATING_SYSTEM", br_host_field("/etc/os-release", "ID", '='), "linux");
    set_or(&variables, "OS_VERSION", br_host_field("/etc/os-release", "VERSION_ID", '='), "");
    set_or(&variables, "PHP_BIN", g_find_program_in_path("php"), "php");
    set(&variables, "THIS_RUN_TIME", "%" G_GINT64_FORMAT, g_get_real_time() / G_USEC_PER_SEC);
    set(&variables, "DEBUG_REAL_HOME", "%s/", g_get_home_dir());
    set_video(&variables);
    for (char **variable = variables; *variable; variable++) {
        g_autofree char *name = g_strndup(*variable, strcspn(*variable, "="));
        if (g_getenv(name)) {
            g_free(*variable);
            *variable = g_strconcat(name, "=", g_getenv(name), NULL);
        }
    }
    return variables;
}

char *br_expand_system_variables(const char *text)
{
    GString *expanded = g_string_new(NULL);
    while (*text) {
        const gsize length = *text == '$' ? strspn(text + 1, NAME_CHARACTERS) : 0;
        g_autofree char *name = length > 0 ? g_strndup(text + 1, length) : NULL;
        const char *value = name ? g_environ_getenv(system_variables(), name) : NULL;
        g_string_append_len(expanded, value ? value : text, value ? -1 : 1);
        text += value ? length + 1 : 1;
    }
    return g_string_free(expanded, FALSE);
}

/* Binding shows a port that is free; nothing listens on it. */
static guint free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return 0;
    if (bind(fd, (struct sockaddr *)&address, size) == 0)
        getsockname(fd, (struct sockaddr *)&address, &size);
    close(fd);
    return ntohs(address.sin_port);
}

/* What the Phoronix Test Suite forces, which public profiles count on. */
static void set_for_installed(GStrv *environment, const BrProfile *profile)
{
    static const char *const forced[][2] = {
        {"vblank_mode", "0"},    {"__GL_SYNC_TO_VBLANK", "0"},    {"MESA_VK_WSI_PRESENT_MODE", "immediate"},
        {"CCACHE_DISABLE", "1"}, {"OMPI_ALLOW_RUN_AS_ROOT", "1"}, {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}};
    for (gsize i = 0; i < G_N_ELEMENTS(forced); i++)
        set(environment, forced[i][0], "%s", forced[i][1]);
    g_autofree char *folder = br_profile_install_folder(profile);
    set(environment, "HOME", "%s/", folder);
    set(environment, "DEBUG_HOME", "%s/", folder);
    set(environment, "OMP_NUM_THREADS", "%u", br_host()->threads);
    set(environment, "RANDOM_AVAILABLE_PORT", "%u", free_port());
    for (const BrProfile *ancestor = profile->parent; ancestor; ancestor = ancestor->parent) {
        g_autofree char *path = br_profile_install_folder(ancestor);
        g_autofree char *upper = g_ascii_strup(br_profile_short_name(ancestor), -1);
        g_autofree char *name = g_strconcat("TEST_", g_strcanon(upper, NAME_CHARACTERS, '_'), NULL);
        set(environment, name, "%s", path);
        if (ancestor == profile->parent)
            set(environment, "TEST_EXTENDS", "%s", path);
    }
}

GStrv br_profile_environment(const BrProfile *profile)
{
    static const char *const inherited[] = {"BENCHRUN_QUICK", "BENCHRUN_KEYS", "BENCHRUN_RETUNE"};
    static const char *const locale[] = {"LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LC_TIME", "LANGUAGE"};
    GStrv environment = g_get_environ();
    for (gsize i = 0; i < G_N_ELEMENTS(inherited); i++)
        environment = g_environ_unsetenv(environment, inherited[i]);
    if (profile->command) /* it runs as it would in the user's shell */
        return environment;
    for (gsize i = 0; i < G_N_ELEMENTS(locale); i++)
        environment = g_environ_unsetenv(environment, locale[i]);
    set(&environment, "LANG", "C.UTF-8");
    set(&environment, "LC_NUMERIC", "C");
    set(&environment, "BENCHRUN_PROFILE_DIR", "%s", profile->folder);
    for (char **variable = system_variables(); *variable; variable++) {
        g_auto(GStrv) sides = g_strsplit(*variable, "=", 2);
        environment = g_environ_setenv(environment, sides[0], sides[1], TRUE);
    }
    if (profile->installs)
        set_for_installed(&environment, profile);
    return environment;
}
