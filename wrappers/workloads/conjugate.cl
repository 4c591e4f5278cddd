/* Conjugate gradients on a dense matrix of N rows. An iteration is two launches: the product, and one group
 * that does all the work on vectors, so that no scalar goes through the host. */
#include "mismatch.cl"
#include "noise.cl"
#include "warp.cl"

#define ROW_VECTORS (N / WIDTH)
#define ITEM_VECTORS (ROW_VECTORS / ROW_ITEMS)
#define MIRROR (CPU ? 0 : ITEM_VECTORS - 1) /* a GPU has all rows under way at once, so it turns each */
#define ITEM_ELEMENTS (N / VECTOR_GROUP)

typedef VECTOR(float, WIDTH) Reals;

/* Rows of plain noise differ by little but a constant, which would give the matrix a few huge eigenvalues. */
FUNCTION float off_diagonal(uint row, uint column, uint seed)
{
    return 2 * uniform(seed, noise(seed, max(row, column) * N + min(row, column))) - 1;
}

KERNEL(FILL_GROUP, 1) make_matrix(__global float *matrix, float diagonal, uint seed)
{
    const uint column = get_global_id(0), row = get_global_id(1);
    matrix[row * N + column] = row == column ? diagonal : off_diagonal(row, column, seed);
}

/* ROW_ITEMS items share a row. Every other product runs `backwards`, and so starts with the part of the
 * matrix that the last one left in the cache. */
KERNEL(GROUP, 1)
multiply(__global float *restrict product, __global const Reals *restrict matrix,
         __global const Reals *restrict vector, uint backwards)
{
    const uint place = (uint)get_global_id(0) / ROW_ITEMS, member = (uint)get_global_id(0) % ROW_ITEMS;
    const uint row = backwards ? N - 1 - place : place;
    const uint mirror = backwards ? MIRROR : 0;
    Reals sums = ZERO(Reals);
    UNROLL_BY(8)
    for (uint k = 0; k < ITEM_VECTORS; k++) {
        const uint column = (k ^ mirror) * ROW_ITEMS + member;
        sums += matrix[row * ROW_VECTORS + column] * vector[column];
    }
    float sum = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        sum += LANE(float, sums, lane);
#if ROW_ITEMS > 1
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    sum = warp_sum(float, scratch, sum, ROW_ITEMS);
#endif
    if (member == 0)
        product[row] = sum;
}

KERNEL(VECTOR_GROUP, 1)
begin(__global float *restrict solution, __global float *restrict residual,
      __global float *restrict direction, __global const float *restrict product,
      __global const float *restrict target, __global const float *restrict guess)
{
    UNROLL_BY(CPU ? 1 : ITEM_ELEMENTS)
    for (uint k = 0; k < ITEM_ELEMENTS; k++) {
        const uint i = k * VECTOR_GROUP + get_local_id(0);
        solution[i] = guess[i];
        residual[i] = direction[i] = target[i] - product[i];
    }
}

/* `sums` has a float for each warp, and serves for one call. */
FUNCTION float sum_over_group(__local ulong *scratch, __local float *sums, float value)
{
    value = warp_sum(float, scratch, value, WARP);
    if (warp_lane() == 0)
        sums[warp_index()] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return warp_sum(float, scratch, warp_lane() < VECTOR_GROUP / WARP ? sums[warp_lane()] : 0.0f, WARP);
}

KERNEL(VECTOR_GROUP, 1)
advance(__global float *restrict solution, __global float *restrict residual,
        __global float *restrict direction, __global const float *restrict product)
{
    SHARED ulong scratch[WARP_SCRATCH(VECTOR_GROUP)];
    SHARED float sums[3][VECTOR_GROUP / WARP];
    float x[ITEM_ELEMENTS], r[ITEM_ELEMENTS], p[ITEM_ELEMENTS], q[ITEM_ELEMENTS];
    float before = 0, curvature = 0, after = 0;
    UNROLL_BY(CPU ? 1 : ITEM_ELEMENTS)
    for (uint k = 0; k < ITEM_ELEMENTS; k++) {
        const uint i = k * VECTOR_GROUP + get_local_id(0);
        x[k] = solution[i], r[k] = residual[i], p[k] = direction[i], q[k] = product[i];
        before += r[k] * r[k];
        curvature += p[k] * q[k];
    }
    before = sum_over_group(scratch, sums[0], before);
    const float alpha = before / sum_over_group(scratch, sums[1], curvature);
    UNROLL_BY(CPU ? 1 : ITEM_ELEMENTS)
    for (uint k = 0; k < ITEM_ELEMENTS; k++) {
        r[k] -= alpha * q[k];
        after += r[k] * r[k];
    }
    const float beta = sum_over_group(scratch, sums[2], after) / before;
    UNROLL_BY(CPU ? 1 : ITEM_ELEMENTS)
    for (uint k = 0; k < ITEM_ELEMENTS; k++) {
        const uint i = k * VECTOR_GROUP + get_local_id(0);
        solution[i] = x[k] + alpha * p[k];
        residual[i] = r[k];
        direction[i] = r[k] + beta * p[k];
    }
}

/* An item draws one row of the matrix again. It adds in blocks, and the diagonal last, to round little
 * itself. */
KERNEL(FILL_GROUP, 1)
check_residual(__global Tally *tally, __global const float *residual, __global const float *solution,
               __global const float *target, float diagonal, uint seed, float tolerance)
{
    const uint row = get_global_id(0);
    float others = 0;
    for (uint first = 0; first < N; first += FILL_GROUP) {
        float block = 0;
        for (uint column = first; column < first + FILL_GROUP; column++)
            block += (column == row ? 0.0f : off_diagonal(row, column, seed)) * solution[column];
        others += block;
    }
    Mismatches found = {0};
    expect_near_float(&found, row, residual[row], fma(-diagonal, solution[row], target[row]) - others,
                      tolerance);
    add_to_tally(tally, &found);
}
