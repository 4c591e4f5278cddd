/* The scripts in packaging/completions ask this, so they know no command or option themselves. */
#include <stdio.h>
#include <string.h>

#include "runner/cli/aliases.h"
#include "runner/cli/candidates.h"
#include "runner/cli/command.h"

static void add_commands(BrCandidates *candidates, const BrCommand *const *commands)
{
    for (const BrCommand *const *command = commands; *command; command++)
        if (!(*command)->hidden)
            br_candidates_add(candidates, (*command)->name, (*command)->summary);
}

static void add_options(BrCandidates *candidates, const GArray *options)
{
    for (guint i = 0; i < options->len; i++) {
        const BrCommandOption *option = &g_array_index(options, BrCommandOption, i);
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        br_candidates_add(candidates, word, option->help);
    }
}

/* The option that `word` names, if it takes a value. */
static const BrCommandOption *find_valued(const GArray *options, const char *word)
{
    for (guint i = 0; i < options->len; i++) {
        const BrCommandOption *option = &g_array_index(options, BrCommandOption, i);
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
static void add_joined_values(BrCandidates *candidates, const BrCommand *command, const GArray *options,
                              const char *equals)
{
    g_autofree char *name = g_strndup(candidates->typed, equals - candidates->typed);
    g_autofree char *prefix = g_strconcat(name, "=", NULL);
    const BrCommandOption *option = find_valued(options, name);
    BrCandidates values = {.typed = equals + 1, .prefix = prefix, .lines = candidates->lines};
    if (option)
        br_candidates_for_option(&values, command, option);
    candidates->files = values.files;
    candidates->folders = values.folders;
}

static void add_operands(BrCandidates *candidates, const BrCommand *command, guint position)
{
    if (position >= command->max_operands)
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
    g_autoptr(GArray) options = br_command_options(command);
    const BrCommandOption *awaited = NULL;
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
            awaited = find_valued(options, *words);
    }
    const char *equals = strchr(*words, '=');
    if (awaited)
        br_candidates_for_option(candidates, command, awaited);
    else if (past_separator || **words != '-')
        add_operands(candidates, command, position);
    else if (equals)
        add_joined_values(candidates, command, options, equals);
    else
        add_options(candidates, options);
}

static void add_for_line(BrCandidates *candidates, const BrCommand *const *commands, char **words,
                         guint count)
{
    const BrAlias *alias = br_alias_find(words[0]);
    const BrCommand *command = br_command_find(commands, alias ? alias->command : words[0]);
    if (count == 1 && *words[0] == '-') {
        br_candidates_add(candidates, "--help", "List the commands");
        br_candidates_add(candidates, "--version", "Print the version");
    } else if (count == 1 || (count == 2 && g_str_equal(words[0], "help"))) {
        add_commands(candidates, commands);
    } else if (command && !br_command_is_internal(command)) {
        BrCommand offered = *command;
        offered.max_operands = alias ? 0 : command->max_operands; /* an alias reads names in its own way */
        add_arguments(candidates, &offered, words + 1);
    }
}

static int run(const BrCall *call, GError **error)
{
    const guint count = g_strv_length(call->rest);
    if (count == 0) {
        br_fail(error, BR_ERROR_USAGE, "%s needs WORD...", call->argv[0]);
        return BR_EXIT_USAGE;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    BrCandidates candidates = {.typed = call->rest[count - 1], .prefix = "", .lines = lines};
    add_for_line(&candidates, call->commands, call->rest, count);
    printf("%s\n%s", candidates.files ? "files" : candidates.folders ? "folders" : "none", lines->str);
    return BR_EXIT_OK;
}

/* Takes a command line up to the cursor. Prints which paths the shell should add (files, folders or none),
 * then a line for each word that the last may become, with a tab and a description. */
const BrCommand br_command_complete = {
    .name = "__complete",
    .operands = "WORD...",
    .unparsed_from = "", /* all the words are another command's */
    .hidden = TRUE,
    .run = run,
};
