/* One pass of a radix sort, on the digit at bit `shift`: count the digits in each share of the keys, turn the
 * counts into offsets, and move the keys there, keeping the order that earlier passes gave them.
 *
 * A share is `run` tiles of COUNT keys for each item. `counts` has a row for each digit and a column for each
 * share, and `earlier` has for each tile the counts of its share's tiles before it. A group has an item for
 * each digit. On a CPU it has just one item, and moves a whole share. */
#include "noise.cl"
#include "warp.cl"

#define RADIX (1 << DIGIT_BITS)
#define TILE (GROUP * COUNT)
#define WARPS (GROUP / WARP)
#define DIGIT(key) (((key) >> shift) & (RADIX - 1))

#define ROW_ITEMS (GROUP == 1 ? 1 : WARP)

/* A group takes the row of one digit, and an item a stretch of that. */
KERNEL(ROW_ITEMS, 1) sort_offsets(__global uint *restrict counts, __global uint *restrict totals, uint shares)
{
    counts += get_group_id(0) * shares;
    const uint stretch = (shares + ROW_ITEMS - 1) / ROW_ITEMS, first = get_local_id(0) * stretch;
    const uint end = min(first + stretch, shares);
    uint offset = 0;
#if ROW_ITEMS > 1
    SHARED ulong scratch[WARP_SCRATCH(WARP)];
    uint sum = 0;
    for (uint i = first; i < end; i++)
        sum += counts[i];
    offset = warp_scan(uint, scratch, sum) - sum;
#endif
    for (uint i = first; i < end; i++) {
        const uint count = counts[i];
        counts[i] = offset;
        offset += count;
    }
    if (get_local_id(0) == ROW_ITEMS - 1)
        totals[get_group_id(0)] = offset;
}

#if GROUP == 1

KERNEL(1, 1)
sort_count(__global uint *restrict counts, __global uint *restrict earlier, __global const uint *restrict in,
           uint run, uint shift)
{
    uint tally[RADIX] = {0};
    in += get_group_id(0) * run * TILE;
    for (uint i = 0; i < run * TILE; i++)
        tally[DIGIT(in[i])]++;
    for (uint digit = 0; digit < RADIX; digit++)
        counts[digit * get_num_groups(0) + get_group_id(0)] = tally[digit];
}

KERNEL(1, 1)
sort_move(__global uint *restrict out, __global const uint *restrict in, __global const uint *restrict counts,
          __global const uint *restrict earlier, __global const uint *restrict totals, uint run, uint shares,
          uint shift)
{
    uint next[RADIX];
    for (uint digit = 0, smaller = 0; digit < RADIX; smaller += totals[digit++])
        next[digit] = smaller + counts[digit * shares + get_group_id(0)];
    in += get_group_id(0) * run * TILE;
    for (uint i = 0; i < run * TILE; i++)
        out[next[DIGIT(in[i])]++] = in[i];
}

#else

KERNEL(GROUP, 1)
sort_count(__global uint *restrict counts, __global uint *restrict earlier, __global const uint4 *restrict in,
           uint run, uint shift)
{
    SHARED uint tally[RADIX];
    const uint item = get_local_id(0);
    tally[item] = 0;
    in += get_group_id(0) * run * (TILE / 4) + item;
    earlier += get_group_id(0) * run * RADIX + item;
    for (uint tile = 0; tile < run; tile++, in += TILE / 4) {
        uint4 keys[COUNT / 4];
#pragma unroll
        for (uint k = 0; k < COUNT / 4; k++)
            keys[k] = in[k * GROUP];
        earlier[tile * RADIX] = tally[item];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < COUNT; k++)
            atomic_add(&tally[DIGIT(LANE(uint, keys[k / 4], k % 4))], 1u);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    counts[item * get_num_groups(0) + get_group_id(0)] = tally[item];
}

/* The number of keys with this digit that the warp has met so far, earlier lanes included. The lanes that
 * share a digit find each other by their bits in `lanes`, which is left zero again. */
