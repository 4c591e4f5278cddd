/* No-break spaces, which text gets by being copied from a web page or a word processor. */
#pragma once

#include <glib.h>

/* Turns them into spaces, in place. In text that has `figures`, one that groups a number's thousands stays,
 * lest 1 234 be read as 1. */
char *br_plain_spaces(char *text, gboolean figures);
