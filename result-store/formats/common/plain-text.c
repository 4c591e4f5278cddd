#include "result-store/formats/common/plain-text.h"

#include <string.h>

#define ESCAPE '\x1b'
#define DOS_END_OF_FILE '\x1a'
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT 0xfffd
#define SNIFFED_BYTES 4096

/* The index, within each pair of bytes, of UTF-16's high byte; -1 for other encodings. Without a mark, UTF-16
 * shows by its NULs: benchmarks print mostly ASCII. */
static int utf16_high_byte(const guchar *bytes, gsize size)
{
    if (size >= 2 && bytes[0] + bytes[1] == 0xff + 0xfe)
        return bytes[0] == 0xff;
    const gsize pairs = MIN(size, SNIFFED_BYTES) / 2;
    gsize lone_nuls[2] = {0, 0};
    for (gsize i = 0; i < pairs; i++)
        if (!bytes[2 * i] != !bytes[2 * i + 1])
            lone_nuls[bytes[2 * i] != 0]++;
    const int high = lone_nuls[1] > lone_nuls[0];
    return lone_nuls[high] > pairs / 2 ? high : -1;
}

static gunichar utf16_unit(const guchar *pair, int high)
{
    return (gunichar)pair[high] << 8 | pair[!high];
}

static void decode_utf16(const guchar *bytes, gsize size, int high, GString *text)
{
    for (gsize i = 0; i + 1 < size; i += 2) {
        gunichar character = utf16_unit(bytes + i, high);
        const gunichar next = i + 3 < size ? utf16_unit(bytes + i + 2, high) : 0;
        if ((character & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            character = 0x10000 + ((character & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        if (character)
            g_string_append_unichar(text, g_unichar_validate(character) ? character : REPLACEMENT);
    }
}

static gunichar from_windows_1252(guchar byte)
{
    static const gunichar2 from_0x80[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
    };
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

/* Byte by byte, because a log may join the output of programs that differ in their encoding. */
static void decode_bytes(const char *bytes, gsize size, GString *text)
{
    for (const char *end = bytes + size, *stop = bytes; bytes < end; bytes = stop) {
        g_utf8_validate_len(bytes, (gsize)(end - bytes), &stop);
        g_string_append_len(text, bytes, stop - bytes);
        if (stop < end && *stop++)
            g_string_append_unichar(text, from_windows_1252((guchar)stop[-1]));
    }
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
    const int high = utf16_high_byte((const guchar *)bytes->str, bytes->len);
    GString *text = bytes;
    if (high >= 0 || !g_utf8_validate_len(bytes->str, bytes->len, NULL)) {
        text = g_string_sized_new(bytes->len);
        if (high >= 0)
            decode_utf16((const guchar *)bytes->str, bytes->len, high, text);
        else
            decode_bytes(bytes->str, bytes->len, text);
        g_string_free(bytes, TRUE);
    }
    clean(text);
    return text;
}
