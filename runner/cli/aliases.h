/* The Phoronix Test Suite's verbs, as other names for benchrun's commands. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *command;
    char *(*translate)(const char *operand); /* for the operands before the first option; may be NULL */
    void (*add_options)(GStrvBuilder *words, char **argv); /* what the verb implies; may be NULL */
} BrAlias;

/* A NULL name ends the list. */
extern const BrAlias br_aliases[];

/* NULL when there is no such alias. */
const BrAlias *br_alias_find(const char *name);

/* The command line that `argv`, which starts with the alias, stands for. */
GStrv br_alias_expand(const BrAlias *alias, char **argv);
