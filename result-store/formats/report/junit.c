/* A comparison as JUnit XML, which CI services show: a suite per side with the means as its output, and a
 * case per row. It fails exactly where --fail-on-regression does. */
#include <math.h>

#include "result-store/analysis/wording.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/report.h"
#include "result-store/model/error.h"
#include "result-store/model/unit.h"

typedef struct {
    guint tests, failures, skipped;
} Counts;

static void describe_value(GString *text, const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    g_autofree char *flags = br_words_flags(value);
    g_string_append_printf(text, "; %s: %s", identity->id,
                           value ? br_word_value(row, value).text : "missing");
    if (value && (value->reason || *row->unit))
        g_string_append_printf(text, value->reason ? " (%s)" : " %s",
                               value->reason ? value->reason : br_unit_spelling(row->unit));
    if (flags)
        g_string_append_printf(text, ", flagged %s", flags);
}

static char *describe(const BrComparison *comparison, const BrSide *side, guint row)
{
    const BrContrast *contrast = br_side_contrast(comparison, side, row);
    GString *text = g_string_new(br_words_verdict(comparison, side, row));
    if (!isnan(contrast->ratio))
        g_string_append_printf(text, ", ratio %s", br_word_ratio(contrast->ratio).text);
    if (!isnan(contrast->low))
        g_string_append_printf(text, " (%s)", br_word_interval(contrast).text);
    describe_value(text, comparison->result->rows->pdata[row], comparison->baseline);
    describe_value(text, comparison->result->rows->pdata[row], side->identity);
    return g_string_free(text, FALSE);
}

static void write_case(GString *out, const char *class, const char *name, BrVerdict verdict,
                       const char *message, Counts *counts)
{
    br_emit_xml(out, "    <testcase classname=\"%s\" name=\"%s\">\n", class, name);
    counts->tests++;
    if (verdict == BR_VERDICT_WORSE || verdict == BR_VERDICT_LOST) {
        counts->failures++;
        br_emit_xml(out, "      <failure type=\"%s\" message=\"%s\">%s</failure>\n", br_verdict_name(verdict),
                    message, message);
    } else if (verdict == BR_VERDICT_UNTESTED || verdict == BR_VERDICT_NONE) {
        counts->skipped++;
        br_emit_xml(out, "      <skipped message=\"%s\"/>\n", message);
    } else {
        br_emit_xml(out, "      <system-out>%s</system-out>\n", message);
    }
    g_string_append(out, "    </testcase>\n");
}

static void write_row(GString *out, const BrComparison *comparison, const BrSide *side, guint row_index,
                      Counts *counts)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    g_autofree char *class = g_strconcat(side->identity->id, ".", row->test, NULL);
    g_autofree char *name = br_words_row_name(row);
    g_autofree char *message = describe(comparison, side, row_index);
    write_case(out, class, name, br_side_contrast(comparison, side, row_index)->verdict, message, counts);
}

static void describe_mean(GString *text, const BrMean *mean)
{
    g_string_append_printf(text, "%s, ratio %s", br_verdict_name(mean->verdict),
                           br_word_ratio(mean->geomean).text);
    if (!isnan(mean->low))
        g_string_append_printf(text, " (%s)", br_word_mean(mean, BR_MEAN_INTERVAL).text);
    g_string_append_printf(text, " over %s", br_word_count(mean->rows, "row").text);
}

static char *describe_means(const BrComparison *comparison, const BrSide *side)
{
    GString *message = g_string_new("overall: ");
    describe_mean(message, &side->overall);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++) {
        if (!comparison->has_category[category] || side->categories[category].rows == 0)
            continue;
        g_string_append_printf(message, "; %s: ", br_category_name(category));
        describe_mean(message, &side->categories[category]);
    }
    return g_string_free(message, FALSE);
}

static void write_suite(GString *out, const BrComparison *comparison, const BrSide *side, Counts *total)
{
    g_autoptr(GString) cases = g_string_new(NULL);
    Counts counts = {0};
    g_autoptr(GArray) rows = br_side_rows(comparison, side);
    for (guint i = 0; i < rows->len; i++)
        write_row(cases, comparison, side, g_array_index(rows, guint, i), &counts);
    g_autofree char *means = side->overall.rows > 0 ? describe_means(comparison, side) : NULL;
    if (side->overall.rows > 1 && side->overall.verdict == BR_VERDICT_WORSE)
        write_case(cases, side->identity->id, "overall", BR_VERDICT_WORSE, means, &counts);
    if (side->common == 0) {
        counts.tests++;
        counts.failures++;
        br_emit_xml(
            cases,
            "    <testcase classname=\"%s\" name=\"shared rows\">\n"
            "      <failure type=\"unshared\" message=\"the sides share no row\"/>\n    </testcase>\n",
            side->identity->id);
    }
    if (means)
        br_emit_xml(cases, "    <system-out>%s</system-out>\n", means);
    br_emit_xml(
        out,
        "  <testsuite name=\"%s against %s\" tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\">\n",
        side->identity->id, comparison->baseline->id, counts.tests, counts.failures, counts.skipped);
    g_string_append(g_string_append(out, cases->str), "  </testsuite>\n");
    total->tests += counts.tests;
    total->failures += counts.failures;
}

static gboolean write_junit(const BrResult *result, const BrWriteOptions *options, GString *out,
                            GError **error)
{
    if (result->identities->len < 2)
        return br_fail(error, BR_ERROR_USAGE, "junit holds a comparison, which needs two identities");
    g_autoptr(BrComparison) comparison = br_report_comparison(result, options);
    g_autoptr(GString) suites = g_string_new(NULL);
    Counts total = {0};
    for (guint i = 0; i < comparison->side_count; i++)
        write_suite(suites, comparison, &comparison->sides[i], &total);
    br_emit_xml(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<testsuites name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\">\n",
                result->title, total.tests, total.failures);
    g_string_append(g_string_append(out, suites->str), "</testsuites>\n");
    return TRUE;
}

const BrFormat br_format_junit = {
    .name = "junit",
    .summary = "A comparison's verdicts as test cases, for CI",
    .write = write_junit,
};
