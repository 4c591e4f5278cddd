#include "hardware/sysfs.h"

#include <glob.h>
#include <stdio.h>

#define MAX_SMALL_FILE_BYTES 65536

G_GNUC_PRINTF(1, 0) static char *sysfs_path(const char *format, va_list arguments)
{
    const char *root = g_getenv("BENCHRUN_SYSFS");
    g_autofree char *relative = g_strdup_vprintf(format, arguments);
    return g_build_filename(root && *root ? root : "/sys", relative, NULL);
}

char *br_sysfs_path(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *path = sysfs_path(format, arguments);
    va_end(arguments);
    return path;
}

char *br_sysfs_read(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = sysfs_path(format, arguments);
    va_end(arguments);
    return br_host_read(path);
}

double br_sysfs_read_number(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = sysfs_path(format, arguments);
    va_end(arguments);
    g_autofree char *text = br_host_read(path);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

char *br_host_read(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    char text[MAX_SMALL_FILE_BYTES];
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return *g_strstrip(text) ? g_utf8_make_valid(text, -1) : NULL;
}

GStrv br_host_glob(const char *pattern)
{
    glob_t found = {0};
    GStrv paths =
        glob(pattern, GLOB_BRACE, NULL, &found) == 0 ? g_strdupv(found.gl_pathv) : g_new0(char *, 1);
    globfree(&found);
    return paths;
}
