/* Atomic adds whose results are not used. An item adds another number in each of its turns. */
#include "noise.cl"

/* As in atomics.c. */
#define SEED 23
#define RISE 0x9E3779B1u

/* `mask` is all ones for a word for each item, and 0 for a single word. A compiler that could tell that a
 * warp has one address would add its numbers up first, and make one atomic of 32. */
KERNEL(GROUP, 1) add_in_global(__global uint *words, uint mask, uint turns)
{
    const uint item = (uint)get_global_id(0);
    uint number = noise(SEED, item);
    for (uint turn = 0; turn < turns; turn++) {
        atomic_add(words + (item & mask), number);
        number += RISE;
    }
}

/* An item adds to its neighbour's word, which no compiler can keep in a register. */
KERNEL(GROUP, 1) add_in_local(__global uint *words, uint mask, uint turns)
{
    SHARED uint tile[GROUP];
    const uint item = (uint)get_global_id(0), own = (uint)get_local_id(0);
    uint number = noise(SEED, item ^ 1);
    tile[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint turn = 0; turn < turns; turn++) {
        atomic_add(tile + ((own ^ 1) & mask), number);
        number += RISE;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    words[item] += tile[own];
}
