#include "tests/support/unit.h"

#include <math.h>
#include <string.h>

#include "runner/profile/output/log-parser.h"

#define EL(name, text) "<" #name ">" text "</" #name ">"
#define PARSER(template, rest) "<ResultsParser>" EL(OutputTemplate, template) rest "</ResultsParser>\n"
#define R "#_RESULT_#"
#define SIGNIFICANT "%.10g"

static BrLogParsers *read_parsers(const char *elements, GPtrArray *warnings, GError **error)
{
    g_autofree char *text = g_strconcat("<PhoronixTestSuite>\n", elements, "</PhoronixTestSuite>", NULL);
    g_autoptr(xmlDoc) document = br_xml_parse(text, strlen(text), NULL, NULL, NULL);
    assert_non_null(document);
    return br_log_parsers_read(xmlDocGetRootElement(document), warnings, error);
}

static void append_value(GString *out, const BrValue *value)
{
    if (value->status != BR_STATUS_OK)
        g_string_append(out, br_status_name(value->status));
    else if (value->kind == BR_VALUE_PASS_FAIL)
        g_string_append(out, value->value > 0 ? "pass" : "fail");
    else
        g_string_append_printf(out, SIGNIFICANT, value->value);
    for (guint i = 0; i < value->samples->len; i++)
        g_string_append_printf(out, "%c" SIGNIFICANT, i ? ',' : '@',
                               g_array_index(value->samples, double, i));
    if (isfinite(value->min))
        g_string_append_printf(out, "[" SIGNIFICANT " " SIGNIFICANT "]", value->min, value->max);
}

/* The readings as text: "DESCRIPTION|UNIT|VALUE; ...", less the parts that are empty. */
static char *summarise(const GPtrArray *readings)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < readings->len; i++) {
        const BrLogReading *reading = readings->pdata[i];
        g_string_append(out, i ? "; " : "");
        if (*reading->description || *reading->unit)
            g_string_append_printf(out, "%s|%s|", reading->description, reading->unit);
        if (reading->value)
            append_value(out, reading->value);
    }
    return g_string_free(out, FALSE);
}

static void expect_in(const BrLogContext *context, const char *elements, const char *log,
                      const char *expected)
{
    g_autoptr(BrLogParsers) parsers = read_parsers(elements, NULL, NULL);
    assert_non_null(parsers);
    g_autoptr(GPtrArray) readings = br_log_parsers_parse(parsers, context, log, strlen(log));
    g_autofree char *found = summarise(readings);
    if (!g_str_equal(found, expected))
        fail_msg("%s on '%s' gives '%s', not '%s'", elements, log, found, expected);
}

static void expect(const char *elements, const char *log, const char *expected)
{
    expect_in(&(BrLogContext){0}, elements, log, expected);
}

UNIT_TEST(the_last_line_that_holds_a_number_is_read)
{
    const char *parser = PARSER("Score: " R " points", "");
    expect(parser, "Score: 1 points\nScore: 2 points\nScore: none\nbye\n", "2");
    expect(parser, "Score: 1,234 points\n", "");
    expect(parser, "Score:7\n", "7");
    expect(parser, "Score: 5\r\n", "5");
    expect(parser, "", "");
    expect(PARSER("rate=" R " (of 9)", ""), "rate= 4\t(of 9)\n", "4");
    expect(PARSER("done " R "/100", ""), "done 42/100\n", "42");
    expect(PARSER("header\n  b " R, ""), "  b 3\nheader\n", "3");
    expect(PARSER("{fps " R "}", ""), "{fps 60}\n", "60");
}

UNIT_TEST(nothing_is_lost_at_the_edges)
{
    expect(PARSER(R " fps", EL(LineHint, "fps")), "123 fps\n", "123");
    expect(PARSER(R " fps", ""), "\n123 fps", "123");
    expect(PARSER("x: " R, ""), "x: 1\nx: 25", "25");
    expect(PARSER("x: " R, ""), "x: 0\n", "0");
    expect(PARSER("x: " R, ""), "x: 1.5e-5\n", "1.5e-05");
    g_autoptr(BrLogParsers) parsers = read_parsers(PARSER("x: " R, ""), NULL, NULL);
    const char binary[] = "\xff\0\x01\nx: 8\0\n";
    g_autoptr(GPtrArray) readings = br_log_parsers_parse(parsers, &(BrLogContext){0}, binary, sizeof binary);
    g_autofree char *found = summarise(readings);
    assert_string_equal(found, "8");
}

