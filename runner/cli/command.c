#include "runner/cli/command.h"

#include <stdio.h>
#include <string.h>

#include "runner/command-table.h"
#include "runner/terminal/output.h"
#include "runner/terminal/suggest.h"

#define DECLARE(name) extern const BrCommand br_command_##name;
BR_COMMAND_TABLE(DECLARE)

#define ADDRESS(name) &br_command_##name,
const BrCommand *const br_commands[] = {BR_COMMAND_TABLE(ADDRESS) NULL};

/* The domain of an error that is none: it only unwinds a command that was asked to describe itself. */
#define DESCRIBED g_quark_from_static_string("br-command-described")

/* While this is set, a command's description goes there instead of to standard output. */
static BrUsage **wanted_usage;

static void describe(const BrCommand *command, const GOptionEntry *entries, GError **error)
{
    g_autofree char *more = command->more_help ? command->more_help() : NULL;
    g_autofree char *help = g_strconcat(command->help ? command->help : "", more, NULL);
    g_autoptr(BrUsage) usage = br_usage_new(help, entries);
    if (wanted_usage)
        *wanted_usage = g_steal_pointer(&usage);
    else
        br_usage_print(usage, command->name, command->operands, command->summary);
    g_set_error_literal(error, DESCRIBED, 0, command->name);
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
        for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++) {
            g_autofree char *start = g_strconcat("--", entry->long_name, "=", NULL);
            if (entry->arg != G_OPTION_ARG_NONE || !g_str_has_prefix(*words, start))
                continue;
            g_autofree char *value = g_ascii_strdown(*words + strlen(start), -1);
            *(gboolean *)entry->arg_data = !g_strv_contains(no, value);
        }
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
    for (; entries && entries->long_name; entries++)
        g_ptr_array_add(names, g_strconcat("--", entries->long_name, NULL));
    return br_suggest(typed, names);
}

GStrv br_command_parse(const BrCommand *command, char **argv, const GOptionEntry *entries, GError **error)
{
    gboolean help = FALSE;
    const GOptionEntry help_entries[] = {BR_OPTION_FLAG("help", 'h', &help, NULL), BR_OPTION_END};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, help_entries, NULL);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) rest = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        g_autofree char *suggestion = suggest_option(cause, entries);
        br_fail(error, BR_ERROR_USAGE, "%s%s", cause->message, suggestion);
        return NULL;
    }
    if (help) {
        describe(command, entries, error);
        return NULL;
    }
    apply_flag_values(argv, entries);
    g_auto(GStrv) operands = without_separator(rest + 1);
    const guint count = g_strv_length(operands);
    if (count < command->min_operands)
        br_fail(error, BR_ERROR_USAGE, "%s needs %s", command->name, command->operands);
    else if (count > command->max_operands)
        br_fail(error, BR_ERROR_USAGE, "%s does not take '%s'", command->name,
                operands[command->max_operands]);
    else
        return g_steal_pointer(&operands);
    return NULL;
}

GStrv br_command_parse_text_or_json(const BrCommand *command, char **argv, const GOptionEntry *entries,
                                    gboolean *json, GError **error)
{
    g_autofree char *format = NULL;
    const GOptionEntry format_entry =
        BR_OPTION_TEXT("format", 0, &format, "FORMAT", "text (the default) or json");
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    for (; entries && entries->long_name; entries++)
        g_array_append_vals(all, entries, 1);
    g_array_append_val(all, format_entry);
    g_auto(GStrv) operands = br_command_parse(command, argv, &g_array_index(all, GOptionEntry, 0), error);
    *json = g_strcmp0(format, "json") == 0;
    if (!operands || *json || !format || g_str_equal(format, "text"))
        return g_steal_pointer(&operands);
    br_fail(error, BR_ERROR_USAGE, "--format takes text or json, not '%s'", format);
    return NULL;
}

const BrCommand *br_command_find(const char *name)
{
    for (const BrCommand *const *command = br_commands; *command; command++)
        if (g_str_equal(name, (*command)->name))
            return *command;
    return NULL;
}

gboolean br_command_is_internal(const BrCommand *command)
{
    return g_str_has_prefix(command->name, "__");
}

BrUsage *br_command_usage(const BrCommand *command)
{
    BrUsage *usage = NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_strdup(command->name);
    wanted_usage = &usage;
    command->run(command, (char *[]){name, (char[]){"--help"}, NULL}, &error);
    wanted_usage = NULL;
    return usage ? usage : br_usage_new(command->help, NULL);
}

static void print_overview(FILE *stream)
{
    fputs("Usage: benchrun COMMAND [OPTION...]\n\n"
          "Runs benchmarks several times, keeps every trial, and says which differences are real.\n\n"
          "Commands:\n",
          stream);
    for (const BrCommand *const *command = br_commands; *command; command++)
        if (!(*command)->hidden)
            fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\nTo begin:\n"
          "  benchrun run opencl-suite --save result-a\n"
          "  benchrun run opencl-suite --save result-b\n"
          "  benchrun compare result-a result-b\n\n"
          "'benchrun COMMAND --help' describes a command, and 'benchrun --version' prints the version.\n",
          stream);
}

static int refuse_unknown(const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const BrCommand *const *command = br_commands; *command; command++)
        if (!br_command_is_internal(*command))
            g_ptr_array_add(names, (gpointer)(*command)->name);
    g_autofree char *suggestion = br_suggest(name, names);
    br_print_error("there is no command '%s'%s", name, suggestion);
    br_print_note("'benchrun --help' lists the commands.");
    return BR_EXIT_USAGE;
}

static int run_command(char **argv)
{
    const BrCommand *command = br_command_find(argv[0]);
    if (!command)
        return refuse_unknown(argv[0]);
    g_autoptr(GError) error = NULL;
    const int code = command->run(command, argv, &error);
    if (!error)
        return code;
    if (error->domain == DESCRIBED)
        return BR_EXIT_OK;
    br_print_error("%s", error->message);
    if (!g_error_matches(error, BR_ERROR, BR_ERROR_USAGE))
        return BR_EXIT_FAILED;
    br_print_note("'benchrun %s --help' describes the command.", command->name);
    return BR_EXIT_USAGE;
}

static int dispatch(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        return BR_EXIT_USAGE;
    }
    if (g_str_equal(words[0], "--version") || g_str_equal(words[0], "version")) {
        puts("benchrun " BR_VERSION);
        return BR_EXIT_OK;
    }
    static const char *const help[] = {"--help", "-h", "help", NULL};
    if (!g_strv_contains(help, words[0]))
        return run_command(words);
    if (words[1] && !g_strv_contains(help, words[1]))
        return run_command((char *[]){words[1], (char[]){"--help"}, NULL});
    print_overview(stdout);
    return BR_EXIT_OK;
}

int br_command_main(char **argv)
{
    const int code = dispatch(argv + 1);
    g_autoptr(GError) error = NULL;
    if (br_output_finish(&error))
        return code;
    br_print_error("%s", error->message);
    return BR_EXIT_FAILED;
}
