#include "runner/run/rerun.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/cli/run-options.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-devices.h"
#include "runner/terminal/output.h"
#include "runner/terminal/result-table.h"
#include "runner/terminal/shell.h"

typedef struct {
    gboolean failed;
    BrRunOptions run;
} RerunOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(RerunOptions, failed, "failed", NULL, "Only the rows that failed or timed out in any trial"),
    BR_OPTION(RerunOptions, run.trials, "trials", "N", "Exactly N trials, in place of the run's number"),
    BR_OPTION(RerunOptions, run.timeout, "timeout", "SECONDS", "The longest that one trial may take"),
    BR_OPTION_GROUP(RerunOptions, run, br_lenient_options),
    {0},
};

/* A script that mends whatever has failed still gets its document. */
static int report_none(const BrStored *stored, gboolean json, GError **error)
{
    br_print_note("Nothing of that has failed in %s:%s, so nothing is run again.", stored->name, stored->id);
    g_autofree char *result_path = g_path_get_dirname(stored->path);
    g_autoptr(BrResult) result = json ? br_store_load(result_path, stored->id, error) : NULL;
    return !json || (result && br_print_result_json(result, error)) ? BR_EXIT_OK : BR_EXIT_FAILED;
}

static int run(const BrCall *call, GError **error)
{
    const RerunOptions *options = call->options;
    BrPlanSettings settings;
    if (!br_run_options_read(&options->run, &settings, error) ||
        (!options->failed && !call->operands[1] &&
         !br_fail(error, BR_ERROR_USAGE, "rerun needs the names of tests, or --failed")))
        return BR_EXIT_USAGE;
    g_autoptr(BrStored) stored = br_stored_find_identity(call->operands[0], error);
    if (!stored)
        return BR_EXIT_FAILED;
    g_autofree char *command = br_command_line((const char *const *)call->argv);
    const BrRerun rerun = {.tests = call->operands + 1,
                           .failed = options->failed,
                           .command = command,
                           .trials = settings.trials,
                           .timeout_s = settings.timeout_s,
                           .ignore_dependencies = settings.ignore_dependencies,
                           .ignore_exit_status = settings.ignore_exit_status};
    BrSession *session = br_rerun_begin(&rerun, stored->path, error);
    if (!session) {
        g_prefix_error(error, "cannot run %s:%s again: ", stored->name, stored->id);
        return *error ? BR_EXIT_FAILED : report_none(stored, call->json, error);
    }
    g_autoptr(GPtrArray) sessions = br_sessions_new();
    g_ptr_array_add(sessions, session);
    return br_outcome_report(sessions, br_schedule_devices(sessions, FALSE), call->json, error);
}

const BrCommand br_command_rerun = {
    .name = "rerun",
    .operands = "RESULT:ID [TEST...]",
    .summary = "Measure failed rows, or some tests, again into the same identity",
    .help =
        "It needs the same device and driver. The new trials replace the value, which is flagged 'rerun'. "
        "The\n"
        "earlier ones stay in the store, and an earlier wrong answer stays a finding of 'benchrun audit'.\n\n"
        "Examples:\n"
        "  benchrun rerun review:c --failed\n"
        "  benchrun rerun review:c clpeak-style --trials 10\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(RerunOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
