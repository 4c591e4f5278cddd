/* hyperfine's --export-json: a row for each command, with its runs as trials. */
#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"

static const BrTool tool = {"hyperfine", "hyperfine"};

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "\"results\" ?: ?\\[ ?\\{") &&
                           br_scan_finds(input, "\"command\" ?:") &&
                           br_scan_finds(input, "\"(?:mean|times)\" ?:");
    return found ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

/* With --ignore-failure, a run that failed is timed like any other. Its code is null after a signal. */
static BrValue *read_trial(BrRuns *runs, const json_t *time, const json_t *exit_code)
{
    if (json_is_null(exit_code))
        return br_value_new_missing(BR_STATUS_FAILED, "the command was ended by a signal");
    g_autofree char *status = br_documents_text(exit_code);
    if (!status || g_str_equal(status, "0"))
        return br_documents_figure(runs, time);
    g_autofree char *reason = g_strdup_printf("the command exited with status %s", status);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

static BrValue *read_value(BrRuns *runs, const json_t *entry)
{
    const json_t *times = json_object_get(entry, "times");
    const json_t *exit_codes = json_object_get(entry, "exit_codes");
    BrValue *value = NULL;
    for (gsize i = 0; i < json_array_size(times); i++)
        br_runs_add_trial(&value, read_trial(runs, json_array_get(times, i), json_array_get(exit_codes, i)));
    if (!value) {
        br_json_member(entry, "mean", JSON_REAL, TRUE, &runs->error);
        value = br_documents_figure(runs, json_object_get(entry, "mean"));
    }
    br_json_set_number(br_value_details(value), "user_seconds", br_json_get_number(entry, "user"));
    br_json_set_number(br_value_details(value), "system_seconds", br_json_get_number(entry, "system"));
    br_json_set_filled(br_value_details(value), "parameters", json_object_get(entry, "parameters"));
    return value;
}

static void read_export(BrRuns *runs, const json_t *root)
{
    const json_t *entries = br_json_member(root, "results", JSON_ARRAY, TRUE, &runs->error);
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    br_runs_open(runs);
    for (gsize i = 0; i < json_array_size(entries) && !runs->error; i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *command = br_json_member_text(entry, "command", TRUE, &runs->error);
        if (command) {
            const guint occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, command));
            g_hash_table_insert(repeats, (gpointer)command, GUINT_TO_POINTER(occurrence + 1));
            const BrToolRow row = {command, command, "s", BR_PROPORTION_LIB, .occurrence = occurrence};
            br_runs_put(runs, &row, read_value(runs, entry));
        }
        g_prefix_error(&runs->error, "results[%zu]: ", i);
    }
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&tool, input, BR_JSON_OPENING("results"), read_export, error);
}

const BrFormat br_format_hyperfine = {
    .name = "hyperfine",
    .summary = "hyperfine's JSON export",
    .detect = detect,
    .read = read_json,
};