UNIT_TEST(hints_choose_the_line_and_the_word)
{
    const char *log = "a\nv 1 x\nb\nv 2 y\nc\n";
    expect(PARSER("v " R " x", EL(LineHint, " x")), log, "1");
    expect(PARSER("v " R, EL(LineHint, "x")), log, "2"); /* not in the template, so it is ignored */
    expect(PARSER("v " R, EL(LineBeforeHint, "a")), log, "1");
    expect(PARSER("v " R, EL(LineAfterHint, "b")), log, "1");
    expect(PARSER("v " R, EL(LineAfterHint, "a")), "a\nv 1\nv 2\n", "2");
    expect(PARSER("v " R, EL(DeleteOutputAfter, "b")), log, "1");
    expect(PARSER("v " R " x", EL(LineHint, "x") EL(DeleteOutputBefore, "b")), log, "");
    expect(PARSER("v " R " GB", EL(ResultBeforeString, "GB")), "v is now 3 GB\n", "3");
    expect(PARSER("v avg " R, EL(LineHint, "avg") EL(ResultAfterString, "avg")), "1 2 avg : = 4 5\n", "4");
    expect(PARSER("v " R, EL(LineHint, "v") EL(TurnCharsToSpace, "::")), "v::6\n", "6");
    expect(PARSER("v,1," R, EL(LineHint, "v") EL(FileFormat, "CSV")), "v,7,8\n", "8");
    expect(PARSER("a/1/b", EL(FileFormat, "XML")), "<r><a><b>1</b></a><a><b> 2 </b></a></r>", "2");
    expect(PARSER("Average FPS: #_RESULTS_#", ""), "Average FPS: 9\n", "9");
}

UNIT_TEST(numbers_are_stripped_and_scaled)
{
    expect(PARSER("v " R, EL(StripFromResult, ",")), "v 1,234,567\n", "1234567");
    expect(PARSER("v " R, EL(StripResultPostfix, ".")), "v 1.5.\n", "1.5");
    expect(PARSER("v " R, ""), "v 2.5k\n", "2500");
    expect(PARSER("v " R, ""), "v 2M\n", "2000000");
    expect(PARSER("v " R, EL(MultiplyResultBy, "3") EL(DivideResultDivisor, "10") EL(DivideResultBy, "4")),
           "v 8\n", "15");
    expect(PARSER("v " R, EL(DivideResultDivisor, "10")), "v 0\n", "failed");
    expect(PARSER("v " R, EL(MultiplyResultBy, "1e300")), "v 1e300\n", "failed");
}

UNIT_TEST(durations_become_seconds)
{
    const char *parser = PARSER("Time: " R, "");
    expect(parser, "Time: 1h2m3s\n", "3723");
    expect(parser, "Time: 0m0.5s\n", "0.5");
    expect(parser, "Time: 01h:04m:33s\n", "3873");
    expect(parser, "Time: 01:03.17\n", "63.17");
    expect(parser, "Time: 01:00:03.50\n", "3603.5");
    expect(parser, "Time: 12:30:01\n", "");
    expect(parser, "Time: 15ms\n", "");
    expect(PARSER("At: " R, ""), "At: 01:03.17\n", "");
    expect(PARSER("Time: " R, EL(ResultScale, "ms")), "Time: 1.5s\n", "|ms|1500");
}

