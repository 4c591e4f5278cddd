/* The elements and words of definitions. A run ignores any other, so a mistyped one would go unseen. */
#pragma once

#include "runner/profile/definition.h"

/* Adds a warning (char *) for each element or word that means nothing in the definition `file_name` of
 * `folder`. A file that is absent or malformed gets none. */
void br_vocabulary_check(const char *folder, const char *file_name, GPtrArray *warnings);
