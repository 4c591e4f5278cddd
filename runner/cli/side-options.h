/* The end of ab's command line: each --side, with the options that follow it. */
#pragma once

#include "runner/cli/command.h"
#include "runner/cli/run-options.h"

#define BR_SIDE_OPTION "--side"

typedef struct {
    char *id, *device, *api, *command;
    GStrv variables;
    char *format; /* of the whole command, but at the end of the line it cannot be misread */
} BrSideOptions;

/* An array of two or more BrSideOptions with different ids, or NULL with a usage error. `words` start with
 * the first --side. `command` tells a misplaced option from an unknown one. With -h or --help among the words
 * it sets `help`, and returns NULL. */
GPtrArray *br_side_options_parse(char **words, const BrCommand *command, gboolean *help, GError **error);

/* The options of all sides with those of one over them. It borrows from both, but the caller frees
 * `variables`. */
BrRunOptions br_side_options_over(const BrSideOptions *side, const BrRunOptions *shared);
