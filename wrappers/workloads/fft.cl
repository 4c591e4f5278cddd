/* Complex transforms of 512 points, in place and unscaled, as three passes of radix 8. Each takes 64 items
 * with 8 points apiece, and a group does BATCH of them. `roots` holds the 512 powers of the direction's root
 * of unity. */
#include "mismatch.cl"
#include "noise.cl"
#include "unrolled.cl"

typedef REAL real;
typedef VECTOR(REAL, 2) pair;

#ifndef BATCH
#define BATCH 1 /* a library has no variant, but needs the check */
#endif

#define POINTS 512
#define RADIX 8
#define ITEMS (POINTS / RADIX)
#define GROUP (ITEMS * BATCH)

/* Padded lines for the two exchanges, so that neither has bank conflicts. */
#define FIRST_LINE (ITEMS + RADIX)
#define SECOND_LINE (ITEMS + 8 / (uint)sizeof(real))

FUNCTION pair pair_of(real x, real y)
{
    return JOIN(make_, JOIN(REAL, 2))(x, y);
}

FUNCTION pair times(pair a, pair b)
{
    return pair_of(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Times the fourth root of unity. */
FUNCTION pair quarter_turn(pair a)
{
    return INVERSE ? pair_of(-a.y, a.x) : pair_of(a.y, -a.x);
}

/* Writes every second element of `out`. */
FUNCTION void transform4(pair *out, pair a, pair b, pair c, pair d)
{
    const pair even_sum = a + c, even_difference = a - c, odd_sum = b + d,
               odd_difference = quarter_turn(b - d);
    out[0] = even_sum + odd_sum;
    out[2] = even_difference + odd_difference;
    out[4] = even_sum - odd_sum;
    out[6] = even_difference - odd_difference;
}

FUNCTION void transform8(pair *x)
{
    const real root_half = (real)0.70710678118654752440;
    const pair d0 = x[0] - x[4], d1 = x[1] - x[5], d2 = x[2] - x[6], d3 = x[3] - x[7];
    transform4(x, x[0] + x[4], x[1] + x[5], x[2] + x[6], x[3] + x[7]);
    transform4(x + 1, d0, (quarter_turn(d1) + d1) * root_half, quarter_turn(d2),
               (quarter_turn(d3) - d3) * root_half);
}

/* Multiplies x[i] by the i-th power of `root`. */
FUNCTION void twiddle(pair *x, pair root)
{
    pair powers[RADIX];
#pragma unroll
    for (uint i = 1; i < RADIX; i++) {
        powers[i] = i == 1 ? root : times(powers[i / 2], powers[i - i / 2]);
        x[i] = times(x[i], powers[i]);
    }
}

KERNEL(GROUP, 1) fft(__global pair *restrict data, __global const pair *restrict roots)
{
    SHARED pair exchanges[BATCH * RADIX * FIRST_LINE];
    const uint item = get_local_id(0) % ITEMS, high = item / RADIX, low = item % RADIX;
    __local pair *exchange = exchanges + get_local_id(0) / ITEMS * RADIX * FIRST_LINE;
    data += get_global_id(0) / ITEMS * POINTS + item;

    pair x[RADIX];
    FOR_EACH_INDEX (i, RADIX)
        x[i] = data[i * ITEMS];
    const pair first_root = roots[item], second_root = roots[low * RADIX];
    transform8(x);
    twiddle(x, first_root);
    FOR_EACH_INDEX (i, RADIX)
        exchange[i * FIRST_LINE + item] = x[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_INDEX (i, RADIX)
        x[i] = exchange[high * FIRST_LINE + i * RADIX + low];
    transform8(x);
    twiddle(x, second_root);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_INDEX (i, RADIX)
        exchange[low * SECOND_LINE + i * RADIX + high] = x[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_INDEX (i, RADIX)
        x[i] = exchange[i * SECOND_LINE + item];
    transform8(x);
    FOR_EACH_INDEX (i, RADIX)
        data[i * ITEMS] = x[i];
}

FUNCTION uint bit_reversed(uint bin)
{
    uint reversed = 0;
    for (uint bit = 1; bit < POINTS; bit *= 2)
        reversed = 2 * reversed + ((bin & bit) != 0);
    return reversed;
}

/* A group draws one transform's input again, and transforms it in another way: by nine passes of radix 2. */
KERNEL(ITEMS, 1)
check_transforms(__global Tally *tally, __global const pair *data, __global const pair *roots, uint seed,
                 real low, real range, real tolerance)
{
    SHARED pair points[POINTS];
    const ulong first = get_group_id(0) * (ulong)POINTS;
    for (uint i = get_local_id(0); i < POINTS; i += ITEMS)
        points[i] = pair_of(fma((real)uniform(seed, 2 * (first + i)), range, low),
                            fma((real)uniform(seed, 2 * (first + i) + 1), range, low));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint span = POINTS / 2, stride = 1; span > 0; span /= 2, stride *= 2) {
        for (uint butterfly = get_local_id(0); butterfly < POINTS / 2; butterfly += ITEMS) {
            const uint offset = butterfly & (span - 1), at = 2 * butterfly - offset;
            const pair a = points[at], b = points[at + span];
            points[at] = a + b;
            points[at + span] = times(a - b, roots[offset * stride]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    Mismatches found = {0};
    for (uint bin = get_local_id(0); bin < POINTS; bin += ITEMS) {
        const pair seen = data[first + bin], expected = points[bit_reversed(bin)];
        EXPECT_NEAR(REAL)(&found, first + bin, seen.x, expected.x, tolerance);
        EXPECT_NEAR(REAL)(&found, first + bin, seen.y, expected.y, tolerance);
    }
    add_to_tally(tally, &found);
}
