#include "result-store/formats/common/plain-text.h"

#include <errno.h>
#include <string.h>

#define ESCAPE '\x1b'
#define DOS_END_OF_FILE '\x1a'
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SNIFFED_BYTES 4096

/* "UTF-16LE", "UTF-16BE" or NULL. Neither GLib nor uchardet knows UTF-16 without a mark, but its NULs give it
 * away, since benchmarks print mostly ASCII. */
static const char *utf16_kind(const guchar *bytes, gsize size)
{
    static const char *const kinds[] = {"UTF-16BE", "UTF-16LE"};
    if (size >= 2 && bytes[0] + bytes[1] == 0xff + 0xfe)
        return kinds[bytes[0] == 0xff];
    const gsize pairs = MIN(size, SNIFFED_BYTES) / 2;
    gsize lone_nuls[2] = {0, 0};
    for (gsize i = 0; i < pairs; i++)
        if (!bytes[2 * i] != !bytes[2 * i + 1] && ++lone_nuls[!bytes[2 * i + 1]] > pairs / 2)
            return kinds[!bytes[2 * i + 1]];
    return NULL;
}

/* Takes `bytes`. g_convert() would refuse a whole file for one bad unit, which here becomes U+FFFD, so iconv
 * gets a block at a time. With units of one byte it gets only those that are not UTF-8, because a log may
 * join the output of programs that differ in their encoding; NULs then go. */
static GString *decode(GString *bytes, const char *encoding, gsize unit)
{
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((gintptr)converter == -1)
        g_error("the C library cannot decode %s", encoding);
    GString *text = g_string_sized_new(bytes->len);
    for (char *at = bytes->str, *end = at + bytes->len; (gsize)(end - at) >= unit;) {
        const char *stop = at;
        if (unit == 1 && (g_utf8_validate_len(at, (gsize)(end - at), &stop) || stop > at || !*at)) {
            g_string_append_len(text, at, stop - at);
            at += MAX(stop - at, 1);
            continue;
        }
        char block[1 << 16], *out = block;
        gsize size = unit == 1 ? 1 : (gsize)(end - at), room = sizeof block;
        const gboolean refused = g_iconv(converter, &at, &size, &out, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(text, block, out - block);
        if (refused && size >= unit) {
            g_string_append(text, "\ufffd");
            at += unit;
        }
    }
    g_iconv_close(converter);
    g_string_free(bytes, TRUE);
    return text;
}

static const char *skip_range(const char *at, char first, char last)
{
    while (*at >= first && *at <= last)
        at++;
    return at;
}

/* The end of the ECMA-48 sequence that starts at `at`. */
static const char *skip_escape(const char *at)
{
    at++;
    if (*at == ']') { /* a window's title or a link, up to BEL or the next escape */
        at += strcspn(at, "\a\x1b\r\n");
        return at + (*at == '\a');
    }
    at = *at == '[' ? skip_range(at + 1, ' ', '?') : skip_range(at, ' ', '/');
    return at + (*at >= '0' && *at <= '~');
}

static gsize no_break_space_length(const char *at)
{
    static const char *const spaces[] = {"\u00a0", "\u2007", "\u202f"};
    for (gsize i = 0; (guchar)*at >= 0x80 && i < G_N_ELEMENTS(spaces); i++)
        if (strncmp(at, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

static gboolean is_mark(const char *at)
{
    return strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
}

/* Copies the line ending at `at` to `*out`, and returns what follows it. "\r\r\n" is one ending, written by a
 * program that translated twice; a return just after a newline moves nothing. */
static const char *copy_returns(const char *at, gboolean after_newline, char **out)
{
    const gsize count = strspn(at, "\r");
    if (at[count] != '\n' && !after_newline) {
        memset(*out, '\n', count);
        *out += count;
    }
    return at + count;
}

static void clean(GString *text)
{
    const char *at = text->str + (is_mark(text->str) ? strlen(BYTE_ORDER_MARK) : 0);
    const char opening = at[strspn(at, " \t\r\n")];
    gboolean in_string = FALSE, escaped = FALSE;
    char *out = text->str;
    while (*at) {
        while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\' && !escaped) /* nearly all of it */
            *out++ = *at++;
        if (!*at)
            break;
        const gboolean verbatim = opening == '<' || (opening == '{' && in_string);
        const gsize space = verbatim ? 0 : no_break_space_length(at);
        if (*at == '\r') {
            at = copy_returns(at, out == text->str || out[-1] == '\n', &out);
        } else if (*at == ESCAPE) {
            at = skip_escape(at);
        } else if (*at == DOS_END_OF_FILE) {
            at++;
        } else if (!verbatim && is_mark(at)) {
            at += strlen(BYTE_ORDER_MARK);
        } else if (space > 0) {
            *out++ = ' ';
            at += space;
        } else {
            in_string ^= *at == '"' && !escaped;
            escaped = *at == '\\' && !escaped;
            *out++ = *at++;
        }
    }
    g_string_truncate(text, (gsize)(out - text->str));
}

GString *br_plain_text(GString *bytes)
{
    const char *utf16 = utf16_kind((const guchar *)bytes->str, bytes->len);
    GString *text = utf16 ? decode(bytes, utf16, 2) : bytes;
    if (!g_utf8_validate_len(text->str, text->len, NULL))
        text = decode(text, "WINDOWS-1252", 1);
    clean(text);
    return text;
}
