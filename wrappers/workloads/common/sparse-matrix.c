#include "wrappers/workloads/common/sparse-matrix.h"

#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/normal.h"

enum {
    LENGTH_SEED = 61,
    GAP_SEED,
    VALUE_SEED,
    PADDING = 16,
    GROUP = 32,
    VALUE_RANGE = 10,
    SAMPLES = 16,
};

/* Lengths are binomial, here in the normal approximation. The rows still to come take up what the earlier
 * ones left, so that the total is exact. */
static void draw_lengths(BrSparseMatrix *matrix, guint64 nonzeros)
{
    for (guint row = 0; row < matrix->rows; row++) {
        const double left = matrix->rows - row, mean = (double)nonzeros / left;
        const double variance = mean * fmax(1 - mean / matrix->rows, 0) * (1 - 1 / left);
        const double length = round(mean + sqrt(variance) * br_normal(LENGTH_SEED, row));
        matrix->lengths[row] = (guint32)CLAMP(length, 0, (double)MIN(nonzeros, matrix->rows));
        matrix->longest = MAX(matrix->longest, matrix->lengths[row]);
        nonzeros -= matrix->lengths[row];
    }
}

static guint padded(guint length)
{
    return (guint)br_divide_up(length, PADDING) * PADDING;
}

BrSparseMatrix br_sparse_matrix(BrBench *bench, guint rows, guint64 nonzeros, guint real_bytes)
{
    BrSparseMatrix matrix = {.rows = rows, .real_bytes = real_bytes};
    matrix.lengths = br_pageable(bench, rows * sizeof(guint32));
    if (br_ok(bench))
        draw_lengths(&matrix, nonzeros);
    const guint64 room = (guint64)rows * padded(matrix.longest);
    matrix.columns = br_buffer(bench, room * sizeof(guint32));
    matrix.values = br_buffer(bench, room * real_bytes);
    return matrix;
}

static gpointer matrix_kernel(BrBench *bench, const BrSparseMatrix *matrix, const char *name)
{
    g_autofree char *defines =
        g_strdup_printf("REAL=%s GROUP=%d GAP_SEED=%d VALUE_SEED=%d VALUE_RANGE=%d",
                        br_real_name(matrix->real_bytes), GROUP, GAP_SEED, VALUE_SEED, VALUE_RANGE);
    return br_kernel_from(bench, "sparse-matrix.cl", defines, name);
}

static BrGrid by_rows(const BrSparseMatrix *matrix)
{
    return BR_GRID(br_divide_up(matrix->rows, GROUP), GROUP);
}

void br_sparse_lay_out(BrBench *bench, BrSparseMatrix *matrix, BrSparseLayout layout)
{
    const guint64 starts_bytes = (matrix->rows + 1ULL) * sizeof(guint32);
    guint32 *starts = br_pageable(bench, starts_bytes);
    if (!br_ok(bench))
        return;
    for (guint row = 0; row < matrix->rows; row++)
        starts[row + 1] = starts[row] + (layout == BR_SPARSE_PADDED_CSR ? padded(matrix->lengths[row])
                                                                        : matrix->lengths[row]);
    matrix->entries = starts[matrix->rows];

    const gboolean column_major = layout == BR_SPARSE_ELLPACK_R;
    matrix->device_lengths = br_buffer_from(bench, matrix->lengths, matrix->rows * sizeof(guint32));
    matrix->index = column_major ? matrix->device_lengths : br_buffer_from(bench, starts, starts_bytes);
    br_launch(bench, matrix_kernel(bench, matrix, "sparse_fill"), by_rows(matrix), BR_BUFFER(matrix->values),
              BR_BUFFER(matrix->columns), BR_BUFFER(matrix->index), BR_BUFFER(matrix->device_lengths),
              BR_UINT(matrix->rows), BR_UINT(matrix->longest), BR_UINT(column_major));
}

/* As in sparse-matrix.cl. */
static guint32 gap(guint64 index)
{
    const guint32 random = br_noise(GAP_SEED, index) | 1;
    const guint zeros = 32 - g_bit_storage(random);
    return (zeros << 8) + (~(random << zeros) >> 23);
}

static double row_times(const BrSparseMatrix *matrix, guint row, const BrReals *x)
{
    const guint length = matrix->lengths[row];
    const guint64 first = row * (matrix->longest + 1ULL);
    guint64 span = 1;
    for (guint k = 0; k <= length; k++)
        span += gap(first + k);
    const guint64 scale = ((matrix->rows - length + 1ULL) << 32) / span;

    const BrReals values = {VALUE_SEED, 0, VALUE_RANGE, matrix->real_bytes};
    guint64 place = 0;
    double sum = 0;
    for (guint k = 0; k < length; k++) {
        place += gap(first + k);
        sum += br_real_at(&values, first + k) * br_real_at(x, k + (place * scale >> 32));
    }
    return sum;
}

gboolean br_expect_sparse_product(BrBench *bench, const BrSparseMatrix *matrix, const BrReals *x,
                                  const BrBuffer *y)
{
    const guint bytes = matrix->real_bytes;
    /* All terms are positive, so rounding errors grow as the root of their number. In any order of adding,
     * this is over 20 standard deviations. */
    const double tolerance = 4 * sqrt(matrix->longest) * br_real_epsilon(bytes);
    br_expect_no_mismatch(bench, "row", matrix_kernel(bench, matrix, "check_rows"), by_rows(matrix),
                          BR_BUFFER(y), BR_BUFFER(matrix->device_lengths), BR_UINT(matrix->rows),
                          BR_UINT(matrix->longest), BR_UINT(x->seed), br_real_argument(bytes, x->low),
                          br_real_argument(bytes, x->high - x->low), br_real_argument(bytes, tolerance));
    gconstpointer products = br_fetch(bench, y);
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint row = (guint)br_sample_index(bench, sample, matrix->rows);
        const double expected = row_times(matrix, row, x);
        br_expect_near(bench, br_real_get(products, bytes, row), expected, tolerance * expected, "row", row);
    }
    return br_ok(bench);
}
