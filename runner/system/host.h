/* Facts about this machine, from /proc and /sys. $BENCHRUN_SYSFS stands in for /sys. */
#pragma once

#include <glib.h>

/* The path of a file below /sys. */
char *br_sysfs_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The trimmed text of a file below /sys; NULL when it is absent or empty. */
char *br_sysfs_read(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The names in a folder below /sys, sorted; none when it cannot be read. */
GPtrArray *br_sysfs_list(const char *folder);

/* The trimmed text of a small file; NULL when it is absent, empty or not a plain file. */
char *br_host_read(const char *path);

/* The value on the first line of a file that reads NAME, `separator` and a value; NULL when there is none. */
char *br_host_field(const char *path, const char *name, char separator);

/* The paths that match a shell pattern, sorted. */
GStrv br_host_glob(const char *pattern);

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
