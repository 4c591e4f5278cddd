#include "wrappers/measure/instrument.h"

#include <string.h>

/* Text in balanced parentheses. It is one group of the pattern. */
#define BALANCED "(\\((?:[^()]++|(?-1))*\\))"
#define DECLARATOR "\\w+(?:\\[[^]\\n]*\\])*"

/* Each replaces the matches of `pattern`, and takes `text`. No rewriting adds a line. */
static char *rewrite(char *text, const char *pattern, GRegexEvalCallback write, gpointer data)
{
    g_autofree char *taken = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(regex, taken, -1, 0, 0, write, data, NULL);
}

static char *replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *taken = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, taken, -1, 0, replacement, 0, NULL);
}

static gboolean write_declaration(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *declarators = g_match_info_fetch(match, 1);
    g_auto(GStrv) names = g_regex_split_simple("(?:\\[[^]]*\\])*(?:, |$)", declarators, 0, 0);
    g_string_append(out, whole);
    for (char **name = names; *name && **name; name++)
        g_string_append_printf(out, " br_clear((uchar *)&%s, sizeof(%s));", *name, *name);
    return FALSE;
}

static gboolean write_body(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *body =
        rewrite(g_match_info_fetch(match, 0),
                "^ +(?!return |else |goto )\\w+(?:\\([^()]*\\))? (" DECLARATOR "(?:, " DECLARATOR ")*);",
                write_declaration, NULL);
    g_string_append(out, body);
    return FALSE;
}

/* Gives a function the item's state as its first parameter, and defines a macro of the same name that passes
 * it. OpenCL C has no variadic macros, so the parameters are counted. */
static gboolean write_function(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *head = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    g_autofree char *list = g_match_info_fetch(match, 3);
    const gboolean empty = g_str_equal(list, "(void)");
    g_autofree char *flat = replace(g_strndup(list + 1, empty ? 0 : strlen(list) - 2), BALANCED, "");
    g_auto(GStrv) parameters = g_strsplit(flat, ",", -1);
    g_autoptr(GString) arguments = g_string_new(NULL);
    gboolean whole = strstr(list, "volatile") != NULL;
    for (guint i = 0; parameters[i]; i++) {
        whole |= !strchr(g_strstrip(parameters[i]), ' '); /* a macro, which may stand for several */
        g_string_append_printf(arguments, ", br_%u", i);
    }
    if (whole)
        g_string_append_printf(out, "%s%s%s\n{", head, name, list);
    else
        g_string_append_printf(out, "%s%s(BrItemCut *br_cut%s%s {\n#define %s(%s) %s(BR_CUT%s)", head, name,
                               empty ? "" : ", ", empty ? ")" : list + 1, name,
                               empty ? "" : arguments->str + 2, name, arguments->str);
    return FALSE;
}

/* NVRTC has no __COUNTER__, so loops are known by their lines. */
static gboolean write_line_mark(const GMatchInfo *match, GString *out, gpointer data)
{
    guint *marks = data;
    g_autofree char *line = g_match_info_fetch(match, 1);
    g_string_append_printf(out, "#line %u",
                           (guint)g_ascii_strtoull(line, NULL, 10) + BR_FILE_LINES * (*marks)++);
    return FALSE;
}

char *br_instrument(const char *source)
{
    char *text = rewrite(g_strdup(source), "^\\{\\n(?s:.*?)^\\}$", write_body, NULL);
    text = rewrite(text, "^#line (\\d+)", write_line_mark, &(guint){0});
    text = rewrite(text, "^(FUNCTION (?:[\\w *]|\\([^()]*\\))*?[ *])(\\w+)" BALANCED "\\n\\{$",
                   write_function, NULL);
    text = replace(
        text, "(\\bKERNEL\\w*" BALANCED "[\\s\\\\]+[\\w#]+\\((?:[^()]++|" BALANCED ")*)(\\)[\\s\\\\]*\\{)",
        "\\1, __global BrCutRecord *br_record\\4 BR_BEGIN_CUT");
    text = replace(text, "\\bfor ?" BALANCED, "\\0 if (br_skips_turn(BR_CUT, __LINE__)) {} else");
    /* Unrolled loops with a test in each turn take long to build. Only wgmma needs them, to keep its operands
     * in registers. */
    return strstr(text, "wgmma")
               ? text
               : replace(text, "^#pragma unroll.*|\\b(?:_Pragma|PRAGMA|UNROLL_BY)" BALANCED, "");
}
