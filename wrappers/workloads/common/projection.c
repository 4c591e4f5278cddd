#include "wrappers/workloads/common/projection.h"

#include <math.h>

#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/packed.h"

enum {
    GROUP = 64, /* as in projection.cl, where it is also the side of a tile */
    GEMM_SEGMENT = 32,
};

typedef struct {
    BrNumberType operand, result;
    gboolean transposes_a, transposes_b;
    guint m, n, k;
    const BrBuffer *a, *b, *c;
    BrReals before; /* all zero if nothing was subtracted */
    guint segment;
    double entry_error; /* before the entry is rounded to its type */
} Projection;

/* The check's own sums are doubles where a float would lose the operands' precision. For integers they are
 * then exact. */
static guint sum_bytes(const Projection *projection)
{
    const gboolean wide = projection->operand == BR_NUMBER_FP64 || projection->operand == BR_NUMBER_INT8;
    return wide ? sizeof(double) : sizeof(float);
}

static gpointer projection_kernel(BrBench *bench, const Projection *projection, const char *name)
{
    g_autofree char *defines =
        g_strdup_printf("REAL=%s OPERAND=%s RESULT=%s TRANSPOSES_A=%d TRANSPOSES_B=%d SEGMENT=%u",
                        br_real_name(sum_bytes(projection)), br_packed_name(projection->operand),
                        br_packed_name(projection->result), projection->transposes_a,
                        projection->transposes_b, projection->segment);
    return br_kernel_from(bench, "projection.cl", defines, name);
}

/* What each segment's sum should be, with a column for each segment of a row. */
static const BrBuffer *expected_sums(BrBench *bench, const Projection *projection)
{
    const guint64 tiles = br_divide_up(projection->n / projection->segment, GROUP);
    const BrBuffer *folded = br_buffer(bench, tiles * GROUP * projection->k * sum_bytes(projection));
    const BrBuffer *sums = br_buffer(bench, tiles * GROUP * projection->m * sum_bytes(projection));
    br_poison(bench, folded);
    br_poison(bench, sums);
    br_launch(bench, projection_kernel(bench, projection, "fold_columns"),
              BR_GRID(tiles * projection->k, GROUP), BR_BUFFER(folded), BR_BUFFER(projection->b),
              BR_UINT(projection->n), BR_UINT(projection->k), BR_UINT(br_seed(bench)));
    br_launch(bench, projection_kernel(bench, projection, "multiply_folded"),
              BR_GRID_2D(projection->m / GROUP, tiles, GROUP, 1), BR_BUFFER(sums), BR_BUFFER(projection->a),
              BR_BUFFER(folded), BR_UINT(projection->m), BR_UINT(projection->k));
    return sums;
}

/* The tolerance has three parts. The entries' own errors add up as a random walk even if they are biased,
 * since the weights have random signs. Rounding to C's type, and adding up the segment, lose a share of the
 * entries' magnitudes. And the expected sum has k roundings of its own, here at 12 standard deviations. */
static gboolean expect_projection(BrBench *bench, const Projection *projection)
{
    const guint bytes = sum_bytes(projection);
    const double epsilon = br_real_epsilon(bytes);
    const BrBuffer *sums = expected_sums(bench, projection);
    const BrReals *before = &projection->before;
    return br_expect_no_mismatch(
        bench, projection->segment == 1 ? "entry" : "the weighted sum of a row from entry",
        projection_kernel(bench, projection, "check_segments"),
        BR_GRID((guint64)projection->m / GROUP * (projection->n / projection->segment), GROUP),
        BR_BUFFER(projection->c), BR_BUFFER(sums), BR_UINT(projection->m), BR_UINT(br_seed(bench)),
        BR_UINT(before->seed), br_real_argument(bytes, before->low),
        br_real_argument(bytes, before->high - before->low),
        br_real_argument(bytes, projection->entry_error * sqrt(projection->segment)),
        br_real_argument(bytes, br_packed_rounding(projection->result) + 4 * epsilon),
        br_real_argument(bytes, 2 * epsilon * sqrt(projection->k)));
}

gboolean br_expect_product(BrBench *bench, const BrGemm *gemm, const BrReals *before, double entry_error)
{
    const BrNumberType type = gemm->real_bytes == sizeof(float) ? BR_NUMBER_FP32 : BR_NUMBER_FP64;
    const Projection projection = {
        .operand = type,
        .result = type,
        .transposes_b = gemm->transposes_b,
        .m = gemm->m,
        .n = gemm->n,
        .k = gemm->k,
        .a = gemm->a,
        .b = gemm->b,
        .c = gemm->c,
        .before = *before,
        .segment = GEMM_SEGMENT,
        .entry_error = entry_error,
    };
    return expect_projection(bench, &projection);
}

/* By the operands' type, with errors as shares of a typical entry. Tensor cores truncate their sums, which
 * costs up to 2^-13 at n = 8192. FP8's keep only 14 bits until the library adds them to floats: that costs up
 * to 2^-10 if it does so every 128 terms, and 2^-8 for 512. The 16-bit results also leave room for a library
 * that rounds partial sums to them. In every row the whole tolerance is 2% of a typical entry or less. */
static const struct {
    guint segment;
    double entry_error;
} tensor_checks[] = {
    [BR_NUMBER_FP64] = {128, 0x1p-40}, [BR_NUMBER_TF32] = {64, 0x1p-10}, [BR_NUMBER_FP16] = {16, 0x1p-9},
    [BR_NUMBER_BF16] = {1, 0x1.8p-7},  [BR_NUMBER_FP8] = {1, 0x1p-6},    [BR_NUMBER_INT8] = {128, 0},
};

gboolean br_expect_tensor_product(BrBench *bench, const BrTensorGemm *gemm)
{
    const double mean_square = 0.75, typical_entry = mean_square * sqrt(gemm->n);
    const Projection projection = {
        .operand = gemm->operand,
        .result = gemm->result,
        .transposes_a = TRUE,
        .m = gemm->n,
        .n = gemm->n,
        .k = gemm->n,
        .a = gemm->a,
        .b = gemm->b,
        .c = gemm->c,
        .segment = tensor_checks[gemm->operand].segment,
        .entry_error = tensor_checks[gemm->operand].entry_error * typical_entry,
    };
    return expect_projection(bench, &projection);
}
