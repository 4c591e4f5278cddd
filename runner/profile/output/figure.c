#include "runner/profile/output/figure.h"

#include <math.h>
#include <string.h>

#include "result-store/model/number.h"
#include "runner/profile/output/unit-word.h"

#define DIGITS "0123456789"
#define SECONDS_PER_MINUTE 60
#define SECONDS_PER_HOUR 3600

static BrFigureKind convert(const char *found, const char *expected, double *number, char **reason)
{
    if (!found || !expected)
        return BR_FIGURE_EXACT;
    const double factor = br_unit_word_factor(found, expected);
    if (!isnan(factor)) {
        *number *= factor;
        return factor == 1 ? BR_FIGURE_EXACT : BR_FIGURE_CONVERTED;
    }
    /* Templates are often loose about the prose that follows a figure. */
    if (!br_unit_word_is_known(expected) && !(br_unit_word_is_known(found) && strchr(expected, '/')))
        return BR_FIGURE_EXACT;
    g_autofree char *valid = g_utf8_make_valid(found, -1);
    *reason = g_strdup_printf("the log gives the result in %.40s, which cannot be converted to %s", valid,
                              expected);
    return BR_FIGURE_WRONG_UNIT;
}

/* Reads the unsigned decimal at `*at`, and moves past it. */
static gboolean take_decimal(const char **at, double *number)
{
    const gsize length = strspn(*at, DIGITS ".");
    g_autofree char *text = g_strndup(*at, length);
    *at += length;
    return br_number_parse(text, number);
}

/* 1h2m3s, 1.5s, 01h:04m:33s. */
static gboolean parse_lettered_time(const char *text, double *seconds)
{
    static const char letters[] = "hms";
    static const double scales[] = {SECONDS_PER_HOUR, SECONDS_PER_MINUTE, 1};
    *seconds = 0;
    const char *allowed = letters;
    do {
        double part = 0;
        if (!take_decimal(&text, &part) || !*text || !(allowed = strchr(allowed, g_ascii_tolower(*text++))))
            return FALSE;
        *seconds += part * scales[allowed++ - letters];
        text += *text == ':';
    } while (*text);
    return TRUE;
}

/* MM:SS.ff and HH:MM:SS.ff. The fraction tells them from the time of day. */
static gboolean parse_clock_time(const char *text, double *seconds)
{
    enum {
        MAX_PARTS = 3
    };
    if (!strchr(text, ':') || !strchr(strrchr(text, ':'), '.'))
        return FALSE;
    *seconds = 0;
    double part = 0;
    for (int count = 0; count < MAX_PARTS && take_decimal(&text, &part); count++) {
        *seconds = *seconds * SECONDS_PER_MINUTE + part;
        if (*text != ':')
            return !*text;
        text++;
    }
    return FALSE;
}

/* A number, perhaps with k for thousands or m for millions. */
static gboolean parse_count(const char *text, double *number)
{
    if (br_number_parse(text, number))
        return TRUE;
    if (!*text)
        return FALSE;
    const gsize length = strlen(text) - 1;
    const char suffix = g_ascii_tolower(text[length]);
    g_autofree char *digits = g_strndup(text, length);
    if ((suffix != 'k' && suffix != 'm') || !br_number_parse(digits, number))
        return FALSE;
    *number *= suffix == 'k' ? 1e3 : 1e6;
    return TRUE;
}

char *br_figure_strip(const BrRule *rule, const char *word)
{
    g_auto(GStrv) parts = rule->strip ? g_strsplit(word, rule->strip, -1) : NULL;
    char *text = parts ? g_strjoinv("", parts) : g_strdup(word);
    if (rule->strip_postfix && g_str_has_suffix(text, rule->strip_postfix))
        text[strlen(text) - strlen(rule->strip_postfix)] = '\0';
    return text;
}

/* The unit that the profile expects to be glued to the number, as in 15ms. */
static char *glued_unit(const BrRule *rule, const BrCandidate *candidate)
{
    char *unit = br_unit_word(candidate->template_tail);
    if (!unit)
        unit = br_unit_word(rule->strip);
    return unit ? unit : br_unit_word(rule->strip_postfix);
}

