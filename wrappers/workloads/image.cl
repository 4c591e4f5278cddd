/* Reads of RGBA float images. Texels are added up as integers, so the sums are exact. */
#include "group-sum.cl"

FUNCTION uint add_channels(float4 texel)
{
    return as_uint(texel.x) + as_uint(texel.y) + as_uint(texel.z) + as_uint(texel.w);
}

/* Every texel once. A group takes a tile that is TILE wide, in COUNT bands. */
KERNEL(GROUP, 1) image_read(__global uint *sums, IMAGE image, uint width)
{
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint item = get_local_id(0), group = get_group_id(0), across = width / TILE, band = GROUP / TILE;
    const uint x = group % across * TILE + item % TILE;
    const uint y = group / across * (band * COUNT) + item / TILE;
    uint sum = 0;
#pragma unroll 8
    for (uint k = 0; k < COUNT; k++)
        sum += add_channels(read_texel(image, x, y + k * band));
    store_group_sum(sums, scratch, sum);
}

/* Each item hops about a small square image, which stays in the cache, by a linear congruence on each axis.
 * One channel goes in by exclusive or: with additions alone, the result would not tell in which hop a texel
 * was read, and one lap of the image could stand for all. */
KERNEL(GROUP, 1) texture_cache(__global uint *sums, IMAGE image, uint side)
{
    SHARED uint scratch[GROUP_SUM_WORDS];
    const uint mask = side - 1;
    uint x = (uint)get_global_id(0) & mask, y = (uint)get_global_id(0) / side & mask;
    uint sum = 0;
#pragma unroll 8
    for (uint hop = 0; hop < COUNT; hop++) {
        const float4 texel = read_texel(image, x, y);
        sum = (sum ^ as_uint(texel.x)) + as_uint(texel.y) + as_uint(texel.z) + as_uint(texel.w);
        x = (x * 9 + 7) & mask;
        y = (y * 5 + 3) & mask;
    }
    store_group_sum(sums, scratch, sum);
}
