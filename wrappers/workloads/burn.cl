/* Keeps the matrix units, the FMA pipes, local memory, the caches and the memory busy at once, on random
 * data.
 *
 * A group has TEAMS teams of ITEMS items, and repeats one round. In a round a team multiplies two pairs of
 * matrices, in SLOTS alternating pieces: MMAS matrix instructions in FP16, then FMAS steps of an FP32 product
 * out of local memory. Meanwhile each item has LOADS vectors on their way from global memory.
 *
 * Every bit of every round's results goes into one of the group's three digests, which the host knows
 * exactly. */
#include "defect.cl"
#include "noise.cl"
#include "unrolled.cl"

/* As in common/burn-data.h. */
#define ITEMS 128
#define ROWS 64
#define FMA_COLUMNS 128
#define SLOTS 16
#define TILES 4
#define WORDS 8
#define SETS 13
#define WITNESSES 3
#define PARTS 3
#define FAR_PERIOD 32

#define GROUP (TEAMS * ITEMS)
#define DEPTH (SLOTS * FMAS)
#define HALF (FMA_COLUMNS / 2 / WIDTH) /* the vectors in half a row */

#ifndef MMAS
#define MMAS 0
#endif

#if MMAS || WIDTH > 4
#define FMA_ROWS 4
#else
#define FMA_ROWS 8
#endif

#if MMAS
#define FP16 1
#define SUMS (COLUMNS / 2)
#include "mma.cl"
#endif

typedef VECTOR(float, WIDTH) Reals;
typedef VECTOR(uint, WIDTH) Bits;

#ifdef __CUDACC__
#define FMA(a, b, c) make_float4(fma(a, b.x, c.x), fma(a, b.y, c.y), fma(a, b.z, c.z), fma(a, b.w, c.w))
#define BITS_OF(v) make_uint4(as_uint(v.x), as_uint(v.y), as_uint(v.z), as_uint(v.w))
#define ROTATED(type, v) ((v)*32u ^ (v) >> 27u)
#else
#define FMA(a, b, c) fma((Reals)(a), b, c)
#define BITS_OF(v) JOIN(as_uint, WIDTH)(v)
#define ROTATED(type, v) rotate(v, (type)5)
#endif

/* In a plain sum, two wrong signs would cancel. */
#define FOLD(type, digest, bits) ((digest) = ROTATED(type, digest) + (bits))

#if HAS_UNIT_NUMBER

FUNCTION uint compute_unit(void)
{
    uint unit;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(unit));
    return unit;
}

/* Real time, since a count of cycles would not show a unit whose clock is slow. */
FUNCTION uint read_clock(void)
{
    ulong nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds)::"memory");
    return (uint)nanoseconds;
}

/* Left alone, the compiler loads as late as it can, and sorts the instructions by their kind. */
FUNCTION void keep_order(void)
{
#if HAS_WARP_SYNC
    asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
#endif
}

#else

#define keep_order() ((void)0)

FUNCTION uint compute_unit(void)
{
    return get_group_id(0);
}

FUNCTION uint read_clock(void)
{
#ifdef __x86_64__
    return (uint)__builtin_readcyclecounter();
#else
    return 0;
#endif
}

#endif

/* Taking this away from a vector of the stream leaves the same four words, wherever it lies. */
FUNCTION uint stream_mask(uint index)
{
    return index * 0x9E3779B1u;
}

KERNEL(ITEMS, 1) fill_stream(__global uint4 *stream)
{
    const uint index = get_global_id(0);
    stream[index] = make_uint4(scramble(1), scramble(2), scramble(3), scramble(4)) ^ stream_mask(index);
}

/* An item has FMA_ROWS rows of two vectors. Pairs of items share their columns, which halves a GPU's reads.
 */
FUNCTION void multiply_step(Reals sums[FMA_ROWS][2], __local const float4 *a, __local const Reals *b,
                            uint item)
{
    const uint row = (item % 2 + item / (2 * HALF) * 2) * FMA_ROWS % ROWS;
    const Reals left = b[item / 2 % HALF], right = b[item / 2 % HALF + HALF];
    FOR_EACH_INDEX (quad, FMA_ROWS / 4) {
        float4 factors = a[row / 4 + quad];
        FOR_EACH_INDEX (i, 4) {
            sums[4 * quad + i][0] = FMA(LANE(float, factors, i), left, sums[4 * quad + i][0]);
            sums[4 * quad + i][1] = FMA(LANE(float, factors, i), right, sums[4 * quad + i][1]);
        }
    }
}

/* The results go to place `slot` of `digests` and `times`. Of FAR_PERIOD rounds, `far` read from all of the
 * stream, and the others from its start, which a cache holds. The compiler cannot know that `zero` is, so it
 * cannot keep one round's results for the next. */
