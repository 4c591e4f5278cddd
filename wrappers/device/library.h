/* Libraries that are opened at run time, so that one binary runs with or without them. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    gpointer address; /* of the function pointer to fill */
} BrSymbol;

/* Declares a member of a table of functions from the function's prototype. */
#define BR_FUNCTION_MEMBER(function) __typeof__(function) *(function);

/* A row for a member of `table` that is named as the function. The name is macro-expanded first, since
 * vendors' headers map names to versioned ones. */
#define BR_SYMBOL(table, function)                                                                           \
    {                                                                                                        \
        G_STRINGIFY(function), &(table).function                                                             \
    }

/* Fills all `symbols` from a library that dlopen() gave. Otherwise fails with BR_KERNELS_UNSUPPORTED, naming
 * what is missing. */
gboolean br_library_bind(gpointer library, const char *name, const BrSymbol *symbols, gsize count,
                         GError **error);

/* The same for the first of `names` (NULL-terminated) that the system has. It stays open for the life of the
 * process. */
gboolean br_library_open(const char *const *names, const BrSymbol *symbols, gsize count, GError **error);
