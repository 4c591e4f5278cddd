#include "result-store/analysis/audit.h"
#include "runner/cli/source.h"
#include "runner/cli/view.h"
#include "runner/terminal/result-table.h"

static int run(const BrCall *call, GError **error)
{
    g_auto(BrView) view = {0};
    if (!br_view_init(&view, call->options, error) || !br_view_load(&view, call->operands, error))
        return BR_EXIT_FAILED;
    br_view_forget_audit(&view);
    if (call->json)
        return br_print_result_json(view.result, error) ? BR_EXIT_OK : BR_EXIT_FAILED;
    br_audit_add_limits(view.result);
    br_print_result_table(view.result, TRUE, stdout);
    return BR_EXIT_OK;
}

const BrCommand br_command_show = {
    .name = "show",
    .operands = "SOURCE...",
    .summary = "Print results: value, spread and share of the hardware's limit",
    .help = BR_SOURCE_HELP "Spread is the trials' standard deviation over their mean.\n\n"
                           "Examples:\n  benchrun show nightly:latest\n"
                           "  benchrun show cards --test cl-mem-style --exclude write\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(BrViewOptions, br_view_selections),
    .text_or_json = TRUE,
    .run = run,
};
