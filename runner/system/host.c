#include "runner/system/host.h"

#include <sched.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "result-store/store/files.h"

GPtrArray *br_sysfs_list(const char *folder)
{
    g_autofree char *path = br_sysfs_path("%s", folder);
    GPtrArray *names = br_folder_list(path, NULL);
    return names ? names : g_ptr_array_new();
}

char *br_host_field(const char *path, const char *name, char separator)
{
    g_autofree char *text = br_host_read(path);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        char *value = strchr(*line, separator);
        if (!value)
            continue;
        *value++ = '\0';
        if (g_str_equal(g_strstrip(*line), name))
            return g_strdup(g_strstrip(g_strdelimit(value, "\"", ' ')));
    }
    return NULL;
}

static void count_processors(BrHost *host)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        host->threads = host->cores = g_get_num_processors();
        return;
    }
    g_autoptr(GHashTable) cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        char *siblings = br_sysfs_read("devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
        g_hash_table_add(cores, siblings ? siblings : g_strdup_printf("%d", cpu));
    }
    host->threads = (guint)CPU_COUNT(&allowed);
    host->cores = g_hash_table_size(cores);
}

const BrHost *br_host(void)
{
    static BrHost host;
    if (host.threads > 0)
        return &host;
    count_processors(&host);
    g_autofree char *node_pattern = br_sysfs_path("devices/system/node/node[0-9]*");
    g_auto(GStrv) nodes = br_host_glob(node_pattern);
    host.nodes = MAX(g_strv_length(nodes), 1);
    host.memory_mb = (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE) >> 20;
    static struct utsname names;
    uname(&names);
    host.architecture = names.machine;
    host.kernel = names.release;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    host.program_folder = g_path_get_dirname(program ? program : ".");
    return &host;
}

char *br_host_resolution(void)
{
    g_autoptr(GPtrArray) connectors = br_sysfs_list("class/drm");
    for (guint i = 0; i < connectors->len; i++) {
        g_autofree char *modes = br_sysfs_read("class/drm/%s/modes", (const char *)connectors->pdata[i]);
        if (modes)
            return g_strndup(modes, strspn(modes, "0123456789x"));
    }
    return NULL;
}

char *br_host_short_name(void)
{
    return g_strndup(g_get_host_name(), strcspn(g_get_host_name(), "."));
}
