#include "result-store/formats/report/lettering.h"

#include <string.h>

static double character_width(gunichar character)
{
    static const struct {
        const char *characters;
        double ems;
    } kinds[] = {{" ',./:;IJ\\ijl|", 0.34}, {"!()-[]frt", 0.42}, {"%@MWmw", 1}, {"#&+<=>^~", 0.84}};
    if (character >= 0x80)
        return BR_FONT_SIZE * (g_unichar_iswide(character) ? 1.3 : g_unichar_isupper(character) ? 1.1 : 0.9);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strchr(kinds[i].characters, (int)character))
            return BR_FONT_SIZE * kinds[i].ems;
    return BR_FONT_SIZE *
           (g_ascii_isupper(character) ? (strchr("CDGHNOQU", (int)character) ? 0.79 : 0.7) : 0.64);
}

double br_text_width(const char *text)
{
    double width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += character_width(g_utf8_get_char(at));
    return width;
}

/* Where the line that starts at `text` ends: at a space, else after punctuation, else where it is full. */
static const char *end_of_line(const char *text, double width)
{
    const char *space = NULL, *punctuation = NULL;
    double used = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        used += character_width(g_utf8_get_char(at));
        space = *at == ' ' && at > text ? at : space;
        if (used > width && at > text)
            return space ? space : punctuation ? punctuation : at;
        punctuation = strchr("-_/:,", *at) ? at + 1 : punctuation;
    }
    return text + strlen(text);
}

GStrv br_text_wrap(const char *text, double width)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    const char *at = valid;
    do {
        const char *end = end_of_line(at, width + 0.01); /* so that a text fits its own width */
        g_autofree char *line = g_strndup(at, (gsize)(end - at));
        g_strv_builder_add(lines, line);
        at = end + strspn(end, " ");
    } while (*at);
    return g_strv_builder_end(lines);
}
