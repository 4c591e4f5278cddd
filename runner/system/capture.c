#include "runner/system/capture.h"

#include <string.h>

#include "runner/terminal/output.h"

#define MAX_QUOTED_BYTES 200
#define MAX_SEARCHED_LINES 100
#define TROUBLE                                                                                              \
    "(error|exception)\\b|\\b(fail(s|ed|ure)?|fatal|cannot|can't|could "                                     \
    "?n[o']t|unable|invalid|illegal|unsupported|"                                                            \
    "unavailable|missing|denied|refused|abort(ed|ing)?|panic(ked)?|segmentation fault|out of memory|timed "  \
    "out|"                                                                                                   \
    "not (found|available|supported|permitted|enough)|no (such|space|\\w* ?(device|platform)s?))\\b"
/* Warnings, counts of nothing, and figures such as "max error: 1.2e-7". */
#define HARMLESS "^\\W*(warning|note)\\b|\\b(0|no) (error|fail)|(error|fail(ed|ure))s? *[:=] *(0\\b|[0-9]\\.)"

void br_capture_init(BrCapture *capture, gsize limit_bytes)
{
    *capture = (BrCapture){.text = g_string_new(NULL), .limit_bytes = limit_bytes};
}

static void drop(BrCapture *capture, gsize from, gsize size)
{
    g_string_erase(capture->text, (gssize)from, (gssize)size);
    capture->dropped_bytes += size;
}

/* The text may pass the limit by half before it is cut back, so each byte is moved once on average. */
void br_capture_append(BrCapture *capture, const char *bytes, gsize size)
{
    const gsize half = capture->limit_bytes / 2;
    while (size > 0) {
        if (capture->text->len == 3 * half)
            drop(capture, half, half);
        const gsize part = MIN(size, 3 * half - capture->text->len);
        g_string_append_len(capture->text, bytes, (gssize)part);
        bytes += part;
        size -= part;
    }
}

GString *br_capture_finish(BrCapture *capture)
{
    GString *text = capture->text;
    const gsize half = capture->limit_bytes / 2;
    if (text->len > capture->limit_bytes)
        drop(capture, half, text->len - capture->limit_bytes);
    if (capture->dropped_bytes > 0) {
        const char *before = memrchr(text->str, '\n', half);
        const char *after = memchr(text->str + half, '\n', text->len - half);
        const gsize from = before ? (gsize)(before - text->str) : half;
        drop(capture, from, (after ? (gsize)(after - text->str) + 1 : half) - from);
        g_autofree char *note =
            g_strdup_printf("\n[benchrun left out %" G_GUINT64_FORMAT " bytes]\n", capture->dropped_bytes);
        g_string_insert(text, (gssize)from, note);
    }
    return g_steal_pointer(&capture->text);
}

/* Moves `end` to the start of the last line before it that is not blank, and returns that line, or NULL. */
static char *take_line(const GString *text, gsize *end)
{
    while (*end > 0 && !g_ascii_isgraph(text->str[*end - 1]) && (guchar)text->str[*end - 1] < 0x80)
        --*end;
    const char *newline = memrchr(text->str, '\n', *end);
    const gsize start = newline ? (gsize)(newline - text->str) + 1 : 0;
    g_autofree char *line = g_strndup(text->str + start, MIN(*end - start, MAX_QUOTED_BYTES));
    *end = start;
    return *line ? g_strstrip(br_output_printable(line)) : NULL;
}

char *br_last_line(const GString *text)
{
    return take_line(text, &(gsize){text->len});
}

char *br_error_line(const GString *text)
{
    g_autoptr(GRegex) trouble = g_regex_new(TROUBLE, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) harmless = g_regex_new(HARMLESS, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    gsize end = text->len;
    for (guint count = 0; end > 0 && count < MAX_SEARCHED_LINES; count++) {
        g_autofree char *line = take_line(text, &end);
        if (line && g_regex_match(trouble, line, 0, NULL) && !g_regex_match(harmless, line, 0, NULL))
            return g_steal_pointer(&line);
    }
    return NULL;
}

char *br_telling_line(const GString *text)
{
    char *line = br_error_line(text);
    return line ? line : br_last_line(text);
}
