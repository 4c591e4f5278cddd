#include "result-store/store/import.h"
#include "result-store/store/files.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/source.h"
#include "runner/system/lease.h"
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

typedef struct {
    char *save, *from;
} ImportOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(ImportOptions, save, "save", "RESULT", "The result to add the identities to (required)"),
    BR_OPTION(ImportOptions, from, "from", "FORMAT", "Read files as FORMAT instead of detecting it"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const ImportOptions *options = call->options;
    if (!options->save && !br_fail(error, BR_ERROR_USAGE, "import needs --save RESULT"))
        return BR_EXIT_USAGE;
    const BrFormat *format = options->from ? br_format_find_reader(options->from, error) : NULL;
    g_autofree char *path = *error ? NULL : br_store_result_path(options->save, error);
    g_autoptr(GPtrArray) results = path ? load_sources(call->operands, format, error) : NULL;
    /* Imports take turns, so that each knows what the others have added. */
    g_autoptr(BrLease) lease =
        results && br_folder_make(path, error) ? br_lease_take(path, TRUE, error) : NULL;
    if (!lease)
        return BR_EXIT_FAILED;

    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    BrImportOutcome outcome = {.added = added};
    if (!br_store_import(path, results, &outcome, error))
        return BR_EXIT_FAILED;
    report(options->save, &outcome);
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
    BR_TAKES_OPTIONS(ImportOptions, option_table),
    .run = run,
};
