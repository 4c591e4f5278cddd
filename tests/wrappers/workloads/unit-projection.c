/* The check of products on tensor cores, with products that the host makes. It runs on $BENCHRUN_TEST_GPU, or
 * else on the default device. */
#include "tests/support/unit.h"

#include <string.h>

#include "wrappers/device/backends.h"
#include "wrappers/measure/state.h"
#include "wrappers/workloads/common/half.h"
#include "wrappers/workloads/common/packed.h"
#include "wrappers/workloads/common/projection.h"

enum {
    SIDE = 256,
    ENTRIES = SIDE * SIDE,
    SEED_A = 321,
    SEED_B,
    TRIES = 4,
};

typedef struct {
    BrNumberType operand, result;
    double bias; /* the share of each sum that the simulated device loses by truncating */
} SimulatedType;

static const BrBuffer *upload_operand(BrBench *bench, BrNumberType type, guint32 seed)
{
    const BrPackedMasks masks = br_packed_masks(type);
    const guint64 words = ENTRIES * br_packed_bytes(type) / sizeof(guint32);
    g_autofree guint32 *operand = g_new(guint32, words);
    for (guint64 i = 0; i < words; i++)
        operand[i] = (br_noise(seed, i) & (guint32)(masks.random >> i % 2 * 32)) |
                     (guint32)(masks.fixed >> i % 2 * 32);
    return br_buffer_from(bench, operand, words * sizeof(guint32));
}

static double *simulate_product(const SimulatedType *type)
{
    g_autofree double *a = g_new(double, ENTRIES), *b = g_new(double, ENTRIES);
    br_packed_operands(type->operand, SEED_A, 0, ENTRIES, a);
    br_packed_operands(type->operand, SEED_B, 0, ENTRIES, b);
    double *c = g_new(double, ENTRIES);
    for (guint entry = 0; entry < ENTRIES; entry++) {
        double sum = 0;
        for (guint i = 0; i < SIDE; i++)
            sum += a[entry % SIDE * SIDE + i] * b[entry / SIDE * SIDE + i];
        c[entry] = sum * (1 - type->bias);
    }
    return c;
}

static void store_entry(BrNumberType type, gpointer entries, guint index, double number)
{
    const union {
        float real;
        guint32 bits;
    } single = {(float)number};
    if (type == BR_NUMBER_INT32)
        ((gint32 *)entries)[index] = (gint32)number;
    else if (type == BR_NUMBER_FP16)
        ((guint16 *)entries)[index] = isnan(number) ? 0x7FFF : br_half_bits(number);
    else if (type == BR_NUMBER_BF16)
        ((guint16 *)entries)[index] = (guint16)((single.bits + 0x7FFF + (single.bits >> 16 & 1)) >> 16);
    else
        br_real_set(entries, br_packed_bytes(type), index, number);
}

/* Whether the check accepts these entries. It must have no other complaint than a wrong one. */
static gboolean accepts(BrBench *bench, const BrTensorGemm *gemm, const double *entries)
{
    g_autofree gpointer stored = g_malloc(gemm->c->size);
    for (guint i = 0; i < ENTRIES; i++)
        store_entry(gemm->result, stored, i, entries[i]);
    br_upload(bench, gemm->c, 0, stored, gemm->c->size);
    if (br_expect_tensor_product(bench, gemm))
        return TRUE;
    g_autoptr(GError) error = g_steal_pointer(br_error(bench));
    if (!strstr(error->message, "(1 wrong in all)"))
        fail_msg("%s", error->message);
    return FALSE;
}

static void test_one_wrong_entry_is_found(void **state)
{
    const SimulatedType *type = *state;
    g_autoptr(GError) error = NULL;
    g_autoptr(BrOpenDevice) device = br_device_open(g_getenv("BENCHRUN_TEST_GPU"), &error);
    assert_non_null(device);
    const BrRequest request = {.seed = 7};
    g_autoptr(BrBench) bench = br_bench_new(device, &request);
    const BrTensorGemm gemm = {
        .operand = type->operand,
        .result = type->result,
        .n = SIDE,
        .a = upload_operand(bench, type->operand, SEED_A),
        .b = upload_operand(bench, type->operand, SEED_B),
        .c = br_buffer(bench, (guint64)ENTRIES * br_packed_bytes(type->result)),
    };
    g_autofree double *entries = simulate_product(type);
    assert_true(accepts(bench, &gemm, entries));

    const gboolean exact = type->result == BR_NUMBER_INT32;
    const double typical = 0.75 * sqrt(SIDE);
    for (guint try = 0; try < TRIES; try++) {
        double *entry = &entries[br_sample_index(bench, try, ENTRIES)];
        const double right = *entry;
        *entry = right + (exact ? 1 : 0.025 * fmax(typical, fabs(right)));
        assert_false(accepts(bench, &gemm, entries));
        *entry = exact ? (double)BR_POISON : NAN;
        assert_false(accepts(bench, &gemm, entries));
        *entry = right;
    }
    br_release_since(bench, 0);
}

#define TYPE(operand, result, bias)                                                                          \
    {                                                                                                        \
#operand, test_one_wrong_entry_is_found, NULL, NULL, &(SimulatedType)                                \
        {                                                                                                    \
            BR_NUMBER_##operand, BR_NUMBER_##result, bias                                                    \
        }                                                                                                    \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        TYPE(FP64, FP64, 0),       TYPE(TF32, FP32, 0x1p-12), TYPE(FP16, FP16, 0x1p-12),
        TYPE(BF16, BF16, 0x1p-12), TYPE(FP8, BF16, 0x1p-9),   TYPE(INT8, INT32, 0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
