/* Makes the matrix of sparse-matrix.h and checks its products, a row for each item.
 *
 * Sorted uniform draws lie apart by exponential gaps, scaled to span the range (Devroye, Non-Uniform Random
 * Variate Generation, V.2). So a row's columns come in order and differ, with no sort. */
#include "mismatch.cl"
#include "noise.cl"

/* Nearly exponential: a logarithm that is linear between powers of two, in integers that the host can match.
 */
FUNCTION uint gap(ulong index)
{
    const uint random = noise(GAP_SEED, index) | 1u;
    const uint zeros = clz(random);
    return (zeros << 8) + (~(random << zeros) >> 23);
}

/* From the sum of a row's gaps to its columns, with 32 bits of fraction. */
FUNCTION ulong gap_scale(ulong first, uint length, uint rows)
{
    ulong span = 1;
    for (uint k = 0; k <= length; k++)
        span += gap(first + k);
    return ((rows - length + 1ul) << 32) / span;
}

KERNEL(GROUP, 1)
sparse_fill(__global REAL *values, __global uint *columns, __global const uint *starts,
            __global const uint *lengths, uint rows, uint longest, uint column_major)
{
    const uint row = get_global_id(0);
    if (row >= rows)
        return;
    const uint length = lengths[row];
    const ulong first = row * (longest + 1ul);
    const ulong scale = gap_scale(first, length, rows);

    const uint stored = column_major ? longest : starts[row + 1] - starts[row];
    ulong at = column_major ? row : starts[row], place = 0;
    for (uint k = 0; k < stored; k++, at += column_major ? rows : 1) {
        place += gap(first + k);
        columns[at] = k < length ? k + (uint)(place * scale >> 32) : 0;
        values[at] = k < length ? (REAL)uniform(VALUE_SEED, first + k) * VALUE_RANGE : 0;
    }
}

/* Draws the row and x again instead of reading them, so it holds for every layout. The sum is compensated
 * (Kahan), so that nearly all of the rounding that it sees is the product's own. */
KERNEL(GROUP, 1)
check_rows(__global Tally *tally, __global const REAL *y, __global const uint *lengths, uint rows,
           uint longest, uint x_seed, REAL x_low, REAL x_range, REAL tolerance)
{
    const uint row = get_global_id(0);
    Mismatches found = {0};
    if (row < rows) {
        const uint length = lengths[row];
        const ulong first = row * (longest + 1ul), scale = gap_scale(first, length, rows);
        ulong place = 0;
        REAL sum = 0, lost = 0;
        for (uint k = 0; k < length; k++) {
            place += gap(first + k);
            const REAL element = fma((REAL)uniform(x_seed, k + (place * scale >> 32)), x_range, x_low);
            const REAL term = fma((REAL)uniform(VALUE_SEED, first + k) * VALUE_RANGE, element, lost);
            const REAL next = sum + term;
            lost = term - (next - sum);
            sum = next;
        }
        EXPECT_NEAR(REAL)(&found, row, y[row], sum, tolerance * sum);
    }
    add_to_tally(tally, &found);
}
