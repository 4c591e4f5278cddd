#include "runner/terminal/option.h"

#include <string.h>

#include "result-store/model/number.h"
#include "runner/terminal/output.h"
#include "runner/terminal/suggest.h"

static void add_rows(GArray *rows, const BrCommandOption *table, gsize offset)
{
    for (; table && (table->name || table->group); table++) {
        BrCommandOption row = *table;
        row.offset += offset;
        if (row.group)
            add_rows(rows, row.group, row.offset);
        else
            g_array_append_val(rows, row);
    }
}

GArray *br_options_flatten(const BrCommandOption *table)
{
    GArray *rows = g_array_new(TRUE, FALSE, sizeof(BrCommandOption));
    add_rows(rows, table, 0);
    return rows;
}

/* GLib's form of the table: a GOptionEntry for each option, which points into `target`. */
static GArray *entries_for(const BrCommandOption *table, gpointer target)
{
    g_autoptr(GArray) rows = br_options_flatten(table);
    GArray *entries = g_array_sized_new(TRUE, FALSE, sizeof(GOptionEntry), rows->len);
    for (guint i = 0; i < rows->len; i++) {
        const BrCommandOption *row = &g_array_index(rows, BrCommandOption, i);
        const GOptionEntry entry = {.long_name = row->name,
                                    .short_name = row->letter,
                                    .arg = row->kind,
                                    .arg_data = (char *)target + row->offset};
        g_array_append_val(entries, entry);
    }
    return entries;
}

static GStrv without_separator(char **words)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    gboolean past_separator = FALSE;
    for (; *words; words++) {
        if (past_separator || !g_str_equal(*words, "--"))
            g_strv_builder_add(builder, *words);
        past_separator |= g_str_equal(*words, "--");
    }
    return g_strv_builder_end(builder);
}

/* GLib takes --FLAG=VALUE for --FLAG whatever the value, so --quick=false would mean its opposite. */
static void apply_flag_values(char **words, const GOptionEntry *entries)
{
    static const char *const no[] = {"0", "off", "false", "n", "no", NULL};
    for (; *words && !g_str_equal(*words, "--"); words++) {
        for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
            g_autofree char *start = g_strconcat("--", entry->long_name, "=", NULL);
            if (entry->arg != G_OPTION_ARG_NONE || !g_str_has_prefix(*words, start))
                continue;
            g_autofree char *value = g_ascii_strdown(*words + strlen(start), -1);
            *(gboolean *)entry->arg_data = !g_strv_contains(no, value);
        }
    }
}

/* The option that `word` is, as --NAME, --NAME=VALUE or -L; else NULL. */
static const GOptionEntry *entry_of(const char *word, const GOptionEntry *entries)
{
    g_autofree char *name = g_str_has_prefix(word, "--") ? g_strndup(word + 2, strcspn(word + 2, "=")) : NULL;
    for (; *word == '-' && entries->long_name; entries++)
        if (name ? g_str_equal(name, entries->long_name)
                 : word[1] && word[1] == entries->short_name && !word[2])
            return entries;
    return NULL;
}

/* Whoever gives --device twice may expect both devices to be measured. */
static void warn_of_repeats(char **words, const GOptionEntry *entries)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL), told = g_hash_table_new(NULL, NULL);
    for (; *words && !g_str_equal(*words, "--"); words++) {
        const GOptionEntry *entry = entry_of(*words, entries);
        if (!entry || entry->arg == G_OPTION_ARG_NONE)
            continue;
        if (entry->arg == G_OPTION_ARG_FILENAME && !g_hash_table_add(seen, (gpointer)entry) &&
            g_hash_table_add(told, (gpointer)entry))
            br_print_warning("--%s is given more than once, and only the last counts: '%s'", entry->long_name,
                             *(char **)entry->arg_data);
        words += !strchr(*words, '=') && words[1];
    }
}

/* GLib's message ends with the option as it was typed. */
static char *suggest_option(const GError *cause, const GOptionEntry *entries)
{
    const char *word = strstr(cause->message, " --");
    if (!word || cause->code != G_OPTION_ERROR_UNKNOWN_OPTION)
        return g_strdup("");
    g_autofree char *typed = g_strndup(word + 1, strcspn(word + 1, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (; entries->long_name; entries++)
        g_ptr_array_add(names, g_strconcat("--", entries->long_name, NULL));
    return br_suggest(typed, names);
}

GStrv br_options_parse(const BrCommandOption *table, gpointer target, char **argv, gboolean *help,
                       GError **error)
{
    g_autoptr(GArray) bound = entries_for(table, target);
    const GOptionEntry *entries = &g_array_index(bound, GOptionEntry, 0);
    const GOptionEntry help_entries[] = {{.long_name = "help", .short_name = 'h', .arg_data = help}, {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, help_entries, NULL);
    g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) rest = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        g_autofree char *suggestion = suggest_option(cause, entries);
        br_fail(error, BR_ERROR_USAGE, "%s%s", cause->message, suggestion);
        return NULL;
    }
    apply_flag_values(argv, entries);
    warn_of_repeats(argv + 1, entries);
    return without_separator(rest + 1);
}

void br_options_clear(const BrCommandOption *table, gpointer target)
{
    g_autoptr(GArray) bound = entries_for(table, target);
    for (const GOptionEntry *entry = &g_array_index(bound, GOptionEntry, 0); entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_FILENAME)
            g_clear_pointer((char **)entry->arg_data, g_free);
        else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            g_clear_pointer((GStrv *)entry->arg_data, g_strfreev);
    }
}

gboolean br_option_number(const char *option, const char *text, double min, double max, double *number,
                          GError **error)
{
    return !text || (br_number_parse(text, number) && *number >= min && *number <= max) ||
           br_fail(error, BR_ERROR_USAGE, "%s takes a number from %g to %g, not '%s'", option, min, max,
                   text);
}

gboolean br_option_percent(const char *option, const char *text, double max, double *fraction, GError **error)
{
    double percent = 0;
    if (!br_option_number(option, text, 0, max, &percent, error))
        return FALSE;
    *fraction = text ? percent / 100 : *fraction;
    return TRUE;
}

gboolean br_option_count(const char *option, const char *text, guint min, guint max, guint *count,
                         GError **error)
{
    guint64 parsed = *count;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &parsed, NULL))
        return br_fail(error, BR_ERROR_USAGE, "%s takes a whole number from %u to %u, not '%s'", option, min,
                       max, text);
    *count = (guint)parsed;
    return TRUE;
}

const char *br_option_or_variable(const char *given, const char *variable)
{
    const char *value = g_getenv(variable);
    return given || !value || !*value ? given : value;
}
