#include <string.h>

#include "result-store/model/word.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/journal.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/terminal/output.h"

typedef struct {
    const char *test;
    gboolean failed;
    json_t *entries; /* takes the trials for JSON; NULL prints each at once */
    guint shown;
} Query;

/* Valid UTF-8, with no control character but tab and newline: a log may hold anything. */
static char *read_log(const BrIdentityFolder *folder, const BrTrial *trial)
{
    g_autofree char *name = g_path_get_basename(trial->log); /* the folder may have come from elsewhere */
    g_autofree char *path = g_build_filename(folder->path, "logs", name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &cause)) {
        br_print_warning("%s", cause->message);
        return NULL;
    }
    for (gsize i = 0; i < size; i++)
        if (bytes[i] == '\0')
            bytes[i] = ' ';
    return br_output_printable_lines(bytes);
}

static void show_trial(const BrIdentityFolder *folder, const BrTrial *trial, Query *query)
{
    const json_t *job =
        json_array_get(json_object_get(json_object_get(folder->content, "plan"), "jobs"), trial->job);
    const char *test = br_json_get_text(job, "test"), *description = br_json_get_text(job, "description");
    const gboolean failed = trial->status == BR_STATUS_FAILED || trial->status == BR_STATUS_TIMEOUT;
    if (!test || !description || (query->failed && !failed) || (query->test && !strstr(test, query->test)))
        return;
    query->shown++;
    json_t *rerun = json_object_get(job, BR_JOB_RERUN);
    g_autofree char *log = trial->log ? read_log(folder, trial) : NULL;
    if (query->entries) {
        json_array_append_new(query->entries,
                              json_pack("{s:s, s:s, s:s, s:I, s:s, s:s*, s:f, s:s*, s:O*}", "id",
                                        folder->identity->id, "test", test, "description", description,
                                        "trial", (json_int_t)trial->number, "status",
                                        br_status_name(trial->status), "reason", trial->reason, "seconds",
                                        trial->seconds, "log", log, "rerun", rerun));
        return;
    }
    g_autofree char *heading = g_strdup_printf(
        "%s: %s%s%s%s, trial %u: %s%s%s", folder->identity->id, test, *description ? " - " : "", description,
        rerun ? br_word(", rerun %lld", json_integer_value(rerun)).text : "", trial->number,
        br_status_name(trial->status), trial->reason ? ": " : "", trial->reason ? trial->reason : "");
    g_autofree char *printable = br_output_printable(heading);
    printf("=== %s\n%s\n", printable, log ? log : "");
}

static gboolean show_identity(const char *result_path, const char *id, Query *query, GError **error)
{
    g_autofree char *path = br_identity_folder_path(result_path, id, error);
    g_autoptr(BrIdentityFolder) folder = path ? br_identity_folder_open(path, error) : NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrProgress) progress = folder ? br_progress_read(path, warnings, error) : NULL;
    br_print_warnings(warnings);
    if (progress && !json_object_get(folder->content, "plan"))
        br_print_note("%s was imported, and has no logs.", id);
    for (guint i = 0; progress && i < progress->trials->len; i++)
        show_trial(folder, progress->trials->pdata[i], query);
    return progress != NULL;
}

typedef struct {
    char *test;
    gboolean failed;
} LogsOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(LogsOptions, test, "test", "TEST", "Only the tests whose name holds this text"),
    BR_OPTION(LogsOptions, failed, "failed", NULL, "Only the trials that failed or timed out"),
    {0},
};

static int run(const BrCall *call, GError **error)
{
    const LogsOptions *options = call->options;
    g_autoptr(BrStored) stored = br_stored_find(call->operands[0], error);
    g_autofree char *result_path = stored ? br_store_result_path(stored->name, error) : NULL;
    g_autoptr(BrResult) result = result_path ? br_store_load(result_path, stored->id, error) : NULL;
    g_autoptr(json_t) report = json_pack("{s:[]}", "trials");
    Query query = {.test = options->test,
                   .failed = options->failed,
                   .entries = call->json ? json_object_get(report, "trials") : NULL};
    for (guint i = 0; result && !*error && i < result->identities->len; i++)
        show_identity(result_path, ((BrIdentity *)result->identities->pdata[i])->id, &query, error);
    if (*error)
        return BR_EXIT_FAILED;
    if (call->json)
        br_print_json(report);
    else if (query.shown == 0 && (query.test || query.failed))
        br_print_note("%s has no such trial.", call->operands[0]);
    return BR_EXIT_OK;
}

const BrCommand br_command_logs = {
    .name = "logs",
    .operands = "RESULT[:ID]",
    .summary = "Show what each trial printed",
    .help = "Of a long output, the start and the end are kept.\n\n"
            "Example:\n  benchrun logs result-a:latest --failed\n",
    .min_operands = 1,
    .max_operands = 1,
    BR_TAKES_OPTIONS(LogsOptions, option_table),
    .text_or_json = TRUE,
    .run = run,
};
