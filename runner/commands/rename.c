#include <string.h>

#include "result-store/store/identity-folder.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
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

static int run(const BrCommand *command, char **argv, GError **error)
{
    g_auto(GStrv) names = br_command_parse(command, argv, NULL, error);
    g_autoptr(BrStored) old = names ? br_stored_find(names[0], error) : NULL;
    g_autofree char *path = old ? target_path(old, names[1], error) : NULL;
    if (!path || !br_store_rename(old->path, path, error))
        return BR_EXIT_FAILED;
    br_print_note("Renamed %s to %s", names[0], names[1]);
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
