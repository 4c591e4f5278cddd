#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/system/lease.h"
#include "runner/terminal/output.h"

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrStored) stored = br_stored_find(call->operands[0], error);
    if (!stored)
        return BR_EXIT_FAILED;
    g_autofree char *result_path = br_store_result_path(stored->name, NULL);
    if (stored->id && g_file_test(result_path, G_FILE_TEST_IS_SYMLINK)) {
        br_fail(error, BR_ERROR_INPUT, "%s is a link, and remove follows none out of the store", result_path);
        return BR_EXIT_FAILED;
    }
    if (!br_lease_check_none(stored->path, error) || !br_store_remove(stored->path, error))
        return BR_EXIT_FAILED;
    br_print_note("Removed %s%s%s", stored->name, stored->id ? ":" : "", stored->id ? stored->id : "");
    return BR_EXIT_OK;
}

const BrCommand br_command_remove = {
    .name = "remove",
    .operands = "RESULT[:ID]",
    .summary = "Delete a result or an identity, with its logs",
    .help = "There is no prompt and no undo.\n\nExample:\n  benchrun remove nightly:c\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
