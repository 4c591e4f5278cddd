#include "result-store/analysis/health/check.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/health-verdicts.h"
#include "runner/cli/source.h"
#include "runner/plan/health-plan.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-devices.h"
#include "runner/run/start.h"
#include "runner/slurm/fleet.h"
#include "runner/slurm/node-health.h"
#include "runner/system/device-choice.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/output.h"
#include "runner/terminal/shell.h"

typedef struct {
    char *device, *api, *level, *duration, *gpus, *timeout, *save;
    char *expect, *format, *path;
    gboolean slurm;
    BrFleetOptions fleet;
} HealthOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(HealthOptions, level, "level", "LEVEL", "quick or standard (the default)"),
    BR_OPTION(HealthOptions, duration, "duration", "SECONDS", "A burn-in: keep the load up for this long"),
    BR_OPTION(HealthOptions, device, "device", "D", "Only this one, named as for run"),
    BR_OPTION(HealthOptions, api, "api", "API", "opencl or cuda; by default CUDA where a card has it"),
    BR_OPTION(HealthOptions, gpus, "gpus", "N", "Fail unless the machine has at least N GPUs"),
    BR_OPTION(HealthOptions, timeout, "timeout", "SECONDS", "How long a test may overrun before it has hung"),
    BR_OPTION(HealthOptions, save, "save", "RESULT", "The result to add to; by default 'health'"),
    BR_OPTION(HealthOptions, expect, "expect", "SOURCE", "A known good run, or a CSV of floors"),
    BR_OPTION(HealthOptions, format, "format", "FORMAT", "text, json, junit or prometheus"),
    BR_OPTION(HealthOptions, path, "output", "FILE", "Write here, whole or not at all", .letter = 'o'),
    BR_OPTION(HealthOptions, slurm, "slurm", NULL, "Submit one exclusive job per node"),
    BR_OPTION(HealthOptions, fleet.nodelist, "nodelist", "NODES",
              "Slurm: such as 'gpu[01-16]'; by default the whole partition"),
    BR_OPTION(HealthOptions, fleet.partition, "partition", "NAME", "Slurm: the partition"),
    BR_OPTION_GROUP(HealthOptions, fleet, br_fleet_options),
    {0},
};

static gboolean read_settings(const HealthOptions *options, BrHealthSettings *settings, GError **error)
{
    *settings = (BrHealthSettings){.level = options->level, .api = options->api};
    if (options->gpus && options->device && !br_device_means_many(options->device))
        return br_fail(error, BR_ERROR_USAGE,
                       "--gpus counts all of a machine's GPUs, but --device names one");
    return br_fleet_options_check(&options->fleet, options->slurm, error) &&
           br_api_check(options->api, error) &&
           br_option_number("--duration", options->duration, 2, BR_HEALTH_LONGEST_S, &settings->duration_s,
                            error) &&
           br_option_number("--timeout", options->timeout, 0.1, BR_HEALTH_LONGEST_S, &settings->patience_s,
                            error) &&
           br_option_count("--gpus", options->gpus, 1, BR_MAX_GPUS, &settings->gpus, error);
}

/* ---- Stored and imported results ---- */

/* A node that never reported has no identity, but the result's batches know of it. */
static gboolean add_lacking_nodes(const char *source, GPtrArray *nodes, GError **error)
{
    g_autofree char *path = br_store_has(source) ? br_store_result_path(source, NULL) : NULL;
    g_autoptr(GPtrArray) batches = path ? br_batch_list(path, error) : g_ptr_array_new();
    if (!batches || batches->len == 0)
        return batches != NULL;
    g_autoptr(BrResult) result = br_store_load_to_depth(path, NULL, BR_DEPTH_SUMMARIES, error);
    for (guint i = 0; result && i < batches->len; i++) {
        g_autoptr(BrBatch) batch = br_batch_open(batches->pdata[i], error);
        if (!batch)
            return FALSE;
        br_node_health_add(batch, result, nodes);
    }
    return result != NULL;
}

static int judge_sources(const BrCall *call, const BrHealthOutput *output, GError **error)
{
    g_autoptr(BrResult) result = br_source_load_all(call->operands, error);
    g_autoptr(GPtrArray) nodes = br_health_new();
    for (char **source = call->operands; result && *source; source++)
        if (!add_lacking_nodes(*source, nodes, error))
            return BR_EXIT_FAILED;
    return result ? br_health_conclude(output, result, g_steal_pointer(&nodes), error) : BR_EXIT_FAILED;
}