UNIT_TEST(another_unit_is_converted_or_fails)
{
    const char *spaced = PARSER("Took " R " ms.", ""), *glued = PARSER("Took " R, EL(StripFromResult, "ms"));
    expect(spaced, "Took 250 us\n", "0.25");
    expect(spaced, "Took 250us\n", "0.25");
    expect(spaced, "Took 2 msec\n", "2");
    expect(spaced, "Took 2 cycles\n", "failed");
    expect(spaced, "Took 2 GB/s\n", "failed");
    expect(glued, "Took 15ms\n", "15");
    expect(glued, "Took 1.5s\n", "1500");
    expect(glued, "Took 1m2s\n", "62000");
    expect(glued, "Took 15 us\n", "0.015");
    expect(PARSER("Took " R, EL(StripFromResult, "s")), "Took 15ms\n", "0.015");
    expect(PARSER("v " R "M", EL(StripFromResult, "M")), "v 500K\n", "0.5");
    expect(PARSER("v " R " MB/s", ""), "v 1 GiB/s\n", "1073.741824");
    expect(PARSER("v " R " MB/s", ""), "v 1 Mb/s\n", "failed");
    expect(PARSER("v " R " Mbits/sec", ""), "v 2 Gbits/sec\n", "2000");
    expect(PARSER("v " R " us/op", ""), "v 2 ms/op\n", "2000");
    expect(PARSER("v " R " frames", ""), "v 2 pictures\n", "2");
}

UNIT_TEST(a_unit_before_the_figure_counts)
{
    const char *io = PARSER("rate ( MiB/s): min= 1 avg " R " n=10",
                            EL(LineHint, "rate (") EL(ResultAfterString, "avg") EL(StripFromResult, ",")
                                EL(TurnCharsToSpace, "=") EL(ResultScale, "MiB/s"));
    expect(io, "rate (  KiB/s): min=1024, avg=2048.00, n=10\n", "|MiB/s|2");
    expect(io, "rate (  MiB/s): min=1024, avg=2048.00, n=10\n", "|MiB/s|2048");
    expect(io, "rate (  IOPS): min=1024, avg=2048.00, n=10\n", "|MiB/s|failed");
    expect(PARSER("Took [ms]: " R, EL(LineHint, "Took")), "Took [us]: 250\n", "0.25");
    expect(PARSER("Time in seconds = " R, EL(LineHint, "Time")), "Time in ms = 250\n", "0.25");
    expect(PARSER("jobs: 4 kH/s: " R, EL(LineHint, "jobs")), "jobs: 8 MH/s: 2\n", "2000");
    expect(PARSER("v (us) " R, EL(LineHint, "v") EL(DivideResultBy, "1000") EL(ResultScale, "ms")),
           "v (s) 2\n", "|ms|2000");

    /* These units are other figures'. */
    expect(PARSER("took 5 ms score " R, EL(LineHint, "took")), "took 2 s score 7\n", "7");
    expect(PARSER("took (ms): 5 score: " R, EL(LineHint, "took")), "took (s): 2 score: 7\n", "7");
    expect(PARSER("after 9 seconds: " R, EL(LineHint, "after") EL(ResultScale, "ms")), "after 2 minutes: 7\n",
           "|ms|7");
    expect(PARSER("in (MB/s): 1 out (MB/s): " R, EL(LineHint, "out") EL(ResultScale, "MB/s")),
           "in (GB/s): 1 out (MB/s): 7\n", "|MB/s|7");
    expect(PARSER("GB/s " R " MB/s 2000", EL(ResultScale, "GB/s")), "GB/s 7 MB/s 7000\n", "|GB/s|7");
    expect(PARSER("avg " R " min 1", EL(ResultScale, "ms")), "avg 7 min 1\n", "|ms|7");
}

UNIT_TEST(a_unit_in_the_header_counts)
{
    const char *table =
        PARSER("Name Rate (MB/s) Time (s)\nCopy: " R, EL(ResultScale, "MB/s") EL(MultiMatch, "REPORT_ALL"));
    expect(table, "Name  Rate (GB/s)  Time (s)\nAdd: 1 1\nCopy: 2 1\n", "|MB/s|2000@2000");
    expect(table, "Name  Rate (MB/s)  Time (ms)\nCopy: 2 1\n", "|MB/s|2@2");
    expect(
        table,
        "Copy: 3 1\nName Rate (GB/s) Time (s)\nCopy: 2 1\nCopy: 4 1\nName Rate (MB/s) Time (s)\nCopy: 1 1\n",
        "|MB/s|1501@1,4000,2000,3");
    expect(PARSER("In MB/s Out MB/s\nCopy: " R, EL(ResultScale, "MB/s")), "In GB/s Out MB/s\nCopy: 2 1\n",
           "|MB/s|failed");
}

