#include "result-store/analysis/wording.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/finding.h"
#include "result-store/analysis/reshape.h"
#include "result-store/analysis/statistics.h"
#include "result-store/model/unit.h"

enum {
    MIN_DIGITS = 3,
    MAX_DIGITS = 6,
    LONE_DIGITS = 5,  /* of a figure whose trials are not known */
    MAX_ALIGNED = 32, /* identities; more are not read side by side */
    MAX_LISTED_IDS = 6,
};

static double margin_of(const BrValue *value)
{
    const BrSummary summary = br_summarize_value(value);
    return br_summary_margin(&summary);
}

static int decimals_of(double number)
{
    const BrWord shortest = br_word_number(number, LONE_DIGITS);
    const char *point = strchr(shortest.text, '.');
    return point && !strchr(point, 'e') ? (int)strlen(point + 1) : 0;
}

/* A number forgets the zeros that it was printed with; 31 beside 31.02 was 31.00. */
static BrWord lone_figure(const BrRow *row, double number)
{
    int decimals = decimals_of(number);
    GHashTableIter iterator;
    gpointer other;
    g_hash_table_iter_init(&iterator, row->values);
    while (g_hash_table_size(row->values) <= MAX_ALIGNED && g_hash_table_iter_next(&iterator, NULL, &other)) {
        const BrValue *value = other;
        if (br_value_is_number(value) && value->samples->len < 2 && fabs(log10(value->value / number)) < 0.5)
            decimals = MAX(decimals, decimals_of(value->value));
    }
    return decimals > decimals_of(number) ? br_word("%.*f", decimals, number)
                                          : br_word_number(number, LONE_DIGITS);
}

/* Divides `number` by the prefix that it returns, which is "" for a figure that needs none. */
static const char *take_prefix(double *number, const char *unit)
{
    static const char *const prefixes[] = {" M", " G", " T", " P"};
    const double thousands = floor(log10(fabs(*number)) / 3), place = thousands - 2;
    if (!(place >= 0 && place < (int)G_N_ELEMENTS(prefixes)) || br_unit_parse(unit).scale != 1)
        return "";
    *number /= pow(1000, thousands);
    return prefixes[(int)place];
}

BrWord br_word_amount(double number, int digits, const char *unit)
{
    const char *prefix = take_prefix(&number, unit);
    return br_word("%s%s", br_word_number(number, digits).text, prefix);
}

BrWord br_word_bytes(double bytes, int digits)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    const double step = 1024;
    gsize unit = 0;
    for (; bytes >= step && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= step;
    return br_word("%s %s", br_word_number(bytes, digits).text, units[unit]);
}

static BrWord word_value(const BrRow *row, const BrValue *value, gboolean prefixed)
{
    if (!value || value->status != BR_STATUS_OK)
        return br_word("%s", value ? br_status_name(value->status) : "");
    if (value->kind == BR_VALUE_PASS_FAIL)
        return br_word("%s", value->value != 0 ? "PASS" : "FAIL");
    /* The last digit shown is the first that the interval puts in doubt. */
    const double digits = floor(log10(fabs(value->value))) - floor(log10(margin_of(value))) + 1;
    if (!isfinite(digits) && row->normalized_from && value->value > 0)
        return br_word_ratio(value->value);
    double figure = value->value;
    const char *prefix = prefixed ? take_prefix(&figure, row->unit) : "";
    if (!isfinite(digits) && !*prefix)
        return lone_figure(row, figure);
    char number[BR_NUMBER_SIZE];
    br_number_rounded(figure, isfinite(digits) ? CLAMP((int)digits, MIN_DIGITS, MAX_DIGITS) : MIN_DIGITS,
                      number);
    return br_word("%s%s", number, prefix);
}

BrWord br_word_value(const BrRow *row, const BrValue *value)
{
    return word_value(row, value, TRUE);
}

