#include "wrappers/measure/state.h"

const BrDeviceInfo *br_info(const BrBench *bench)
{
    return bench->device->info;
}

BrOpenDevice *br_device(const BrBench *bench)
{
    return bench->device;
}

GError **br_error(BrBench *bench)
{
    return &bench->error;
}

gboolean br_ok(const BrBench *bench)
{
    return bench->error == NULL;
}

gboolean br_wants(const BrBench *bench, const char *key)
{
    return g_strv_contains((const char *const *)bench->request->keys, key);
}

const char *br_setting(const BrBench *bench, const char *name, const char *fallback)
{
    const char *value = g_hash_table_lookup(bench->request->settings, name);
    return value ? value : fallback;
}

guint32 br_seed(const BrBench *bench)
{
    return bench->request->seed;
}

gboolean br_require(BrBench *bench, gboolean condition, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!condition && br_ok(bench))
        bench->error = g_error_new_valist(BR_KERNELS_ERROR, BR_KERNELS_UNSUPPORTED, format, arguments);
    va_end(arguments);
    return br_ok(bench);
}

gboolean br_expect(BrBench *bench, gboolean condition, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!condition && br_ok(bench)) {
        g_autofree char *what = g_strdup_vprintf(format, arguments);
        br_kernels_fail(&bench->error, BR_KERNELS_WRONG_ANSWER, "wrong answer: %s (seed %u)", what,
                        br_seed(bench));
    }
    va_end(arguments);
    return br_ok(bench);
}
