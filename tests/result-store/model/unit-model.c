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

static void assert_member_is(json_t *taken, const char *name, const char *expected)
{
    g_autoptr(json_t) json = taken;
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, json_object_get(json, name), FALSE);
    assert_string_equal(g_strchomp(text->str), expected);
}

UNIT_TEST(a_device_keeps_members_that_have_no_field_or_the_wrong_type)
{
    g_autoptr(json_t) json =
        json_pack("{s:s, s:{s:i, s:s, s:i}}", "id", "a", "device", "slices", 7, "name", "G", "api", 1);
    g_autoptr(BrIdentity) identity = br_identity_from_json(json, NULL);
    assert_string_equal(identity->device->name, "G");
    assert_null(identity->device->api);
    br_device_set_text(identity->device, "name", "H");
    assert_string_equal(identity->device->name, "H");
    assert_member_is(br_identity_to_json(identity), "device", "{\"slices\":7,\"name\":\"H\",\"api\":1}");
}

UNIT_TEST(details_are_written_from_their_fields_in_the_order_that_was_read)
{
    g_autoptr(json_t) json =
        json_pack("{s:i, s:{s:i, s:s, s:b}}", "value", 6, "details", "max", 8, "min", "low", "cached", FALSE);
    g_autoptr(BrValue) value = br_value_from_json(json, NULL);
    assert_true(value->max == 8 && isnan(value->min) && !value->cached);
    assert_member_is(br_value_to_json(value), "details", "{\"max\":8,\"min\":\"low\",\"cached\":false}");
    br_value_scale(value, 0.5);
    value->pooled = TRUE;
    assert_member_is(br_value_to_json(value), "details",
                     "{\"max\":4.0,\"min\":\"low\",\"cached\":false,\"pooled\":true}");
    assert_member_is(json_incref(json), "details", "{\"max\":8,\"min\":\"low\",\"cached\":false}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_within_a_dimension),
        cmocka_unit_test(numbers_print_and_parse),
        cmocka_unit_test(letters_go_on_past_z),
        cmocka_unit_test(reworded_rows_pair_until_the_revision_rises),
        cmocka_unit_test(a_device_keeps_members_that_have_no_field_or_the_wrong_type),
        cmocka_unit_test(details_are_written_from_their_fields_in_the_order_that_was_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
