/* Which roof an algorithm is held against. */
#include "tests/support/unit.h"

#include "wrappers/measure/roof.h"

static const BrDeviceInfo h100 = {.limits = {[BR_LIMIT_FP32] = 66908e9, [BR_LIMIT_MEMORY] = 3352e9}};
static const double spmv = 0.25, gemm = 1024; /* operations for each byte */

static void assert_roof(BrLowerRoof roof, double rate, BrLimit limit)
{
    assert_near(roof.rate, rate, 1);
    assert_int_equal(roof.limit, limit);
}

UNIT_TEST(the_lower_roof_holds)
{
    assert_roof(br_lower_roof(&h100, BR_LIMIT_FP32, spmv, FALSE), 838e9, BR_LIMIT_MEMORY);
    assert_roof(br_lower_roof(&h100, BR_LIMIT_FP32, gemm, FALSE), 66908e9, BR_LIMIT_FP32);
    assert_roof(br_lower_roof(&h100, BR_LIMIT_MEMORY, 2, FALSE), 6704e9, BR_LIMIT_MEMORY);
}

UNIT_TEST(cached_data_has_no_memory_roof)
{
    assert_roof(br_lower_roof(&h100, BR_LIMIT_FP32, spmv, TRUE), 0, BR_LIMIT_NONE);
    assert_roof(br_lower_roof(&h100, BR_LIMIT_FP32, gemm, TRUE), 66908e9, BR_LIMIT_FP32);
}

UNIT_TEST(an_unknown_limit_leaves_the_other_roof)
{
    const BrDeviceInfo no_memory = {.limits = {[BR_LIMIT_FP32] = 1e12}};
    assert_roof(br_lower_roof(&no_memory, BR_LIMIT_FP32, spmv, FALSE), 1e12, BR_LIMIT_FP32);
    assert_roof(br_lower_roof(&no_memory, BR_LIMIT_FP64, spmv, FALSE), 0, BR_LIMIT_NONE);
    assert_roof(br_lower_roof(&h100, BR_LIMIT_FP64, spmv, FALSE), 838e9, BR_LIMIT_MEMORY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lower_roof_holds),
        cmocka_unit_test(cached_data_has_no_memory_roof),
        cmocka_unit_test(an_unknown_limit_leaves_the_other_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
