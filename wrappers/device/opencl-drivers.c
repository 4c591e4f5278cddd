#include "wrappers/device/opencl-drivers.h"

#include <dlfcn.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "wrappers/device/cache.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"
#define NVIDIA_LIBRARY "libnvidia-opencl.so.1"
#define POLL_US 10000

/* The libraries that the ICD files in `vendors` name. */
static GPtrArray *registered_drivers(const char *vendors)
{
    GPtrArray *drivers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(vendors, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(vendors, name, NULL);
        char *text = NULL;
        if (g_str_has_suffix(name, ".icd") && g_file_get_contents(path, &text, NULL, NULL))
            g_ptr_array_add(drivers, g_strstrip(text));
    }
    return drivers;
}

static gboolean write_icd_files(const char *folder, char *const *drivers, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u.icd", folder, i);
        g_autofree char *line = g_strconcat(drivers[i], "\n", NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_set_contents(path, line, -1, NULL))
            return FALSE;
    }
    return TRUE;
}

/* Points the loader to a folder that names just these, and returns it; NULL when none can be written. */
static char *load_only(char *const *drivers, guint count)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(all, "%s\n", drivers[i]);
    g_autofree char *kind = g_strdup_printf("icd/%08x", g_str_hash(all->str));
    g_autofree char *folder = br_cache_folder(kind);
    if (!write_icd_files(folder, drivers, count)) { /* a read-only home */
        g_free(folder);
        folder = g_dir_make_tmp("benchrun-icd-XXXXXX", NULL);
        if (!folder || !write_icd_files(folder, drivers, count))
            return NULL;
    }
    g_setenv(BR_OPENCL_VENDORS_VARIABLE, folder, TRUE);
    return g_steal_pointer(&folder);
}

/* Containers often have NVIDIA's driver but no ICD file for it. */
static gboolean add_nvidia(GPtrArray *drivers)
{
    for (guint i = 0; i < drivers->len; i++)
        if (strstr(drivers->pdata[i], "libnvidia-opencl"))
            return FALSE;
    if (!dlopen(NVIDIA_LIBRARY, RTLD_LAZY))
        return FALSE;
    g_ptr_array_insert(drivers, 0, g_strdup(NVIDIA_LIBRARY));
    return TRUE;
}

static pid_t start_probe(char *const *drivers, guint count, void (*probe)(void))
{
    const pid_t child = fork();
    if (child != 0)
        return child;
    g_autofree char *folder = load_only(drivers, count);
    if (folder)
        probe();
    _exit(EXIT_SUCCESS);
}

/* What went wrong, or NULL. A child that is stuck in a driver may never die, so it is not waited for. */
static const char *await_probe(pid_t child, gint64 deadline_us)
{
    int status = 0;
    while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > deadline_us) {
            kill(child, SIGKILL);
            return "hung";
        }
        g_usleep(POLL_US);
    }
    return status == 0 ? NULL : "crashed";
}

static void report(const char *driver, const char *fault, const char *company)
{
    g_autofree char *name = g_filename_display_name(driver);
    json_t *line =
        json_pack("{s:o}", "warning",
                  json_sprintf("the OpenCL driver %s %s while listing its devices%s", name, fault, company));
    json_dumpf(line, stdout, 0);
    putchar('\n');
    json_decref(line);
}

/* Returns whether any was dropped. */
static gboolean drop_broken(GPtrArray *drivers, void (*probe)(void), double seconds)
{
    const guint count = drivers->len;
    const gint64 deadline_us = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    g_autofree pid_t *children = g_new(pid_t, count);
    for (guint i = 0; i < count; i++)
        children[i] = start_probe((char *const *)&drivers->pdata[i], 1, probe);
    for (guint i = count; i-- > 0;) {
        const char *fault = await_probe(children[i], deadline_us);
        if (fault) {
            report(drivers->pdata[i], fault, "");
            g_ptr_array_remove_index(drivers, i);
        }
    }
    return drivers->len < count;
}

/* Drivers that work alone may not bear each other, as two builds of PoCL do not. The earlier one is kept.
 * Returns whether any was dropped. */
static gboolean drop_clashing(GPtrArray *drivers, void (*probe)(void), double seconds)
{
    const guint count = drivers->len;
    for (guint sound = 1; sound < drivers->len;) {
        char *const *names = (char *const *)drivers->pdata;
        const gint64 deadline_us = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
        const char *fault = await_probe(start_probe(names, sound + 1, probe), deadline_us);
        if (!fault) {
            sound++;
            continue;
        }
        g_autoptr(GString) company = g_string_new(NULL);
        for (guint i = 0; i < sound; i++)
            g_string_append_printf(company, "%s%s", i == 0 ? " beside " : " and ", names[i]);
        g_autofree char *shown = g_filename_display_name(company->str);
        report(names[sound], fault, shown);
        g_ptr_array_remove_index(drivers, sound);
    }
    return drivers->len < count;
}

char *br_opencl_choose_drivers(void (*probe)(void))
{
    const char *chosen = g_getenv(BR_OPENCL_VENDORS_VARIABLE), *seconds = g_getenv("BENCHRUN_PROBE_SECONDS");
    g_autoptr(GPtrArray) drivers = registered_drivers(chosen ? chosen : SYSTEM_VENDORS);
    const gboolean added = !chosen && add_nvidia(drivers);
    gboolean dropped = seconds && drop_broken(drivers, probe, g_ascii_strtod(seconds, NULL));
    dropped |= seconds && drop_clashing(drivers, probe, g_ascii_strtod(seconds, NULL));
    return added || dropped ? load_only((char *const *)drivers->pdata, drivers->len) : NULL;
}