/* The unit to convert `found` to. Unless the rule's arithmetic starts from the one that the template has
 * `shown`, the figure is stored as it comes, and so must be in the row's. */
static const char *target_of(const BrRule *rule, const char *found, const char *shown, const char *row_unit)
{
    return !br_rule_has_arithmetic(rule) && br_unit_word_is_sure(found) &&
                   !isnan(br_unit_word_factor(found, row_unit))
               ? row_unit
               : shown;
}

/* Stripping "s" from 15ms would leave fifteen million, so a glued unit is looked at first. */
static BrFigureKind read_with_glued_unit(const BrRule *rule, const char *word, const char *shown,
                                         const char *row_unit, double *number, char **reason)
{
    if (!shown || !take_decimal(&word, number))
        return BR_FIGURE_NONE;
    g_autofree char *found = strpbrk(word, DIGITS) ? NULL : br_unit_word(word);
    if (!found || (isnan(br_unit_word_factor(found, shown)) &&
                   !(br_unit_word_is_known(found) && br_unit_word_is_known(shown))))
        return BR_FIGURE_NONE;
    return convert(found, target_of(rule, found, shown, row_unit), number, reason);
}

/* For a bare number, whose unit follows it, or stands before it in its line or in its table's header. */
static BrFigureKind convert_bare(const BrRule *rule, const BrCandidate *candidate, const char *glued,
                                 const char *row_unit, double *number, char **reason)
{
    g_auto(BrLabel) label = {0};
    if (!glued && br_label_find(&candidate->log, &candidate->template, candidate->header,
                                candidate->line_offset, row_unit, &label)) {
        if (label.ambiguous) {
            g_autofree char *valid = g_utf8_make_valid(label.found, -1);
            *reason = g_strdup_printf("its table's header gives %s where the template has %s, and the "
                                      "result may be in either",
                                      valid, label.shown);
            return BR_FIGURE_WRONG_UNIT;
        }
        return convert(label.found,
                       label.adjacent ? target_of(rule, label.found, label.shown, row_unit) : label.shown,
                       number, reason);
    }
    g_autofree char *found = br_unit_word(br_spot_next(&candidate->log));
    g_autofree char *following = br_unit_word(br_spot_next(&candidate->template));
    const gboolean moved = !following && br_unit_word_is_known(glued) && br_unit_word_is_known(found);
    const char *shown = moved ? glued : following; /* 15 us for 15ms */
    return convert(found, br_spot_has_unit(&candidate->log) ? target_of(rule, found, shown, row_unit) : shown,
                   number, reason);
}

BrFigureKind br_figure_read(const BrRule *rule, const BrCandidate *candidate, const char *row_unit,
                            double *number, char **reason)
{
    g_autofree char *glued = glued_unit(rule, candidate);
    g_autofree char *following = br_unit_word(br_spot_next(&candidate->template));
    const char *shown = glued ? glued : br_unit_word_is_known(following) ? following : NULL;
    const BrFigureKind kind = read_with_glued_unit(rule, candidate->word, shown, row_unit, number, reason);
    if (kind != BR_FIGURE_NONE)
        return kind;

    g_autofree char *text = br_figure_strip(rule, candidate->word);
    const gsize length = strlen(text), tail_length = strlen(candidate->template_tail);
    if (!glued && g_str_has_suffix(text, candidate->template_tail))
        text[length - tail_length] = '\0';
    if (parse_count(text, number))
        return convert_bare(rule, candidate, glued, row_unit, number, reason);
    /* A duration is read as seconds, from the whole word if stripping its "s" has spoilt it. */
    if (!parse_lettered_time(text, number) && !parse_lettered_time(candidate->word, number) &&
        !(strcasestr(candidate->line, "time") && parse_clock_time(text, number)))
        return BR_FIGURE_NONE;
    if (!br_unit_word_is_known(shown) && !br_rule_has_arithmetic(rule))
        shown = row_unit;
    return convert("s", target_of(rule, "s", br_unit_word_is_known(shown) ? shown : NULL, row_unit), number,
                   reason);
}
