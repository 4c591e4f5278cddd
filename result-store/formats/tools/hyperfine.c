/* hyperfine's --export-json, of 1.x and 2.x: a row for each command, with its runs as trials. */
#include <string.h>

#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"

static const BrTool tool = {"hyperfine", "hyperfine"};

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "\"results\" ?: ?\\[ ?\\{") &&
                           br_scan_finds(input, "\"command\" ?:") &&
                           br_scan_finds(input, "\"(?:mean|times|time_wall_clock)\" ?:");
    return found ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

/* 1.x gives bare seconds. In 2.x a time is an object, with the figure as its `member`. */
static BrValue *read_time(BrRuns *runs, const json_t *time, const char *member)
{
    const char *unit = br_json_get_text(time, "unit");
    BrValue *value = br_documents_figure(runs, json_is_object(time) ? json_object_get(time, member) : time);
    br_runs_convert(runs, value, unit ? unit : "s", "s");
    return value;
}

/* With --ignore-failure, a run that failed is timed like any other. Its code is null after a signal. */
static BrValue *read_trial(BrRuns *runs, const json_t *time, const json_t *exit_code)
{
    if (json_is_null(exit_code))
        return br_value_new_missing(BR_STATUS_FAILED, "the command was ended by a signal");
    g_autofree char *status = br_documents_text(exit_code);
    if (!status || g_str_equal(status, "0"))
        return read_time(runs, time, "value");
    g_autofree char *reason = g_strdup_printf("the command exited with status %s", status);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

/* `old_name` is the member of 1.x, and `name` that of the summary of 2.x. */
static BrValue *read_mean(BrRuns *runs, const json_t *entry, const char *old_name, const char *name)
{
    const json_t *summary = json_object_get(entry, "summary");
    return read_time(runs, summary ? json_object_get(summary, name) : json_object_get(entry, old_name),
                     "mean");
}

static BrValue *read_value(BrRuns *runs, const json_t *entry)
{
    const json_t *times = json_object_get(entry, "times");
    const json_t *exit_codes = json_object_get(entry, "exit_codes");
    BrValue *value = NULL;
    for (gsize i = 0; i < json_array_size(times); i++)
        br_runs_add_trial(&value, read_trial(runs, json_array_get(times, i), json_array_get(exit_codes, i)));
    gsize index;
    const json_t *trial;
    json_array_foreach (json_object_get(entry, "measurements"), index, trial)
        br_runs_add_trial(&value, read_trial(runs, json_object_get(trial, "time_wall_clock"),
                                             json_object_get(trial, "exit_code")));
    if (!value && !json_object_get(entry, "summary"))
        br_json_member(entry, "mean", JSON_REAL, TRUE, &runs->error);
    if (!value)
        value = read_mean(runs, entry, "mean", "time_wall_clock");
    g_autoptr(BrValue) user = read_mean(runs, entry, "user", "time_user");
    g_autoptr(BrValue) system = read_mean(runs, entry, "system", "time_system");
    br_json_set_number(br_value_details(value), "user_seconds", user->value);
    br_json_set_number(br_value_details(value), "system_seconds", system->value);
    br_json_set_filled(br_value_details(value), "parameters", json_object_get(entry, "parameters"));
    return value;
}

/* 1.x puts the name that the user gave in place of the command. */
static const char *name_of(const json_t *entry)
{
    const char *name = br_json_get_text(entry, "name");
    return name ? name : br_json_get_text(entry, "command");
}

/* The parameters that tell a row from others of its name. One that the name shows is left out, unless the
 * name is `shared`. */
static json_t *options_of(const json_t *entry, gboolean shared)
{
    json_t *options = json_object();
    const char *name;
    const json_t *parameter;
    json_object_foreach (json_object_get(entry, "parameters"), name, parameter) {
        g_autofree char *text =
            br_documents_text(json_is_object(parameter) ? json_object_get(parameter, "value") : parameter);
        if (text && (shared || !strstr(name_of(entry), text)))
            br_json_set_text(options, name, text);
    }
    return options;
}

static void read_export(BrRuns *runs, const json_t *root)
{
    const json_t *entries = br_json_member(root, "results", JSON_ARRAY, TRUE, &runs->error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < json_array_size(entries); i++) {
        const char *name = name_of(json_array_get(entries, i));
        if (name && !g_hash_table_add(seen, (gpointer)name))
            g_hash_table_add(shared, (gpointer)name);
    }
    br_runs_open(runs);
    for (gsize i = 0; i < json_array_size(entries) && !runs->error; i++) {
        const json_t *entry = json_array_get(entries, i);
        if (br_json_member_text(entry, "command", TRUE, &runs->error)) {
            const char *name = name_of(entry);
            g_autoptr(json_t) options = options_of(entry, g_hash_table_contains(shared, name));
            const BrToolRow row = {name, name, "s", BR_PROPORTION_LIB, .options = options, .same_run = TRUE};
            br_runs_put(runs, &row, read_value(runs, entry));
        }
        g_prefix_error(&runs->error, "results[%zu]: ", i);
    }
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&tool, input, BR_JSON_OPENING("results|schema_version"), read_export,
                                  error);
}

const BrFormat br_format_hyperfine = {
    .name = "hyperfine",
    .summary = "hyperfine's JSON export",
    .detect = detect,
    .read = read_json,
};