/* ---- Running ---- */

static gboolean is_of_batch(const BrIdentity *identity, gconstpointer batch)
{
    return br_batch_node_of(batch, identity) != NULL;
}

static int check_cluster(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options,
                         const BrHealthOutput *output, GError **error)
{
    g_autoptr(BrBatch) batch = br_fleet_submit(order, plan, options, error);
    g_autofree char *name = g_path_get_basename(order->result_path);
    if (batch && br_interrupt_signal())
        return br_outcome_interrupted(name);
    g_autoptr(BrResult) result = batch ? br_store_load(order->result_path, NULL, error) : NULL;
    if (!result)
        return BR_EXIT_FAILED;
    GPtrArray *nodes = br_health_new();
    br_node_health_add(batch, result, nodes);
    br_result_filter_identities(result, is_of_batch, batch);
    br_print_note("Saved as %s", name);
    return br_health_conclude(output, result, nodes, error);
}

/* A burn-in that is stopped still says what it has found. */
static int check_machine(const BrOrder *order, BrPlan *plan, const BrHealthOutput *output, GError **error)
{
    g_autoptr(GPtrArray) sessions = br_start_sessions(order, plan, error);
    if (!sessions)
        return BR_EXIT_FAILED;
    const gboolean stored = br_schedule_devices(sessions, TRUE);
    g_autoptr(BrResult) result = br_outcome_load(order->result_path, sessions, error);
    if (!result)
        return BR_EXIT_FAILED;
    g_autofree char *name = g_path_get_basename(order->result_path);
    br_print_note("Saved as %s", name);
    const int code = br_health_conclude(output, result, NULL, error);
    return br_interrupt_signal()            ? BR_EXIT_SIGNAL + br_interrupt_signal()
           : stored || code == BR_EXIT_GATE ? code
                                            : BR_EXIT_FAILED;
}

static int run(const BrCall *call, GError **error)
{
    const HealthOptions *options = call->options;
    if (*call->operands && (options->device || options->api || options->level || options->duration ||
                            options->gpus || options->timeout || options->save || options->slurm)) {
        br_fail(error, BR_ERROR_USAGE,
                "with a SOURCE nothing is run, so only --expect, --format and --output apply");
        return BR_EXIT_USAGE;
    }
    BrHealthSettings settings;
    if (!read_settings(options, &settings, error))
        return BR_EXIT_USAGE;
    g_autoptr(BrHealthOutput) output =
        br_health_output_new(options->format, options->path, options->expect, error);
    if (!output)
        return BR_EXIT_FAILED;
    if (*call->operands)
        return judge_sources(call, output, error);

    g_autoptr(BrPlan) plan = br_health_plan(&settings, error);
    g_autofree char *result_path =
        plan ? br_store_result_path(options->save ? options->save : "health", error) : NULL;
    if (!result_path || !br_store_check_version(result_path, error))
        return BR_EXIT_FAILED;
    g_autofree char *command = br_command_line((const char *const *)call->argv);
    g_autofree char *token = br_order_token();
    const BrOrder order = {.result_path = result_path,
                           .command = command,
                           .device = options->device,
                           .token = token,
                           .parallel = TRUE};
    return options->slurm ? check_cluster(&order, plan, &options->fleet, output, error)
                          : check_machine(&order, plan, output, error);
}

const BrCommand br_command_health = {
    .name = "health",
    .operands = "[SOURCE...]",
    .summary = "Say whether the GPUs are healthy, and name the fault",
    .help =
        "It checks the speed, memory, arithmetic, link and error counts of all of this machine's\n"
        "GPUs at once, or the CPU where there is none. With a SOURCE it judges that, and runs nothing.\n"
        "The exit code is 3 when a device fails, and 4 when one could not be judged.\n\n" BR_SOURCE_HELP "\n"
        "Examples:\n"
        "  benchrun health --level quick --gpus 8\n"
        "  benchrun health --duration 3600 -o burn-in.xml\n"
        "  benchrun health --slurm --nodelist 'gpu[01-64]' --expect good\n"
        "  benchrun health clpeak.log\n",
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(HealthOptions, option_table),
    .run = run,
};
