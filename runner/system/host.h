/* Facts about this machine, from /proc and /sys. $BENCHRUN_SYSFS stands in for /sys. */
#pragma once

#include "hardware/sysfs.h"

/* The names in a folder below /sys, sorted; none when it cannot be read. */
GPtrArray *br_sysfs_list(const char *folder);

/* The value on the first line of a file that reads NAME, `separator` and a value; NULL when there is none. */
char *br_host_field(const char *path, const char *name, char separator);

typedef struct {
    guint threads; /* that this process may use */
    guint cores;   /* physical ones among those */
    guint nodes;
    guint64 memory_mb;
    const char *architecture; /* "x86_64", "aarch64", ... */
    const char *kernel;
    const char *program_folder; /* where the running benchrun lies */
} BrHost;

/* Read on the first call. */
const BrHost *br_host(void);

/* The host's name without its domain. */
char *br_host_short_name(void);

/* The preferred mode of the first connected screen, as "1920x1080"; NULL with no screen. */
char *br_host_resolution(void);
