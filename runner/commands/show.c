#include "runner/cli/command.h"
#include "runner/cli/source.h"
#include "runner/terminal/result-table.h"

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrResult) result = br_source_load_all(call->operands, error);
    if (!result)
        return BR_EXIT_FAILED;
    if (call->json)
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
    .text_or_json = TRUE,
    .run = run,
};