BrWord br_word_plain_value(const BrRow *row, const BrValue *value)
{
    return word_value(row, value, FALSE);
}

BrWord br_word_margin(const BrValue *value)
{
    const double percent = br_value_is_number(value) ? 100 * margin_of(value) / fabs(value->value) : NAN;
    if (!isfinite(percent))
        return br_word("%s", "");
    return percent < 0.095 ? br_word("%s%%", br_word_number(percent, 1).text)
                           : br_word("%.*f%%", percent < 9.95, percent);
}

BrWord br_word_share(const BrValue *value)
{
    const double percent = br_value_is_number(value) ? 100 * value->value / value->limit : NAN;
    return isfinite(percent) ? br_word("%s%% of %s%s", br_word_number(percent, 2).text,
                                       value->roof ? value->roof : "limit", value->roof ? " roof" : "")
                             : br_word("%s", "");
}

static BrWord interval_of(double low, double high)
{
    if (isnan(low))
        return br_word("%s", "");
    return br_word("%s to %s", br_word_ratio(low).text, br_word_ratio(high).text);
}

BrWord br_word_interval(const BrContrast *contrast)
{
    return interval_of(contrast->low, contrast->high);
}

BrWord br_word_mean(const BrMean *mean, BrMeanPart part)
{
    if (mean->rows == 0 || part == BR_MEAN_INTERVAL)
        return interval_of(mean->low, mean->high);
    return part == BR_MEAN_VERDICT ? br_word("%s", br_verdict_name(mean->verdict))
                                   : br_word("%s (%u)", br_word_ratio(mean->geomean).text, mean->rows);
}

gboolean br_side_has_part(const BrSide *side, BrMeanPart part)
{
    gboolean any = part == BR_MEAN_FIGURE || *br_word_mean(&side->overall, part).text;
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        any |= *br_word_mean(&side->categories[category], part).text != '\0';
    return any;
}

const char *br_words_direction(BrProportion proportion)
{
    static const char *const words[] = {"direction unknown", "higher is better", "lower is better"};
    return words[proportion];
}

char *br_words_measure(const BrRow *row)
{
    GString *text = g_string_new(br_unit_spelling(row->unit));
    if (row->normalized_from && *row->normalized_from)
        g_string_append_printf(text, " (from %s)", br_unit_spelling(row->normalized_from));
    g_string_append_printf(text, "%s%s", text->len ? ", " : "", br_words_direction(row->proportion));
    return g_string_free(text, FALSE);
}

const char *br_words_verdict(const BrComparison *comparison, const BrSide *side, guint row_index)
{
    const BrContrast *contrast = br_side_contrast(comparison, side, row_index);
    if (contrast->verdict != BR_VERDICT_NONE && br_side_has_other_size(comparison, side, row_index))
        return g_intern_string(br_word("%s (other size)", br_verdict_name(contrast->verdict)).text);
    if (contrast->verdict == BR_VERDICT_INCONCLUSIVE && !br_side_is_open_by_host(comparison, side, row_index))
        return contrast->needs_runs ? "inconclusive (more runs)" : "inconclusive (more trials)";
    if (contrast->verdict == BR_VERDICT_UNTESTED && isnan(contrast->ratio))
        return "untested (other revision)";
    if (contrast->verdict != BR_VERDICT_NONE)
        return br_verdict_name(contrast->verdict);
    return br_side_no_ratio_reason(comparison, side, row_index);
}

char *br_words_flags(const BrValue *value)
{
    return value && value->flags ? g_strjoinv(", ", value->flags) : NULL;
}

/* Rows that are named alike get a number from the second on. */
static char *numbered(const char *name, const BrRow *row)
{
    return row->occurrence > 0 ? g_strdup_printf("%s (%u)", name, row->occurrence + 1) : g_strdup(name);
}

char *br_words_row_name(const BrRow *row)
{
    g_autofree char *description = br_row_full_description(row);
    return numbered(*description ? description : br_row_title(row), row);
}

