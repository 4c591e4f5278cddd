/* Commands. commands/NAME.c defines `br_command_NAME`. --help, the manual page and the completions are all
 * made from that definition. */
#pragma once

#include "runner/terminal/exit-code.h"
#include "runner/terminal/option.h"

typedef struct BrCommand BrCommand;

/* A parsed command line. A command borrows all of it. */
typedef struct {
    const BrCommand *const *commands; /* all that the program has; NULL ends the list */
    char **argv;                      /* as typed, from the command's name on */
    char **rest;                      /* its end, which `unparsed_from` kept from parsing; may be empty */
    GStrv operands;
    gpointer options; /* the struct that the command's table describes */
    gboolean json;    /* --format json */
} BrCall;

struct BrCommand {
    const char *name;
    const char *operands;     /* "SOURCE..." */
    const char *summary;      /* one line, for the list of commands */
    const char *help;         /* what --help prints after the options, with examples; ASCII */
    char *(*more_help)(void); /* makes what follows `help`; may be NULL */
    guint min_operands;
    guint max_operands;             /* BR_ANY for no limit */
    const BrCommandOption *options; /* may be NULL; set with BR_TAKES_OPTIONS */
    gsize options_size;             /* of the struct that `options` describes */
    const char *unparsed_from;      /* if set, parsing ends before the first word that starts so */
    gboolean text_or_json;          /* it also takes --format text|json */
    gboolean hidden;                /* left out of the list of commands */

    /* Returns the exit code, unless it sets `error`, which then decides it. `error` is never NULL. */
    int (*run)(const BrCall *call, GError **error);
};

#define BR_ANY G_MAXUINT
#define BR_TAKES_OPTIONS(Type, table) .options = (table), .options_size = sizeof(Type)

/* NULL when there is no such command. */
const BrCommand *br_command_find(const BrCommand *const *commands, const char *name);

/* Whether it serves the build or the shells' completion, and so is never offered to a user. */
gboolean br_command_is_internal(const BrCommand *command);

/* Each BrCommandOption that the command takes. --help is the last. */
GArray *br_command_options(const BrCommand *command);

/* "-o, --output=FILE" */
char *br_command_option_label(const BrCommandOption *option);

/* The text after the options; may be empty. */
char *br_command_help(const BrCommand *command);

/* Runs a command line, prints any error and returns the exit code. NULL ends `commands`. */
int br_command_main(const BrCommand *const *commands, char **argv);
