#include "result-store/analysis/verdict.h"
#include "result-store/store/store.h"
#include "runner/cli/side-options.h"
#include "runner/cli/sides-outcome.h"
#include "runner/run/start.h"
#include "runner/system/device-choice.h"
#include "runner/terminal/comparison-table.h"
#include "runner/terminal/output.h"
#include "runner/terminal/shell.h"

#define DEFAULT_BUDGET_S 300
#define MIN_BUDGET_S 0.001

typedef struct {
    BrRunOptions run;
    char *side; /* only for the help: parsing ends before it */
    char *threshold, *budget;
    gboolean strict, all, dry_run;
} AbOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(AbOptions, side, "side", "ID", "Begin a side; the first is the baseline"),
    BR_OPTION(AbOptions, threshold, "threshold", "PERCENT", "The smallest difference that counts (2)"),
    BR_OPTION(AbOptions, budget, "budget", "SECONDS",
              "Stop after this long, whatever is still open (" G_STRINGIFY(DEFAULT_BUDGET_S) ")"),
    BR_OPTION(AbOptions, strict, "strict", NULL, "Exit with 4 if any row's verdict is still open"),
    BR_OPTION(AbOptions, all, "all", NULL, BR_ALL_HELP),
    BR_OPTION(AbOptions, run.save, "save", "RESULT", "The result to add to; by default a new one"),
    BR_OPTION(AbOptions, run.device, "device", "D", "An index, part of a name, a UUID, a PCI address or cpu"),
    BR_OPTION(AbOptions, run.trials, "trials", "N", "At most N pairs for a row"),
    BR_OPTION(AbOptions, run.quick, "quick", NULL, "Small sizes; never compared with a full run"),
    BR_OPTION_GROUP(AbOptions, run, br_test_options),
    BR_OPTION(AbOptions, dry_run, "dry-run", NULL, "Show each side's plan, and run and store nothing"),
    {0},
};

/* Sets `name` to that of its first test, unless it is set. */
static BrPlan *plan_side(const BrRunOptions *options, char *const *tests, char **name, GError **error)
{
    BrPlanSettings settings;
    if (!br_api_check(options->api, error) || !br_run_options_read(options, &settings, error))
        return NULL;
    if (br_device_means_many(options->device)) {
        br_fail(error, BR_ERROR_USAGE, "--device takes one device here; give each its own --side");
        return NULL;
    }
    settings.paired = TRUE;
    g_autoptr(BrSelection) selection = br_run_options_select(options, tests, error);
    if (!selection || !br_run_options_check_profiles(options, selection, FALSE, error))
        return NULL;
    *name = *name ? *name : g_strdup(selection->name);
    return br_plan_make(selection, &settings, error);
}

static void side_order_clear(gpointer data)
{
    br_plan_unref(((BrSideOrder *)data)->plan);
}

/* An array of BrSideOrder. */
static GArray *plan_sides(const BrCall *call, const GPtrArray *sides, char **name, GError **error)
{
    g_autoptr(GArray) orders = g_array_new(FALSE, FALSE, sizeof(BrSideOrder));
    g_array_set_clear_func(orders, side_order_clear);
    for (guint i = 0; i < sides->len; i++) {
        const BrSideOptions *side = sides->pdata[i];
        const BrRunOptions options = br_side_options_over(side, &((const AbOptions *)call->options)->run);
        const BrSideOrder order = {side->id, options.device,
                                   plan_side(&options, call->operands, name, error)};
        g_strfreev(options.variables);
        if (!order.plan) {
            if (side->device || side->api || side->command || side->variables || i > 0)
                g_prefix_error(error, "side %s: ", side->id);
            return NULL;
        }
        g_array_append_val(orders, order);
    }
    return g_steal_pointer(&orders);
}

/* By default a result of its own, so that the sides' names are free and `compare` sees no other identity. */
static char *choose_result_path(const char *save, const char *first_test, GError **error)
{
    if (save)
        return br_store_result_path(save, error);
    for (guint number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(first_test) : g_strdup_printf("%s-%u", first_test, number);
        if (!br_store_has(name))
            return br_store_result_path(name, error);
    }
}

