#include "runner/profile/user-command.h"

#include <math.h>
#include <string.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "result-store/model/unit.h"
#include "runner/profile/output/unit-word.h"

#define TIME_UNIT "Seconds"
#define MAX_JOINT 2 /* as in "e-" */
#define QUOTED_BYTES 40

static GRegex *compile(const char *match, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) pattern = g_regex_new(match, G_REGEX_RAW | G_REGEX_MULTILINE, 0, &cause);
    if (!pattern)
        br_fail(error, BR_ERROR_USAGE, "--match: %s", cause->message);
    else if (g_regex_get_capture_count(pattern) == 0)
        br_fail(error, BR_ERROR_USAGE,
                "--match needs parentheses around the figure, as in 'rate: ([0-9.]+)'");
    else
        return g_steal_pointer(&pattern);
    return NULL;
}

static BrProportion choose_proportion(const char *unit, const char *given, GError **error)
{
    const BrDimension dimension = br_unit_parse(unit).dimension;
    g_autofree char *name = given ? g_ascii_strup(given, -1) : NULL;
    const BrProportion proportion = name                                ? br_proportion_parse(name)
                                    : dimension == BR_DIMENSION_UNKNOWN ? BR_PROPORTION_UNKNOWN
                                    : dimension == BR_DIMENSION_SECONDS ? BR_PROPORTION_LIB
                                                                        : BR_PROPORTION_HIB;
    if (proportion == BR_PROPORTION_UNKNOWN)
        br_fail(error, BR_ERROR_USAGE, "%s HIB (higher is better) or LIB (lower is better)%s%s",
                given ? "--proportion takes" : "--match needs --proportion",
                !given && *unit ? ", since benchrun does not know the unit " : "", given ? "" : unit);
    return proportion;
}

static gboolean check_words(const char *text, const char *match, const char *unit, const char *proportion,
                            GError **error)
{
    g_autofree char *all = g_strjoin(" ", text, match, unit, NULL);
    if (!g_utf8_validate(all, -1, NULL))
        return br_fail(error, BR_ERROR_USAGE, "--command, --match and --unit take UTF-8");
    if (text[strspn(text, " \t\r\n")] == '\0')
        return br_fail(error, BR_ERROR_USAGE, "--command is empty");
    return match || (!unit && !proportion) ||
           br_fail(error, BR_ERROR_USAGE, "--unit and --proportion describe the figure of --match");
}

BrUserCommand *br_user_command_new(const char *text, const char *match, const char *unit,
                                   const char *proportion, GError **error)
{
    if (!check_words(text, match, unit, proportion, error))
        return NULL;
    g_autoptr(GRegex) pattern = match ? compile(match, error) : NULL;
    if (match && !pattern)
        return NULL;
    unit = !match ? TIME_UNIT : unit ? unit : "";
    const BrProportion direction = choose_proportion(unit, proportion, error);
    if (direction == BR_PROPORTION_UNKNOWN)
        return NULL;
    BrUserCommand *command = g_new(BrUserCommand, 1);
    *command = (BrUserCommand){g_strdup(text), g_steal_pointer(&pattern), g_strdup(unit), direction};
    return command;
}

void br_user_command_free(BrUserCommand *command)
{
    if (!command)
        return;
    g_free(command->text);
    g_clear_pointer(&command->pattern, g_regex_unref);
    g_free(command->unit);
    g_free(command);
}

json_t *br_user_command_to_json(const BrUserCommand *command)
{
    if (!command->pattern)
        return json_pack("{s:s}", "text", command->text);
    return json_pack("{s:s, s:s, s:s, s:s}", "text", command->text, "match",
                     g_regex_get_pattern(command->pattern), "unit", command->unit, "proportion",
                     br_proportion_name(command->proportion));
}

BrUserCommand *br_user_command_from_json(const json_t *json, GError **error)
{
    const char *text = br_json_get_text(json, "text");
    g_autoptr(GError) cause = NULL;
    BrUserCommand *command =
        br_user_command_new(text ? text : "", br_json_get_text(json, "match"), br_json_get_text(json, "unit"),
                            br_json_get_text(json, "proportion"), &cause);
    if (!command)
        br_fail(error, BR_ERROR_INPUT, "the stored plan is damaged: %s", cause->message);
    return command;
}

