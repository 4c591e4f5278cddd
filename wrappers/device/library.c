#include "wrappers/device/library.h"

#include <dlfcn.h>
#include <string.h>

#include "wrappers/device/error.h"

gboolean br_library_bind(gpointer library, const char *name, const BrSymbol *symbols, gsize count,
                         GError **error)
{
    for (gsize i = 0; i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function)
            return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "%s lacks %s", name, symbols[i].name);
        memcpy(symbols[i].address, &function, sizeof function);
    }
    return TRUE;
}

gboolean br_library_open(const char *const *names, const BrSymbol *symbols, gsize count, GError **error)
{
    void *library = NULL;
    for (const char *const *name = names; !library && *name; name++)
        library = dlopen(*name, RTLD_LAZY);
    if (!library)
        return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "%s is not installed", names[0]);
    return br_library_bind(library, names[0], symbols, count, error);
}