UNIT_TEST(the_log_outweighs_the_unit_of_the_row)
{
    expect(PARSER("v " R, EL(ResultScale, "MB/s")), "v 2 GB/s\n", "|MB/s|2000");
    expect(PARSER("v " R " us", EL(ResultScale, "ms")), "v 250 us\n", "|ms|0.25");
    expect(PARSER("v (s): " R, EL(ResultScale, "ms")), "v (s): 2\n", "|ms|2000");
    expect(PARSER("v " R " us", EL(ResultScale, "ms") EL(DivideResultBy, "1000")), "v 250 us\n", "|ms|0.25");
}

UNIT_TEST(a_no_break_space_is_a_space_except_within_a_number)
{
    expect(PARSER("v is " R " ms", ""), "v\u00a0is\u00a0250\u202fus\n", "0.25");
    expect(PARSER("v " R, ""), "v 1\u202f234\n", "");
}

UNIT_TEST(every_match_is_combined)
{
    const char *log = "v 1.0\nv 2.0\nv x\nv 6.0\nv 11.0";
    expect(PARSER("v " R, EL(MultiMatch, "AVERAGE")), log, "5[1 11]");
    expect(PARSER("v " R, EL(MultiMatch, "NONE")), log, "11");
    expect(PARSER("v " R, EL(MultiMatch, "REPORT_ALL")), log, "5@11,6,2,1");
    expect(PARSER("v " R, EL(MultiMatch, "GEOMETRIC_MEAN")), "v 2\nv 8\n", "4[2 8]");
    expect(PARSER("v " R, EL(MultiMatch, "HARMONIC_MEAN")), "v 2\nv 6\n", "3[2 6]");
    expect(PARSER("v " R, EL(MultiMatch, "MEAN") EL(LineBeforeHint, "h")), "h\nv 2\nv 9\nh\nv 4\n", "3[2 4]");
    expect(PARSER("v #_MIN_RESULT_# " R " #_MAX_RESULT_#", EL(LineHint, "v")), "v 1 2 3\n", "2[1 3]");
    expect_in(&(BrLogContext){.display_format = "LINE_GRAPH"}, PARSER("v " R, ""), "v 1,2,6\n", "3@1,2,6");
}

UNIT_TEST(verdicts_pass_or_fail)
{
    const BrLogContext context = {.display_format = "MULTI_PASS_FAIL"};
    expect_in(&context, PARSER("v " R, ""), "v PASSED\n", "pass");
    expect_in(&context, PARSER("v " R, ""), "v PASS,PASS\n", "pass");
    expect_in(&context, PARSER("v " R, ""), "v PASS,FAIL\n", "fail");
    expect(PARSER("v " R, EL(DisplayFormat, "PASS_FAIL")), "v 1\n", "fail");
    expect(PARSER("v " R, EL(UnsupportedHint, "no FP64")), "no FP64 here\n", "unsupported");
}

UNIT_TEST(equal_figures_are_kept_and_alternatives_are_not)
{
    expect(PARSER("a: " R, EL(ArgumentsDescription, "A")) PARSER("b: " R, EL(ArgumentsDescription, "B")),
           "a: 31.020\nb: 31.020\n", "A||31.02; B||31.02");
    expect(PARSER("a: " R, "") PARSER("b: " R, ""), "a: 1\nb: 2\n", "1");
    expect(PARSER("a: " R, "") PARSER("b: " R, ""), "b: 2\n", "2");
    expect(PARSER("a: " R, EL(ResultScale, "x")) PARSER("a: " R, EL(ResultScale, "y")), "a: 1\n", "|x|1");
    const char *by_unit = PARSER("a: " R " ms", EL(ResultScale, "ms"))
        PARSER("a: " R " us", EL(ResultScale, "us")) PARSER("a: " R " GB/s", EL(ResultScale, "GB/s"));
    expect(by_unit, "a: 5 us\n", "|us|5");
    expect(by_unit, "a: 5 s\n", "|ms|5000");
}

