#include <string.h>

#include "result-store/store/identity-folder.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/system/lease.h"
#include "runner/terminal/output.h"

static char *target_path(const BrStored *old, const char *target, GError **error)
{
    const char *colon = strchr(target, ':');
    if (!old->id)
        return br_store_result_path(target, error);
    g_autofree char *name = colon ? g_strndup(target, (gsize)(colon - target)) : g_strdup(old->name);
    g_autofree char *result_path = br_store_result_path(name, error);
    if (!result_path || !br_store_check_version(result_path, error))
        return NULL;
    return br_identity_folder_path(result_path, colon ? colon + 1 : target, error);
}

static int run(const BrCall *call, GError **error)
{
    g_autoptr(BrStored) old = br_stored_find(call->operands[0], error);
    g_autofree char *path = old ? target_path(old, call->operands[1], error) : NULL;
    if (!path || !br_lease_check_none(old->path, error) || !br_store_rename(old->path, path, error))
        return BR_EXIT_FAILED;
    br_print_note("Renamed %s to %s", call->operands[0], call->operands[1]);
    return BR_EXIT_OK;
}

const BrCommand br_command_rename = {
    .name = "rename",
    .operands = "OLD NEW",
    .summary = "Rename a result or an identity",
    .help = "Nothing is overwritten.\n\nExamples:\n"
            "  benchrun rename result-a driver-580      a result\n"
            "  benchrun rename nightly:a stock          an identity\n"
            "  benchrun rename nightly:a archive:stock  an identity, into another result\n",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
