/* What may stand for a placeholder of a command's description, such as SOURCE or TEST|SUITE|DIR. */
#pragma once

#include "runner/cli/command.h"

typedef struct {
    const char *typed;  /* only words that start so are kept */
    const char *prefix; /* put before each word: "--format=", or "" */
    GString *lines;     /* WORD, a tab and a description, which may be empty */
    gboolean files;     /* the shell should offer files too */
    gboolean folders;
} BrCandidates;

void br_candidates_add(BrCandidates *candidates, const char *word, const char *description);

/* Words in lower case stand for themselves, and an unknown placeholder for nothing. This reads the store and
 * the profile folders, and never the network or a driver. */
void br_candidates_for_placeholder(BrCandidates *candidates, const char *placeholder);

/* The choices that the command's help lists for the option, else those of its placeholder. */
void br_candidates_for_option(BrCandidates *candidates, const BrCommand *command,
                              const BrCommandOption *option);
