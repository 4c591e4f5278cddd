#include "runner/cli/command.h"

#include <stdio.h>
#include <string.h>

#include "runner/cli/aliases.h"
#include "runner/terminal/output.h"
#include "runner/terminal/suggest.h"
#include "runner/terminal/wrap.h"

/* What a command line is parsed into. */
typedef struct {
    char *format;
    max_align_t own[]; /* the struct that the command's table describes */
} Values;

const BrCommand *br_command_find(const BrCommand *const *commands, const char *name)
{
    while (*commands && !g_str_equal(name, (*commands)->name))
        commands++;
    return *commands;
}

gboolean br_command_is_internal(const BrCommand *command)
{
    return g_str_has_prefix(command->name, "__");
}

/* The command's table for Values. */
static GArray *declared_options(const BrCommand *command)
{
    static const BrCommandOption format =
        BR_OPTION(Values, format, "format", "FORMAT", "text (the default) or json");
    const BrCommandOption own[] = {BR_OPTION_GROUP(Values, own, command->options), {0}};
    GArray *options = br_options_flatten(own);
    return command->text_or_json ? g_array_append_val(options, format) : options;
}

GArray *br_command_options(const BrCommand *command)
{
    static const BrCommandOption help = {.name = "help", .letter = 'h', .help = "Describe the command"};
    return g_array_append_val(declared_options(command), help);
}

char *br_command_option_label(const BrCommandOption *option)
{
    GString *label = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(label, "-%c, ", option->letter);
    g_string_append_printf(label, "--%s", option->name);
    if (option->value)
        g_string_append_printf(label, "=%s", option->value);
    return g_string_free(label, FALSE);
}

char *br_command_help(const BrCommand *command)
{
    g_autofree char *more = command->more_help ? command->more_help() : NULL;
    return g_strconcat(command->help ? command->help : "", more, NULL);
}

static void print_fitted(const GString *text, FILE *stream)
{
    g_autofree char *fitted = br_wrap_paragraphs(text->str, br_output_columns(stream));
    fputs(fitted, stream);
}

static void print_usage(const BrCommand *command)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Usage: benchrun %s [OPTION...]%s%s\n\n%s\n\nOptions:\n", command->name,
                    *command->operands ? " " : "", command->operands, command->summary);
    g_autoptr(GArray) options = br_command_options(command);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    int width = 0;
    for (guint i = 0; i < options->len; i++) {
        g_ptr_array_add(labels, br_command_option_label(&g_array_index(options, BrCommandOption, i)));
        width = MAX(width, (int)strlen(labels->pdata[i]));
    }
    for (guint i = 0; i < labels->len; i++)
        g_string_append_printf(text, "  %-*s  %s\n", width, (char *)labels->pdata[i],
                               g_array_index(options, BrCommandOption, i).help);
    g_autofree char *help = br_command_help(command);
    if (*help)
        g_string_append_printf(text, "\n%s", help);
    print_fitted(text, stdout);
}

static gboolean check_call(const BrCommand *command, GStrv operands, const char *format, GError **error)
{
    const guint count = g_strv_length(operands);
    if (count < command->min_operands)
        return br_fail(error, BR_ERROR_USAGE, "%s needs %s", command->name, command->operands);
    if (count > command->max_operands)
        return br_fail(error, BR_ERROR_USAGE, "%s does not take '%s'", command->name,
                       operands[command->max_operands]);
    return !format || g_str_equal(format, "text") || g_str_equal(format, "json") ||
           br_fail(error, BR_ERROR_USAGE, "--format takes text or json, not '%s'", format);
}

