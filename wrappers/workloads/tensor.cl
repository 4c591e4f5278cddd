/* Chains of tensor-core instructions on operands that stay on the chip. A group of four warps multiplies 64
 * rows by COLUMNS columns. One chain starts from zero and passes PASSES times over TILES pairs of tiles, and
 * a tile's row or column is 8 words of packed numbers (a word is one double, or else 32 bits).
 *
 * Every round repeats the chain and adds the bits of its sums to the item's checksum, so a skipped round
 * shows exactly, however coarsely the hardware rounds. The first group also writes its last sums. */
#include "noise.cl"
#include "unrolled.cl"

#define ITEMS 128
#define ROWS 64
#define WORDS 8
#define SUMS (COLUMNS / 2) /* of one item */

/* Each number keeps the `random` bits of the noise and gets the `fixed` ones. The masks span two words. */
KERNEL(ITEMS, 1) fill_operand(__global uint *out, uint seed, ulong random, ulong fixed)
{
    const size_t i = get_global_id(0);
    const uint shift = i % 2 * 32;
    out[i] = (noise(seed, i) & (uint)(random >> shift)) | (uint)(fixed >> shift);
}

#ifdef COLUMNS

#include "mma.cl"

KERNEL_RESIDENT(ITEMS, 1, 2)
chains(__global uint *checksums, __global sum *out, __global const word *a, __global const word *b,
       uint rounds, uint zero)
{
    const uint item = get_local_id(0), row = item / 32 * 16 + item % 32 / 4;
    word rows[TILES][4];
    Columns columns[TILES];
    FOR_EACH_INDEX (tile, TILES)
        FOR_EACH_INDEX (i, 4)
            rows[tile][i] = a[(tile * ROWS + row + i % 2 * 8) * WORDS + i / 2 * 4 + item % 4];
    load_columns(columns, b);

    sum d[SUMS] = {0};
    uint checksum = 0;
#pragma unroll 1
    for (uint round = 0; round < rounds; round++) {
        begin_chain(d, round & zero);
        FOR_EACH_INDEX (link, PASSES * TILES) {
#if defined(FP8) && !WARPGROUP
            /* Where this mma is emulated, its products are made apart from the sums, and would be reused. */
            FOR_EACH_INDEX (i, 4)
                rows[link % TILES][i] += zero;
#endif
            multiply(d, rows[link % TILES], &columns[link % TILES], link == 0);
        }
        end_chain(d);
        FOR_EACH_INDEX (i, SUMS)
            checksum += BITS(d[i]);
    }
    checksums[get_global_id(0)] = checksum;
    if (get_group_id(0) == 0) {
        FOR_EACH_INDEX (i, SUMS)
            out[(row + i / 2 % 2 * 8) * COLUMNS + i / 4 * 8 + item % 4 * 2 + i % 2] = d[i];
    }
}

#endif
