#include "runner/cli/run-options.h"

#include "runner/terminal/output.h"

#define MIN_TIMEOUT_S 0.001

const BrCommandOption br_lenient_options[] = {
    BR_OPTION(BrRunOptions, ignore_dependencies, "ignore-dependencies", NULL,
              "Try a test although something that its profile lists is not installed"),
    BR_OPTION(BrRunOptions, ignore_exit_status, "ignore-exit-status", NULL,
              "Keep, and flag, the figures of a program that exits with an error"),
    {0},
};

const BrCommandOption br_test_options[] = {
    BR_OPTION(BrRunOptions, api, "api", "API", "opencl or cuda"),
    BR_OPTION(BrRunOptions, options, "option", "NAME=VALUE", "Choose a test's option; may be repeated"),
    BR_OPTION(BrRunOptions, defaults, "defaults", NULL,
              "Take each menu's default instead of all its entries"),
    BR_OPTION(BrRunOptions, timeout, "timeout", "SECONDS", "The longest that one trial may take"),
    BR_OPTION(BrRunOptions, power, "power", NULL,
              "Keep each kernel running for 2 s, long enough to read its power"),
    BR_OPTION(BrRunOptions, variables, "env", "NAME=VALUE",
              "Set a variable for the tests, and record it; may be repeated"),
    BR_OPTION(BrRunOptions, retune, "retune", NULL,
              "Try the kernels' variants again, whatever was remembered"),
    {.group = br_lenient_options},
    BR_OPTION(BrRunOptions, command, "command", "TEXT", "Measure this shell command, in place of tests"),
    BR_OPTION(BrRunOptions, match, "match", "REGEX",
              "Take the figure that the first group finds in its output, not its wall time"),
    BR_OPTION(BrRunOptions, unit, "unit", "UNIT", "That figure's unit"),
    BR_OPTION(BrRunOptions, proportion, "proportion", "HIB|LIB",
              "Whether higher or lower is better, unless the unit tells"),
    {0},
};

const BrCommandOption br_run_options[] = {
    BR_OPTION(BrRunOptions, save, "save", "RESULT", "The result to add to; by default the first name"),
    BR_OPTION(BrRunOptions, id, "id", "ID", "This run's name in it; by default the next free letter"),
    BR_OPTION(BrRunOptions, device, "device", "D",
              "An index, part of a name, a UUID, a PCI address, cpu, all or all-gpus"),
    BR_OPTION(BrRunOptions, parallel, "parallel", NULL, "Run a machine's devices together, not in turn"),
    BR_OPTION(BrRunOptions, trials, "trials", "N", "Exactly N trials, however noisy"),
    BR_OPTION(BrRunOptions, quick, "quick", NULL, "Small sizes and 2 trials; never compared with a full run"),
    {.group = br_test_options},
    {0},
};

gboolean br_run_options_read(const BrRunOptions *options, BrPlanSettings *settings, GError **error)
{
    *settings = (BrPlanSettings){.options = options->options,
                                 .presets = g_getenv("PRESET_OPTIONS"),
                                 .api = options->api,
                                 .needs_device = options->device != NULL,
                                 .defaults = options->defaults,
                                 .quick = options->quick,
                                 .power = options->power,
                                 .variables = options->variables,
                                 .retune = options->retune,
                                 .ignore_dependencies = options->ignore_dependencies,
                                 .ignore_exit_status = options->ignore_exit_status};
    return br_option_count(options->trials ? "--trials" : "FORCE_TIMES_TO_RUN",
                           br_option_or_variable(options->trials, "FORCE_TIMES_TO_RUN"), 1, BR_MAX_TRIALS,
                           &settings->trials, error) &&
           br_option_number("--timeout", options->timeout, MIN_TIMEOUT_S, BR_MAX_TIMEOUT_S,
                            &settings->timeout_s, error);
}

BrSelection *br_run_options_select(const BrRunOptions *options, char *const *names, GError **error)
{
    if (options->command && *names) {
        br_fail(error, BR_ERROR_USAGE,
                "--command takes the place of tests; if '%s' is part of the command, put it all in quotes",
                *names);
    } else if (options->command) {
        BrUserCommand *command =
            br_user_command_new(options->command, options->match, options->unit, options->proportion, error);
        return command ? br_selection_of_command(command) : NULL;
    } else if (options->match || options->unit || options->proportion) {
        br_fail(error, BR_ERROR_USAGE, "--match, --unit and --proportion need --command");
    } else if (!*names) {
        br_fail(error, BR_ERROR_USAGE, "there is nothing to run: give TEST|SUITE|DIR... or --command");
    } else {
        BrSelection *selection = br_selection_new(names, FALSE, error);
        if (selection)
            br_print_new_warnings(selection->warnings);
        return selection;
    }
    return NULL;
}

gboolean br_run_options_check_profiles(const BrRunOptions *options, const BrSelection *selection,
                                       gboolean on_many_nodes, GError **error)
{
    guint refused = 0;
    for (guint i = 0; i < selection->profiles->len; i++) {
        const BrProfile *profile = selection->profiles->pdata[i];
        if (profile->refusal && ++refused == selection->profiles->len)
            return br_fail(error, BR_ERROR_INPUT, "%s cannot run: %s", profile->name, profile->refusal);
        if (options->device && profile->installs && !profile->apis[0])
            br_print_warning("%s picks its own device, whatever --device says", profile->name);
        if (profile->installs && (options->parallel || on_many_nodes))
            br_print_warning(
                "%s has one installed folder, so runs at the same time share the files it writes there",
                profile->name);
    }
    return TRUE;
}
