#include "result-store/analysis/wording.h"
#include "runner/cli/source.h"
#include "runner/cli/view.h"
#include "runner/terminal/output.h"

#define MOST_WARNINGS 10

static gboolean is_lossless(const BrFormat *format)
{
    return g_str_equal(format->name, "json") || g_str_equal(format->name, "xml");
}

static int run(const BrCall *call, GError **error)
{
    const BrViewOptions *options = call->options;
    g_auto(BrView) view = {0};
    const BrFormat *format =
        br_view_init(&view, options, error) ? br_view_format(options, "csv", error) : NULL;
    if (!format || !br_view_load(&view, call->operands, error))
        return BR_EXIT_FAILED;
    /* Most formats have no place for a status or flag, so whoever publishes the file is told here. */
    g_autoptr(GPtrArray) remarks = br_words_brief_remarks(view.result, MOST_WARNINGS);
    if (is_lossless(format))
        br_view_forget_audit(&view);
    if (!br_view_write(&view, format, error))
        return BR_EXIT_FAILED;
    br_print_warnings(remarks);
    return BR_EXIT_OK;
}

const BrCommand br_command_export = {
    .name = "export",
    .operands = "SOURCE...",
    .summary = "Write results for publication or for another tool",
    .help = BR_SOURCE_HELP "Without --format or a known extension, it writes csv.\n\n"
                           "Examples:\n"
                           "  benchrun export result-a result-b -o results.csv\n"
                           "  benchrun export result-a result-b --anonymize -o report.html\n"
                           "  benchrun export nightly --only a,c --test stream -o stream.svg\n"
                           "  benchrun export cards --split --format png --sort --highlight new -o charts\n",
    .more_help = br_help_written_formats,
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(BrViewOptions, br_view_options),
    .run = run,
};
