#include "result-store/formats/tools/documents.h"

#include <stdlib.h>
#include <string.h>

#include "result-store/formats/common/json-walk.h"
#include "result-store/model/number.h"

static gsize string_length(const char *text)
{
    gsize length = 1;
    while (text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

static gsize non_finite_length(const char *text)
{
    static const char *const words[] = {"infinity", "inf", "nan"};
    const gsize sign = *text == '-';
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strncasecmp(text + sign, words[i], strlen(words[i])) == 0)
            return sign + strlen(words[i]);
    return 0;
}

/* Copies the object at `at` as strict JSON, and returns where it ends. */
static const char *copy_object(const char *at, GString *copy)
{
    for (gssize depth = 0; *at && (depth > 0 || copy->len == 0);) {
        const gsize word = non_finite_length(at);
        const gsize length = *at == '"' ? string_length(at) : MAX(word, 1);
        depth += (*at == '{') - (*at == '}');
        if (word > 0)
            g_string_append_printf(copy, "\"%.*s\"", (int)word, at);
        else
            g_string_append_len(copy, at, (gssize)length);
        at += length;
    }
    return at;
}

static const char *find_opening(const GRegex *opening, const BrInput *input, const char *from)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    if (!g_regex_match_full(opening, input->text, (gssize)input->size, (int)(from - input->text), 0, &match,
                            NULL))
        return NULL;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    return input->text + start;
}

BrResult *br_documents_read_json(const BrTool *tool, const BrInput *input, const char *opening,
                                 BrReadJson read, GError **error)
{
    BrRuns *runs = br_runs_new(tool);
    g_autoptr(GRegex) regex = g_regex_new(opening, G_REGEX_RAW, 0, NULL);
    const char *counted = input->text;
    const char *at = input->text + strspn(input->text, " \t\n");
    guint line = 0;
    for (at = *at == '{' ? at : find_opening(regex, input, at); at && !runs->error;
         at = find_opening(regex, input, at)) {
        line += br_count_lines(counted, at);
        counted = at;
        if (!br_json_check_size(at, &runs->error)) {
            g_prefix_error(&runs->error, "line %u: ", line + 1);
            break;
        }
        g_autoptr(GString) copy = g_string_new(NULL);
        at = copy_object(at, copy);
        json_error_t cause;
        g_autoptr(json_t) root = json_loadb(copy->str, copy->len, 0, &cause);
        if (!root && json_error_code(&cause) == json_error_numeric_overflow)
            root = json_loadb(copy->str, copy->len, JSON_DECODE_INT_AS_REAL, &cause);
        runs->line = root ? 0 : line + (guint)MAX(cause.line, 1);
        if (root)
            read(runs, root);
        else
            br_runs_fail(runs, "invalid JSON%s: %s", *at ? "" : ", perhaps cut off", cause.text);
    }
    return br_runs_finish(runs, error);
}

BrResult *br_documents_read_xml(const BrTool *tool, const BrInput *input, const char *root, BrReadXml read,
                                GError **error)
{
    BrRuns *runs = br_runs_new(tool);
    g_autofree char *opening = g_strconcat("<", root, NULL);
    g_autofree char *closing = g_strconcat("</", root, ">", NULL);
    guint number = 0;
    for (const char *at = input->text, *start; !runs->error && (start = strstr(at, opening)); number++) {
        const char *end = strstr(start, closing);
        /* The first document keeps its place in the file, so that messages give true line numbers. */
        const guint lines_before = number == 0 ? br_count_lines(at, start) : 0;
        at = end ? end + strlen(closing) : input->text + input->size;
        const BrXmlText text = {start, (gsize)(at - start), lines_before, "UTF-8", root};
        g_autoptr(xmlDoc) document = br_xml_parse_parts(&text, NULL, &runs->error);
        if (document)
            read(runs, xmlDocGetRootElement(document));
        if (number > 0)
            g_prefix_error(&runs->error, "document %u: ", number + 1);
    }
    return br_runs_finish(runs, error);
}

char *br_documents_text(const json_t *member)
{
    char buffer[BR_NUMBER_SIZE];
    return g_strdup(json_is_number(member) ? br_number_exact(json_number_value(member), buffer)
                                           : json_string_value(member));
}

BrValue *br_documents_figure(BrRuns *runs, const json_t *member)
{
    g_autofree char *text = br_documents_text(member);
    return text ? br_runs_figure(runs, text)
                : br_value_new_missing(BR_STATUS_FAILED, "the file has no figure for it");
}
