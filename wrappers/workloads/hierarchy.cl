/* Reads a working set over and over; common/reread.c has the method. In each turn, each TEAM of neighbouring
 * items reads one tile, in vectors of WIDTH words.
 *
 * PAST_L1: with HAS_CACHE_CHOICE, loads that L1 cannot serve. */
#include "group-sum.cl"

typedef VECTOR(uint, WIDTH) Vector;

#define TILE_BYTES 4096
#define TILE_VECTORS (TILE_BYTES / 4 / WIDTH)

#if HAS_CACHE_CHOICE && PAST_L1

FUNCTION Vector load(__global const Vector *address)
{
    Vector v;
    asm volatile("ld.global.cg.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                 : "l"(address));
    return v;
}

#else
#define load(address) (*(address))
#endif

/* `run` is the tiles from one group's first to the next one's, and `stride` those from turn to turn, both
 * modulo `tiles`. */
KERNEL(GROUP, 1)
reread(__global uint *restrict sums, __global const Vector *restrict in, uint tiles, uint run, uint turns,
       uint stride)
{
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint item = (uint)get_local_id(0);
    uint tile = ((uint)get_group_id(0) * run + item / TEAM) % tiles;
    Vector sum = ZERO(Vector), other = ZERO(Vector);
#pragma unroll 1
    for (uint turn = 0; turn < turns; turn++) {
        __global const Vector *first = in + (tile * TILE_VECTORS + item % TEAM);
#pragma unroll
        for (uint k = 0; k < TILE_VECTORS; k += 2 * TEAM) {
            sum += load(first + k);
            other += load(first + k + TEAM);
        }
        tile += stride;
        tile = min(tile, tile - tiles);
    }
    sum += other;
    uint total = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        total += LANE(uint, sum, lane);
    store_group_sum(sums, scratch, total);
}
