#include "wrappers/device/error.h"

#include <stdio.h>
#include <string.h>

GQuark br_kernels_error_quark(void)
{
    return g_quark_from_static_string("benchrun-kernels-error");
}

gboolean br_kernels_fail(GError **error, BrKernelsError code, const char *format, ...)
{
    if (!error || *error)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    *error = g_error_new_valist(BR_KERNELS_ERROR, (int)code, format, arguments);
    va_end(arguments);
    return FALSE;
}

gboolean br_kernels_fail_build(GError **error, const char *log)
{
    const char *mark = "unsupported here: ", *reason = strstr(log, mark);
    if (reason) {
        reason += strlen(mark);
        return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "%.*s", (int)strcspn(reason, "\n"), reason);
    }
    fprintf(stderr, "%s\n", log);
    const char *line = strstr(log, "error");
    while (line && line > log && line[-1] != '\n')
        line--;
    line = line ? line : log;
    return br_kernels_fail(error, BR_KERNELS_NOT_BUILT, "the kernel did not build: %.*s",
                           (int)strcspn(line, "\n"), line);
}
