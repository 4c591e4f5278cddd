#include <stdlib.h>

#include "result-store/formats/report/comparison-json.h"
#include "result-store/formats/report/report.h"
#include "runner/cli/gate.h"
#include "runner/cli/source.h"
#include "runner/cli/view.h"
#include "runner/terminal/comparison-table.h"
#include "runner/terminal/output.h"

#define FORMATS "text, json, markdown, junit, html, svg, png, pdf or latex"

/* For text and json, compare has forms of its own; the others are reports that export writes too. */
static const char *choose_format(const BrViewOptions *given, GError **error)
{
    static const char *const known[] = {"text", "json", "markdown", "junit", "html",
                                        "svg",  "png",  "pdf",      "latex", NULL};
    const BrFormat *format = br_view_format(given, "text", error);
    if (!format)
        return NULL;
    const char *name = !given->format && g_str_equal(format->name, "xml") ? "junit" : format->name;
    if (g_strv_contains(known, name))
        return name;
    br_fail(error, BR_ERROR_USAGE, "compare writes " FORMATS ", not '%s'", name);
    return NULL;
}

static gboolean write_text(const BrComparison *comparison, gboolean all, const char *path, GError **error)
{
    if (!path || g_str_equal(path, "-")) {
        br_print_comparison(comparison, all, stdout);
        return TRUE;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return br_fail_errno(error, "cannot write %s", path);
    br_print_comparison(comparison, TRUE, stream);
    fclose(stream);
    g_autoptr(GString) document = g_string_new_len(text, (gssize)size);
    free(text);
    return br_output_write(path, document, error);
}

static gboolean write_comparison(const BrView *view, const BrComparison *comparison, const char *format,
                                 gboolean all, GError **error)
{
    if (g_str_equal(format, "text"))
        return write_text(comparison, all, view->given->path, error);
    if (!g_str_equal(format, "json")) {
        const BrFormat *report = br_format_find_writer(format, error);
        return report && br_view_write(view, report, error);
    }
    g_autoptr(json_t) json = br_comparison_to_json(comparison);
    g_autoptr(GString) document = g_string_new(NULL);
    br_json_append(document, json, TRUE);
    return br_output_write(view->given->path, document, error);
}

typedef struct {
    BrViewOptions view;
    gboolean all, gate, strict;
} CompareOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION_GROUP(CompareOptions, view, br_view_options),
    BR_OPTION(CompareOptions, all, "all", NULL, BR_ALL_HELP),
    BR_OPTION(CompareOptions, gate, "fail-on-regression", NULL,
              "Exit with 3 if a row or the overall mean is worse, a row is lost, or none is shared"),
    BR_OPTION(CompareOptions, strict, "strict", NULL,
              "The same, and exit with 4 if a row could not be judged"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const CompareOptions *options = call->options;
    g_auto(BrView) view = {.options.verdicts = TRUE};
    const char *format = br_view_init(&view, &options->view, error) ? choose_format(view.given, error) : NULL;
    if (!format || !br_view_load(&view, call->operands, error))
        return BR_EXIT_FAILED;
    if (view.result->identities->len < 2) {
        br_fail(error, BR_ERROR_USAGE,
                "compare needs two identities, and there is only %s; name another source",
                view.options.baseline);
        return BR_EXIT_USAGE;
    }
    g_autoptr(BrComparison) comparison = br_report_comparison(view.result, &view.options);
    if (!write_comparison(&view, comparison, format, options->all, error))
        return BR_EXIT_FAILED;
    return options->gate || options->strict ? br_gate_apply(comparison, options->strict) : BR_EXIT_OK;
}

const BrCommand br_command_compare = {
    .name = "compare",
    .operands = "SOURCE...",
    .summary = "Say which differences between identities are real",
    .help = BR_SOURCE_HELP
    "FORMAT is " FORMATS "; text by default.\n\n"
    "Ratios are turned so that above 1 is better. Verdicts, of rows and of means:\n"
    "  better, worse  significant for this many rows, and at least the threshold\n"
    "  same           the 95% interval lies inside the threshold\n"
    "  inconclusive   neither; more trials or more runs would settle it\n"
    "  lost           the baseline has a value; this side failed, fell to zero or lacks it\n"
    "  untested       a side has one value only, or another revision of the method\n\n"
    "Examples:\n"
    "  benchrun compare result-a result-b\n"
    "  benchrun compare nightly --group old=a,b,c --group new=d,e,f\n"
    "  benchrun compare good nightly:latest --fail-on-regression -o verdict.md\n"
    "  benchrun compare result-a clpeak.log --by-quantity\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(CompareOptions, option_table),
    .run = run,
};
