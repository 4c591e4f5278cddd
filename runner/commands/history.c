#include "result-store/analysis/history.h"
#include "result-store/analysis/audit.h"
#include "runner/cli/findings.h"
#include "runner/cli/source.h"

static const BrCommandOption option_table[] = {
    BR_OPTION(BrFindingsOptions, threshold, "threshold", "PERCENT", "The least step to report (default 2)"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    double threshold = BR_HISTORY_THRESHOLD;
    g_autoptr(BrResult) result = br_findings_load(call, &threshold, error);
    if (!result)
        return BR_EXIT_FAILED;
    br_audit_mark(result);
    g_autoptr(BrFindings) findings = br_history(result, threshold);
    br_findings_print(findings, result, call->json);
    return BR_EXIT_OK;
}

const BrCommand br_command_history = {
    .name = "history",
    .operands = "SOURCE...",
    .summary = "Find the runs at which a result changed for good",
    .help =
        BR_SOURCE_HELP "\n"
                       "Identities are ordered by time. A step is a change that lasts 3 runs or more; it is\n"
                       "reported on the first run after it, with what changed in the system then.\n\n"
                       "Example:\n  benchrun history nightly\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(BrFindingsOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
