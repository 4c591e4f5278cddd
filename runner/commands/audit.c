#include "result-store/analysis/audit.h"
#include "runner/cli/findings.h"
#include "runner/cli/source.h"

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrResult) result = br_source_load_all_to_depth(call->operands, BR_DEPTH_SUMMARIES, error);
    g_autoptr(BrFindings) findings = result ? br_audit(result, error) : NULL;
    if (!findings)
        return BR_EXIT_FAILED;
    br_findings_print(findings, result, call->json);
    return br_findings_count(findings, BR_FINDING_IMPOSSIBLE) > 0 ? BR_EXIT_GATE : BR_EXIT_OK;
}

const BrCommand br_command_audit = {
    .name = "audit",
    .operands = "SOURCE...",
    .summary = "Find figures that should not be published",
    .help = BR_SOURCE_HELP "\n"
                           "Kinds of finding:\n"
                           "  impossible     above the device's limit, or absurd; the exit code is then 3\n"
                           "  underreported  zero, or far below what the identity reaches in another row\n"
                           "  failed         no figure, or one that lacks some of its trials\n"
                           "  noisy          trials that spread by more than 5%\n"
                           "  throttled      the device slowed itself down\n\n"
                           "$BENCHRUN_HOME/device-limits.json adds devices to the built-in limits.\n\n"
                           "Example:\n  benchrun audit clpeak.log\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    .text_or_json = TRUE,
    .run = run,
};
