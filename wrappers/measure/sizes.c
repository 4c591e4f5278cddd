#include "wrappers/measure/state.h"

enum {
    CACHE_MULTIPLE = 8,
    GPU_PROBLEM_MIB = 512, /* the same on every GPU, since an algorithm's rate depends on it */
    QUICK_DIVISOR = 8,
    RESIDENT_ITEMS = 2048,    /* the most that one compute unit of a GPU holds */
    CPU_GROUPS_PER_CORE = 16, /* enough for the cores to end together */
};

BrScale br_scale(const BrBench *bench)
{
    return bench->request->scale;
}

guint64 br_by_scale(const BrBench *bench, guint64 tiny, guint64 quick, guint64 full)
{
    return br_scale(bench) == BR_SCALE_TINY ? tiny : br_scale(bench) == BR_SCALE_QUICK ? quick : full;
}

gboolean br_on_cpu(const BrBench *bench)
{
    return br_info(bench)->type == BR_DEVICE_CPU;
}

guint br_size_class(const BrBench *bench)
{
    return br_scale(bench) == BR_SCALE_TINY ? 0 : bench->request->size_class;
}

/* Where the cache's size is unknown, this is 8 times the largest of any GPU so far. */
static guint64 beyond_cache_bytes(const BrBench *bench)
{
    const guint64 cache_bytes = br_info(bench)->cache_bytes;
    return cache_bytes > 0 ? CACHE_MULTIPLE * cache_bytes : 2 * BR_GIB;
}

gboolean br_is_beyond_cache(const BrBench *bench, guint64 bytes)
{
    /* Many drivers' largest buffer is just under the 2 GiB that an unknown cache asks for. */
    return bytes >= (br_info(bench)->cache_bytes > 0 ? beyond_cache_bytes(bench) : BR_GIB);
}

guint64 br_fit_bytes(BrBench *bench, guint64 bytes, guint buffers)
{
    const BrDeviceInfo *info = br_info(bench);
    /* Memory that the host shares must not be filled: that ends in swapping, not in an error. */
    const guint64 usable = info->shares_host_memory ? info->memory_bytes / 2 : info->memory_bytes / 4 * 3;
    while (bytes > 1 && (bytes > info->max_buffer_bytes || bytes * buffers > usable))
        bytes /= 2;
    bench->can_back_off = TRUE;
    return bytes >> bench->back_offs;
}

guint64 br_streaming_bytes(BrBench *bench, guint buffers, guint64 generous_bytes)
{
    const double launch_s = 1e-3;
    guint64 bytes =
        br_by_scale(bench, 256 * BR_KIB, br_on_cpu(bench) ? 16 * BR_MIB : 256 * BR_MIB, 128 * BR_MIB);
    const double generous = MIN((double)generous_bytes, br_info(bench)->limits[BR_LIMIT_MEMORY] * launch_s);
    while (br_scale(bench) == BR_SCALE_FULL &&
           (bytes < beyond_cache_bytes(bench) || (double)bytes < generous))
        bytes *= 2;
    while (bytes < bench->request->least_bytes)
        bytes *= 2;
    return br_fit_bytes(bench, bytes, buffers);
}

guint64 br_problem_bytes(BrBench *bench, guint buffers, guint64 generous_bytes, guint64 cpu_bytes)
{
    static const guint class_mib[] = {1, 8, 32, 64};
    if (br_size_class(bench) > 0)
        return class_mib[br_size_class(bench) - 1] * BR_MIB;
    if (generous_bytes == 0 && !br_on_cpu(bench) && br_scale(bench) == BR_SCALE_FULL &&
        bench->request->least_bytes == 0)
        return br_fit_bytes(bench, GPU_PROBLEM_MIB * BR_MIB, buffers);
    const guint64 bytes = br_streaming_bytes(bench, buffers, generous_bytes);
    if (!br_on_cpu(bench))
        return bytes;
    return MIN(bytes, br_scale(bench) == BR_SCALE_FULL ? cpu_bytes : cpu_bytes / QUICK_DIVISOR);
}

gboolean br_stalls_display(const BrBench *bench, double operations, BrLimit limit)
{
    /* At the limit. Watchdogs bite after 2 s or more, which leaves room for a kernel that is far below it. */
    const double longest_s = 0.1;
    const BrDeviceInfo *info = br_info(bench);
    /* Where the limit is unknown, the slowest unit of any GPU stands in. */
    const double unit_operations = limit == BR_LIMIT_FP64 || limit == BR_LIMIT_TENSOR_FP64 ? 0.5 : 16;
    const double rate = info->limits[limit] > 0
                            ? info->limits[limit]
                            : unit_operations * info->compute_units * info->clock_mhz * 1e6;
    return info->drives_display && rate > 0 && operations > rate * longest_s;
}

guint64 br_filling_groups(const BrBench *bench, guint items)
{
    if (br_scale(bench) == BR_SCALE_TINY)
        return 2;
    return (guint64)br_info(bench)->compute_units *
           (br_on_cpu(bench) ? CPU_GROUPS_PER_CORE : br_divide_up(RESIDENT_ITEMS, items));
}
