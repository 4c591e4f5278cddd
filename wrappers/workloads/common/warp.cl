/* Exchanges between the items of a warp: WARP neighbours in a one-dimensional group, whose size is a multiple
 * of that. WARP is 32, unless the task's `warps` allow a variant to choose 16 or 64.
 *
 * A warp that lies within a SUBGROUP does these in registers. Otherwise they go through `scratch` and
 * barriers, so every item of the group must make each call, and the kernel declares
 *
 *   SHARED ulong scratch[WARP_SCRATCH(GROUP)];
 *
 * For T of uint, float and, where the device has it, double:
 *
 *   warp_read(T, scratch, value, lane)   the value of that lane
 *   warp_sum(T, scratch, value, width)   for all lanes, the sum over their `width` (2^n) neighbours
 *   warp_scan(T, scratch, value)         the sum over the lanes up to and including the caller's
 *   warp_ballot(scratch, condition)      a bit for each lane whose condition holds, in warps of up to 32
 *   warp_barrier()                       orders the warp's accesses to local memory
 *   group_scan(T, scratch, sums, value, &total)
 *                                        the sum over the group's items before the caller, and over all of
 *                                        them; `sums` is a local array with a T for each warp
 */

#ifndef WARP
#define WARP 32
#endif
#define HAS_SHUFFLES (SUBGROUP >= WARP)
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

#if HAS_WARP_SYNC && WARP == 32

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

/* RDNA can be told to run 64 items in step, but then exchanges only within halves. */
#elif defined(__AMDGCN__) && (WARP <= 32 || !(defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)))

#define warp_barrier()                                                                                       \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(),                 \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"))

/* The caller's warp may be one of several in its subgroup. */
#define FIRST_LANE (warp_index() * WARP % SUBGROUP)
#define NOT_EQUAL 33 /* LLVM's number for that comparison */

FUNCTION uint warp_ballot(__local ulong *scratch, bool condition)
{
    return (uint)(__builtin_amdgcn_uicmp(condition, 0, NOT_EQUAL) >> FIRST_LANE) &
           (uint)(~0ul >> (64 - WARP));
}

FUNCTION uint warp_read_uint(__local ulong *scratch, uint value, uint lane)
{
    return __builtin_amdgcn_ds_bpermute((FIRST_LANE + lane % WARP) * sizeof(uint), value);
}

#elif defined(cl_intel_subgroups) && defined(cl_intel_required_subgroup_size) && WARP == SUBGROUP

#define warp_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#define warp_ballot(scratch, condition) sub_group_reduce_add((condition) ? 1u << warp_lane() : 0)

FUNCTION uint warp_read_uint(__local ulong *scratch, uint value, uint lane)
{
    return intel_sub_group_shuffle(value, lane % WARP);
}

#else
#error unsupported here: the compiler offers no exchanges within subgroups of this width
#endif

FUNCTION float warp_read_float(__local ulong *scratch, float value, uint lane)
{
    return as_float(warp_read_uint(scratch, as_uint(value), lane));
}

#if HAS_DOUBLES
FUNCTION double warp_read_double(__local ulong *scratch, double value, uint lane)
{
    const ulong bits = as_ulong(value);
    const ulong high = warp_read_uint(scratch, (uint)(bits >> 32), lane);
    return as_double(high << 32 | warp_read_uint(scratch, (uint)bits, lane));
}
#endif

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
#if HAS_DOUBLES
WARP_FUNCTIONS(double)
GROUP_FUNCTIONS(double)
#endif
