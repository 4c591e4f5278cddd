/* Text for a shell to read. */
#pragma once

#include <glib.h>

/* `text` as one literal word, quoted only if it needs that. */
char *br_shell_word(const char *text);

/* "benchrun" and the words, as a user would type them. */
char *br_command_line(const char *const *words);
