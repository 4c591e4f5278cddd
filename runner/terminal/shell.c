#include "runner/terminal/shell.h"

#include <string.h>

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/._-+:,=@%"

char *br_shell_word(const char *text)
{
    return *text && !text[strspn(text, PLAIN_CHARACTERS)] ? g_strdup(text) : g_shell_quote(text);
}

char *br_command_line(const char *const *words)
{
    GString *line = g_string_new("benchrun");
    for (; *words; words++) {
        g_autofree char *word = br_shell_word(*words);
        g_string_append_printf(line, " %s", word);
    }
    return g_string_free(line, FALSE);
}