static int show_plans(const GArray *orders, gboolean json, GError **error)
{
    if (json)
        br_fail(error, BR_ERROR_USAGE, "ab --dry-run prints only text");
    for (guint i = 0; !*error && i < orders->len; i++) {
        const BrSideOrder *side = &g_array_index(orders, BrSideOrder, i);
        g_autofree char *id = br_output_printable(side->id);
        printf("%sSide %s\n", i > 0 ? "\n" : "", id);
        br_start_dry_run(&(BrOrder){.device = side->device}, side->plan, FALSE, error);
    }
    return BR_EXIT_OK;
}

static gboolean wants_json(const BrCall *call, const GPtrArray *sides)
{
    gboolean json = call->json;
    for (guint i = 0; i < sides->len; i++) {
        const char *format = ((const BrSideOptions *)sides->pdata[i])->format;
        json = format ? g_str_equal(format, "json") : json;
    }
    return json;
}

static int run_sides(const BrCall *call, const GPtrArray *given, GError **error)
{
    const AbOptions *options = call->options;
    g_autofree char *token = br_order_token();
    BrPairing pairing = {token, given->len, BR_DEFAULT_RULES.threshold * 100, DEFAULT_BUDGET_S,
                         options->strict};
    if (!br_option_number("--threshold", options->threshold, 0, 100, &pairing.threshold_percent, error) ||
        !br_option_number("--budget", options->budget, MIN_BUDGET_S, BR_MAX_TIMEOUT_S, &pairing.budget_s,
                          error))
        return BR_EXIT_USAGE;
    g_autofree char *first_test = NULL;
    g_autoptr(GArray) orders = plan_sides(call, given, &first_test, error);
    if (!orders)
        return BR_EXIT_FAILED;
    if (options->dry_run)
        return show_plans(orders, wants_json(call, given), error);
    g_autofree char *result_path =
        choose_result_path(br_option_or_variable(options->run.save, "TEST_RESULTS_NAME"), first_test, error);
    if (!result_path || !br_store_check_version(result_path, error))
        return BR_EXIT_FAILED;
    g_autofree char *command = br_command_line((const char *const *)call->argv);
    const BrOrder order = {.result_path = result_path,
                           .command = command,
                           .description = br_option_or_variable(NULL, "TEST_RESULTS_DESCRIPTION"),
                           .pairing = &pairing};
    g_autoptr(BrSides) sides = br_sides_create(&order, &g_array_index(orders, BrSideOrder, 0), error);
    return sides ? br_sides_finish(sides, wants_json(call, given), options->all, error) : BR_EXIT_FAILED;
}

static int run(const BrCall *call, GError **error)
{
    gboolean help = FALSE;
    g_autoptr(GPtrArray) sides =
        br_side_options_parse(call->rest, br_command_find(call->commands, "ab"), &help, error);
    if (help && !*error)
        return br_command_main(call->commands,
                               (char *[]){call->argv[0], call->argv[0], (char[]){"--help"}, NULL});
    return sides ? run_sides(call, sides, error) : BR_EXIT_USAGE;
}

const BrCommand br_command_ab = {
    .name = "ab",
    .operands = "TEST|SUITE|DIR...",
    .summary = "Run two sides in turn until it is clear whether they differ",
    .help =
        "Tests and options before the first --side hold for every side. After a --side, --env, --device,\n"
        "--api and --command hold for that side alone. Rows that are still open run again, in pairs, until\n"
        "all are decided or the budget is spent. Each side is stored as an identity.\n\n"
        "It exits with 3 if a side is worse or has lost a row, with 4 if its overall verdict is still open,\n"
        "and with 1 if the baseline gave no figure.\n\n"
        "Examples:\n"
        "  benchrun ab opencl-suite --side old --side new --env OCL_ICD_VENDORS=/opt/new/vendors\n"
        "  benchrun ab cl-mem-style --side opencl --api opencl --side cuda --api cuda\n"
        "  benchrun ab --budget 60 --side old --command './old/bench' --side new --command './new/bench'\n",
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(AbOptions, option_table),
    .unparsed_from = BR_SIDE_OPTION,
    .text_or_json = TRUE,
    .run = run,
};
