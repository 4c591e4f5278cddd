/* The check of projection.h. Matrices are column-major. A and B hold numbers of the type OPERAND and C of the
 * type RESULT, named as in packed.c, and all sums are REAL. */
#include "mismatch.cl"
#include "noise.cl"
#include "unrolled.cl"

#define GROUP 64

/* A narrow real moves into a float's fields, and a factor corrects the exponent's bias. Its infinities and
 * NaNs become finite, but larger than any right value. */
// clang-format off
#define NUMBER(name, type, value) typedef type Stored##name; FUNCTION REAL value_##name(type x) { return (REAL)(value); }
NUMBER(FP64, REAL, x)
NUMBER(FP32, float, x)
NUMBER(TF32, float, x)
NUMBER(FP16, ushort, as_float((x & 0x8000u) << 16 | (x & 0x7FFFu) << 13) * 0x1p112f)
NUMBER(BF16, ushort, as_float((uint)x << 16))
NUMBER(FP8, uchar, as_float((x & 0x80u) << 24 | (x & 0x7Fu) << 20) * 0x1p120f)
NUMBER(INT32, int, x)
NUMBER(INT8, signed char, x)
// clang-format on

typedef JOIN(Stored, OPERAND) Operand;
typedef JOIN(Stored, RESULT) Result;
#define operand_value JOIN(value_, OPERAND)
#define result_value JOIN(value_, RESULT)

/* Between 1 and 1.125, with either sign. With equal magnitudes, half of all swaps of two entries would pass.
 * Nine bits leave a product with an integer exact. */
FUNCTION REAL weight(uint seed, uint column)
{
    const uint random = scramble(noise(seed, column));
    const REAL magnitude = 1 + (REAL)(random >> 26 & 31) * (REAL)0x1p-8f;
    return SEGMENT == 1 ? 1 : random >> 31 ? -magnitude : magnitude;
}

/* Each column of `folded` is the weighted sum of SEGMENT columns of op(B). Zeros fill the last tile. */
KERNEL(GROUP, 1) fold_columns(__global REAL *folded, __global const Operand *b, uint n, uint k, uint seed)
{
    const uint at = get_global_id(0), inner = at % k, first = at / k * SEGMENT;
    REAL sum = 0;
    for (uint column = first; column < min(first + SEGMENT, n); column++)
        sum += weight(seed, column) *
               operand_value(b[TRANSPOSES_B ? (ulong)inner * n + column : (ulong)column * k + inner]);
    folded[at] = sum;
}

/* A group makes a tile of GROUP by GROUP sums from slices of DEPTH lines, and an item SHARE by SHARE of them,
 * in runs of four. The padding spreads the stores over the banks. */
#define DEPTH 16
#define SHARE 8
#define LINE (GROUP + 4)

/* Unrolling keeps a GPU's sums in registers, and would only make a CPU's build slow. */
#if CPU
#define FOR_EACH_OF(i, count)                                                                                \
    UNROLL_BY(1)                                                                                             \
    for (uint i = 0; i < (count); i++)
#else
#define FOR_EACH_OF FOR_EACH_INDEX
#endif

FUNCTION uint place_in_tile(uint item, uint i)
{
    return i / 4 * (GROUP / 2) + item * 4 + i % 4;
}

KERNEL(GROUP, 1)
multiply_folded(__global REAL *restrict out, __global const Operand *restrict a,
                __global const REAL *restrict folded, uint m, uint k)
{
    SHARED ALIGNED(16) REAL a_slice[DEPTH][LINE];
    SHARED ALIGNED(16) REAL b_slice[DEPTH][LINE];
    const uint item = get_local_id(0), down = item % SHARE, across = item / SHARE;
    const uint own_line = item % DEPTH, own_place = item / DEPTH;
    const ulong top = get_group_id(0) * GROUP, left = get_group_id(1) * GROUP;
    a += TRANSPOSES_A ? (top + own_place) * k + own_line : top + item;
    folded += (left + own_place) * k + own_line;

    REAL sums[SHARE * SHARE];
    FOR_EACH_OF (i, SHARE * SHARE)
        sums[i] = 0;
    for (uint start = 0; start < k; start += DEPTH) {
        FOR_EACH_OF (turn, DEPTH) {
            const uint step = turn * (GROUP / DEPTH);
            b_slice[own_line][own_place + step] = folded[step * k + start];
#if TRANSPOSES_A
            a_slice[own_line][own_place + step] = operand_value(a[step * k + start]);
#else
            a_slice[turn][item] = operand_value(a[(ulong)(start + turn) * m]);
#endif
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint line = 0; line < DEPTH; line++)
            FOR_EACH_OF (j, SHARE)
                FOR_EACH_INDEX (i, SHARE)
                    sums[j * SHARE + i] +=
                        a_slice[line][place_in_tile(down, i)] * b_slice[line][place_in_tile(across, j)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    FOR_EACH_OF (i, SHARE * SHARE)
        out[(left + place_in_tile(across, i / SHARE)) * m + top + place_in_tile(down, i % SHARE)] = sums[i];
}

/* An item takes one segment of one row, and adds back what was subtracted from the product. */
KERNEL(GROUP, 1)
check_segments(__global Tally *tally, __global const Result *c, __global const REAL *sums, uint m, uint seed,
               uint before_seed, REAL before_low, REAL before_range, REAL absolute, REAL of_magnitudes,
               REAL of_expected)
{
    const uint at = get_global_id(0), row = at % m, first = at / m * SEGMENT;
    REAL sum = 0, magnitudes = 0;
    for (uint column = first; column < first + SEGMENT; column++) {
        const ulong entry = (ulong)column * m + row;
        const REAL before = fma((REAL)uniform(before_seed, entry), before_range, before_low);
        const REAL term = weight(seed, column) * (result_value(c[entry]) + before);
        sum += term;
        magnitudes += fabs(term);
    }
    const REAL tolerance = absolute + of_magnitudes * magnitudes + of_expected * fabs(sums[at]);
    Mismatches found = {0};
    EXPECT_NEAR(REAL)(&found, (ulong)first * m + row, sum, sums[at], tolerance);
    add_to_tally(tally, &found);
}
