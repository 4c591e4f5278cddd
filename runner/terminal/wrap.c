#include "runner/terminal/wrap.h"

#include <string.h>

#define COMMAND "benchrun "
#define CONTINUED " \\"

enum {
    COMMAND_INDENT = 4,
};

static gboolean fits(const char *text, guint room)
{
    return !text[br_bytes_fitting(text, room)];
}

/* Where the first line of `text` ends. `next_room` is that of the line after it. */
static const char *find_break(const char *text, guint room, guint next_room)
{
    const char *start = text + strspn(text, " "), *end = text + br_bytes_fitting(text, room);
    if (!*end || end <= start)
        return *end && *start ? g_utf8_next_char(start) : text + strlen(text);
    /* A command that ends a message stays whole, so that it can be copied. */
    const char *command = g_strrstr_len(start, end - start + (gssize)strlen(COMMAND) + 1, ": " COMMAND);
    if (command && command < end && fits(command + 2, next_room))
        return command + 1;
    const char *space = g_strrstr_len(start, end - start + 1, " ");
    if (space && br_bytes_fitting(space + 1, next_room) >= strcspn(space + 1, " "))
        return space;
    const char *slash = g_strrstr_len(start, end - start, "/");
    return slash && slash > start && (!space || slash > space + 1) ? slash + 1 : end;
}

GStrv br_wrap(const char *line, guint room, guint indent)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    indent = MIN(indent, room / 2);
    guint margin = 0;
    do {
        const char *end = room > 0 ? find_break(line, room - margin, room - indent) : line + strlen(line);
        g_autofree char *part = g_strdup_printf("%*s%.*s", (int)margin, "", (int)(end - line), line);
        g_strv_builder_add(lines, *end ? g_strchomp(part) : part);
        line = end + strspn(end, " ");
        margin = indent;
    } while (*line);
    return g_strv_builder_end(lines);
}

/* The last space outside quotes that leaves room for the backslash, or else the first after it. */
static const char *find_shell_break(const char *text, guint room)
{
    const char *end = text + br_bytes_fitting(text, room - MIN(room, (guint)strlen(CONTINUED)));
    const char *space = NULL;
    char quote = 0;
    for (const char *at = text + strspn(text, " "); *at && (at <= end || !space); at++) {
        if (quote)
            quote = *at == quote ? '\0' : quote;
        else if (*at == '\'' || *at == '"')
            quote = *at;
        else if (*at == '\\' && at[1])
            at++;
        else if (*at == ' ' && (!space || at[1] == '-' || space[1] != '-'))
            space = at;
    }
    return space;
}

static void append_command(GString *out, const char *line, guint room)
{
    const guint indent = MIN((guint)strspn(line, " ") + COMMAND_INDENT, room / 2);
    const char *space;
    for (guint margin = 0; !fits(line, room - margin) && (space = find_shell_break(line, room - margin));
         margin = indent) {
        g_string_append_printf(out, "%.*s" CONTINUED "\n%*s", (int)(space - line), line, (int)indent, "");
        line = space + 1;
    }
    g_string_append(out, line);
}

/* An indented line with a gap in it is a row of a table, and goes on under its last column. */
static guint hanging_indent(const char *line, guint usual)
{
    const gsize margin = strspn(line, " ");
    const char *gap = g_strrstr(line + margin, "  ");
    return margin == 0 ? usual : gap ? (guint)(gap - line) + 2 : (guint)margin + 2;
}

char *br_wrap_lines(const char *text, guint room, guint indent)
{
    if (room == 0)
        return g_strdup(text);
    GString *out = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == ' ' && g_str_has_prefix(*line + strspn(*line, " "), COMMAND)) {
            append_command(out, *line, room);
        } else {
            g_auto(GStrv) parts = br_wrap(*line, room, hanging_indent(*line, indent));
            g_autofree char *joined = g_strjoinv("\n", parts);
            g_string_append(out, joined);
        }
        g_string_append(out, line[1] ? "\n" : "");
    }
    return g_string_free(out, FALSE);
}

char *br_wrap_paragraphs(const char *text, guint room)
{
    g_autofree char *joined = g_strdup(text);
    for (char *line = joined, *end; room > 0 && (end = strchr(line, '\n')); line = end + 1)
        if (!g_ascii_isspace(*line) && end[1] && !g_ascii_isspace(end[1]))
            *end = ' ';
    return br_wrap_lines(joined, room, 0);
}