/* `argv` starts with the command's name. */
static int parse_and_run(const BrCommand *command, const BrCommand *const *commands, char **argv,
                         GError **error)
{
    char **rest = argv + 1;
    while (*rest && !(command->unparsed_from && g_str_has_prefix(*rest, command->unparsed_from)))
        rest++;
    g_autofree char **words = g_new0(char *, rest - argv + 1);
    memcpy(words, argv, (rest - argv) * sizeof *words);

    g_autoptr(GArray) options = declared_options(command);
    const BrCommandOption *table = &g_array_index(options, BrCommandOption, 0);
    g_autofree Values *values = g_malloc0(sizeof(Values) + command->options_size);
    gboolean help = FALSE;
    g_auto(GStrv) operands = br_options_parse(table, values, words, &help, error);
    const BrCall call = {.commands = commands,
                         .argv = argv,
                         .rest = rest,
                         .operands = operands,
                         .options = values->own,
                         .json = g_strcmp0(values->format, "json") == 0};
    int code = BR_EXIT_OK;
    if (help && operands)
        print_usage(command);
    else if (operands && check_call(command, operands, values->format, error))
        code = command->run(&call, error);
    br_options_clear(table, values);
    return code;
}

static void print_overview(const BrCommand *const *commands, FILE *stream)
{
    g_autoptr(GString) text = g_string_new(
        "Usage: benchrun COMMAND [OPTION...]\n\n"
        "Runs benchmarks several times, keeps every trial, and says which differences are real.\n\n"
        "Commands:\n");
    for (const BrCommand *const *command = commands; *command; command++)
        if (!(*command)->hidden)
            g_string_append_printf(text, "  %-9s  %s\n", (*command)->name, (*command)->summary);
    g_string_append(
        text,
        "\nTo begin:\n"
        "  benchrun run opencl-suite --save result-a\n"
        "  benchrun run opencl-suite --save result-b\n"
        "  benchrun compare result-a result-b\n\n"
        "'benchrun COMMAND --help' describes a command, and 'benchrun --version' prints the version.\n");
    print_fitted(text, stream);
}

static int refuse_unknown(const BrCommand *const *commands, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const BrCommand *const *command = commands; *command; command++)
        if (!br_command_is_internal(*command))
            g_ptr_array_add(names, (gpointer)(*command)->name);
    for (const BrAlias *alias = br_aliases; alias->name; alias++)
        g_ptr_array_add(names, (gpointer)alias->name);
    g_autofree char *suggestion = br_suggest(name, names);
    br_print_error("there is no command '%s'%s", name, suggestion);
    br_print_note("'benchrun --help' lists the commands.");
    return BR_EXIT_USAGE;
}

static int run_command(const BrCommand *const *commands, char **argv)
{
    const BrAlias *alias = br_alias_find(argv[0]);
    const BrCommand *command = br_command_find(commands, alias ? alias->command : argv[0]);
    if (!command)
        return refuse_unknown(commands, argv[0]);
    g_auto(GStrv) words = alias ? br_alias_expand(alias, argv) : g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    const int code = parse_and_run(command, commands, words, &error);
    if (!error)
        return code;
    br_print_error("%s", error->message);
    if (!g_error_matches(error, BR_ERROR, BR_ERROR_USAGE))
        return BR_EXIT_FAILED;
    br_print_note("'benchrun %s --help' describes the command.", argv[0]);
    return BR_EXIT_USAGE;
}

static int dispatch(const BrCommand *const *commands, char **words)
{
    if (!words[0]) {
        print_overview(commands, stderr);
        return BR_EXIT_USAGE;
    }
    if (g_str_equal(words[0], "--version") || g_str_equal(words[0], "version")) {
        puts("benchrun " BR_VERSION);
        return BR_EXIT_OK;
    }
    static const char *const help[] = {"--help", "-h", "help", NULL};
    if (!g_strv_contains(help, words[0]))
        return run_command(commands, words);
    if (words[1] && !g_strv_contains(help, words[1]))
        return run_command(commands, (char *[]){words[1], (char[]){"--help"}, NULL});
    print_overview(commands, stdout);
    return BR_EXIT_OK;
}

int br_command_main(const BrCommand *const *commands, char **argv)
{
    const int code = dispatch(commands, argv + 1);
    g_autoptr(GError) error = NULL;
    if (br_output_finish(&error))
        return code;
    br_print_error("%s", error->message);
    return BR_EXIT_FAILED;
}
