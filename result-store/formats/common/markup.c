#include "result-store/formats/common/markup.h"

#include <string.h>

#define BLANKS " \t"
#define MAX_DIAGNOSTIC_BYTES 300 /* a longer line may be a whole log that lost its breaks */

/* A line without its break, or a part of one. */
typedef struct {
    const char *start;
    const char *end;
} LinePart;

static const char *after_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

static gboolean opens_with(const char *at, const char *prefix)
{
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

/* Whether the marked lines from `line` on are a quotation. A lone mark is a prompt or "> Higher Is Better",
 * and marks with no space after them start names such as ">4GB", unless the whole text is marked. */
static gboolean is_quotation(const char *line, gboolean first, const char **end)
{
    guint marked = 0;
    gboolean spaced = FALSE;
    const char *at = line;
    for (; *(at += strspn(at, BLANKS "\n")) == '>'; at = strchrnul(at, '\n')) {
        spaced |= strchr(BLANKS "\n>", at[1]) != NULL;
        marked++;
    }
    *end = at;
    return (marked > 1 && spaced) || (first && !*at);
}

/* One space belongs to the last mark; the rest is the line's own indent. */
static const char *after_marks(const char *at)
{
    for (const char *mark; *(mark = after_blanks(at)) == '>';)
        at = mark + 1 + (mark[1] == ' ');
    return at;
}

/* A fence has a line of its own, where it may name a language, or touches the text that it encloses. */
static LinePart without_fences(LinePart line)
{
    static const char *const fences[][2] = {
        {"```", "```"}, {"~~~", "~~~"}, {"<pre>", "</pre>"}, {"<code>", "</code>"}, {"[code]", "[/code]"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(fences); i++) {
        const char *opening = fences[i][0], *closing = fences[i][1], *at = after_blanks(line.start);
        if (at < line.end && opens_with(at, opening)) {
            line.start = at + strlen(opening);
            if (*opening == *closing && opening[0] == opening[1]) {
                while (*line.start == *opening)
                    line.start++;
                for (at = after_blanks(line.start); g_ascii_isalnum(*at) || *at == '-' || *at == '+';)
                    at++;
                line.start = after_blanks(at) >= line.end ? line.end : line.start;
            }
        }
        const gsize length = strlen(closing);
        if (line.end >= line.start + length && memcmp(line.end - length, closing, length) == 0)
            line.end -= length;
    }
    return line;
}

/* Errors stay, since a tool's reader takes them as the reason for a failure. So does a line that ends like a
 * row of CSV or has a bar, whatever its name. */
static gboolean is_diagnostic(LinePart line)
{
    static const char *const openings[] = {
        "WARNING: ",        "Warning: ",
        "warning: ",        "[WARNING] ",
        "[NOTICE] ",        "[DEPRECATED] ",
        "Notice: ",         "Deprecated: ",
        "PHP Warning: ",    "PHP Notice: ",
        "PHP Deprecated: ", "libEGL warning: ",
        "MESA: warning: ",  "MESA-INTEL: warning: ",
        "pci id for fd ",
    };
    const char *at = after_blanks(line.start);
    for (gsize i = 0; at < line.end && i < G_N_ELEMENTS(openings); i++) {
        if (*at != *openings[i] || !opens_with(at, openings[i]))
            continue;
        const char *last = line.end;
        while (last > at && strchr("0123456789.", last[-1]))
            last--;
        return line.end - at <= MAX_DIAGNOSTIC_BYTES && !strchr(",;\t", last[-1]) &&
               !memchr(at, '|', (gsize)(line.end - at));
    }
    return FALSE;
}

/* Whether a quoted cell of CSV is open at the end of `line`. */
static gboolean ends_in_cell(LinePart line, gboolean in_cell)
{
    const char *closed = NULL;
    for (const char *at = line.start; (at = memchr(at, '"', (gsize)(line.end - at))); at++) {
        const gboolean opens = !in_cell && (at == line.start || at - 1 == closed || strchr(",;\t", at[-1]));
        closed = in_cell ? at : NULL;
        in_cell = opens;
    }
    return in_cell;
}

void br_markup_remove(GString *text)
{
    const char *first = text->str + strspn(text->str, BLANKS "\n"), *marked_end = text->str;
    if (opens_with(first, "<?xml"))
        return;
    const char *last_quote = strrchr(text->str, '"');
    gboolean quoted = FALSE, in_cell = FALSE;
    char *out = text->str;
    for (const char *at = text->str; *at;) {
        const char *end = strchrnul(at, '\n');
        LinePart line = {at, end};
        if (*after_blanks(at) == '>') {
            if (after_blanks(at) >= marked_end)
                quoted = is_quotation(at, after_blanks(at) == first, &marked_end) && !in_cell;
            line.start = quoted ? after_marks(at) : at;
        }
        const gboolean was_in_cell = in_cell;
        in_cell = ends_in_cell(line, in_cell) && last_quote > end;
        if (!was_in_cell && !in_cell) {
            line = without_fences(line);
            line.start = is_diagnostic(line) ? line.end : line.start;
        }
        memmove(out, line.start, (gsize)(line.end - line.start));
        out += line.end - line.start;
        at = end + (*end != '\0');
        if (at > end)
            *out++ = '\n';
    }
    g_string_truncate(text, (gsize)(out - text->str));
}
