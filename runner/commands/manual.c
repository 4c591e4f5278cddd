/* The build makes the manual page with this. */
#include <stdio.h>
#include <string.h>

#include "runner/cli/command.h"

#define COMMANDS_MARK "@COMMANDS@\n"

static void print_escaped(const char *text)
{
    fputs("\\&", stdout); /* so that a dot at the start is no request */
    for (; *text; text++) {
        const char *escape = *text == '\\' ? "\\e" : *text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : NULL;
        fputs(escape ? escape : (char[]){*text, '\0'}, stdout);
    }
}

static void print_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_escaped(text);
    puts(after);
}

/* Prose is filled. Indented lines are examples or tables, and keep their breaks. */
static void print_help(const char *help)
{
    g_auto(GStrv) lines = g_strsplit(help, "\n", -1);
    gboolean starts_paragraph = TRUE;
    for (char **line = lines; *line; line++) {
        if (**line && starts_paragraph)
            puts(".PP");
        starts_paragraph = !**line;
        if (**line == ' ')
            print_line(".in +6n\n.ti -6n\n", *line, "\n.in");
        else if (**line)
            print_line("", *line, "");
    }
}

static void print_command(const BrCommand *command)
{
    g_autofree char *heading = g_strjoin(" ", "benchrun", command->name, command->operands, NULL);
    print_line(".SS ", g_strchomp(heading), "");
    print_line("", command->summary, ".");
    g_autoptr(GArray) options = br_command_options(command);
    /* The page describes the last one, --help, once for all commands. */
    for (guint i = 0; i + 1 < options->len; i++) {
        const BrCommandOption *option = &g_array_index(options, BrCommandOption, i);
        g_autofree char *label = br_command_option_label(option);
        print_line(".TP\n\\fB", label, "\\fR");
        print_line("", option->help, "");
    }
    g_autofree char *help = br_command_help(command);
    print_help(help);
}

static int run(const BrCall *call, GError **error)
{
    g_autofree char *frame = NULL;
    if (!g_file_get_contents(call->operands[0], &frame, NULL, error))
        return BR_EXIT_FAILED;
    const char *mark = strstr(frame, COMMANDS_MARK);
    if (!mark) {
        br_fail(error, BR_ERROR_INPUT, "%s: no line reads @COMMANDS@", call->operands[0]);
        return BR_EXIT_FAILED;
    }
    fwrite(frame, 1, mark - frame, stdout);
    for (const BrCommand *const *listed = call->commands; *listed; listed++)
        if (!(*listed)->hidden)
            print_command(*listed);
    fputs(mark + strlen(COMMANDS_MARK), stdout);
    return BR_EXIT_OK;
}

const BrCommand br_command_manual = {
    .name = "__manual",
    .operands = "FILE",
    .summary = "Print a manual page, with every command's help in place of its line @COMMANDS@",
    .min_operands = 1,
    .max_operands = 1,
    .hidden = TRUE,
    .run = run,
};
