/* Finding, in a log, the word that stands where a template has its key. */
#pragma once

#include "runner/profile/output/label.h"
#include "runner/profile/output/rule.h"

/* A word that may be the result. All of it is borrowed, for one call. */
typedef struct {
    const char *word;
    BrSpot log, template;      /* of the word, and of the key */
    BrHeader *header;          /* or NULL */
    const char *template_tail; /* text that is glued to the end of the key, or "" */
    const char *line;
    gsize line_offset; /* in the log */
} BrCandidate;

/* Returns whether the search should go on. */
typedef gboolean (*BrCandidateFunc)(const BrCandidate *candidate, gpointer data);

/* Calls `visit` for each line of `log` that the rule selects, last first. `log` starts with a newline. With
 * `is_main` false, `key` is that of a minimum or maximum: it must be in the template, and only its position
 * counts. */
void br_template_search(const BrRule *rule, const char *key, gboolean is_main, const char *log,
                        BrCandidateFunc visit, gpointer data);
