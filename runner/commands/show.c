#include "runner/cli/command.h"
#include "runner/cli/source.h"
#include "runner/terminal/output.h"
#include "runner/terminal/result-table.h"

static int run(const BrCommand *command, char **argv, GError **error)
{
    g_autofree char *format_name = NULL;
    const GOptionEntry entries[] = {
        BR_OPTION_TEXT("format", 0, &format_name, "FORMAT", "text (the default) or json"),
        BR_OPTION_END,
    };
    gboolean json = FALSE;
    g_auto(GStrv) sources = br_command_parse(command, argv, entries, error);
    if (!sources || !br_option_wants_json(format_name, &json, error))
        return BR_EXIT_USAGE;
    g_autoptr(BrResult) result = br_source_load_all(sources, error);
    if (!result)
        return BR_EXIT_FAILED;
    if (!json) {
        br_print_result_table(result, TRUE, stdout);
        return BR_EXIT_OK;
    }
    g_autoptr(GString) document = g_string_new(NULL);
    const gboolean ok =
        br_format_find_writer("json", NULL)->write(result, &(BrWriteOptions){0}, document, error) &&
        br_output_write(NULL, document, error);
    return ok ? BR_EXIT_OK : BR_EXIT_FAILED;
}

const BrCommand br_command_show = {
    .name = "show",
    .operands = "SOURCE...",
    .summary = "Print results: value, spread and share of the hardware's limit",
    .help = BR_SOURCE_HELP "Spread is the trials' standard deviation over their mean.\n\n"
                           "Example:\n  benchrun show nightly:latest\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    .run = run,
};
