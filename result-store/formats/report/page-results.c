/* A chart for each row, and for its efficiency. */
#include <math.h>

#include "result-store/analysis/efficiency.h"
#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page-curves.h"
#include "result-store/formats/report/row-chart.h"

enum {
    PLOT_WIDTH = 480,
    TRIAL_DIGITS = 6,
    NO_ROW = G_MAXINT, /* of a chart that is derived, and has no verdicts */
};

static void write_figure(GString *out, const BrRow *row, const BrValue *value)
{
    g_string_append(out, "<span class=\"figure\" title=\"");
    for (guint i = 0; br_value_is_number(value) && i < MIN(value->samples->len, BR_MAX_DRAWN_TRIALS); i++)
        br_emit_xml(out, "%s%s", i ? ", " : "Trials: ",
                    br_word_number(g_array_index(value->samples, double, i), TRIAL_DIGITS).text);
    const BrWord margin = br_word_margin(value);
    br_emit_xml(out, "\">%s <small>%s%s</small></span>", br_word_value(row, value).text,
                *margin.text ? "\u00b1" : "", margin.text);
}

static void write_value(const BrPage *page, const BrRow *row, const BrAxis *axis, const BrValue *value,
                        guint index)
{
    if (value && value->status == BR_STATUS_OK) {
        if (br_value_is_number(value))
            br_page_bar(page->out, axis, value, br_charts_bar_colour(page->charts, index));
        else
            g_string_append(page->out, "<span></span>");
        write_figure(page->out, row, value);
    } else {
        br_emit_xml(page->out, "<span class=\"absent\">%s%s%s</span>",
                    value ? br_status_name(value->status) : "no result", value ? ": " : "",
                    value ? value->reason : "");
    }
}

/* One identity has no verdicts, so its share of the limit takes their place. */
static void write_verdict(const BrPage *page, const BrSide *side, guint row, const BrValue *value)
{
    const BrContrast *contrast = side && row != NO_ROW ? br_side_contrast(page->comparison, side, row) : NULL;
    const char *verdict = contrast ? br_verdict_name(contrast->verdict) : NULL;
    const BrWord share = br_word_share(page->comparison ? NULL : value);
    if (verdict)
        br_emit_xml(page->out, "<span class=\"verdict\">%s <span class=\"%s\">%s</span></span>",
                    br_word_ratio(contrast->ratio).text, verdict, verdict);
    else
        br_emit_xml(page->out, "<span class=\"verdict\">%s</span>", share.text);
}

static void write_bars(const BrPage *page, const BrRow *row, guint row_index, const BrAxis *axis)
{
    g_string_append(page->out, "<ul class=\"bars\">\n");
    g_autoptr(GArray) order = br_charts_order(page->charts, row);
    for (guint place = 0; place < order->len; place++) {
        const guint i = g_array_index(order, guint, place);
        const BrIdentity *identity = page->result->identities->pdata[i];
        const BrSide *side =
            page->comparison ? g_hash_table_lookup(page->comparison->sides_by_identity, identity) : NULL;
        const BrValue *value = br_row_value(row, identity);
        if (!value && row_index == NO_ROW)
            continue;
        br_emit_xml(page->out, "<li data-id=\"%u\"", i);
        if (value && br_value_is_number(value))
            br_emit_xml(page->out, " data-value=\"%.9g\"", value->value);
        br_emit_xml(page->out, "><span class=\"name%s\">%s</span>",
                    br_charts_highlights(page->charts, identity) ? " highlighted" : "", identity->id);
        write_value(page, row, axis, value, i);
        write_verdict(page, side, row_index, value);
        g_autofree char *flags = br_words_flags(value);
        if (flags)
            br_emit_xml(page->out, "<em class=\"flag\">%s</em>", flags);
        g_string_append(page->out, "</li>\n");
    }
    g_string_append(page->out, "</ul>\n");
    const guint lacking = page->result->identities->len - order->len;
    if (lacking > 0 && row_index != NO_ROW)
        br_emit_xml(page->out, "<small>No result from %s.</small>\n",
                    br_word_count(lacking, "other system").text);
}

static void write_card(const BrPage *page, const BrRow *row, guint row_index)
{
    const BrAxis axis = br_bars_axis(row);
    g_autofree char *name = br_words_row_name(row);
    g_autofree char *caption = br_bars_caption(row, page->charts->findings ? NULL : &axis);
    const GPtrArray *findings = page->charts->by_row ? g_hash_table_lookup(page->charts->by_row, row) : NULL;
    br_emit_xml(page->out, "<figure class=\"card\" data-sign=\"%d\"",
                row->proportion == BR_PROPORTION_LIB ? -1 : 1);
    if (row_index != NO_ROW)
        br_emit_xml(page->out, " id=\"row-%u\" data-row=\"%u\"", row_index, row_index);
    if (findings && findings->len > 0)
        br_emit_xml(page->out, " data-findings=\"%u\"", findings->len);
    g_string_append(page->out, ">");
    br_page_caption(page, row, caption);
    BrCanvas canvas = br_page_canvas(PLOT_WIDTH);
    const gboolean plotted = br_row_chart_draw(page->charts, row, &canvas);
    br_page_plot(page, &canvas, name);
    if (!plotted)
        write_bars(page, row, row_index, &axis);
    g_string_append(page->out, "</figure>\n");
}

void br_page_results(const BrPage *page)
{
    if (page->charts->kind == BR_CHART_OVERVIEW)
        return;
    br_page_section(page, "results", "Results");
    if (!page->charts->findings)
        g_string_append(page->out,
                        "<p class=\"notes\">A bar is the mean. Where they are known, dots are the trials, "
                        "the whisker is the "
                        "95% interval of the mean, and the dashed line is the hardware's limit.</p>\n");
    g_string_append(page->out, "<div class=\"cards\">\n");
    for (guint i = 0; i < page->charts->subjects->len; i++) {
        const BrSubject *subject = &g_array_index(page->charts->subjects, BrSubject, i);
        if (subject->curve)
            br_page_curve(page, subject);
        else
            write_card(page, subject->row, subject->position);
    }
    g_string_append(page->out, "</div>\n</section>\n");
}

void br_page_efficiency(const BrPage *page)
{
    gboolean any = FALSE;
    for (guint i = 0; page->charts->kind == BR_CHART_BARS && i < page->charts->subjects->len; i++) {
        const BrSubject *subject = &g_array_index(page->charts->subjects, BrSubject, i);
        g_autoptr(BrRow) efficiency = subject->curve ? NULL : br_efficiency(subject->row);
        if (!efficiency)
            continue;
        if (!any) {
            br_page_section(page, "efficiency", "Efficiency");
            g_string_append(page->out, "<p class=\"notes\">Only where power was measured over the row's own "
                                       "timed region.</p>\n<div class=\"cards\">\n");
        }
        any = TRUE;
        write_card(page, efficiency, NO_ROW);
    }
    if (any)
        g_string_append(page->out, "</div>\n</section>\n");
}
