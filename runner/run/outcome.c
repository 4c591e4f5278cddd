#include "runner/run/outcome.h"

#include <string.h>

#include "result-store/model/word.h"
#include "result-store/store/store.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"
#include "runner/terminal/result-table.h"
#include "runner/terminal/shell.h"

char *br_identity_folder_label(const BrIdentityFolder *folder)
{
    g_autofree char *result_path = g_path_get_dirname(folder->path);
    g_autofree char *result = g_path_get_basename(result_path);
    return g_strconcat(result, ":", folder->identity->id, NULL);
}

char *br_outcome_command(const char *const *words)
{
    const char *launcher = g_getenv("BENCHRUN_COMMAND");
    g_autofree char *line = br_command_line(words);
    g_autofree char *program = launcher && *launcher ? br_shell_word(launcher) : NULL;
    return program ? g_strconcat(program, strchr(line, ' '), NULL) : g_steal_pointer(&line);
}

static gboolean print_result(const BrResult *result, gboolean json, GError **error)
{
    br_print_warnings(result->warnings);
    if (json)
        return br_print_result_json(result, error);
    br_print_result_table(result, FALSE, stdout);
    return TRUE;
}

BrRowCounts br_outcome_count_rows(const BrResult *result, const BrIdentity *identity)
{
    BrRowCounts counts = {0};
    for (guint i = 0; i < result->rows->len; i++) {
        const BrValue *value = br_row_value(result->rows->pdata[i], identity);
        if (!value || value->status == BR_STATUS_UNSUPPORTED)
            continue;
        counts.measured += value->status == BR_STATUS_OK;
        counts.failed += value->status != BR_STATUS_OK || br_value_has_flag(value, BR_FLAG_FAILED_TRIALS) ||
                         (value->kind == BR_VALUE_PASS_FAIL && value->value == 0);
    }
    return counts;
}

static gboolean judge(const BrResult *result, const BrIdentity *identity)
{
    const BrRowCounts rows = br_outcome_count_rows(result, identity);
    g_autofree char *label = g_strconcat(result->title, ":", identity->id, NULL);
    g_autofree char *logs = br_outcome_command((const char *const[]){"logs", label, "--failed", NULL});
    if (rows.failed > 0)
        br_print_error("%s had failures; the logs are shown by: %s", br_word_count(rows.failed, "row").text,
                       logs);
    else if (rows.measured == 0)
        br_print_error("nothing was measured");
    br_print_note("Saved as %s", label);
    return rows.failed == 0 && rows.measured > 0;
}

int br_outcome_interrupted(const char *label)
{
    g_autofree char *resume = br_outcome_command((const char *const[]){"resume", label, NULL});
    br_print_note("Interrupted. The finished trials are saved. To go on:\n  %s", resume);
    return BR_EXIT_SIGNAL + br_interrupt_signal();
}

BrResult *br_outcome_load(const char *result_path, const GPtrArray *sessions, GError **error)
{
    g_autoptr(BrResult) all = NULL;
    for (guint i = 0; i < sessions->len; i++) {
        BrResult *one =
            br_store_load(result_path, ((const BrSession *)sessions->pdata[i])->folder->identity->id, error);
        if (!one || !br_result_join(&all, one, error))
            return NULL;
    }
    return g_steal_pointer(&all);
}

int br_outcome_report(const GPtrArray *sessions, gboolean stored, gboolean json, GError **error)
{
    if (!stored && sessions->len == 1)
        return BR_EXIT_FAILED;
    const BrIdentityFolder *first = ((const BrSession *)sessions->pdata[0])->folder;
    g_autofree char *result_path = g_path_get_dirname(first->path);
    if (br_interrupt_signal()) {
        g_autofree char *label =
            sessions->len == 1 ? br_identity_folder_label(first) : g_path_get_basename(result_path);
        return br_outcome_interrupted(label);
    }
    g_autoptr(BrResult) result = br_outcome_load(result_path, sessions, error);
    if (!result || !print_result(result, json, error))
        return BR_EXIT_FAILED;
    gboolean passed = stored;
    for (guint i = 0; i < result->identities->len; i++)
        passed &= judge(result, result->identities->pdata[i]);
    return passed ? BR_EXIT_OK : BR_EXIT_FAILED;
}
