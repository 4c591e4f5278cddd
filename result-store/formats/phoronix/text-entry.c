#include "result-store/formats/phoronix/text-entry.h"

#include <math.h>
#include <string.h>

#include "result-store/formats/common/figure.h"
#include "result-store/model/error.h"

#define BLANKS " \t"

static const char *const series_labels[] = {"MIN:", "AVG:", "MAX:"};

static const char *word_end(const char *at)
{
    return at + strcspn(at, BLANKS "|\n");
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

static gboolean starts_with(const char *at, const char *prefix)
{
    return strncmp(at, prefix, strlen(prefix)) == 0;
}

static gboolean parse_word(const char *at, double *number)
{
    g_autofree char *word = g_strndup(at, (gsize)(word_end(at) - at));
    return br_number_parse(word, number);
}

/* Each of these three returns the end of its form of figure, or NULL. */
static const char *match_series(const char *at, double numbers[G_N_ELEMENTS(series_labels)])
{
    for (gsize i = 0; i < G_N_ELEMENTS(series_labels); i++) {
        at = skip_blanks(at);
        if (!starts_with(at, series_labels[i]))
            return NULL;
        at = skip_blanks(at + strlen(series_labels[i]));
        if (!parse_word(at, &numbers[i]))
            return NULL;
        at = word_end(at);
    }
    const char *plot = at + strspn(at, " .-#|X"); /* a box plot may follow */
    while (*plot && *plot != '\n' && *plot != ' ' && plot > at)
        plot--;
    return plot;
}

static const char *match_status(const char *at, BrStatus *status)
{
    const char *end = word_end(at);
    g_autofree char *name = g_strndup(at, (gsize)(end - at));
    if (!starts_with(end, " [") || !br_status_parse(name, status, NULL) || *status == BR_STATUS_OK)
        return NULL;
    end += strlen(" [");
    end += strcspn(end, "[]\n");
    return *end == ']' ? end + 1 : NULL;
}

static const char *match_bar(const char *at)
{
    const char *end = word_end(at);
    const char *bar = skip_blanks(end);
    if (*bar == '|')
        return bar + 1 + strspn(bar + 1, "=");
    const gboolean pass_fail =
        end == at + strlen("PASS") && (starts_with(at, "PASS") || starts_with(at, "FAIL"));
    return pass_fail ? end : NULL;
}

gboolean br_text_find_entry(const char *text, BrTextEntry *entry)
{
    for (const char *at = text; (at = strchr(at, '.'));) {
        const char *dots = at;
        at += strspn(at, ".");
        if (dots == text || !strchr(BLANKS, dots[-1]) || at == skip_blanks(at))
            continue;
        double numbers[G_N_ELEMENTS(series_labels)];
        BrStatus status;
        *entry = (BrTextEntry){.start = dots - 1, .figure = skip_blanks(at)};
        if ((entry->end = match_bar(entry->figure)) || (entry->end = match_series(entry->figure, numbers)) ||
            (entry->end = match_status(entry->figure, &status)))
            return TRUE;
    }
    return FALSE;
}

gboolean br_text_find_bare_entry(const char *line, BrTextEntry *entry)
{
    const char *last = g_strrstr(line, ". "), *dots = last;
    while (dots && dots > line && *dots == '.')
        dots--;
    double number;
    if (!last || *dots != ' ' || !br_number_parse(last + 1, &number))
        return FALSE;
    *entry = (BrTextEntry){dots, skip_blanks(last + 1), last + strlen(last)};
    return TRUE;
}

BrValue *br_text_entry_value(const BrTextEntry *entry, GError **error)
{
    double numbers[G_N_ELEMENTS(series_labels)] = {0};
    BrStatus status = BR_STATUS_FAILED;
    const char *end = word_end(entry->figure);
    if (match_status(entry->figure, &status)) {
        const char *start = end + strlen(" [");
        g_autofree char *reason = g_strndup(start, (gsize)(entry->end - 1 - start));
        return br_value_new_missing(status, reason);
    }
    if (match_series(entry->figure, numbers)) {
        BrValue *value = br_value_new(numbers[1]);
        value->min = numbers[0];
        value->max = numbers[2];
        return value;
    }
    g_autofree char *word = g_strndup(entry->figure, (gsize)(end - entry->figure));
    if (!br_figure_is_numeric(word))
        return br_figure_from_word(word);
    if (br_number_parse(word, numbers))
        return br_value_new(numbers[0]);
    br_fail(error, BR_ERROR_INPUT, "\"%s\" is not a number", word);
    return NULL;
}

const char *br_text_find_direction(const char *text, const char **end)
{
    for (const char *at = text; *at; at++) {
        const char *direction = *at == '>' ? BR_TEXT_HIB : BR_TEXT_LIB;
        if (*at == *direction && at[1] == ' ' && g_ascii_strncasecmp(at, direction, strlen(direction)) == 0) {
            *end = at + strlen(direction);
            return at;
        }
    }
    return NULL;
}

gboolean br_text_is_version(const char *word)
{
    word += *word == 'v';
    const gsize digits = strspn(word, "0123456789");
    return digits > 0 && (word[digits] == '.' || word[digits] == '-') && g_ascii_isdigit(word[digits + 1]);
}

const char *br_text_cut_version(char *title)
{
    char *space = strrchr(title, ' ');
    if (!space || !br_text_is_version(space + 1))
        return NULL;
    *space = '\0';
    g_strchomp(title);
    return space + 1;
}
