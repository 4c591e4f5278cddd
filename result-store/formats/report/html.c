/* One self-contained page that is complete without its script. */
#include "result-store/assets.h"
#include "result-store/formats/common/format.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/page.h"
#include "result-store/formats/report/report.h"

enum {
    SHORT_ID = 12, /* characters; longer ids get charts of the page's whole width */
    LONG_ID = 44,
};

static void write_head(GString *out, const BrResult *result)
{
    br_emit_xml(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n",
                result->title);
    g_string_append(g_string_append(out, br_asset("report.css")), "</style>\n</head>\n");
    glong longest = 0;
    for (guint i = 0; i < result->identities->len; i++)
        longest = MAX(longest, g_utf8_strlen(((const BrIdentity *)result->identities->pdata[i])->id, -1));
    br_emit_xml(out, "<body class=\"%s\" style=\"--name:%dch\">\n", longest > SHORT_ID ? "long-names" : "",
                (int)MIN(longest, LONG_ID) + 1);
}

/* Hidden until the script shows it. */
static void write_controls(const BrPage *page)
{
    const GPtrArray *identities = page->result->identities;
    g_string_append(page->out, page->charts->options->sort ? "<form id=\"controls\" data-sorted hidden>\n"
                                                           : "<form id=\"controls\" hidden>\n");
    g_string_append(page->out, br_asset("report-controls.html"));
    g_string_append(page->out, "<details id=\"identities\"><summary>Systems shown</summary><div>\n");
    for (guint i = 0; page->comparison && i < identities->len; i++) {
        const BrIdentity *identity = identities->pdata[i];
        br_emit_xml(page->out,
                    "<label><input type=\"checkbox\" name=\"show\" value=\"%u\" checked%s><i "
                    "class=\"swatch\" style=\"--colour:%s\"></i>%s</label>\n",
                    i, identity == page->comparison->baseline ? " data-baseline" : "",
                    br_colour(i, identities->len), identity->id);
    }
    g_string_append(page->out, "</div></details>\n<output id=\"count\"></output>\n</form>\n");
}

static gboolean write_html(const BrResult *result, const BrWriteOptions *options, GString *out,
                           G_GNUC_UNUSED GError **error)
{
    g_autoptr(BrCharts) charts = br_charts_new(result, options);
    g_autoptr(BrComparison) comparison =
        !charts->findings && result->identities->len > 1 ? br_report_comparison(result, options) : NULL;
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    const BrPage page = {body, result, charts, comparison, links};
    static void (*const sections[])(const BrPage *) = {
        br_page_answer,     br_page_annotations, br_page_identities, write_controls,   br_page_results,
        br_page_efficiency, br_page_sensors,     br_page_rooflines,  br_page_problems, br_page_commands,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        sections[i](&page);

    write_head(out, result);
    br_emit_xml(out, "<header>\n<h1>%s</h1>\n", result->title);
    if (result->description)
        br_emit_xml(out, "<p>%s</p>\n", result->description);
    g_string_append_printf(out, "<nav>%s</nav>\n</header>\n<main>\n", links->str);
    g_string_append_len(out, body->str, (gssize)body->len);
    g_string_append_printf(out,
                           "</main>\n<footer>Made with benchrun " BR_VERSION
                           "</footer>\n<script>\n%s</script>\n</body>\n</html>\n",
                           br_asset("report.js"));
    return TRUE;
}

const BrFormat br_format_html = {
    .name = "html",
    .summary = "A report with charts, in one file that works offline",
    .extension = "html",
    .write = write_html,
};
