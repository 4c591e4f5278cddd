/* The top of the report: who wins, by how much, and which rows really differ. */
#include <math.h>

#include "result-store/analysis/answer.h"
#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page.h"
#include "result-store/formats/report/report.h"
#include "result-store/model/unit.h"

enum {
    MAX_DIFFERENCES = 12,
    MAX_BASELINES = 40, /* the page holds every pair's verdicts, so its size grows with the square of this */
};

/* A side, or the baseline when `side` is NULL; or one of a side's rows. */
typedef struct {
    const BrSide *side;
    guint index; /* of the identity */
    guint row;
    double rank; /* the highest comes first */
} Entry;

static gint by_rank(gconstpointer a, gconstpointer b)
{
    const double first = ((const Entry *)a)->rank, second = ((const Entry *)b)->rank;
    return (first < second) - (first > second);
}

/* In the result's order. */
static GArray *list_identities(const BrComparison *comparison)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    const BrSide *next = comparison->sides;
    for (guint i = 0; i < comparison->result->identities->len; i++) {
        const BrSide *side = comparison->result->identities->pdata[i] == comparison->baseline ? NULL : next++;
        const Entry entry = {side, i, 0, !side ? 1 : side->overall.rows > 0 ? side->overall.geomean : 0};
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void write_mean(GString *out, const BrMean *mean)
{
    if (!mean || mean->rows == 0) {
        g_string_append(out, "<td></td>");
        return;
    }
    const char *verdict = br_verdict_name(mean->verdict);
    br_emit_xml(out, "<td class=\"number\">%s <small>(%u)</small>", br_word_ratio(mean->geomean).text,
                mean->rows);
    if (!isnan(mean->low))
        br_emit_xml(out, "<br><small>%s</small>", br_word_mean(mean, BR_MEAN_INTERVAL).text);
    br_emit_xml(out, "<br><small class=\"%s\">%s</small></td>", verdict, verdict);
}

static void write_standing(const BrPage *page, const BrComparison *comparison, const Entry *entry,
                           const BrRow *means, const BrAxis *axis)
{
    GString *out = page->out;
    const BrIdentity *identity = comparison->result->identities->pdata[entry->index];
    br_emit_xml(out, "<tr data-id=\"%u\"><th scope=\"row\">%s</th><td class=\"grow\">", entry->index,
                identity->id);
    if (br_row_value(means, identity))
        br_page_bar(out, axis, br_row_value(means, identity),
                    br_charts_bar_colour(page->charts, entry->index));
    g_string_append(out, "</td>");
    if (entry->side)
        write_mean(out, &entry->side->overall);
    else
        g_string_append(out, "<td class=\"number\">baseline</td>");
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            write_mean(out, entry->side ? &entry->side->categories[category] : NULL);
    g_autofree char *tally = entry->side ? br_words_tally(entry->side) : g_strdup("");
    br_emit_xml(out, "<td class=\"tally\">%s</td></tr>\n", tally);
}

static void write_standings(const BrPage *page, const BrComparison *comparison)
{
    GString *out = page->out;
    g_string_append(
        out, "<div class=\"scroll\" tabindex=\"0\"><table class=\"standings\"><thead><tr><th>System</th>"
             "<th>Geometric mean <small>(rows)</small></th><th class=\"number\">Overall</th>");
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            br_emit_xml(out, "<th class=\"number category\">%s</th>", br_category_name(category));
    g_string_append(out, "<th>Verdicts</th></tr></thead><tbody>\n");
    g_autoptr(BrRow) means = br_report_means(comparison, BR_CATEGORY_COUNT);
    const BrAxis axis = br_bars_axis(means);
    g_autoptr(GArray) entries = list_identities(comparison);
    g_array_sort(entries, by_rank);
    for (guint i = 0; i < entries->len; i++)
        write_standing(page, comparison, &g_array_index(entries, Entry, i), means, &axis);
    g_string_append(out, "</tbody></table></div>\n");
    if (axis.kind == BR_AXIS_LOG)
        g_string_append(out, "<p class=\"notes\">The bars are on a logarithmic scale.</p>\n");
}

/* Either what really differs or failed, or else what lies far apart but could not be tested. */
static gboolean is_listed(const BrComparison *comparison, const BrSide *side, guint row_index, gboolean real)
{
    const BrRow *row = comparison->result->rows->pdata[row_index];
    const BrValue *value = br_row_value(row, side->identity);
    const BrContrast *contrast = br_side_contrast(comparison, side, row_index);
    if (real)
        return value && br_verdict_differs(contrast->verdict);
    return contrast->verdict == BR_VERDICT_UNTESTED &&
           fabs(log(contrast->ratio)) >= log1p(comparison->rules.threshold) &&
           !br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) &&
           !br_value_has_flag(br_row_value(row, comparison->baseline), BR_FLAG_IMPOSSIBLE);
}

