#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/run-options.h"
#include "runner/run/start.h"
#include "runner/slurm/fleet.h"
#include "runner/system/device-choice.h"
#include "runner/system/devices.h"
#include "runner/terminal/shell.h"

typedef struct {
    BrRunOptions run;
    gboolean slurm;
    BrFleetOptions fleet; /* its `dry_run` and `json` hold for any run */
} RunOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION_GROUP(RunOptions, run, br_run_options),
    BR_OPTION(RunOptions, slurm, "slurm", NULL, "Submit one exclusive job per node, for all of its GPUs"),
    BR_OPTION(RunOptions, fleet.nodelist, "nodelist", "NODES",
              "Slurm: such as 'gpu[01-16]'; by default the whole partition"),
    BR_OPTION(RunOptions, fleet.partition, "partition", "NAME", "Slurm: the partition"),
    BR_OPTION_GROUP(RunOptions, fleet, br_fleet_options),
    BR_OPTION(RunOptions, fleet.dry_run, "dry-run", NULL,
              "Show the plan or the job scripts, and run and store nothing"),
    {0},
};

static gboolean check_combination(const RunOptions *options, GError **error)
{
    if (!br_fleet_options_check(&options->fleet, options->slurm, error))
        return FALSE;
    return !options->run.parallel || br_device_means_many(options->run.device) ||
           (options->slurm && !options->run.device) ||
           br_fail(error, BR_ERROR_USAGE, "--parallel needs several devices: give --device all or all-gpus");
}

static int run_plan(const char *result_path, BrPlan *plan, const BrCall *call, GError **error)
{
    const RunOptions *options = call->options;
    g_autofree char *command = br_command_line((const char *const *)call->argv);
    g_autofree char *token =
        options->slurm || br_device_means_many(options->run.device) ? br_order_token() : NULL;
    const BrOrder order = {.result_path = result_path,
                           .command = command,
                           .description = br_option_or_variable(NULL, "TEST_RESULTS_DESCRIPTION"),
                           .id = br_option_or_variable(options->run.id, "TEST_RESULTS_IDENTIFIER"),
                           .device = options->run.device,
                           .token = token,
                           .parallel = options->run.parallel};
    if (!options->fleet.dry_run && !br_store_check_version(result_path, error))
        return BR_EXIT_FAILED;
    if (options->slurm)
        return br_fleet_run(&order, plan, &options->fleet, error);
    return options->fleet.dry_run ? br_start_dry_run(&order, plan, options->fleet.json, error)
                                  : br_start_run(&order, plan, options->fleet.json, error);
}

static int run(const BrCall *call, GError **error)
{
    RunOptions *options = call->options;
    options->fleet.json = call->json;
    BrPlanSettings settings;
    if (!br_api_check(options->run.api, error) || !check_combination(options, error) ||
        !br_run_options_read(&options->run, &settings, error))
        return BR_EXIT_USAGE;
    g_autoptr(BrSelection) selection = br_run_options_select(&options->run, call->operands, error);
    if (!selection || !br_run_options_check_profiles(&options->run, selection, options->slurm, error))
        return BR_EXIT_FAILED;
    const char *save = br_option_or_variable(options->run.save, "TEST_RESULTS_NAME");
    g_autofree char *result_path = br_store_result_path(save ? save : selection->name, error);
    g_autoptr(BrPlan) plan = result_path ? br_plan_make(selection, &settings, error) : NULL;
    if (!plan)
        return BR_EXIT_FAILED;
    const int code = run_plan(result_path, plan, call, error);
    if (options->fleet.dry_run || !g_error_matches(*error, BR_DRIVER_ERROR, BR_ERROR_SYSTEM) ||
        !br_plan_drop_device(plan, (*error)->message))
        return code;
    /* A broken driver costs only the tests that need it. */
    g_clear_error(error);
    return run_plan(result_path, plan, call, error);
}

const BrCommand br_command_run = {
    .name = "run",
    .operands = "TEST|SUITE|DIR...",
    .summary = "Run tests or suites, and store every trial",
    .help = "The default device is the strongest GPU. 'benchrun list' shows the tests and suites, and\n"
            "'benchrun info TEST' a test's options. NAME may be TEST.NAME, VALUE may be a list with commas,\n"
            "and the option 'key' selects single rows. After Ctrl-C, 'benchrun resume' goes on.\n\n"
            "Examples:\n"
            "  benchrun run opencl-suite --save result-a\n"
            "  benchrun run shoc-style --device 1 --option benchmark=FFT,GEMM --option size=4\n"
            "  benchrun run clpeak-style --option key=fp32 --trials 10\n"
            "  benchrun run --command './train --steps 50' --match '([0-9.]+) samples/s' --proportion HIB\n"
            "  benchrun run cuda-suite --device all-gpus --parallel\n"
            "  benchrun run cuda-suite --slurm --nodelist 'gpu[01-64]' --sbatch=--time=60\n",
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(RunOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
