#include "result-store/formats/report/page.h"

#include <math.h>

#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/emit.h"

enum {
    MAX_LINES = 300
};

void br_page_section(const BrPage *page, const char *id, const char *title)
{
    br_emit_xml(page->out, "<section id=\"%s\">\n<h2>%s</h2>\n", id, title);
    br_emit_xml(page->links, "<a href=\"#%s\">%s</a> ", id, title);
}

BrCanvas br_page_canvas(double width)
{
    return (BrCanvas){g_string_new(NULL), width, 0};
}

void br_page_plot(const BrPage *page, BrCanvas *canvas, const char *label)
{
    g_autoptr(GString) body = g_steal_pointer(&canvas->out);
    if (canvas->height == 0)
        return;
    br_emit_xml(page->out,
                "<svg viewBox=\"0 0 %.0f %.0f\" style=\"max-width:%.0fpx\" role=\"img\" aria-label=\"%s\">",
                canvas->width, canvas->height, 1.15 * canvas->width, label);
    g_string_append(g_string_append(page->out, body->str), "</svg>\n");
}

void br_page_list(const BrPage *page, const char *class, GPtrArray *lines)
{
    br_emit_xml(page->out, "<ul class=\"%s\">\n", class);
    for (guint i = 0; i < MIN(lines->len, MAX_LINES); i++)
        br_emit_xml(page->out, "<li>%s</li>\n", (const char *)lines->pdata[i]);
    if (lines->len > MAX_LINES)
        br_emit_xml(page->out, "<li>and %u more</li>\n", lines->len - MAX_LINES);
    g_string_append(page->out, "</ul>\n");
    g_ptr_array_unref(lines);
}

void br_page_caption(const BrPage *page, const BrRow *row, const char *caption)
{
    g_autofree char *name = br_words_row_name(row);
    br_emit_xml(page->out, "<figcaption><small>%s</small> <h3>%s</h3> <small>%s</small></figcaption>\n",
                g_str_equal(name, br_row_title(row)) ? "" : br_row_title(row), name, caption);
}

static void write_span(GString *out, const char *class, double from, double to)
{
    br_emit_xml(out, "<i class=\"%s\" style=\"left:%.1f%%;width:%.1f%%\"></i>", class, 100 * from,
                100 * (to - from));
}

void br_page_bar(GString *out, const BrAxis *axis, const BrValue *value, const char *colour)
{
    const BrBar bar = br_bar(axis, value);
    br_emit_xml(out, "<span class=\"track\" style=\"--colour:%s\">", colour);
    write_span(out, br_value_has_flag(value, BR_FLAG_IMPOSSIBLE) ? "bar doubted" : "bar", bar.from, bar.to);
    if (!isnan(bar.limit))
        write_span(out, "limit", bar.limit, bar.limit);
    if (!isnan(bar.low) && !bar.clipped) {
        write_span(out, "interval", bar.low, bar.high);
        for (guint i = 0; i < MIN(value->samples->len, BR_MAX_DRAWN_TRIALS); i++)
            br_emit_xml(out, "<b style=\"left:%.1f%%\"></b>",
                        100 * br_axis_place(axis, g_array_index(value->samples, double, i)));
    }
    g_string_append(out, "</span>");
}
