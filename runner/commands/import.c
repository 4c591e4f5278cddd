#include "result-store/store/import.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/format-help.h"
#include "runner/cli/source.h"
#include "runner/terminal/output.h"

/* All are read before any is stored, so that a bad source leaves the store as it was. */
static GPtrArray *load_sources(char **sources, const BrFormat *format, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)br_result_free);
    for (char **source = sources; *source; source++) {
        BrResult *result = br_source_load(*source, format, error);
        if (!result)
            return NULL;
        g_ptr_array_add(results, result);
    }
    return g_steal_pointer(&results);
}

static void report(const char *name, const BrImportOutcome *outcome)
{
    enum {
        MAX_LISTED = 12
    };
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < outcome->added->len && i <= MAX_LISTED; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : ": ",
                               i < MAX_LISTED ? (char *)outcome->added->pdata[i] : "...");
    br_print_note("Imported %u %s into %s%s", outcome->added->len,
                  outcome->added->len == 1 ? "identity" : "identities", name, ids->str);
    if (outcome->present > 0)
        br_print_note("%u %s there already.", outcome->present, outcome->present == 1 ? "was" : "were");
}

static int run(const BrCommand *command, char **argv, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *format_name = NULL;
    const GOptionEntry entries[] = {
        BR_OPTION_TEXT("save", 0, &name, "RESULT", "The result to add the identities to (required)"),
        BR_OPTION_TEXT("from", 0, &format_name, "FORMAT", "Read files as FORMAT instead of detecting it"),
        BR_OPTION_END,
    };
    g_auto(GStrv) sources = br_command_parse(command, argv, entries, error);
    if (!sources || (!name && !br_fail(error, BR_ERROR_USAGE, "import needs --save RESULT")))
        return BR_EXIT_USAGE;
    const BrFormat *format = format_name ? br_format_find_reader(format_name, error) : NULL;
    g_autofree char *path = *error ? NULL : br_store_result_path(name, error);
    g_autoptr(GPtrArray) results = path ? load_sources(sources, format, error) : NULL;
    if (!results)
        return BR_EXIT_FAILED;

    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    BrImportOutcome outcome = {.added = added};
    if (!br_store_import(path, results, &outcome, error))
        return BR_EXIT_FAILED;
    report(name, &outcome);
    return BR_EXIT_OK;
}

const BrCommand br_command_import = {
    .name = "import",
    .operands = "SOURCE... --save RESULT",
    .summary = "Copy results into the store",
    .help = BR_SOURCE_HELP
    "Importing the same run twice adds nothing. A different run under a taken id gets -2, -3, ...\n\n"
    "Example:\n  benchrun import node1.json node2.json --save fleet\n",
    .more_help = br_help_read_formats,
    .min_operands = 1,
    .max_operands = BR_ANY,
    .run = run,
};
