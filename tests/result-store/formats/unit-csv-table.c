#include "result-store/formats/common/csv-table.h"
#include "result-store/formats/common/csv-write.h"
#include "result-store/formats/common/plain-text.h"
#include "tests/support/unit.h"

#define assert_cleans(bytes, expected)                                                                       \
    do {                                                                                                     \
        g_autoptr(GString) text_ = br_plain_text(g_string_new_len(bytes, sizeof(bytes) - 1));                \
        assert_string_equal(text_->str, expected);                                                           \
    } while (0)

UNIT_TEST(encodings_become_utf8)
{
    assert_cleans("\xff\xfex\0\r\0\n\0\x3d\xd8\x00\xde", "x\n\U0001f600");
    assert_cleans("\0x\0y\0\xb5", "xy\u00b5");
    assert_cleans("x\0y\0z\0", "xyz");
    assert_cleans("\xb5s \x99 \xc2\xb5s", "\u00b5s \u2122 \u00b5s");
    assert_cleans("\xef\xbb\xbfone\n\xef\xbb\xbftwo\0\n", "one\ntwo\n");
}

UNIT_TEST(a_damaged_character_costs_only_itself)
{
    assert_cleans("\xff\xfex\0\x3d\xd8y\0\0\0\x00\xdez\0\x3d\xd8", "x\ufffdy\ufffdz\ufffd");
    assert_cleans("\xfe\xff\0x\0", "x");
    assert_cleans("x\x81y\0\x80", "x\ufffdy\u20ac");
}

UNIT_TEST(terminal_codes_and_line_endings_go)
{
    assert_cleans("\x1b[1;32mok\x1b(B\x1b[m \x1b]0;title\a1\u00a02\x1b", "ok 1 2");
    assert_cleans("a\r\rb\r\r\nwait\rdone\n\rnext", "a\n\nb\nwait\ndone\nnext");
}

UNIT_TEST(json_and_xml_keep_their_content)
{
    assert_cleans("{\u00a0\"a\\\"\u00a0\":\u00a01}", "{ \"a\\\"\u00a0\": 1}");
    assert_cleans("<a>\u00a0</a>", "<a>\u00a0</a>");
}

UNIT_TEST(quotes_padding_and_titles_are_read)
{
    g_autoptr(BrCsvTable) table = br_csv_table_parse(
        "Title, with commas\n;;\nName; Value ;;\n\"a \"\"b\"\"\nc\";1,5;;\n\"say \"x\"; 27\" y\";2,5;;",
        NULL);
    const BrCsvRow *header = br_csv_find_header(table, (const char *const[]){"value", "name", NULL});
    assert_int_equal(header->line, 3);
    assert_int_equal(header->count, 2);
    assert_string_equal(br_csv_cell(header + 1, 0), "a \"b\"\nc");
    assert_string_equal(br_csv_cell(header + 2, 0), "say \"x\"; 27\" y");
    assert_int_equal(header[2].line, 6);

    g_autoptr(GError) error = NULL;
    assert_null(br_csv_table_parse("a,b\n\"c,d\n", &error));
    assert_string_equal(error->message, "line 2: a quote is opened and never closed");
}

/* The second cell of the first row, or NAN when it is refused. */
static double number_in(const char *text)
{
    g_autoptr(BrCsvTable) table = br_csv_table_parse(text, NULL);
    double number = NAN;
    return br_csv_number(table, table->rows, 1, &number, NULL) ? number : NAN;
}

UNIT_TEST(other_numbers_settle_a_doubtful_mark)
{
    assert_near(number_in("a,1.234"), 1.234, 0);
    assert_near(number_in("a;1,234;0,5"), 1.234, 0);
    assert_near(number_in("a;1.234;1.000,5"), 1234, 0);
    assert_near(number_in("a,\"1,234\",0.5"), 1234, 0);
    assert_near(number_in("sep=;\na;-1 234 567,5"), -1234567.5, 0);
    assert_near(number_in("a\t1,5E-03"), 0.0015, 0);
    const char *const refused[] = {"a;1,234", "a;1.234", "a;1.234;0,5", "a;1,23,4", "a,inf", "a,1.2.3", "a,"};
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_true(isnan(number_in(refused[i])));
}

UNIT_TEST(written_cells_read_back)
{
    const char *const cells[] = {"=1+1", "'=1", "'plain", " -x", "a,\"b\"\n", "x;@y", " ", "\tz"};
    g_autoptr(GString) out = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
        br_csv_put_text(out, cells[i]);
    br_csv_end_row(out);
    assert_true(g_str_has_prefix(out->str, "\"'=1+1\",\"''=1\",'plain,"));
    g_string_prepend(out, "sep=,\n");
    g_autoptr(BrCsvTable) table = br_csv_table_parse(out->str, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
        assert_string_equal(br_csv_cell(table->rows, i), cells[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_become_utf8),
        cmocka_unit_test(a_damaged_character_costs_only_itself),
        cmocka_unit_test(terminal_codes_and_line_endings_go),
        cmocka_unit_test(json_and_xml_keep_their_content),
        cmocka_unit_test(quotes_padding_and_titles_are_read),
        cmocka_unit_test(other_numbers_settle_a_doubtful_mark),
        cmocka_unit_test(written_cells_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
