/* The folder of all that benchrun keeps for a user: results, profiles, downloads and device limits. */
#pragma once

/* $BENCHRUN_HOME, by default $XDG_DATA_HOME/benchrun; absolute. Free it with g_free(). */
char *br_store_home(void);
