/* Inclusive prefix sums of REAL, a tile for each group. scan.c describes the terms.
 *
 * A tile needs its carry: the sum of all that comes before it. That takes either two kernels beforehand,
 * which read the input once more, or, with CHAINED, a look back at what earlier groups of the same launch
 * publish. */
#include "mismatch.cl"
#include "noise.cl"
#include "tile-sums.cl"

#define TILE_TERMS (TILE_VECTORS * WIDTH)

FUNCTION REAL answer(ulong index)
{
    return (REAL)(noise(SEED, index) >> SHIFT);
}

KERNEL(GROUP, 1) scan_fill(__global REAL *out)
{
    const ulong first = get_group_id(0) * (ulong)TILE_TERMS;
    for (uint i = get_local_id(0); i < TILE_TERMS; i += GROUP)
        out[first + i] = answer(first + i) - (first + i > 0 ? answer(first + i - 1) : 0);
}

KERNEL(GROUP, 1) scan_check(__global Tally *tally, __global const REAL *sums)
{
    const ulong first = get_group_id(0) * (ulong)TILE_TERMS;
    Mismatches found = {0};
    for (uint i = get_local_id(0); i < TILE_TERMS; i += GROUP)
        EXPECT_NEAR(REAL)(&found, first + i, sums[first + i], answer(first + i), 0);
    add_to_tally(tally, &found);
}

/* Scans the lanes in place, and returns their sum. */
FUNCTION REAL scan_lanes(Vector *vector)
{
#pragma unroll
    for (uint lane = 1; lane < WIDTH; lane++)
        LANE(REAL, *vector, lane) += LANE(REAL, *vector, lane - 1);
    return LANE(REAL, *vector, WIDTH - 1);
}

#if CHAINED

/* A tile publishes its own sum, and later the sum through its end. Each word of the sum is stored together
 * with a tag, which says which of the two it is and from which launch. So a reader needs no fence, and
 * nothing is cleared between launches. */
#define WORDS (sizeof(REAL) / sizeof(uint))
#define OWN_SUM(launch) (2 * (launch))
#define RUNNING_SUM(launch) (2 * (launch) + 1)

typedef ulong Carry;

typedef union {
    REAL real;
    uint words[WORDS];
} Sum;

FUNCTION void publish(__global volatile Carry *slots, ulong tile, uint tag, REAL real)
{
    const Sum sum = {real};
    for (uint i = 0; i < WORDS; i++)
        slots[tile * WORDS + i] = (ulong)tag << 32 | sum.words[i];
}

/* Waits until the tile has published either sum, and returns the tag. */
FUNCTION uint await(__global volatile Carry *slots, ulong tile, uint launch, Sum *sum)
{
    uint tags[WORDS];
    do {
        for (uint i = 0; i < WORDS; i++) {
            const ulong slot = slots[tile * WORDS + i];
            tags[i] = (uint)(slot >> 32);
            sum->words[i] = (uint)slot;
        }
    } while (tags[0] / 2 != launch || tags[0] != tags[WORDS - 1]);
    return tags[0];
}

/* A warp adds up earlier tiles, a lane for each, back to the nearest running sum. This is Merrill and
 * Garland's decoupled look-back. It relies on groups starting in order, as they do on NVIDIA's GPUs. */
FUNCTION REAL look_back(__global volatile Carry *slots, __local ulong *scratch, uint launch)
{
    REAL carry = 0;
    uint running = 0;
    for (long tile = (long)get_group_id(0) - 1 - warp_lane(); !running; tile -= WARP) {
        Sum sum = {0};
        const uint tag = tile < 0 ? RUNNING_SUM(launch) : await(slots, tile, launch, &sum);
        running = warp_ballot(scratch, tag == RUNNING_SUM(launch));
        const uint nearer_lanes = (1u << warp_lane()) - 1;
        carry += running & nearer_lanes ? 0 : sum.real;
    }
    return warp_sum(REAL, scratch, carry, WARP);
}

FUNCTION REAL tile_carry(__global Carry *slots, __local ulong *scratch, __local REAL *shared, REAL total,
                         uint launch)
{
    if (warp_index() == 0) {
        if (warp_lane() == 0)
            publish(slots, get_group_id(0), OWN_SUM(launch), total);
        const REAL carry = look_back(slots, scratch, launch);
        if (warp_lane() == 0) {
            publish(slots, get_group_id(0), RUNNING_SUM(launch), carry + total);
            *shared = carry;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return *shared;
}

#else

typedef REAL Carry;

#define tile_carry(carries, scratch, shared, total, launch) (carries)[get_group_id(0)]

/* One group turns the tiles' sums into their carries. Each item has a run of them. */
KERNEL(GROUP, 1) scan_carries(__global REAL *sums, uint tiles)
{
    const uint run = (tiles + GROUP - 1) / GROUP, first = get_local_id(0) * run,
               end = min(first + run, tiles);
    REAL carry = 0;
#if GROUP > 1
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    SHARED REAL warp_sums[GROUP / WARP];
    REAL total = 0;
    for (uint i = first; i < end; i++)
        total += sums[i];
    carry = group_scan(REAL, scratch, warp_sums, total, &total);
#endif
    for (uint i = first; i < end; i++) {
        const REAL sum = sums[i];
        sums[i] = carry;
        carry += sum;
    }
}

#endif

#if GROUP == 1

KERNEL(1, 1)
scan_tiles(__global Vector *restrict out, __global const Vector *restrict in, __global Carry *carries,
           uint launch)
{
    const ulong first = get_group_id(0) * (ulong)COUNT;
    REAL carry = carries[get_group_id(0)];
    for (uint k = 0; k < COUNT; k++) {
        Vector vector = in[first + k];
        const REAL sum = scan_lanes(&vector);
        out[first + k] = vector + carry;
        carry += sum;
    }
}

#else

/* A warp holds COUNT adjacent rows in registers, each of one vector for each lane. */
KERNEL(GROUP, 1)
scan_tiles(__global Vector *restrict out, __global const Vector *restrict in, __global Carry *carries,
           uint launch)
{
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    SHARED REAL warp_sums[GROUP / WARP];
    const ulong first = get_group_id(0) * (ulong)TILE_VECTORS + warp_index() * WARP * COUNT + warp_lane();
    Vector rows[COUNT];
#pragma unroll
    for (uint k = 0; k < COUNT; k++)
        rows[k] = in[first + k * WARP];

    REAL warp_total = 0;
#pragma unroll
    for (uint k = 0; k < COUNT; k++) {
        const REAL sum = scan_lanes(&rows[k]);
        const REAL through = warp_scan(REAL, scratch, sum);
        rows[k] += warp_total + (through - sum);
        warp_total += warp_read(REAL, scratch, through, WARP - 1);
    }
    /* Only the last lane counts its warp's sum, so that every lane gets that of the warps before. */
    REAL total;
    REAL carry = group_scan(REAL, scratch, warp_sums, warp_lane() == WARP - 1 ? warp_total : 0, &total);
    carry += tile_carry(carries, scratch, warp_sums, total, launch);
#pragma unroll
    for (uint k = 0; k < COUNT; k++)
        out[first + k * WARP] = rows[k] + carry;
}

#endif