UNIT_TEST(arguments_choose_parsers_and_keys)
{
    const BrLogContext context = {
        .arguments = "-q read #1", .option_arguments = "read #1", .description = "Size: 4", .scale = "GB/s"};
    const char *elements = PARSER("r: " R, EL(MatchToTestArguments, "read"))
        PARSER("w: " R, EL(MatchToTestArguments, "write") EL(ResultScale, "w"))
            PARSER("t: " R,
                   EL(AppendToArgumentsDescription, "Time") EL(ResultScale, "s") EL(ResultProportion, "LIB")
                       EL(Importance, "Secondary") EL(Quantity, "compile-time"));
    expect_in(&context, elements, "r: 1\nw: 2\nt: 3\n", "Size: 4|GB/s|1; Size: 4 - Time|s|3");
    expect_in(&context, PARSER("a: #_read#1_#\nb: #_write_#", EL(ResultKey, "PTS_USER_SET_ARGUMENTS")),
              "a: 1\nb: 2\n", "Size: 4|GB/s|1");

    g_autoptr(BrLogParsers) parsers = read_parsers(elements, NULL, NULL);
    g_autoptr(GPtrArray) rows = br_log_parsers_rows(parsers, &context);
    assert_int_equal(rows->len, 2);
    const BrLogReading *time = rows->pdata[1];
    assert_int_equal(time->proportion, BR_PROPORTION_LIB);
    assert_string_equal(time->parent, "Size: 4");
    assert_string_equal(time->quantity, "compile-time");
}

UNIT_TEST(faults_are_reported_with_their_lines)
{
    static const char *const invalid[][2] = {
        {"<ResultsParser/>", "line 2: <ResultsParser> has no <OutputTemplate>"},
        {PARSER(R, "\n" EL(DivideResultBy, "0")), "line 3: <DivideResultBy> '0'"},
        {PARSER(R, EL(FileFormat, "YAML")), "line 2: <FileFormat> 'YAML'"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(invalid); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_parsers(invalid[i][0], NULL, &error));
        assert_true(g_str_has_prefix(error->message, invalid[i][1]));
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrLogParsers) odd = read_parsers(PARSER("no key", EL(LineHunt, "x")), warnings, NULL);
    assert_int_equal(warnings->len, 2);
    assert_null(br_log_parsers_refusal(odd));
    g_autoptr(BrLogParsers) image = read_parsers("<ImageParser/>", NULL, NULL);
    assert_non_null(strstr(br_log_parsers_refusal(image), "<ImageParser>"));
    g_autoptr(BrLogParsers) frames = read_parsers(PARSER("libframetime-output", ""), NULL, NULL);
    assert_non_null(strstr(br_log_parsers_refusal(frames), "libframetime-output"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_line_that_holds_a_number_is_read),
        cmocka_unit_test(nothing_is_lost_at_the_edges),
        cmocka_unit_test(hints_choose_the_line_and_the_word),
        cmocka_unit_test(numbers_are_stripped_and_scaled),
        cmocka_unit_test(durations_become_seconds),
        cmocka_unit_test(another_unit_is_converted_or_fails),
        cmocka_unit_test(a_unit_before_the_figure_counts),
        cmocka_unit_test(a_unit_in_the_header_counts),
        cmocka_unit_test(the_log_outweighs_the_unit_of_the_row),
        cmocka_unit_test(a_no_break_space_is_a_space_except_within_a_number),
        cmocka_unit_test(every_match_is_combined),
        cmocka_unit_test(verdicts_pass_or_fail),
        cmocka_unit_test(equal_figures_are_kept_and_alternatives_are_not),
        cmocka_unit_test(arguments_choose_parsers_and_keys),
        cmocka_unit_test(faults_are_reported_with_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
