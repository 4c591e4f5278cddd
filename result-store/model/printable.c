#include "result-store/model/printable.h"

#include <string.h>

gboolean br_is_unprintable(gunichar character)
{
    if (character < 0x80)
        return g_ascii_iscntrl(character);
    return g_unichar_iscntrl(character) || character == 0x061c || character == 0x200e ||
           character == 0x200f || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfffe || character == 0xffff;
}

char *br_printable(const char *text, const char *kept)
{
    char *printable = g_utf8_make_valid(text, -1), *out = printable;
    for (const char *at = printable, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (br_is_unprintable(g_utf8_get_char(at)) && !strchr(kept, *at))
            *out++ = ' ';
        else
            while (at < next)
                *out++ = *at++;
    }
    *out = '\0';
    return printable;
}
