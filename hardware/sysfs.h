/* Reading the kernel's small files. $BENCHRUN_SYSFS stands in for /sys. */
#pragma once

#include <glib.h>

/* The path of a file below /sys. */
char *br_sysfs_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The trimmed text of a file below /sys; NULL when it is absent or empty. */
char *br_sysfs_read(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The number that a file below /sys starts with, in decimal or after "0x"; 0 when there is none. */
double br_sysfs_read_number(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The trimmed text of a small file; NULL when it is absent, empty or not a plain file. */
char *br_host_read(const char *path);

/* The paths that match a shell pattern, sorted. */
GStrv br_host_glob(const char *pattern);