/* Offsets in a text. */
typedef struct {
    int start, end;
} Span;

static gboolean find_last(const GRegex *pattern, const GString *text, Span *whole, Span *figure)
{
    g_autoptr(GMatchInfo) match = NULL;
    gboolean found = FALSE;
    for (g_regex_match_full(pattern, text->str, (gssize)text->len, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        Span group;
        if (g_match_info_fetch_pos(match, 1, &group.start, &group.end) && group.start < group.end) {
            *figure = group;
            found = g_match_info_fetch_pos(match, 0, &whole->start, &whole->end);
        }
    }
    return found;
}

/* After a digit, how far the number goes on to its next digit; 0 if it ends there. */
static int link_length(const char *rest, gboolean comma_joins)
{
    const int joint = *rest == '.' || (*rest == ',' && comma_joins) ? 1
                      : g_ascii_tolower(*rest) == 'e'               ? 1 + (rest[1] == '+' || rest[1] == '-')
                                                                    : 0;
    return g_ascii_isdigit(rest[joint]) ? joint + 1 : 0;
}

/* Widens `figure` to the number that it is part of: a pattern that takes 5 from 12.5, 1,205 or 5e9 would
 * misread in silence. A comma that the pattern itself has matched separates two numbers. */
static Span whole_number(const char *text, Span whole, Span figure)
{
    Span number = figure;
    for (int back = 1; back <= MAX_JOINT + 1 && back <= number.start; back++) {
        const int at = number.start - back;
        if (g_ascii_isdigit(text[at]) && link_length(text + at + 1, at + 1 < whole.start) == back) {
            number.start = at;
            back = 0;
        }
    }
    for (int length; g_ascii_isdigit(text[number.end - 1]) &&
                     (length = link_length(text + number.end, number.end >= whole.end)) > 0;)
        number.end += length;
    return number;
}

static char *quote(const char *text, Span span)
{
    return g_utf8_make_valid(text + span.start, MIN(span.end - span.start, QUOTED_BYTES));
}

/* The unit that the output gives after the figure counts, unless it heads the next figure. */
static BrValue *in_unit(double number, const char *rest, const char *unit)
{
    rest += strspn(rest, " \t");
    g_autofree char *word = g_strndup(rest, strcspn(rest, " \t\n)"));
    g_autofree char *found = strpbrk(word, ":=") ? NULL : br_unit_word(word);
    const double factor = br_unit_word_is_sure(found) ? br_unit_word_factor(found, unit) : 1;
    if (isfinite(number * factor))
        return br_value_new(number * factor);
    if (!br_unit_word_is_known(found) || !br_unit_word_is_known(unit))
        return br_value_new(number);
    g_autofree char *reason =
        g_strdup_printf("it printed the figure in %s, which cannot be converted to %s", found, unit);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

static BrValue *read_figure(const char *text, Span whole, Span figure, const char *unit)
{
    g_autofree char *word = g_strndup(text + figure.start, (gsize)(figure.end - figure.start));
    const Span around = whole_number(text, whole, figure);
    const gboolean cut = around.start != figure.start || around.end != figure.end;
    double number = 0;
    if (!cut && br_number_parse(word, &number))
        return in_unit(number, text + figure.end, unit);
    g_autofree char *found = quote(text, figure), *printed = quote(text, around);
    g_autofree char *reason = cut ? g_strdup_printf("--match took only '%s' of the number %s", found, printed)
                                  : g_strdup_printf("--match found '%s', which is not a number", found);
    return br_value_new_missing(BR_STATUS_FAILED, reason);
}

BrValue *br_user_command_value(const BrUserCommand *command, double seconds, const GString *output,
                               const GString *errors)
{
    if (!command->pattern)
        return br_value_new(seconds);
    Span whole, figure;
    if (find_last(command->pattern, output, &whole, &figure))
        return read_figure(output->str, whole, figure, command->unit);
    if (find_last(command->pattern, errors, &whole, &figure))
        return read_figure(errors->str, whole, figure, command->unit);
    return br_value_new_missing(BR_STATUS_FAILED, "it printed nothing that --match finds");
}
