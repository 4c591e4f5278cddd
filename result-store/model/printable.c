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

#define EMOJI_FORM 0xFE0F /* makes the character before it wide */

static guint width_at(const char *at)
{
    const gunichar character = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) || g_utf8_get_char(g_utf8_next_char(at)) == EMOJI_FORM ? 2 : 1;
}

guint br_columns_of(const char *text)
{
    guint width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += width_at(at);
    return width;
}

gsize br_bytes_fitting(const char *text, guint room)
{
    const char *at = text;
    for (guint width = 0; *at && (width += width_at(at)) <= room;)
        at = g_utf8_next_char(at);
    return (gsize)(at - text);
}