FUNCTION uint rank_in_order(__local uint *lanes, __local uint *seen, uint digit)
{
    const uint bit = 1u << warp_lane();
    atomic_or(&lanes[digit], bit);
    warp_barrier();
    const uint peers = lanes[digit];
    const uint rank = seen[digit] + popcount(peers & (bit - 1));
    warp_barrier();
    if (peers >> warp_lane() == 1) {
        lanes[digit] = 0;
        seen[digit] = rank + 1;
    }
    warp_barrier();
    return rank;
}

/* Keys that agree in all earlier digits need no order among themselves, and an atomic ranks them sooner.
 * `*recent` is a key that the warp met lately. */
FUNCTION uint rank_in_warp(__local ulong *scratch, __local uint *lanes, __local uint *seen, uint key,
                           uint shift, uint *recent)
{
#if HAS_SHUFFLES
    if (!warp_ballot(scratch, (key ^ *recent) & ((1u << shift) - 1))) {
        const uint rank = atomic_add(&seen[DIGIT(key)], 1u);
        warp_barrier();
        return rank;
    }
    *recent = warp_read(uint, scratch, key, WARP - 1);
#endif
    return rank_in_order(lanes, seen, DIGIT(key));
}

/* A group sorts one tile in local memory first, so that keys leave it in runs. Neighbouring groups write the
 * two parts of a cache line at about the same time; a part that the cache holds alone costs a read. */
KERNEL_RESIDENT(GROUP, 1, RESIDENT)
sort_move(__global uint *restrict out, __global const uint *restrict in, __global const uint *restrict counts,
          __global const uint *restrict earlier, __global const uint *restrict totals, uint run, uint shares,
          uint shift)
{
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    SHARED uint warp_sums[WARPS];
    SHARED uint sorted[TILE]; /* until it is filled, the warps' `lanes` */
    SHARED uint places[WARPS][RADIX];
    SHARED uint displacements[RADIX];
    const uint item = get_local_id(0), warp = warp_index(), tile = get_group_id(0);
    in += tile * TILE + warp * WARP * COUNT + warp_lane();
    uint keys[COUNT], ranks[COUNT], unused;
#pragma unroll
    for (uint k = 0; k < COUNT; k++)
        keys[k] = in[k * WARP];
    const uint before = counts[item * shares + tile / run] + earlier[tile * RADIX + item];
    for (uint w = 0; w < WARPS; w++)
        sorted[w * RADIX + item] = places[w][item] = 0;
    const uint first = group_scan(uint, scratch, warp_sums, totals[item], &unused) + before;

    uint recent = HAS_SHUFFLES ? warp_read(uint, scratch, keys[0], 0) : 0;
#pragma unroll
    for (uint k = 0; k < COUNT; k++)
        ranks[k] = rank_in_warp(scratch, sorted + warp * RADIX, places[warp], keys[k], shift, &recent);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Each item finds where its digit starts in the tile, for each warp. */
    uint count = 0;
    for (uint w = 0; w < WARPS; w++)
        count += places[w][item];
    uint place = group_scan(uint, scratch, warp_sums, count, &unused);
    displacements[item] = first - place;
    for (uint w = 0; w < WARPS; w++) {
        const uint seen = places[w][item];
        places[w][item] = place;
        place += seen;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < COUNT; k++)
        sorted[places[warp][DIGIT(keys[k])] + ranks[k]] = keys[k];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < COUNT; k++) {
        const uint key = sorted[k * GROUP + item];
        out[displacements[DIGIT(key)] + k * GROUP + item] = key;
    }
}

#endif

/* Adds to the fields of sort.c's Summary, for a share of the keys. */
KERNEL(GROUP, 1) sort_summarize(__global uint *summary, __global const uint *keys, uint run, uint seed)
{
    const uint first = get_group_id(0) * run * TILE;
    uint descents = 0, sum = 0, hashes[2] = {0, 0};
    for (uint i = first + get_local_id(0); i < first + run * TILE; i += GROUP) {
        const uint key = keys[i], original = noise(seed, i);
        descents += i > 0 && keys[i - 1] > key;
        sum += key;
        hashes[0] += scramble(key) - scramble(original);
        hashes[1] += scramble(scramble(~key)) - scramble(scramble(~original));
    }
    atomic_add(&summary[0], descents);
    atomic_add(&summary[1], sum);
    atomic_add(&summary[2], hashes[0]);
    atomic_add(&summary[3], hashes[1]);
}
