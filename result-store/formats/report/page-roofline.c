/* A roofline for each device. */
#include <math.h>

#include "result-store/analysis/groups.h"
#include "result-store/analysis/roofline.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page.h"

enum {
    PLOT_WIDTH = 480,
    PLOT_HEIGHT = 220,
    DIGITS = 3,
    NAME_STEP = 34,
};

static const double giga = 1e9;

static char *device_of(const BrIdentity *identity)
{
    return identity->device->name ? br_group_model(identity) : g_strdup(identity->id);
}

static void draw_roof(const BrPlot *plot, double memory, double rate, const char *colour, gboolean is_limit)
{
    if (isnan(memory) || isnan(rate))
        return;
    const double level = br_plot_y(plot, rate / giga);
    br_emit_xml(plot->canvas->out,
                "<path d=\"M%.1f %.1fL%.1f %.1fH%.1f\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\" "
                "stroke-dasharray=\"%s\"/>",
                plot->left, br_plot_y(plot, plot->x.min * memory / giga), br_plot_x(plot, rate / memory),
                level, plot->right, colour, is_limit ? 1 : 2, is_limit ? "3 3" : "none");
}

/* A slope for each cache, up to the highest rate. Their names are staggered, since they may lie close. */
static void draw_slopes(const BrPlot *plot, const BrRoofline *roofline, double top_rate)
{
    guint drawn = 0;
    for (guint i = 0; i < BR_CACHE_LEVELS; i++) {
        const BrRoof *cache = &roofline->caches[i];
        if (isnan(cache->measured))
            continue;
        const double foot = br_plot_y(plot, plot->x.min * cache->measured / giga);
        br_emit_xml(plot->canvas->out,
                    "<path class=\"cache\" d=\"M%.1f %.1fL%.1f %.1fH%.1f\" fill=\"none\" "
                    "stroke=\"" BR_COLOUR_NEUTRAL "\"/>",
                    plot->left, foot, br_plot_x(plot, top_rate / cache->measured),
                    br_plot_y(plot, top_rate / giga), plot->right);
        const double run = br_plot_x(plot, top_rate / cache->measured) - plot->left;
        const double angle = atan2(br_plot_y(plot, top_rate / giga) - foot, run) * 180 / G_PI;
        br_emit_xml(plot->canvas->out,
                    "<text class=\"on-line\" transform=\"translate(%.1f %.1f) rotate(%.1f)\" x=\"%u\" "
                    "y=\"3\">%s</text>",
                    plot->left, foot, angle, NAME_STEP * ++drawn, cache->name);
    }
}

static void draw_roofline(BrCanvas *canvas, const BrRoofline *roofline)
{
    const BrRoof *memory = &roofline->memory;
    BrAxis x = br_axis_new(BR_AXIS_LOG), y = br_axis_new(BR_AXIS_LOG);
    double top_rate = NAN, top_bandwidth = memory->measured;
    for (guint i = 0; i < BR_CACHE_LEVELS; i++)
        top_bandwidth = fmax(top_bandwidth, roofline->caches[i].measured);
    br_axis_include(&x, 0.1);
    for (const BrRoof *roof = roofline->rates; roof < roofline->rates + BR_ROOFLINE_RATES; roof++) {
        if (isnan(roof->measured))
            continue;
        top_rate = fmax(top_rate, roof->measured);
        br_axis_include(&x, roof->measured / top_bandwidth / 2);
        br_axis_include(&x, 10 * fmax(roof->measured, roof->limit) / memory->measured);
        br_axis_include(&y, 1.5 * fmax(roof->measured, roof->limit) / giga);
    }
    br_axis_include(&y, x.min * memory->measured / giga);
    br_canvas_line(canvas, "GFLOPS");
    const BrPlot plot = br_plot_start(canvas, PLOT_HEIGHT, &x, &y, "operations per byte");
    draw_slopes(&plot, roofline, top_rate);
    for (guint i = BR_ROOFLINE_RATES; i-- > 0;) {
        const BrRoof *roof = &roofline->rates[i];
        draw_roof(&plot, isnan(roof->measured) ? NAN : memory->limit, roof->limit,
                  br_colour(i, BR_ROOFLINE_RATES), TRUE);
        draw_roof(&plot, memory->measured, roof->measured, br_colour(i, BR_ROOFLINE_RATES), FALSE);
    }
}

static void write_card(const BrPage *page, const BrGroup *device, const BrRoofline *roofline)
{
    g_autofree char *ids = br_words_ids(device->identities);
    g_autoptr(GString) caches = g_string_new(NULL);
    for (const BrRoof *cache = roofline->caches; cache < roofline->caches + BR_CACHE_LEVELS; cache++)
        if (!isnan(cache->measured))
            g_string_append_printf(caches, "%s %s GB/s, ", cache->name,
                                   br_word_number(cache->measured / giga, DIGITS).text);
    br_emit_xml(page->out,
                "<figure class=\"card\"><figcaption><small>%s</small> <h3>%s</h3> <small>%smemory %s "
                "GB/s</small></figcaption>\n",
                g_str_equal(ids, device->name) ? "" : ids, device->name, caches->str,
                br_word_number(roofline->memory.measured / giga, DIGITS).text);
    BrCanvas canvas = br_page_canvas(PLOT_WIDTH);
    draw_roofline(&canvas, roofline);
    br_page_plot(page, &canvas, "Roofline");
    for (guint i = BR_ROOFLINE_RATES; i-- > 0;) {
        const BrRoof *roof = &roofline->rates[i];
        if (!isnan(roof->measured))
            br_emit_xml(page->out,
                        "<p class=\"legend\"><span><i class=\"swatch\" style=\"--colour:%s\"></i>%s: %s "
                        "GFLOPS, from %s operations per byte</span></p>",
                        br_colour(i, BR_ROOFLINE_RATES), roof->name,
                        br_word_number(roof->measured / giga, DIGITS).text,
                        br_word_number(roof->measured / roofline->memory.measured, 2).text);
    }
    g_string_append(page->out, "</figure>\n");
}

void br_page_rooflines(const BrPage *page)
{
    g_autoptr(GPtrArray) devices = br_groups(page->result->identities, device_of);
    gboolean any = FALSE;
    for (guint i = 0; page->charts->kind == BR_CHART_BARS && i < devices->len; i++) {
        const BrGroup *device = devices->pdata[i];
        const BrRoofline roofline = br_roofline(page->result, device->identities);
        if (!br_roofline_is_complete(&roofline))
            continue;
        if (!any) {
            br_page_section(page, "roofline", "Roofline");
            g_string_append(page->out, "<p class=\"notes\">The most that a kernel can reach for the "
                                       "operations it does per byte of memory traffic. "
                                       "Solid lines are the best rates measured, and dashed ones the "
                                       "hardware's limits. Grey slopes are the caches, where they were "
                                       "measured.</p>\n<div class=\"cards plain\">\n");
        }
        any = TRUE;
        write_card(page, device, &roofline);
    }
    if (any)
        g_string_append(page->out, "</div>\n</section>\n");
}
