#include "runner/cli/command.h"
#include "runner/cli/source.h"
#include "runner/terminal/result-table.h"

static int run(const BrCommand *command, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_auto(GStrv) sources = br_command_parse_text_or_json(command, argv, NULL, &json, error);
    g_autoptr(BrResult) result = sources ? br_source_load_all(sources, error) : NULL;
    if (!result)
        return BR_EXIT_FAILED;
    if (json)
        return br_print_result_json(result, error) ? BR_EXIT_OK : BR_EXIT_FAILED;
    br_print_result_table(result, TRUE, stdout);
    return BR_EXIT_OK;
}

const BrCommand br_command_show = {
    .name = "show",
    .operands = "SOURCE...",
    .summary = "Print results: value, spread and share of the hardware's limit",
    .help = BR_SOURCE_HELP "Spread is the trials' standard deviation over their mean.\n\n"
                           "Example:\n  benchrun show nightly:latest\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    .run = run,
};
