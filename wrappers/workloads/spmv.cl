/* y = A x for a sparse A. On a GPU each item asks for a batch of entries, and then for their elements of x,
 * so that a row costs few round trips to memory. DEPTH scales the batches. */
#include "unrolled.cl"
#include "warp.cl"

#define CSR_ARGUMENTS                                                                                        \
    __global REAL *restrict y, __global const REAL *restrict values, __global const uint *restrict columns,  \
        __global const uint *restrict starts, __global const REAL *restrict x, uint rows

#if CPU

KERNEL(GROUP, 1) spmv_csr_scalar(CSR_ARGUMENTS)
{
    const uint row = get_global_id(0);
    REAL sum = 0;
    for (ulong at = starts[row]; at < starts[row + 1]; at++)
        sum += values[at] * x[columns[at]];
    y[row] = sum;
}

/* A CPU's warp is its vector register. */
KERNEL(GROUP, 1) spmv_csr_vector(CSR_ARGUMENTS)
{
    const uint row = get_global_id(0);
    VECTOR(REAL, 8) sums = 0;
    ulong at = starts[row];
    for (; at + 8 <= starts[row + 1]; at += 8) {
        __global const uint *c = columns + at;
        sums += vload8(0, values + at) *
                (VECTOR(REAL, 8))(x[c[0]], x[c[1]], x[c[2]], x[c[3]], x[c[4]], x[c[5]], x[c[6]], x[c[7]]);
    }
    REAL sum = dot(sums.lo + sums.hi, (VECTOR(REAL, 4))(1));
    for (; at < starts[row + 1]; at++)
        sum += values[at] * x[columns[at]];
    y[row] = sum;
}

#else

/* An item's reads share no line with its neighbours', so they are as wide as can be: aligned fours, less the
 * entries of other rows. */
KERNEL(GROUP, 1) spmv_csr_scalar(CSR_ARGUMENTS)
{
    const uint row = get_global_id(0), start = starts[row], length = starts[row + 1] - start;
    const uint last = (start + length - 1) / 4;
    REAL sum = 0;
    for (uint four = start / 4; length > 0 && four <= last; four += DEPTH) {
        uint4 column[DEPTH];
        VECTOR(REAL, 4) value[DEPTH];
        FOR_EACH_INDEX (d, DEPTH) {
            column[d] = ((__global const uint4 *)columns)[min(four + d, last)];
            value[d] = ((__global const VECTOR(REAL, 4) *)values)[min(four + d, last)];
        }
        REAL element[4 * DEPTH];
        FOR_EACH_INDEX (k, 4 * DEPTH)
            element[k] = 4 * four + k - start < length ? x[LANE(uint, column[k / 4], k % 4)] : 0;
        FOR_EACH_INDEX (k, 4 * DEPTH)
            if (4 * four + k - start < length)
                sum += LANE(REAL, value[k / 4], k % 4) * element[k];
    }
    y[row] = sum;
}

/* With ONCE, the matrix does not push x out of the nearest cache. The read may be made early, so the pointer
 * must always be valid. */
#if HAS_UNCACHED_LOADS && ONCE
#define READER(T, suffix, constraint)                                                                        \
    FUNCTION T read_##T(__global const T *address)                                                           \
    {                                                                                                        \
        T value;                                                                                             \
        asm("ld.global.nc.L1::no_allocate." suffix " %0, [%1];" : constraint(value) : "l"(address));         \
        return value;                                                                                        \
    }
READER(uint, "u32", "=r")
READER(float, "f32", "=f")
READER(double, "f64", "=d")
#define READ(T, pointer) JOIN(read_, T)(pointer)
#else
#define READ(T, pointer) (*(pointer))
#endif

/* The products of the entries at, at + step, and so on before `end`, in batches. */
#define STRIDED_PRODUCT(name, Index, batch)                                                                  \
    FUNCTION REAL name(__global const REAL *values, __global const uint *columns, __global const REAL *x,    \
                       Index at, Index step, Index end)                                                      \
    {                                                                                                        \
        REAL sum = 0;                                                                                        \
        for (; at < end; at += (batch)*step) {                                                               \
            uint column[batch];                                                                              \
            REAL value[batch], element[batch];                                                               \
            FOR_EACH_INDEX (k, batch) {                                                                      \
                const Index entry = at + k * step < end ? at + k * step : at;                                \
                column[k] = READ(uint, columns + entry);                                                     \
                value[k] = READ(REAL, values + entry);                                                       \
            }                                                                                                \
            FOR_EACH_INDEX (k, batch)                                                                        \
                element[k] = at + k * step < end ? x[column[k]] : 0;                                         \
            FOR_EACH_INDEX (k, batch)                                                                        \
                sum += value[k] * element[k];                                                                \
        }                                                                                                    \
        return sum;                                                                                          \
    }

STRIDED_PRODUCT(lane_product, uint, DEPTH)
STRIDED_PRODUCT(column_major_product, ulong, 4 * DEPTH)

KERNEL(GROUP, 1) spmv_csr_vector(CSR_ARGUMENTS)
{
    SHARED ulong scratch[WARP_SCRATCH(GROUP)];
    const uint row = get_global_id(0) / WARP;
    const REAL part = lane_product(values, columns, x, starts[row] + warp_lane(), WARP, starts[row + 1]);
    const REAL sum = warp_sum(REAL, scratch, part, WARP);
    if (warp_lane() == 0)
        y[row] = sum;
}

#endif

/* On a CPU an item takes RUN rows at once, to use the whole of each line that it reads. */
KERNEL(GROUP, 1)
spmv_ellpackr(__global REAL *restrict y, __global const REAL *restrict values,
              __global const uint *restrict columns, __global const uint *restrict lengths,
              __global const REAL *restrict x, uint rows)
{
#if CPU
    const ulong first = get_global_id(0) * RUN;
    uint longest = 0;
    REAL sums[RUN];
    for (uint r = 0; r < RUN; r++) {
        longest = max(longest, lengths[first + r]);
        sums[r] = 0;
    }
    /* Past its length, a row holds zeros. */
    for (ulong at = first; at < (ulong)longest * rows; at += rows)
        for (uint r = 0; r < RUN; r++)
            sums[r] += values[at + r] * x[columns[at + r]];
    for (uint r = 0; r < RUN; r++)
        y[first + r] = sums[r];
#else
    const uint row = get_global_id(0);
    y[row] = column_major_product(values, columns, x, row, rows, (ulong)lengths[row] * rows);
#endif
}