KERNEL_RESIDENT(GROUP, 1, 1)
burn(__global uint *digests, __global uint2 *times, __global float *witnessed, __global const uint *halves,
     __global const float *reals, __global const uint4 *stream, uint slot, uint launch, uint rounds, uint far,
     uint far_mask, uint near_mask, uint zero)
{
    SHARED ALIGNED(64) float a[DEPTH * ROWS];
    SHARED ALIGNED(64) float b[DEPTH * FMA_COLUMNS];
    SHARED uint group_digests[PARTS];
    SHARED uint start;
    const uint group = get_group_id(0), item = get_local_id(0) % ITEMS, set = (launch + group) % SETS;
    const uint unit = compute_unit();

    reals += set * DEPTH * (ROWS + FMA_COLUMNS);
    for (uint i = get_local_id(0); i < DEPTH * ROWS; i += GROUP)
        a[i] = reals[i];
    for (uint i = get_local_id(0); i < DEPTH * FMA_COLUMNS; i += GROUP)
        b[i] = reals[DEPTH * ROWS + i];
    if (get_local_id(0) < PARTS)
        group_digests[get_local_id(0)] = launch;
#if MMAS
    halves += set * TILES * (ROWS + COLUMNS) * WORDS;
    const uint row = item / 32 * 16 + item % 32 / 4;
    word rows[TILES][4];
    Columns columns[TILES];
    FOR_EACH_INDEX (tile, TILES)
        FOR_EACH_INDEX (i, 4)
            rows[tile][i] = halves[(tile * ROWS + row + i % 2 * 8) * WORDS + i / 2 * 4 + item % 4];
    load_columns(columns, halves + TILES * ROWS * WORDS);
    sum d[SUMS] = {0};
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        start = read_clock();

    /* On a GPU neighbouring items read neighbouring vectors. On a CPU each has a run of its own. */
    const uint items = get_global_size(0), stride = CPU ? 1 : items;
    uint place = launch * items * rounds * LOADS + (uint)get_global_id(0) * (CPU ? rounds * LOADS : 1);
    uint matrix_total = 0;
    Bits fma_total = ZERO(Bits);
    uint4 memory_total = ZERO(uint4);
#pragma unroll 1
    for (uint round = 0; round < rounds; round++) {
        const uint mask = (round + group) * 11 % FAR_PERIOD < far ? far_mask : near_mask,
                   nothing = round & zero;
        uint4 loaded[LOADS];
        FOR_EACH_INDEX (i, LOADS)
            loaded[i] = stream[place + i * stride & mask];
        keep_order();

        Reals sums[FMA_ROWS][2];
        FOR_EACH_INDEX (i, 2 * FMA_ROWS)
            sums[i / 2][i % 2] = ZERO(Reals);
#if MMAS
        begin_chain(d, nothing);
#endif
        FOR_EACH_INDEX (piece, SLOTS) {
#if MMAS
            FOR_EACH_INDEX (i, MMAS)
                multiply(d, rows[(piece * MMAS + i) % TILES], &columns[(piece * MMAS + i) % TILES],
                         piece + i == 0);
#endif
            FOR_EACH_INDEX (i, FMAS)
                multiply_step(sums, (__local const float4 *)a + nothing + (piece * FMAS + i) * (ROWS / 4),
                              (__local const Reals *)b + nothing + (piece * FMAS + i) * 2 * HALF, item);
            if (MMAS && piece % 2)
                keep_order();
        }

#if MMAS
        end_chain(d);
        uint matrix_digest = as_uint(defective_result(d[0], launch, unit, round));
        FOR_EACH_INDEX (i, SUMS - 1)
            FOLD(uint, matrix_digest, as_uint(d[i + 1]));
        matrix_total += matrix_digest;
#else
        sums[0][0].x = defective_result(sums[0][0].x, launch, unit, round);
#endif
        Bits fma_digest = ZERO(Bits);
        FOR_EACH_INDEX (i, 2 * FMA_ROWS)
            FOLD(Bits, fma_digest, BITS_OF(sums[i / 2][i % 2]));
        fma_total += fma_digest;
        FOR_EACH_INDEX (i, LOADS)
            memory_total += loaded[i] ^ stream_mask(place + i * stride & mask);
        place += LOADS * stride;
    }

    uint fma_mixed = 0, memory_mixed = 0;
    FOR_EACH_INDEX (lane, WIDTH)
        fma_mixed += scramble(LANE(uint, fma_total, lane) + item * WIDTH + lane);
    FOR_EACH_INDEX (lane, 4)
        memory_mixed += scramble(LANE(uint, memory_total, lane) + item);
    atomic_add(&group_digests[0], scramble(matrix_total + item));
    atomic_add(&group_digests[1], fma_mixed);
    atomic_add(&group_digests[2], memory_mixed);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint record = slot * (uint)get_num_groups(0) + group;
    if (get_local_id(0) < PARTS)
        digests[record * PARTS + get_local_id(0)] = group_digests[get_local_id(0)];
    if (get_local_id(0) == 0) {
        const uint end = read_clock(), delay = defective_delay(unit, end - start);
        while (read_clock() - end < delay)
            continue;
        times[record] = make_uint2(unit, read_clock() - start);
    }
#if MMAS
    /* For the host to hold against its own product, in the order of the items' registers. */
    if (group < WITNESSES && get_local_id(0) < ITEMS) {
        FOR_EACH_INDEX (i, SUMS)
            witnessed[((group * SETS + set) * ITEMS + item) * SUMS + i] = d[i];
    }
#endif
}
