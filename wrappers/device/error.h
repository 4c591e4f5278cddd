/* Errors of benchrun-kernels. The code says what the caller can do about it. */
#pragma once

#include <glib.h>

#define BR_KERNELS_ERROR br_kernels_error_quark()

typedef enum {
    BR_KERNELS_FAILED,
    BR_KERNELS_UNSUPPORTED,  /* the device or API lacks something; not a failure */
    BR_KERNELS_NOT_BUILT,    /* a failure, though another variant may build */
    BR_KERNELS_NO_MEMORY,    /* a smaller size may work */
    BR_KERNELS_WRONG_ANSWER, /* the output check failed */
} BrKernelsError;

GQuark br_kernels_error_quark(void);

/* Sets `error` unless it is set already, and returns FALSE. */
gboolean br_kernels_fail(GError **error, BrKernelsError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Writes a compiler's log to standard error, and fails with its first error. If the source stopped the
 * compiler with "#error unsupported here: REASON", that is all that it says. */
gboolean br_kernels_fail_build(GError **error, const char *log);
