#include "runner/profile/output/template.h"

#include <string.h>

/* Far above any line that holds a result, and it bounds the memory that a line's words take. */
#define MAX_LINE_BYTES ((gsize)1 << 20)

#define KEY_MARK "#\x01#"

/* What the template says about the result's line. */
typedef struct {
    const BrRule *rule;
    char separators[8];
    char *line;    /* of the template, with the newline before it if there is one */
    char *leading; /* its text before the key */
    GStrv words;
    int position; /* of the key among the words, or -1 */
    const char *tail;
    BrHeader *header;  /* or NULL */
    gboolean anchored; /* a neighbouring word finds the result, and not the position */
    const char *log;
    BrCandidateFunc visit;
    gpointer data;
} TemplateSearch;

static void search_clear(TemplateSearch *search)
{
    g_free(search->line);
    g_free(search->leading);
    g_strfreev(search->words);
    br_header_free(search->header);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TemplateSearch, search_clear)

/* `from` may be NULL. */
static char *replaced(const char *text, const char *from, const char *to)
{
    if (!from)
        return g_strdup(text);
    g_auto(GStrv) parts = g_strsplit(text, from, -1);
    return g_strjoinv(to, parts);
}

/* "=" is a word of its own. */
static GStrv split_words(const char *line, const char *separators)
{
    g_autofree char *text = g_strstrip(g_strdelimit(replaced(line, "=", " = "), separators, ' '));
    GPtrArray *words = g_ptr_array_new();
    for (const char *at = text; *at; at += strspn(at, " ")) {
        const gsize length = strcspn(at, " ");
        g_ptr_array_add(words, g_strndup(at, length));
        at += length;
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

/* Several public profiles misspell their key (#_RESULTS_#, $_RESULT_#), and work by luck in the Phoronix Test
 * Suite. A template's only placeholder is what its author meant. */
static char *sole_placeholder(const char *template)
{
    g_autoptr(GRegex) pattern = g_regex_new("[#$](?!_M(IN|AX)_)[A-Z_]{3,64}#", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found =
        g_regex_match(pattern, template, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    return found && !g_match_info_next(match, NULL) ? g_steal_pointer(&found) : NULL;
}

static void read_template(TemplateSearch *search, const char *key)
{
    const char *template = search->rule->template;
    const char *found = key ? g_strrstr(template, key) : NULL;
    const char *at = found ? found : template;
    const char *after = found ? found + strlen(key) : at;
    const char *newline = memrchr(template, '\n', (gsize)(at - template));
    const char *start = newline ? newline : template;
    search->line = g_strndup(start, (gsize)(after - start) + strcspn(after, "\n"));
    search->leading = g_strndup(start, (gsize)(at - start));
    g_autofree char *above = g_strndup(template, (gsize)(start - template));
    search->header = br_header_new(above, search->log);

    const gboolean slash = found && (*after == '/' || (found > template && found[-1] == '/'));
    g_snprintf(search->separators, sizeof search->separators, "()\t%s%s",
               search->rule->syntax == BR_LOG_CSV ? "," : "", slash ? "/" : "");

    /* A mark stands in for the key, since arguments in it may hold separators. */
    g_autofree char *plain = replaced(search->line, found ? key : NULL, KEY_MARK);
    g_autofree char *spaced = replaced(plain, ":#", " #");
    search->words = split_words(spaced, search->separators);
    for (int i = 0; found && search->position < 0 && search->words[i]; i++) {
        const char *inside = strstr(search->words[i], KEY_MARK);
        if (inside) {
            search->position = i;
            search->tail = inside + strlen(KEY_MARK);
        }
    }
}

static int index_of(GStrv words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_str_equal(words[i], word))
            return i;
    return -1;
}

static int choose_word(const TemplateSearch *search, GStrv words)
{
    static const char *const punctuation[] = {":", ",", "-", "=", NULL};
    if (!search->anchored)
        return search->position < (int)g_strv_length(words) ? search->position : -1;
    if (search->rule->before_string)
        return index_of(words, search->rule->before_string) - 1;
    int index = index_of(words, search->rule->after_string);
    if (index < 0)
        return -1;
    while (words[++index])
        if (!g_strv_contains(punctuation, words[index]))
            return index;
    return -1;
}

static gboolean visit_line(const TemplateSearch *search, const char *start, const char *end)
{
    const char *newline = memchr(start, '\n', (gsize)(end - start));
    g_autofree char *raw = g_strndup(start, MIN((gsize)((newline ? newline : end) - start), MAX_LINE_BYTES));
    g_autofree char *line = replaced(raw, search->rule->to_space, " ");
    g_auto(GStrv) words = split_words(line, search->separators);
    int index = choose_word(search, words);
    if (index < 0 && !search->anchored) {
        g_autofree char *spaced = replaced(line, ":", ": ");
        g_strfreev(words);
        words = split_words(spaced, search->separators);
        index = choose_word(search, words);
    }
    if (index < 0)
        return TRUE;
    const BrCandidate candidate = {
        .word = words[index],
        .log = {words, index},
        .template = {search->position >= 0 ? search->words : NULL, search->position},
        .header = search->header,
        .template_tail = search->tail,
        .line = line,
        .line_offset = (gsize)(start - search->log),
    };
    return search->visit(&candidate, search->data);
}

static const char *find(const char *start, const char *end, const char *text)
{
    return memmem(start, (gsize)(end - start), text, strlen(text));
}

/* The start of the line that ends at `end`. */
static const char *line_start(const char *start, const char *end)
{
    const char *newline = memrchr(start, '\n', (gsize)(end - start));
    return newline ? newline + 1 : start;
}

static void visit_lines_holding(const TemplateSearch *search, const char *start, const char *end,
                                const char *text)
{
    for (;;) {
        const char *line = line_start(start, end);
        if ((line < end && find(line, end, text) && !visit_line(search, line, end)) || line == start)
            return;
        end = line - 1;
    }
}

/* The lines after the hint's occurrences, or before them. Only MultiMatch looks beyond the last one. */
static void visit_lines_beside(const TemplateSearch *search, const char *start, const char *end,
                               const char *hint, gboolean after)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    const gboolean all = search->rule->combine != BR_COMBINE_NONE;
    for (const char *at = start; at < end && (at = find(at, end, hint));) {
        const char *own = line_start(start, at);
        const char *newline = memchr(at, '\n', (gsize)(end - at));
        at = newline ? newline + 1 : end;
        if (!all)
            g_ptr_array_set_size(lines, 0);
        g_ptr_array_add(lines, (gpointer)(after ? at : own > start ? line_start(start, own - 1) : end));
    }
    for (guint i = lines->len; i-- > 0;)
        if (!visit_line(search, lines->pdata[i], end))
            return;
    /* The Phoronix Test Suite reads the last line in place of the one before the hint, and lzbench's profile
     * depends on it. */
    if (!after && !all && lines->len > 0)
        visit_line(search, line_start(start, end - (end[-1] == '\n')), end);
}

/* A template that starts with its key describes the start of the log. */
static void visit_start(const TemplateSearch *search, const char *start, const char *end)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    visit_line(search, start, end);
}

static const char *choose_search_text(const TemplateSearch *search, const char *start, const char *end)
{
    if (search->rule->line_hint && strstr(search->line, search->rule->line_hint))
        return search->rule->line_hint;
    if (*search->leading && find(start, end, search->leading))
        return search->leading;
    for (GStrv word = search->words; *word; word++)
        if (strchr(*word, ':') && (*word)[1])
            return *word;
    return search->leading;
}

static void visit_lines(const TemplateSearch *search, const char *start, const char *end)
{
    const BrRule *rule = search->rule;
    if (rule->line_before_hint || rule->line_after_hint) {
        const gboolean after = rule->line_before_hint != NULL;
        visit_lines_beside(search, start, end, after ? rule->line_before_hint : rule->line_after_hint, after);
        return;
    }
    const char *text = choose_search_text(search, start, end);
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (*text || search->anchored || rule->combine != BR_COMBINE_NONE)
        visit_lines_holding(search, start, end, *trimmed ? trimmed : text + (*text == '\n'));
    else
        visit_start(search, start, end);
}

void br_template_search(const BrRule *rule, const char *key, gboolean is_main, const char *log,
                        BrCandidateFunc visit, gpointer data)
{
    g_auto(TemplateSearch) search = {
        .rule = rule,
        .position = -1,
        .tail = "",
        .anchored = is_main && (rule->before_string || rule->after_string),
        .log = log,
        .visit = visit,
        .data = data,
    };
    const gboolean has_key = strstr(rule->template, key) != NULL;
    g_autofree char *misspelt = !has_key && is_main ? sole_placeholder(rule->template) : NULL;
    read_template(&search, has_key ? key : misspelt);
    if (search.position < 0 && !search.anchored)
        return;

    const char *start = log, *end = log + strlen(log), *cut;
    if (rule->delete_before && (cut = find(start, end, rule->delete_before)))
        start = cut;
    if (rule->delete_after && (cut = find(start, end, rule->delete_after)))
        end = cut;
    visit_lines(&search, start, end);
}