char *br_words_label(const BrRow *row)
{
    g_autofree char *label = br_row_label(row);
    return numbered(label, row);
}

char *br_words_ids(const GPtrArray *identities)
{
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < MIN(identities->len, MAX_LISTED_IDS); i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", ((const BrIdentity *)identities->pdata[i])->id);
    if (identities->len > MAX_LISTED_IDS)
        g_string_append_printf(ids, " and %u more", identities->len - MAX_LISTED_IDS);
    return g_string_free(ids, FALSE);
}

char *br_words_tally(const BrSide *side)
{
    GString *tally = g_string_new(NULL);
    for (BrVerdict verdict = 0; verdict < BR_VERDICT_NONE; verdict++)
        if (side->verdicts[verdict] > 0)
            g_string_append_printf(tally, "%s%u %s", tally->len ? ", " : "", side->verdicts[verdict],
                                   br_verdict_name(verdict));
    return g_string_free(tally, FALSE);
}

static const char *method_of(const BrValue *value)
{
    return value ? br_json_get_text(value->details, BR_DETAIL_MEASURED_AS) : NULL;
}

static gboolean is_by_quantity(const BrResult *result)
{
    for (guint i = 0; i < result->rows->len; i++)
        if (g_str_equal(((const BrRow *)result->rows->pdata[i])->test, BR_TEST_BY_QUANTITY))
            return TRUE;
    return FALSE;
}

/* "0.15% to 5%": the drifts that the rows' intervals allow for; "" when none assumes any. */
static BrWord drift_range(const BrComparison *comparison)
{
    double least = NAN, most = NAN;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        for (guint i = 0; i < side->own->len; i++) {
            least = fmin(least, g_array_index(side->own, BrSideRow, i).contrast.drift);
            most = fmax(most, g_array_index(side->own, BrSideRow, i).contrast.drift);
        }
    }
    if (isnan(least))
        return br_word("%s", "");
    const BrWord from = br_word_number(100 * least, 3), to = br_word_number(100 * most, 3);
    return g_str_equal(from.text, to.text) ? br_word("%s%%", from.text)
                                           : br_word("%s%% to %s%%", from.text, to.text);
}

static void add_side_notes(GPtrArray *notes, const BrSide *side)
{
    const char *id = side->identity->id;
    if (side->paired)
        g_ptr_array_add(
            notes, g_strdup_printf(
                       "%s: measured in turn with the baseline, so its 95%% intervals come from pairs.", id));
    if (!isnan(side->run_spread))
        g_ptr_array_add(notes, g_strdup_printf("%s: the drift between runs was measured, typically %.2f%%.",
                                               id, 100 * side->run_spread));
}

static char *sizes_note(const BrComparison *comparison, const BrSide *side)
{
    const BrSideRow *first = (const BrSideRow *)side->own->data;
    while (!br_side_has_other_size(comparison, side, first->row_index))
        first++;
    const BrRow *row = comparison->result->rows->pdata[first->row_index];
    const BrValue *value = br_row_value(row, side->identity);
    g_autofree char *name = br_words_row_name(row);
    return g_strdup_printf(
        "%s: %s solved a problem of another size than the baseline's, and the rate depends on it. "
        "In %s, \"%s\" is %.0f against %.0f.",
        side->identity->id, br_word_count(side->other_sizes, "row").text, name, value->problem_detail,
        value->problem_size, br_row_value(row, comparison->baseline)->problem_size);
}

static void add_side_caveats(GPtrArray *notes, const BrComparison *comparison, const BrSide *side)
{
    const char *id = side->identity->id;
    if (side->impossible > 0)
        g_ptr_array_add(notes, g_strdup_printf("%s: the means leave out %s flagged impossible.", id,
                                               br_word_count(side->impossible, "row").text));
    if (side->revised > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("%s: %s cannot be tested, since the method's revision differs.", id,
                                        br_word_count(side->revised, "row").text));
    if (side->other_sizes > 0)
        g_ptr_array_add(notes, sizes_note(comparison, side));
}

