#include "runner/cli/command.h"
#include "runner/profile/catalog.h"
#include "runner/profile/validate.h"
#include "runner/terminal/output.h"

/* Each operand is a folder with definitions at or below it, or else a name. */
static GPtrArray *find_folders(char **operands, GError **error)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (char **operand = operands; *operand; operand++) {
        const guint before = folders->len;
        br_catalog_scan(*operand, folders);
        if (folders->len > before)
            continue;
        g_autoptr(BrListing) listing =
            br_catalog_find(*operand, &(BrSearch){.kinds = BR_REMOTE_ANY, .offline = TRUE}, error);
        if (!listing)
            return NULL;
        g_ptr_array_add(folders, g_strdup(listing->folder));
    }
    return g_steal_pointer(&folders);
}

static json_t *check_folder(const char *folder, gboolean quietly)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    json_t *verdict = json_pack("{s:o, s:b, s:[]}", "folder", br_json_text(folder), "valid",
                                br_validate(folder, warnings, &cause), "warnings");
    for (guint i = 0; i < warnings->len; i++)
        json_array_append_new(json_object_get(verdict, "warnings"), br_json_text(warnings->pdata[i]));
    br_json_set_text(verdict, "error", cause ? cause->message : NULL);
    if (!quietly)
        br_print_new_warnings(warnings);
    if (!quietly && cause)
        br_print_error("%s", cause->message);
    return verdict;
}

static int run(const BrCall *call, GError **error)
{
    g_autoptr(GPtrArray) folders = find_folders(call->operands, error);
    if (!folders)
        return BR_EXIT_FAILED;
    g_autoptr(json_t) report = json_pack("{s:[]}", "checked");
    guint invalid = 0, doubtful = 0;
    for (guint i = 0; i < folders->len; i++) {
        json_t *verdict = check_folder(folders->pdata[i], call->json);
        invalid += json_is_false(json_object_get(verdict, "valid"));
        doubtful += json_array_size(json_object_get(verdict, "warnings")) > 0;
        json_array_append_new(json_object_get(report, "checked"), verdict);
    }
    if (call->json)
        br_print_json(report);
    else
        printf("%u checked: %u valid, %u invalid; %u with warnings\n", folders->len, folders->len - invalid,
               invalid, doubtful);
    return invalid > 0 ? BR_EXIT_FAILED : BR_EXIT_OK;
}

const BrCommand br_command_check = {
    .name = "check",
    .operands = "DIR...",
    .summary = "Validate profiles and suites without running them",
    .help =
        "A DIR is a profile, a suite, or a folder with many of them below it. The exit code is 1 only if\n"
        "one is invalid; a feature that benchrun refuses is a warning. Nothing is run or fetched.\n\n"
        "Example:\n  benchrun check my-profiles/\n",
    .min_operands = 1,
    .max_operands = BR_ANY,
    .text_or_json = TRUE,
    .run = run,
};
