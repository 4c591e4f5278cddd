#pragma once

#include <glib.h>

/* "; did you mean 'NAME'?" for the one of `names` (of char *) that `typed` is nearest to, or "" when none is
 * near. */
char *br_suggest(const char *typed, const GPtrArray *names);
