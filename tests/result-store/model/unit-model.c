#include "tests/support/unit.h"

#include "result-store/model/number.h"
#include "result-store/model/result.h"
#include "result-store/model/unit.h"

UNIT_TEST(units_convert_within_a_dimension)
{
    assert_near(br_unit_factor("GiB/s", "GBPS"), 1.073741824, 1e-12);
    assert_near(br_unit_factor("TFLOPs/s", "Gflop/s"), 1000, 1e-9);
    assert_near(br_unit_factor("GIOPS", "TOPS"), 1e-3, 1e-15);
    assert_near(br_unit_factor("US", "ms"), 1e-3, 1e-15);
    assert_near(br_unit_factor("MBytes/sec", "MB/s"), 1, 0);
    assert_true(isnan(br_unit_factor("Gbps", "GB/s")));
    assert_true(isnan(br_unit_factor("GB/s", "GFLOPS")));
    assert_true(isnan(br_unit_factor("Score", "Points")));
}

UNIT_TEST(numbers_print_and_parse)
{
    char text[BR_NUMBER_SIZE];
    assert_string_equal(br_number_exact(3043.2, text), "3043.2");
    assert_string_equal(br_number_exact(0.1 + 0.2, text), "0.30000000000000004");
    assert_string_equal(br_number_rounded(66573.4, 4, text), "66573");
    assert_string_equal(br_number_rounded(0.00123456, 3, text), "0.00123");
    double number = 0;
    assert_true(br_number_parse(" 1.5e-5 ", &number));
    assert_near(number, 1.5e-5, 0);
    const char *const refused[] = {"", "inf", "nan", "0x10", "1,5", "15ms", "1e999", "1 2"};
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_false(br_number_parse(refused[i], &number));
}

UNIT_TEST(letters_go_on_past_z)
{
    const struct {
        guint index;
        const char *id;
    } cases[] = {{0, "a"}, {25, "z"}, {26, "aa"}, {27, "ab"}, {701, "zz"}, {702, "aaa"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *id = br_identity_letter_id(cases[i].index);
        assert_string_equal(id, cases[i].id);
    }
}

static BrResult *one_value(const char *description, const char *unit, guint revision, double number)
{
    BrResult *result = br_result_new("r");
    BrRow *row = br_row_new("t", description, unit, BR_PROPORTION_HIB);
    row->key = g_strdup("copy");
    row->revision = revision;
    br_row_set_value(br_result_add_row(result, row), br_result_add_identity(result, br_identity_new("a")),
                     br_value_new(number));
    return result;
}

UNIT_TEST(reworded_rows_pair_until_the_revision_rises)
{
    g_autoptr(BrResult) result = one_value("Copy", "GB/s", 1, 2);
    br_result_merge(result, one_value("Memory copy", "MB/s", 1, 3000));
    assert_int_equal(result->rows->len, 1);
    assert_near(br_row_value(result->rows->pdata[0], br_result_find_identity(result, "a-2"))->value, 3,
                1e-12);
    br_result_merge(result, one_value("Copy", "GB/s", 2, 4));
    assert_int_equal(result->rows->len, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_within_a_dimension),
        cmocka_unit_test(numbers_print_and_parse),
        cmocka_unit_test(letters_go_on_past_z),
        cmocka_unit_test(reworded_rows_pair_until_the_revision_rises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
