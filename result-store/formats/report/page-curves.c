#include "result-store/formats/report/page-curves.h"

#include <math.h>

#include "result-store/formats/report/curve-chart.h"
#include "result-store/formats/report/emit.h"

enum {
    PLOT_WIDTH = 800,
};

static gboolean has_values(const BrCurveRows *curve, const BrIdentity *identity)
{
    for (guint i = 0; i < curve->rows->len; i++)
        if (br_row_value(curve->rows->pdata[i], identity))
            return TRUE;
    return FALSE;
}

/* The script makes the same for another baseline. */
static void write_tally(const BrPage *page, const BrSubject *subject, const BrIdentity *identity)
{
    const BrSide *side = g_hash_table_lookup(page->comparison->sides_by_identity, identity);
    guint counts[BR_VERDICT_COUNT] = {0};
    for (guint i = 0; side && i < subject->positions->len; i++)
        counts[br_side_contrast(page->comparison, side, g_array_index(subject->positions, guint, i))
                   ->verdict]++;
    for (BrVerdict verdict = 0; verdict < BR_VERDICT_NONE; verdict++)
        if (counts[verdict] > 0)
            br_emit_xml(page->out, "<span class=\"%s\">%u %s</span> ", br_verdict_name(verdict),
                        counts[verdict], br_verdict_name(verdict));
}

static void write_tallies(const BrPage *page, const BrSubject *subject)
{
    g_string_append(page->out, "<ul class=\"tallies\">\n");
    for (guint i = 0; i < page->result->identities->len; i++) {
        const BrIdentity *identity = page->result->identities->pdata[i];
        br_emit_xml(page->out, "<li data-id=\"%u\">%s: <span class=\"verdict\">", i, identity->id);
        write_tally(page, subject, identity);
        g_string_append(page->out, "</span></li>\n");
    }
    g_string_append(page->out, "</ul>\n");
}

static void write_table(const BrPage *page, const BrSubject *subject)
{
    const GPtrArray *identities = page->result->identities;
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(guint));
    br_emit_xml(page->out,
                "<details><summary>Figures</summary><div class=\"scroll\" tabindex=\"0\"><table><thead><tr>"
                "<th>%s</th>",
                subject->row->point->x_name);
    for (guint i = 0; i < identities->len; i++) {
        if (!has_values(subject->curve, identities->pdata[i]))
            continue;
        g_array_append_val(shown, i);
        br_emit_xml(page->out, "<th class=\"number\" data-id=\"%u\">%s</th>", i,
                    ((const BrIdentity *)identities->pdata[i])->id);
    }
    g_string_append(page->out, "</tr></thead><tbody>\n");
    for (guint i = 0; i < subject->curve->rows->len; i++) {
        const BrRow *row = subject->curve->rows->pdata[i];
        g_autofree char *x = br_point_x_text(row->point->x, row->point->x_unit);
        br_emit_xml(page->out, "<tr id=\"row-%u\"><td>%s</td>", g_array_index(subject->positions, guint, i),
                    x);
        for (guint j = 0; j < shown->len; j++) {
            const guint index = g_array_index(shown, guint, j);
            const BrValue *value = br_row_value(row, identities->pdata[index]);
            const BrWord margin = br_word_margin(value);
            br_emit_xml(page->out, "<td class=\"number\" data-id=\"%u\">%s <small>%s%s</small></td>", index,
                        br_word_value(row, value).text, *margin.text ? "\u00b1" : "", margin.text);
        }
        g_string_append(page->out, "</tr>\n");
    }
    g_string_append(page->out, "</tbody></table></div></details>\n");
}

/* The widest ratio between two identities at any point, by which the script sorts. */
static double widest_ratio(const BrPage *page, const BrCurveRows *curve)
{
    double widest = 0;
    for (guint i = 0; i < curve->rows->len; i++) {
        const GPtrArray *holders = br_index_identities(page->charts->index, curve->rows->pdata[i]);
        BrAxis range = br_axis_new(BR_AXIS_LOG);
        for (guint j = 0; j < holders->len; j++)
            br_axis_include(&range, br_row_value(curve->rows->pdata[i], holders->pdata[j])->value);
        widest = isfinite(range.max / range.min) ? fmax(widest, range.max / range.min) : widest;
    }
    return widest;
}

void br_page_curve(const BrPage *page, const BrSubject *subject)
{
    br_emit_xml(
        page->out,
        "<figure class=\"card curve\" data-sign=\"1\" data-row=\"%u\" data-ratio=\"%g\" data-points=\"",
        subject->position, widest_ratio(page, subject->curve));
    for (guint i = 0; i < subject->positions->len; i++)
        br_emit_xml(page->out, "%s%u", i ? " " : "", g_array_index(subject->positions, guint, i));
    g_string_append(page->out, "\">");
    g_autofree char *caption = br_curve_chart_caption(page->charts, subject->curve);
    br_page_caption(page, subject->named, caption);
    BrCanvas canvas = br_page_canvas(PLOT_WIDTH);
    br_curve_chart_draw(page->charts, subject->curve, &canvas);
    br_page_plot(page, &canvas, subject->curve->title);
    if (page->comparison)
        write_tallies(page, subject);
    write_table(page, subject);
    g_string_append(page->out, "</figure>\n");
}
