/* Exchanges between the items of a warp: WARP neighbours in a one-dimensional group, whose size is a multiple
 * of that.
 *
 * NVIDIA's GPUs do these in registers. Other devices go through `scratch` and barriers, so every item of the
 * group must make each call, and the kernel declares
 *
 *   SHARED ulong scratch[WARP_SCRATCH(GROUP)];
 *
 * For T of uint, float and, where the device has it, double:
 *
 *   warp_read(T, scratch, value, lane)   the value of that lane
 *   warp_sum(T, scratch, value, width)   for all lanes, the sum over their `width` (2^n) neighbours
 *   warp_scan(T, scratch, value)         the sum over the lanes up to and including the caller's
 *   warp_ballot(scratch, condition)      a bit for each lane whose condition holds
 *   warp_barrier()                       orders the warp's accesses to local memory
 *   group_scan(T, scratch, sums, value, &total)
 *                                        the sum over the group's items before the caller, and over all of
 *                                        them; `sums` is a local array with a T for each warp
 */

#define WARP 32
#define HAS_SHUFFLES (NVIDIA >= 50)
#define WARP_SCRATCH(items) (HAS_SHUFFLES ? 1 : (items))

#define warp_read(T, scratch, value, lane) JOIN(warp_read_, T)(scratch, value, lane)
#define warp_sum(T, scratch, value, width) JOIN(warp_sum_, T)(scratch, value, width)
#define warp_scan(T, scratch, value) JOIN(warp_scan_, T)(scratch, value)
#define group_scan(T, scratch, sums, value, total) JOIN(group_scan_, T)(scratch, sums, value, total)

FUNCTION uint warp_lane(void)
{
    return (uint)get_local_id(0) % WARP;
}

/* Within the group. */
FUNCTION uint warp_index(void)
{
    return (uint)get_local_id(0) / WARP;
}

#if HAS_SHUFFLES

#define warp_barrier() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

FUNCTION uint warp_ballot(__local ulong *scratch, bool condition)
{
    uint bits;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                 : "=r"(bits)
                 : "r"((uint)condition));
    return bits;
}

FUNCTION uint warp_read_uint(__local ulong *scratch, uint value, uint lane)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
    return value;
}

FUNCTION float warp_read_float(__local ulong *scratch, float value, uint lane)
{
    return as_float(warp_read_uint(scratch, as_uint(value), lane));
}

FUNCTION double warp_read_double(__local ulong *scratch, double value, uint lane)
{
    const ulong bits = as_ulong(value);
    const ulong high = warp_read_uint(scratch, (uint)(bits >> 32), lane);
    return as_double(high << 32 | warp_read_uint(scratch, (uint)bits, lane));
}

#define WARP_FUNCTIONS(T)                                                                                    \
    FUNCTION T warp_sum_##T(__local ulong *scratch, T value, uint width)                                     \
    {                                                                                                        \
        PRAGMA(unroll)                                                                                       \
        for (uint distance = 1; distance < WARP; distance *= 2)                                              \
            if (distance < width)                                                                            \
                value += warp_read_##T(scratch, value, warp_lane() ^ distance);                              \
        return value;                                                                                        \
    }                                                                                                        \
    FUNCTION T warp_scan_##T(__local ulong *scratch, T value)                                                \
    {                                                                                                        \
        PRAGMA(unroll)                                                                                       \
        for (uint distance = 1; distance < WARP; distance *= 2) {                                            \
            const T earlier = warp_read_##T(scratch, value, warp_lane() - distance);                         \
            if (warp_lane() >= distance)                                                                     \
                value += earlier;                                                                            \
        }                                                                                                    \
        return value;                                                                                        \
    }

#else

#define warp_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define warp_ballot(scratch, condition) warp_sum_uint(scratch, (condition) ? 1u << warp_lane() : 0, WARP)

#define WARP_FUNCTIONS(T)                                                                                    \
    FUNCTION T sum_of_lanes_##T(__local ulong *scratch, T value, uint first, uint count)                     \
    {                                                                                                        \
        __local T *lanes = (__local T *)scratch + warp_index() * WARP;                                       \
        lanes[warp_lane()] = value;                                                                          \
        warp_barrier();                                                                                      \
        T sum = lanes[first];                                                                                \
        for (uint i = 1; i < count; i++)                                                                     \
            sum += lanes[first + i];                                                                         \
        warp_barrier();                                                                                      \
        return sum;                                                                                          \
    }                                                                                                        \
    FUNCTION T warp_read_##T(__local ulong *scratch, T value, uint lane)                                     \
    {                                                                                                        \
        return sum_of_lanes_##T(scratch, value, lane % WARP, 1);                                             \
    }                                                                                                        \
    FUNCTION T warp_sum_##T(__local ulong *scratch, T value, uint width)                                     \
    {                                                                                                        \
        return sum_of_lanes_##T(scratch, value, warp_lane() & ~(width - 1), width);                          \
    }                                                                                                        \
    FUNCTION T warp_scan_##T(__local ulong *scratch, T value)                                                \
    {                                                                                                        \
        return sum_of_lanes_##T(scratch, value, 0, warp_lane() + 1);                                         \
    }

#endif

#define GROUP_FUNCTIONS(T)                                                                                   \
    FUNCTION T group_scan_##T(__local ulong *scratch, __local T *sums, T value, T *total)                    \
    {                                                                                                        \
        const T through = warp_scan_##T(scratch, value);                                                     \
        if (warp_lane() == WARP - 1)                                                                         \
            sums[warp_index()] = through;                                                                    \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        T before = 0, all = 0;                                                                               \
        for (uint warp = 0; warp < get_local_size(0) / WARP; warp++) {                                       \
            before = warp == warp_index() ? all : before;                                                    \
            all += sums[warp];                                                                               \
        }                                                                                                    \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        *total = all;                                                                                        \
        return before + (through - value);                                                                   \
    }

WARP_FUNCTIONS(uint)
GROUP_FUNCTIONS(uint)
WARP_FUNCTIONS(float)
GROUP_FUNCTIONS(float)
#if defined(cl_khr_fp64) || NVIDIA
WARP_FUNCTIONS(double)
GROUP_FUNCTIONS(double)
#endif
