/* Commands. commands/NAME.c defines `br_command_NAME`. */
#pragma once

#include "runner/cli/usage.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/option.h"

typedef struct BrCommand BrCommand;
struct BrCommand {
    const char *name;
    const char *operands;     /* "SOURCE..." */
    const char *summary;      /* one line, for the list of commands */
    const char *help;         /* what --help prints after the options, with examples; ASCII */
    char *(*more_help)(void); /* makes what follows `help`; may be NULL */
    guint min_operands;
    guint max_operands; /* BR_ANY for no limit */
    gboolean hidden;    /* left out of the list of commands */

    /* `argv` starts with the command's name and ends with NULL. Returns the exit code, unless it sets
     * `error`, which then decides it. `error` is never NULL. */
    int (*run)(const BrCommand *command, char **argv, GError **error);
};

#define BR_ANY G_MAXUINT

/* Parses the options in `entries` (which may be NULL) and returns the operands, or NULL with a usage error.
 * For --help it prints the help, and returns NULL with an error that br_command_main() takes for success.
 * A command calls this before it does anything else: the manual and the completions learn its options so. */
GStrv br_command_parse(const BrCommand *command, char **argv, const GOptionEntry *entries, GError **error);

/* The same for a command that prints data: after `entries` it also takes --format text|json. */
GStrv br_command_parse_text_or_json(const BrCommand *command, char **argv, const GOptionEntry *entries,
                                    gboolean *json, GError **error);

/* All commands; NULL ends the list. */
extern const BrCommand *const br_commands[];

/* NULL when there is no such command. */
const BrCommand *br_command_find(const char *name);

/* Whether it serves the build or the shells' completion, and so is never offered to a user. */
gboolean br_command_is_internal(const BrCommand *command);

/* What the command's --help would show. */
BrUsage *br_command_usage(const BrCommand *command);

/* Runs a command line, prints any error and returns the exit code. */
int br_command_main(char **argv);
