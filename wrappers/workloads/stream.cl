/* STREAM's kernels on arrays of REAL. An item takes COUNT vectors of WIDTH elements.
 *
 * A prebuilt binary must hold every kernel that the workload launches, so the helpers are included; and it
 * has the default shape below. `benchrun-kernels source stream.cl REAL=double` prints the program to build.
 */
#include "data.cl"
#include "streaming.cl"

#ifndef GROUP
#define GROUP 64
#define WIDTH 4
#define COUNT 4
#endif

typedef VECTOR(REAL, WIDTH) Vector;

#define FOR_EACH_VECTOR(i)                                                                                   \
    for (ulong k = 0, i = get_group_id(0) * (ulong)(GROUP * COUNT) + get_local_id(0) * (CPU ? COUNT : 1);    \
         k < COUNT; k++, i += CPU ? 1 : GROUP)

#define ARRAYS                                                                                               \
    __global Vector *restrict out, __global const Vector *restrict x, __global const Vector *restrict y,     \
        REAL scalar

KERNEL(GROUP, 1) stream_copy(ARRAYS)
{
    FOR_EACH_VECTOR (i)
        STORE(out + i, x[i]);
}

KERNEL(GROUP, 1) stream_scale(ARRAYS)
{
    FOR_EACH_VECTOR (i)
        STORE(out + i, scalar * x[i]);
}

KERNEL(GROUP, 1) stream_add(ARRAYS)
{
    FOR_EACH_VECTOR (i)
        STORE(out + i, x[i] + y[i]);
}

KERNEL(GROUP, 1) stream_triad(ARRAYS)
{
    FOR_EACH_VECTOR (i)
        STORE(out + i, x[i] + scalar * y[i]);
}

FUNCTION void store_sum(__global REAL *out, __local REAL *sums, REAL sum)
{
    const uint item = get_local_id(0);
    sums[item] = sum;
#if CPU
    /* A CPU's few items take turns, so a tree would only add barriers. */
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 1; item == 0 && i < GROUP; i++)
        sums[0] += sums[i];
#else
#pragma unroll
    for (uint span = GROUP / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < span)
            sums[item] += sums[item + span];
    }
#endif
    if (item == 0)
        *out = sums[0];
}

/* A sum for each group, which stream_total adds up. */
KERNEL(GROUP, 1) stream_dot(ARRAYS)
{
    SHARED REAL sums[GROUP];
    Vector products = ZERO(Vector);
    FOR_EACH_VECTOR (i)
        products += x[i] * y[i];
    REAL sum = 0;
    for (uint lane = 0; lane < WIDTH; lane++)
        sum += LANE(REAL, products, lane);
    store_sum((__global REAL *)out + get_group_id(0), sums, sum);
}

KERNEL(GROUP, 1) stream_total(__global REAL *total, __global const REAL *partials, uint count)
{
    SHARED REAL sums[GROUP];
    REAL sum = 0;
#pragma unroll 16
    for (uint i = get_local_id(0); i < count; i += GROUP)
        sum += partials[i];
    store_sum(total, sums, sum);
}

/* The checks draw x and y again: each is 1 plus a fraction of 24 bits. Their tolerances are relative. */

KERNEL(DATA_GROUP, 1)
stream_check_elements(__global Tally *tally, __global const REAL *out, ulong count, uint x_seed, uint y_seed,
                      REAL x_weight, REAL y_weight, REAL tolerance)
{
    Mismatches found = {0};
    FOR_EACH_OF_RUN (i, count) {
        const REAL expected =
            x_weight * (1 + (REAL)uniform(x_seed, i)) + y_weight * (1 + (REAL)uniform(y_seed, i));
        EXPECT_NEAR(REAL)(&found, i, out[i], expected, tolerance * expected);
    }
    add_to_tally(tally, &found);
}

/* An item adds up the products of one group of stream_dot exactly, in integers. */
KERNEL(DATA_GROUP, 1)
stream_check_partials(__global Tally *tally, __global const REAL *partials, uint groups, uint x_seed,
                      uint y_seed, REAL tolerance)
{
    const uint group = get_global_id(0), terms = GROUP * COUNT * WIDTH;
    Mismatches found = {0};
    if (group < groups) {
        ulong fractions = 0, products = 0;
        for (uint term = 0; term < terms; term++) {
            const ulong i = (ulong)group * terms + term;
            const uint x = noise(x_seed, i) >> 8, y = noise(y_seed, i) >> 8;
            fractions += x + y;
            products += (ulong)x * y;
        }
        const REAL unit = 1.0f / 16777216.0f;
        const REAL expected = terms + ((REAL)fractions + (REAL)products * unit) * unit;
        EXPECT_NEAR(REAL)(&found, group, partials[group], expected, tolerance * expected);
    }
    add_to_tally(tally, &found);
}