/* Whether the row holds our kernels against SHOC's own. Its transfers, and its compiling and queueing times,
 * have no kernel to speak of. */
static gboolean sets_us_against_shoc(const BrRow *row, const GPtrArray *holders)
{
    gboolean ours = FALSE, theirs = FALSE;
    for (guint i = 0; i < holders->len; i++) {
        const char *test =
            br_json_get_text(br_row_value(row, holders->pdata[i])->details, BR_DETAIL_MEASURED_BY);
        ours |= g_strcmp0(test, "shoc-style") == 0;
        theirs |= g_strcmp0(test, "shoc") == 0 || (test && g_str_has_suffix(test, "/shoc"));
    }
    static const char *const no_kernel[] = {"upload-pinned", "download-pinned", "compile-time", "queue-delay",
                                            NULL};
    return ours && theirs && row->quantity && !g_strv_contains(no_kernel, row->quantity);
}

static void add_method_caveat(GPtrArray *notes, const BrComparison *comparison)
{
    if (is_by_quantity(comparison->result))
        g_ptr_array_add(notes, g_strdup("Rows are paired by quantity. The methods differ, so a ratio "
                                        "compares the tools as well as the systems."));
    guint against_shoc = 0;
    for (guint i = 0; i < comparison->result->rows->len; i++) {
        const BrRow *row = comparison->result->rows->pdata[i];
        against_shoc += sets_us_against_shoc(row, br_index_identities(comparison->index, row));
    }
    if (against_shoc > 0)
        g_ptr_array_add(notes, g_strdup_printf("In %s, shoc-style has better kernels than SHOC, not the same "
                                               "ones, so the ratio ranks no devices.",
                                               br_word_count(against_shoc, "row").text));
}

GPtrArray *br_words_caveats(const BrComparison *comparison)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < comparison->side_count; i++)
        add_side_caveats(notes, comparison, &comparison->sides[i]);
    add_method_caveat(notes, comparison);
    return notes;
}

GPtrArray *br_words_notes(const BrComparison *comparison)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(
        notes,
        g_strdup_printf("The baseline is %s. A ratio above 1 is better, and a difference counts from %g%%.",
                        comparison->baseline->id, 100 * comparison->rules.threshold));
    const BrWord drift = drift_range(comparison);
    if (*drift.text)
        g_ptr_array_add(
            notes, g_strdup_printf("Intervals are 95%%, and allow for %s drift between runs.", drift.text));
    guint derived = 0, host_bound = 0;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        add_side_notes(notes, side);
        add_side_caveats(notes, comparison, side);
        derived = MAX(derived, side->derived);
        host_bound = MAX(host_bound, side->host_bound);
    }
    if (derived > 0)
        g_ptr_array_add(notes, g_strdup_printf("The means leave out %s derived from the timings of others.",
                                               br_word_count(derived, "row").text));
    if (host_bound > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("The host moves %s from run to run. 'benchrun ab' settles such "
                                        "rows by running the sides in turn.",
                                        br_word_count(host_bound, "inconclusive row").text));
    add_method_caveat(notes, comparison);
    return notes;
}

static guint remark_kind(const BrValue *value)
{
    if (!value || value->status == BR_STATUS_UNSUPPORTED)
        return 0;
    if (br_is_failure(value))
        return BR_REMARK_FAILED;
    if (!value->flags)
        return 0;
    const char *const noisy[] = {br_finding_kind_name(BR_FINDING_NOISY), NULL};
    return g_strv_equal((const char *const *)value->flags, noisy) ? BR_REMARK_NOISY : BR_REMARK_FLAGGED;
}

