#include "runner/terminal/spaces.h"

#include <string.h>

#define GROUP_DIGITS 3

static gsize space_length(const char *at)
{
    static const char *const spaces[] = {"\u00a0", "\u2007", "\u202f"};
    for (gsize i = 0; (guchar)*at >= 0x80 && i < G_N_ELEMENTS(spaces); i++)
        if (strncmp(at, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

char *br_plain_spaces(char *text, gboolean figures)
{
    char *out = text;
    for (const char *at = text; *at;) {
        const gsize length = space_length(at);
        if (length == 0 || (figures && out > text && g_ascii_isdigit(out[-1]) &&
                            strspn(at + length, G_CSET_DIGITS) == GROUP_DIGITS)) {
            *out++ = *at++;
        } else {
            *out++ = ' ';
            at += length;
        }
    }
    *out = '\0';
    return text;
}
