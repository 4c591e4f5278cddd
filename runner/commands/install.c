#include "runner/profile/install.h"
#include "runner/cli/command.h"
#include "runner/profile/requirements.h"
#include "runner/profile/selection.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/output.h"

typedef struct {
    gboolean force, ignore_dependencies;
} InstallOptions;

static gboolean install_profile(const BrProfile *profile, const InstallOptions *options)
{
    const gboolean again = options->force;
    g_autoptr(GError) cause = NULL;
    g_autofree char *lack = br_requirements_to_install(profile, options->ignore_dependencies);
    const gboolean had_it = !again && br_install_is_current(profile);
    if (lack)
        br_print_error("%s cannot be installed: %s", profile->name, lack);
    else if (!br_install(profile, again, &cause))
        br_print_error("%s", cause->message);
    else
        br_print_note("%s %s", profile->name,
                      !profile->installs ? "needs no installing"
                      : had_it           ? "is installed already"
                                         : "is installed");
    return !lack && !cause;
}

static const BrCommandOption option_table[] = {
    BR_OPTION(InstallOptions, force, "force", NULL, "Install again what is installed already"),
    BR_OPTION(InstallOptions, ignore_dependencies, "ignore-dependencies", NULL,
              "Try although something that the profile lists is not installed"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const InstallOptions *options = call->options;
    g_autoptr(BrSelection) selection = br_selection_new(call->operands, FALSE, error);
    if (!selection)
        return BR_EXIT_FAILED;
    br_print_new_warnings(selection->warnings);
    gboolean ok = TRUE;
    br_interrupt_catch();
    for (guint i = 0; i < selection->profiles->len && !br_interrupt_signal(); i++)
        ok &= install_profile(selection->profiles->pdata[i], options);
    br_interrupt_release();
    return br_interrupt_signal() ? BR_EXIT_SIGNAL + br_interrupt_signal() : ok ? BR_EXIT_OK : BR_EXIT_FAILED;
}

const BrCommand br_command_install = {
    .name = "install",
    .operands = "TEST|SUITE|DIR...",
    .summary = "Download and build what tests need, ahead of a run",
    .help =
        "'benchrun run' does this by itself when needed. A profile is a program: install only those that\n"
        "you trust. No system package is installed; those that are missing are named.\n\n"
        "Example:\n  benchrun install pts/cl-mem\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    BR_TAKES_OPTIONS(InstallOptions, option_table),
    .run = run,
};