/* Each row and each curve once, with the side that differs most. The largest come first, and failures last.
 */
static GArray *list_differences(const BrComparison *comparison, gboolean real)
{
    GArray *differences = g_array_new(FALSE, FALSE, sizeof(Entry));
    guint baseline = 0;
    g_ptr_array_find(comparison->result->identities, comparison->baseline, &baseline);
    for (guint row = 0; row < comparison->result->rows->len; row++) {
        Entry largest = {0};
        g_autoptr(GPtrArray) sides = br_comparison_sides_at(comparison, row);
        for (guint i = 0; i < sides->len; i++) {
            const BrSide *side = sides->pdata[i];
            const guint index = (guint)(side - comparison->sides);
            if (!is_listed(comparison, side, row, real))
                continue;
            const double size = fmax(fabs(log(br_side_contrast(comparison, side, row)->ratio)), 0);
            if (!largest.side || size > largest.rank)
                largest = (Entry){side, index + (index >= baseline), row, size};
        }
        if (largest.side)
            g_array_append_val(differences, largest);
    }
    g_array_sort(differences, by_rank);
    g_autoptr(GHashTable) curves = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < differences->len; i++) {
        const Entry entry = g_array_index(differences, Entry, i);
        char *curve = br_curve_key(comparison->result->rows->pdata[entry.row]);
        if (!curve || g_hash_table_add(curves, curve))
            g_array_index(differences, Entry, kept++) = entry;
    }
    g_array_set_size(differences, kept);
    return differences;
}

static void write_difference(GString *out, const BrComparison *comparison, const Entry *entry)
{
    const BrRow *row = comparison->result->rows->pdata[entry->row];
    const BrValue *values[] = {br_row_value(row, comparison->baseline),
                               br_row_value(row, entry->side->identity)};
    const BrContrast *contrast = br_side_contrast(comparison, entry->side, entry->row);
    g_autofree char *label = br_words_label(row);
    br_emit_xml(out, "<tr data-id=\"%u\"><td><a href=\"#row-%u\">%s</a></td><td>%s</td>", entry->index,
                entry->row, label, entry->side->identity->id);
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *flags = br_words_flags(values[i]);
        br_emit_xml(out, "<td class=\"number\">%s <small>%s</small>", br_word_value(row, values[i]).text,
                    br_value_is_number(values[i]) ? br_unit_spelling(row->unit) : "");
        if (flags)
            br_emit_xml(out, " <em class=\"flag\">%s</em>", flags);
        g_string_append(out, "</td>");
    }
    br_emit_xml(out,
                "<td class=\"number\">%s</td><td class=\"number\"><small>%s</small></td><td><span "
                "class=\"%s\">%s</span></td></tr>\n",
                br_word_ratio(contrast->ratio).text, br_word_interval(contrast).text,
                br_verdict_name(contrast->verdict), br_verdict_name(contrast->verdict));
}

static void write_differences(GString *out, const BrComparison *comparison, gboolean real)
{
    g_autoptr(GArray) differences = list_differences(comparison, real);
    if (differences->len == 0)
        return;
    br_emit_xml(out, "<h3>%s <small>",
                real ? "Rows that really differ" : "Largest differences that could not be tested");
    if (differences->len > MAX_DIFFERENCES)
        br_emit_xml(out, "%d of %u ", MAX_DIFFERENCES, differences->len);
    g_string_append(out, comparison->side_count > 1 ? "with the system farthest from the baseline" : "");
    g_string_append(out, "</small></h3>\n<div class=\"scroll\" tabindex=\"0\"><table class=\"differences\">"
                         "<thead><tr><th>Row</th><th>System</th><th class=\"number\">Baseline</th>"
                         "<th class=\"number\">Value</th><th class=\"number\">Ratio</th>");
    br_emit_xml(out, "<th class=\"number\">%s</th><th>Verdict</th></tr></thead><tbody>\n",
                real ? "95% interval" : "");
    for (guint i = 0; i < MIN(differences->len, MAX_DIFFERENCES); i++)
        write_difference(out, comparison, &g_array_index(differences, Entry, i));
    g_string_append(out, "</tbody></table></div>\n");
}

