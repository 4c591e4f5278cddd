#include "result-store/home.h"

#include <glib.h>

char *br_store_home(void)
{
    const char *home = g_getenv("BENCHRUN_HOME");
    return home && *home ? g_canonicalize_filename(home, NULL)
                         : g_build_filename(g_get_user_data_dir(), "benchrun", NULL);
}