static char *remark_on_value(const BrValue *value, const char *id, const char *label)
{
    if (value->status != BR_STATUS_OK)
        return g_strdup_printf("%s: %s has no value (%s: %s)", id, label, br_status_name(value->status),
                               value->reason);
    if (br_is_failure(value))
        return g_strdup_printf("%s: %s did not pass", id, label);
    GString *remark = g_string_new(NULL);
    g_string_printf(remark, "%s: %s is flagged ", id, label);
    for (char **flag = value->flags; *flag; flag++) {
        const char *evidence = br_json_get_text(json_object_get(value->details, BR_DETAIL_EVIDENCE),
                                                g_str_equal(*flag, BR_FLAG_FAILED_TRIALS) ? "failed" : *flag);
        g_string_append_printf(remark, "%s%s", flag == value->flags ? "" : ", ", *flag);
        if (evidence)
            g_string_append_printf(remark, " (%s)", evidence);
    }
    return g_string_free(remark, FALSE);
}

static char *remark_on(const BrValue *value, const char *id, const char *label)
{
    g_autofree char *remark = remark_on_value(value, id, label);
    if (!br_value_has_flag(value, BR_FLAG_RERUN))
        return g_steal_pointer(&remark);
    g_autofree char *earlier = br_finding_earlier(value, FALSE);
    return g_strconcat(remark, ". It was run again", earlier ? " (before: " : NULL, earlier, ")", NULL);
}

GPtrArray *br_words_remarks(const BrResult *result, BrRemarks kinds)
{
    GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrIndex) index = br_index_new(result);
    for (guint i = 0; i < result->rows->len; i++) {
        g_autofree char *label = br_row_label(result->rows->pdata[i]);
        const GPtrArray *holders = br_index_identities(index, result->rows->pdata[i]);
        for (guint j = 0; j < holders->len; j++) {
            const BrIdentity *identity = holders->pdata[j];
            const BrValue *value = br_row_value(result->rows->pdata[i], identity);
            if (kinds & remark_kind(value))
                g_ptr_array_add(remarks, remark_on(value, identity->id, label));
        }
    }
    return remarks;
}

GPtrArray *br_words_brief_remarks(const BrResult *result, guint most)
{
    enum {
        MOST_NOISY = 10
    };
    GPtrArray *remarks = br_words_remarks(result, BR_REMARK_FAILED | BR_REMARK_FLAGGED);
    if (remarks->len > most) {
        char *rest = g_strdup_printf("%u more values are flagged or failed", remarks->len - most);
        g_ptr_array_set_size(remarks, (int)most);
        g_ptr_array_add(remarks, rest);
    }
    g_autoptr(GPtrArray) noisy = br_words_remarks(result, BR_REMARK_NOISY);
    if (noisy->len > MOST_NOISY)
        g_ptr_array_add(
            remarks, g_strdup_printf("%u values are flagged noisy; 'benchrun audit' lists them", noisy->len));
    else
        g_ptr_array_extend_and_steal(remarks, g_steal_pointer(&noisy));
    return remarks;
}

GPtrArray *br_words_methods(const BrResult *result)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrIndex) index = br_index_new(result);
    for (guint i = 0; i < result->rows->len; i++) {
        const BrRow *row = result->rows->pdata[i];
        g_autoptr(GString) line = g_string_new(NULL);
        const GPtrArray *holders = br_index_identities(index, row);
        for (guint j = 0; holders->len > 1 && j < holders->len; j++) {
            const BrIdentity *identity = holders->pdata[j];
            const char *method = method_of(br_row_value(row, identity));
            if (method)
                g_string_append_printf(line, "%s%s from \"%s\"", line->len ? "; " : "", identity->id, method);
        }
        if (line->len > 0 && sets_us_against_shoc(row, holders))
            g_string_append(line, " (ours is a better kernel, not SHOC's own)");
        if (line->len > 0)
            g_ptr_array_add(lines, g_strdup_printf("%s: %s", row->description, line->str));
    }
    return lines;
}
