/* The scripts in packaging/completions ask this, so they know no command or option themselves. */
#include <stdio.h>
#include <string.h>

#include "runner/cli/candidates.h"
#include "runner/cli/command.h"

static void add_commands(BrCandidates *candidates)
{
    for (const BrCommand *const *command = br_commands; *command; command++)
        if (!(*command)->hidden)
            br_candidates_add(candidates, (*command)->name, (*command)->summary);
}

static void add_options(BrCandidates *candidates, const BrUsage *usage)
{
    for (guint i = 0; i < usage->options->len; i++) {
        const BrUsageOption *option = usage->options->pdata[i];
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        br_candidates_add(candidates, word, option->help);
    }
}

/* The option that `word` names, if it takes a value. */
static const BrUsageOption *find_valued(const BrUsage *usage, const char *word)
{
    for (guint i = 0; i < usage->options->len; i++) {
        const BrUsageOption *option = usage->options->pdata[i];
        const gboolean named =
            g_str_has_prefix(word, "--")
                ? g_str_equal(word + 2, option->name)
                : option->letter && g_str_equal(word, ((char[]){'-', option->letter, '\0'}));
        if (named && option->value)
            return option;
    }
    return NULL;
}

/* For --NAME=VALUE as one word. */
static void add_joined_values(BrCandidates *candidates, const BrUsage *usage, const char *equals)
{
    g_autofree char *name = g_strndup(candidates->typed, equals - candidates->typed);
    g_autofree char *prefix = g_strconcat(name, "=", NULL);
    const BrUsageOption *option = find_valued(usage, name);
    BrCandidates values = {.typed = equals + 1, .prefix = prefix, .lines = candidates->lines};
    if (option)
        br_candidates_for_option(&values, usage, option);
    candidates->files = values.files;
    candidates->folders = values.folders;
}

static void add_operands(BrCandidates *candidates, const BrCommand *command, guint position)
{
    if (!command->operands || position >= command->max_operands)
        return;
    g_auto(GStrv) placeholders = g_strsplit(command->operands, " ", -1);
    for (guint i = 0; placeholders[i]; i++) {
        if (i == position || strstr(placeholders[i], "...")) {
            br_candidates_for_placeholder(candidates, placeholders[i]);
            return;
        }
    }
}

/* `words` are those after the command's name; the last is being typed. */
static void add_arguments(BrCandidates *candidates, const BrCommand *command, char **words)
{
    g_autoptr(BrUsage) usage = br_command_usage(command);
    const BrUsageOption *awaited = NULL;
    gboolean past_separator = FALSE;
    guint position = 0;
    for (; words[1]; words++) {
        if (awaited)
            awaited = NULL;
        else if (past_separator || **words != '-' || g_str_equal(*words, "-"))
            position++;
        else if (g_str_equal(*words, "--"))
            past_separator = TRUE;
        else
            awaited = find_valued(usage, *words);
    }
    const char *equals = strchr(*words, '=');
    if (awaited)
        br_candidates_for_option(candidates, usage, awaited);
    else if (past_separator || **words != '-')
        add_operands(candidates, command, position);
    else if (equals)
        add_joined_values(candidates, usage, equals);
    else
        add_options(candidates, usage);
}

static void add_for_line(BrCandidates *candidates, char **words, guint count)
{
    const BrCommand *command = br_command_find(words[0]);
    if (count == 1 && *words[0] == '-') {
        br_candidates_add(candidates, "--help", "List the commands");
        br_candidates_add(candidates, "--version", "Print the version");
    } else if (count == 1 || (count == 2 && g_str_equal(words[0], "help"))) {
        add_commands(candidates);
    } else if (command && !br_command_is_internal(command)) {
        add_arguments(candidates, command, words + 1);
    }
}

/* The words are another command's, so they are not parsed as options. */
static int run(const BrCommand *command, char **argv, GError **error)
{
    const guint count = g_strv_length(argv + 1);
    if (count == 0) {
        br_fail(error, BR_ERROR_USAGE, "%s needs %s", command->name, command->operands);
        return BR_EXIT_USAGE;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    BrCandidates candidates = {.typed = argv[count], .prefix = "", .lines = lines};
    add_for_line(&candidates, argv + 1, count);
    printf("%s\n%s", candidates.files ? "files" : candidates.folders ? "folders" : "none", lines->str);
    return BR_EXIT_OK;
}

/* Takes a command line up to the cursor. Prints which paths the shell should add (files, folders or none),
 * then a line for each word that the last may become, with a tab and a description. */
const BrCommand br_command_complete = {
    .name = "__complete",
    .operands = "WORD...",
    .hidden = TRUE,
    .run = run,
};
