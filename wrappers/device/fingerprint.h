/* What really identifies a driver. Its version string does not: two builds share one, and variables change
 * what a build does. */
#pragma once

#include <glib.h>

/* The library that holds `function`: its real path, and its build id or else its size. NULL when unknown. */
char *br_library_describe(gconstpointer function);

#define BR_FUNCTION_ADDRESS(function) ((gconstpointer)(guintptr)(function))

/* How many libraries this process has loaded so far. */
guint br_libraries_count(void);

/* For the keys of caches: text that changes with any library that was loaded after the first `skipped`, and
 * with any variable that steers a driver or that $BENCHRUN_VARIABLES names. */
char *br_driver_fingerprint(guint skipped);
