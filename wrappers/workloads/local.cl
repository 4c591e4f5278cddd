/* Local memory's bandwidth. A group's tile has SLOTS vectors of WIDTH words for each item, and starts as
 * noise. */
#include "group-sum.cl"
#include "noise.cl"

typedef VECTOR(uint, WIDTH) Vector;

FUNCTION Vector start(uint seed, uint slot)
{
    Vector words;
    for (uint lane = 0; lane < WIDTH; lane++)
        LANE(uint, words, lane) = noise(seed, (slot * GROUP + get_local_id(0)) * WIDTH + lane);
    return words;
}

FUNCTION uint add_lanes(Vector words)
{
    uint sum = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        sum += LANE(uint, words, lane);
    return sum;
}

/* Added to the words that are stored, and taken off at the end. So what an earlier group left in local memory
 * cannot pass for this group's stores. */
FUNCTION uint group_mark(uint launch)
{
    return launch * (uint)get_num_groups(0) + (uint)get_group_id(0);
}

/* Each round reads the whole tile, one column further on, so that no load can be kept for the next. One slot
 * goes in by exclusive or: with additions alone, the result would not tell in which round a column was read,
 * and one lap of the tile could stand for all. */
KERNEL(GROUP, 1) local_read(__global uint *sums, uint seed, uint rounds, uint launch)
{
    SHARED Vector tile[SLOTS * GROUP];
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint item = get_local_id(0);
    for (uint slot = 0; slot < SLOTS; slot++)
        tile[slot * GROUP + item] = start(seed, slot);
    barrier(CLK_LOCAL_MEM_FENCE);

    Vector sum = ZERO(Vector);
    for (uint round = 0; round < rounds; round++) {
        const uint column = (item + round) % GROUP;
        sum ^= tile[column];
#pragma unroll
        for (uint slot = 1; slot < SLOTS; slot++)
            sum += tile[slot * GROUP + column];
    }
    store_group_sum(sums, scratch, add_lanes(sum));
}

/* A store that nobody reads could be dropped unnoticed, but reading everything back would halve the rate. So
 * in each round an item reads back one word, uncounted, and any SLOTS neighbours take different slots: that
 * is a word of every line that was stored. The lane is chosen so that a warp's words lie in different banks.
 * The last round is read back whole. */
KERNEL(GROUP, 1) local_write(__global uint *sums, uint seed, uint rounds, uint launch)
{
    SHARED Vector tile[SLOTS * GROUP];
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint item = get_local_id(0);
    __local const uint *probe = (__local const uint *)&tile[item] + item / 8 % WIDTH;
    Vector words = start(seed, 0) + group_mark(launch);
    uint sum = 0;
    for (uint round = 0; round < rounds; round++) {
#pragma unroll
        for (uint slot = 0; slot < SLOTS; slot++)
            tile[slot * GROUP + item] = words;
        sum += probe[(seed + item + round) % SLOTS * (GROUP * WIDTH)];
        words += STRIDE;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint slot = 0; slot < SLOTS; slot++)
        sum += add_lanes(tile[slot * GROUP + (item + 1) % GROUP]);
    store_group_sum(sums, scratch, sum - (rounds + SLOTS * WIDTH) * group_mark(launch));
}

/* Each round hands every item's vectors to its neighbour, who adds a number of its own. So a word shows where
 * it has been, and its hash with the item's number shows where it ended. */
KERNEL(GROUP, 1) local_exchange(__global uint *sums, uint seed, uint rounds, uint launch)
{
    SHARED Vector tile[SLOTS * GROUP];
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint item = get_local_id(0);
    const uint stamp = noise(seed + 1, item);
    Vector held[SLOTS];
#pragma unroll
    for (uint slot = 0; slot < SLOTS; slot++)
        held[slot] = start(seed, slot) + group_mark(launch);

    for (uint round = 0; round < rounds; round++) {
#pragma unroll
        for (uint slot = 0; slot < SLOTS; slot++)
            tile[slot * GROUP + item] = held[slot];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint slot = 0; slot < SLOTS; slot++)
            held[slot] = tile[slot * GROUP + (item + 1) % GROUP] + stamp;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    uint sum = 0;
#pragma unroll
    for (uint slot = 0; slot < SLOTS; slot++)
#pragma unroll
        for (uint lane = 0; lane < WIDTH; lane++)
            sum += noise(seed, LANE(uint, held[slot], lane) - group_mark(launch) + item);
    store_group_sum(sums, scratch, sum);
}
