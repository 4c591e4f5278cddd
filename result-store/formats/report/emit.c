#include "result-store/formats/report/emit.h"

#include <string.h>

#include "result-store/model/printable.h"

/* Appends one character of `text`, which `at` points to. */
typedef void (*Escape)(GString *out, gunichar character, const char *text, const char *at);

static void escape_xml(GString *out, gunichar character, G_GNUC_UNUSED const char *text,
                       G_GNUC_UNUSED const char *at)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    if (character < G_N_ELEMENTS(entities) && entities[character])
        g_string_append(out, entities[character]);
    else
        g_string_append_unichar(out, character);
}

/* Some characters matter only where a line starts, as the markers of lists do. */
static gboolean starts_block(const char *text, const char *at)
{
    if (*at == '.' || *at == ')')
        return (at[1] == ' ' || !at[1]) && at > text && text + strspn(text, "0123456789") == at;
    return at == text && (*at == '-' || *at == '+') && !g_ascii_isdigit(at[1]);
}

static void escape_markdown(GString *out, gunichar character, const char *text, const char *at)
{
    if (strchr("\\`*_[]|#~$", *at) || starts_block(text, at))
        g_string_append_c(out, '\\');
    if (strchr("&<>", *at))
        escape_xml(out, character, text, at);
    else
        g_string_append_unichar(out, character);
}

static void escape_latex(GString *out, gunichar character, G_GNUC_UNUSED const char *text, const char *at)
{
    static const char *const commands[] = {
        ['\\'] = "\\textbackslash{}", ['~'] = "\\textasciitilde{}", ['^'] = "\\textasciicircum{}",
        ['<'] = "\\textless{}",       ['>'] = "\\textgreater{}",    ['|'] = "\\textbar{}",
        ['`'] = "\\textasciigrave{}"};
    if (character > 0x7f)
        g_string_append_printf(out, "\\unicode{%04X}{%.*s}", character, (int)(g_utf8_next_char(at) - at), at);
    else if (character < G_N_ELEMENTS(commands) && commands[character])
        g_string_append(out, commands[character]);
    else if (strchr("#$%&_{}", (int)character))
        g_string_append_printf(out, "\\%c", *at);
    else if (strchr("[]*", (int)character)) /* which a \\ before them would take as its argument */
        g_string_append_printf(out, "{%c}", *at);
    else if (strchr("-,'", (int)character) && at[1] == *at) /* which would join into a ligature */
        g_string_append_printf(out, "%c{}", *at);
    else
        g_string_append_c(out, (char)character);
}

static void append_escaped(GString *out, Escape escape, const char *text)
{
    g_autofree char *repaired = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    text = repaired ? repaired : text;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (br_is_unprintable(character))
            g_string_append_c(out, ' ');
        else
            escape(out, character, text, at);
    }
}

static void emit(GString *out, Escape escape, const char *format, va_list arguments)
{
    for (const char *percent; (percent = strchr(format, '%'));) {
        g_string_append_len(out, format, percent - format);
        format = percent + 1 + strspn(percent + 1, ".0123456789") + 1;
        char conversion[8], number[G_ASCII_DTOSTR_BUF_SIZE];
        switch (format[-1]) {
        case 's':
            append_escaped(out, escape, va_arg(arguments, const char *));
            break;
        case 'd':
        case 'u':
            g_snprintf(number, sizeof number, format[-1] == 'd' ? "%d" : "%u", va_arg(arguments, int));
            g_string_append(out, number);
            break;
        case 'f':
        case 'g':
            g_strlcpy(conversion, percent, MIN((gsize)(format - percent) + 1, sizeof conversion));
            g_string_append(out,
                            g_ascii_formatd(number, sizeof number, conversion, va_arg(arguments, double)));
            break;
        default:
            g_assert(format[-1] == '%');
            g_string_append_c(out, '%');
        }
    }
    g_string_append(out, format);
}

#define DEFINE_EMITTER(language)                                                                             \
    void br_emit_##language(GString *out, const char *format, ...)                                           \
    {                                                                                                        \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        emit(out, escape_##language, format, arguments);                                                     \
        va_end(arguments);                                                                                   \
    }

DEFINE_EMITTER(xml)
DEFINE_EMITTER(markdown)
DEFINE_EMITTER(latex)
