/* The words of the text export that are known by their shape, whatever line they are on. */
#pragma once

#include "result-store/model/row.h"

#define BR_TEXT_HIB "> Higher Is Better"
#define BR_TEXT_LIB "< Lower Is Better"
#define BR_TEXT_NO_UNIT "(no unit)"
#define BR_TEXT_NOT_RESULTS "are not results" /* in the warning of lines that have no known shape */

/* What follows an identity's name: " ... 1.25 |====", " . PASS", " . MIN: 1  AVG: 2  MAX: 3" or
 * " . failed [reason]". */
typedef struct {
    const char *start; /* the space before the dots */
    const char *figure;
    const char *end;
} BrTextEntry;

/* The first entry at or after `text`. */
gboolean br_text_find_entry(const char *text, BrTextEntry *entry);

/* The entry of a line that ends with its number, as when the bar was trimmed off: "a ... 1.25". */
gboolean br_text_find_bare_entry(const char *line, BrTextEntry *entry);

/* NULL, with the cause, when its figure starts like a number and is none. */
BrValue *br_text_entry_value(const BrTextEntry *entry, GError **error);

/* The first "> Higher Is Better" or "< Lower Is Better" in `text`, or NULL. Sets `end` to what follows it. */
const char *br_text_find_direction(const char *text, const char **end);

/* Whether the word at `word` is a program's version: "1.1.2", "2017-01-13", "v2.0". */
gboolean br_text_is_version(const char *word);

/* Cuts such a version off the end of `title` and returns it, or NULL. */
const char *br_text_cut_version(char *title);
