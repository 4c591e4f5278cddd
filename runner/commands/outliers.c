#include "result-store/analysis/outliers.h"
#include "result-store/analysis/audit.h"
#include "runner/cli/findings.h"
#include "runner/cli/source.h"

static const BrCommandOption option_table[] = {
    BR_OPTION(BrFindingsOptions, threshold, "threshold", "PERCENT",
              "The least shortfall to report (default 5)"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    double threshold = BR_OUTLIERS_THRESHOLD;
    g_autoptr(BrResult) result = br_findings_load(call, &threshold, error);
    if (!result)
        return BR_EXIT_FAILED;
    br_audit_mark(result);
    g_autoptr(BrFindings) findings = br_outliers(result, threshold);
    br_findings_print(findings, result, call->json);
    return findings->items->len > 0 ? BR_EXIT_GATE : BR_EXIT_OK;
}

const BrCommand br_command_outliers = {
    .name = "outliers",
    .operands = "SOURCE...",
    .summary = "Name the devices that fall short of others of their model",
    .help =
        BR_SOURCE_HELP "\n"
                       "Identities are grouped by device model and API. One is slow when it lies further\n"
                       "below the median of its group than chance explains, and failed when it has no\n"
                       "figure where peers have one. Speed is judged in groups of 4 or more.\n"
                       "The exit code is 3 when there is any finding.\n\n"
                       "Example:\n  benchrun outliers fleet\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(BrFindingsOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
