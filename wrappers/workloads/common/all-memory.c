#include "wrappers/workloads/common/all-memory.h"

#include "wrappers/device/free-memory.h"
#include "wrappers/measure/data.h"

enum {
    LEAST_CHUNKS = 4,
    FINEST_PART = 512, /* the smallest chunk is at most this part of the whole */
    SPARED_PART = 200,
    HOST_PART = 4,
    CACHE_MULTIPLE = 8,
};

static const guint64 least_chunk_bytes = 64 * BR_KIB;
static const guint64 most_chunk_bytes = 4 * BR_GIB; /* so that 32 bits index its words */

static guint64 bytes_to_take(const BrDeviceInfo *info, const BrAllMemory *memory)
{
    /* Filling memory that the host shares ends in swapping, not in an error. */
    if (info->shares_host_memory || info->type == BR_DEVICE_CPU)
        return MIN(MAX(BR_GIB, CACHE_MULTIPLE * info->cache_bytes),
                   MIN(memory->free_bytes, info->memory_bytes) / HOST_PART);
    /* An OpenCL driver may grant more than is free and move buffers to the host, so failures alone cannot
     * show where to stop. Some is spared for the driver, which still has kernels to load. */
    const guint64 spared = MAX(memory->free_bytes / (memory->free_is_known ? SPARED_PART : 8), 64 * BR_MIB);
    return memory->free_bytes - MIN(spared, memory->free_bytes);
}

/* OpenCL finds a buffer its memory only at the first use. */
static const BrBuffer *written_buffer(BrBench *bench, guint64 bytes)
{
    const BrBuffer *buffer = br_buffer(bench, bytes);
    br_fill_word(bench, buffer, 0);
    br_finish(bench);
    return buffer;
}

static guint64 power_of_two_within(guint64 number)
{
    return (guint64)1 << g_bit_storage(number / 2) >> (number < 2);
}

void br_take_all_memory(BrBench *bench, guint64 cap_bytes, BrAllMemory *memory)
{
    const BrDeviceInfo *info = br_info(bench);
    written_buffer(bench, sizeof(guint32)); /* the driver now has the memory that it needs for itself */
    memory->free_is_known = br_ok(bench) && br_device_free_bytes(br_device(bench), &memory->free_bytes);
    if (!memory->free_is_known)
        memory->free_bytes = info->memory_bytes;
    const guint64 wanted = MIN(bytes_to_take(info, memory), cap_bytes);
    const guint64 least = MAX(power_of_two_within(wanted / FINEST_PART), least_chunk_bytes);
    guint64 size =
        power_of_two_within(MIN(MIN(wanted / LEAST_CHUNKS, info->max_buffer_bytes), most_chunk_bytes));
    while (br_ok(bench) && size >= least && memory->count < BR_MOST_CHUNKS) {
        const BrBuffer *chunk = memory->bytes + size <= wanted ? written_buffer(bench, size) : NULL;
        if (chunk && br_ok(bench)) {
            memory->bases[memory->count] = memory->bytes;
            memory->chunks[memory->count++] = chunk;
            memory->bytes += size;
            continue;
        }
        if (g_error_matches(*br_error(bench), BR_KERNELS_ERROR, BR_KERNELS_NO_MEMORY))
            g_clear_error(br_error(bench));
        size /= 2;
    }
    if (memory->count < LEAST_CHUNKS)
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED,
                        "too little memory can be had: %" G_GUINT64_FORMAT " MiB is free",
                        memory->free_bytes / BR_MIB);
}