static void write_comparison(const BrPage *page, const BrComparison *comparison)
{
    g_autofree char *ranking = br_answer_ranking(comparison);
    g_autofree char *rows = br_answer_rows(comparison);
    br_emit_xml(page->out, "<p class=\"headline\">%s <span>%s</span></p>\n", ranking, rows);
    write_standings(page, comparison);
    write_differences(page->out, comparison, TRUE);
    write_differences(page->out, comparison, FALSE);
    br_page_list(page, "notes", br_words_notes(comparison));
}

/* The script judges nothing: it swaps in an answer that was made here. data-verdicts has a BrVerdict digit
 * for each identity in turn, and within that for each row. */
static void write_alternative(const BrPage *page, guint index)
{
    const BrIdentity *baseline = page->result->identities->pdata[index];
    g_autoptr(BrComparison) other = baseline == page->comparison->baseline
                                        ? NULL
                                        : br_compare(page->result, baseline, &page->comparison->rules);
    const BrComparison *comparison = other ? other : page->comparison;
    g_autoptr(GArray) entries = list_identities(comparison);
    br_emit_xml(page->out, "<template data-baseline=\"%u\" data-verdicts=\"", index);
    for (guint i = 0; i < entries->len; i++) {
        const BrSide *side = g_array_index(entries, Entry, i).side;
        for (guint row = 0; row < page->result->rows->len; row++)
            g_string_append_c(page->out, (char)('0' + (side ? br_side_contrast(comparison, side, row)->verdict
                                                            : BR_VERDICT_NONE)));
    }
    g_string_append(page->out, "\">");
    write_comparison(page, comparison);
    g_string_append(page->out, "</template>\n");
}

static void write_findings(const BrPage *page)
{
    const GPtrArray *findings = page->charts->findings->items;
    const gboolean fleet = page->charts->kind == BR_CHART_FLEET;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < findings->len; i++) {
        const BrFinding *finding = findings->pdata[i];
        g_hash_table_add(named, (gpointer)finding->identity);
        g_autofree char *label = finding->row ? br_words_label(finding->row) : g_strdup("all rows");
        GString *line = g_string_new(NULL);
        g_string_printf(line, "%s: %s: %s", finding->identity->id, label, finding->message);
        for (guint j = 0; finding->clues && j < finding->clues->len; j++)
            g_string_append_printf(line, "; %s", (const char *)finding->clues->pdata[j]);
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    const guint count = g_hash_table_size(named), total = page->result->identities->len;
    if (page->charts->findings->judged == 0)
        g_string_append(page->out, "<p class=\"headline\">There is too little here to judge.</p>\n");
    else
        br_emit_xml(
            page->out,
            fleet
                ? "<p class=\"headline\">%u of %u devices failed or fell short of their model's peers.</p>\n"
                : "<p class=\"headline\">%u of %u runs began a lasting change.</p>\n",
            count, total);
    br_page_list(page, "findings", lines);
    br_page_list(page, "notes", g_ptr_array_ref(page->charts->findings->notes));
}

/* With nothing to compare, the answer is what was measured and how far it can be trusted. */
static void write_single(const BrPage *page)
{
    const BrIdentity *identity = page->result->identities->pdata[0];
    guint measured = 0, verified = 0, failed = 0, flagged = 0;
    for (guint i = 0; i < page->result->rows->len; i++) {
        const BrValue *value = br_row_value(page->result->rows->pdata[i], identity);
        g_autofree char *failure = br_finding_failure(value);
        measured += value && value->status == BR_STATUS_OK;
        verified += value && value->status == BR_STATUS_OK && value->verified;
        flagged += value && value->flags;
        failed += failure != NULL;
    }
    const char *device = identity->device->name;
    br_emit_xml(
        page->out,
        "<p class=\"headline\">%s measured on %s: %u with checked output, %u failed, %u flagged.</p>\n",
        br_word_count(measured, "row").text, device ? device : identity->id, verified, failed, flagged);
}

void br_page_answer(const BrPage *page)
{
    g_string_append(page->out, "<section id=\"answer\" aria-live=\"polite\">\n");
    if (page->charts->findings)
        write_findings(page);
    else if (page->comparison)
        write_comparison(page, page->comparison);
    else
        write_single(page);
    g_string_append(page->out, "</section>\n");
    const guint count = page->result->identities->len;
    for (guint i = 0; page->comparison && count <= MAX_BASELINES && i < count; i++)
        write_alternative(page, i);
}
