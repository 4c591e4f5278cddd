#include "wrappers/measure/threads.h"

#include <sched.h>
#include <unistd.h>

static void set_free(gpointer thread)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        sched_setaffinity(GPOINTER_TO_INT(thread), sizeof allowed, &allowed);
}

void br_spread_threads(BrBench *bench)
{
    cpu_set_t allowed;
    if (!br_on_cpu(bench) || sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        br_info(bench)->compute_units < (guint)CPU_COUNT(&allowed))
        return;
    /* They are listed as they were started, so a pool's threads get different cores. */
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    gsize core = CPU_SETSIZE - 1;
    for (const char *name; threads && (name = g_dir_read_name(threads));) {
        const pid_t thread = (pid_t)g_ascii_strtoll(name, NULL, 10);
        cpu_set_t cores;
        if (thread == getpid() || sched_getaffinity(thread, sizeof cores, &cores) != 0 ||
            !CPU_EQUAL(&cores, &allowed))
            continue;
        do
            core = (core + 1) % CPU_SETSIZE;
        while (!CPU_ISSET(core, &allowed));
        CPU_ZERO(&cores);
        CPU_SET(core, &cores);
        if (sched_setaffinity(thread, sizeof cores, &cores) == 0)
            br_defer(bench, set_free, GINT_TO_POINTER(thread));
    }
}
