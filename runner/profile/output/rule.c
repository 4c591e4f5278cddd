#include "runner/profile/output/rule.h"

#include <math.h>
#include <string.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"
#include "runner/terminal/suggest.h"

#define RESULT_KEY "#_RESULT_#"
#define MAX_PRECISION 17

static const struct {
    const char *name;
    gsize offset;
} text_elements[] = {
    {"OutputTemplate", offsetof(BrRule, template)},
    {"MatchToTestArguments", offsetof(BrRule, match_arguments)},
    {"DeleteOutputBefore", offsetof(BrRule, delete_before)},
    {"DeleteOutputAfter", offsetof(BrRule, delete_after)},
    {"LineHint", offsetof(BrRule, line_hint)},
    {"LineBeforeHint", offsetof(BrRule, line_before_hint)},
    {"LineAfterHint", offsetof(BrRule, line_after_hint)},
    {"TurnCharsToSpace", offsetof(BrRule, to_space)},
    {"ResultBeforeString", offsetof(BrRule, before_string)},
    {"ResultAfterString", offsetof(BrRule, after_string)},
    {"StripFromResult", offsetof(BrRule, strip)},
    {"StripResultPostfix", offsetof(BrRule, strip_postfix)},
    {"UnsupportedHint", offsetof(BrRule, unsupported_hint)},
    {"ArgumentsDescription", offsetof(BrRule, description)},
    {"AppendToArgumentsDescription", offsetof(BrRule, description_suffix)},
    {"ResultScale", offsetof(BrRule, scale)},
    {"DisplayFormat", offsetof(BrRule, display_format)},
    {"Quantity", offsetof(BrRule, quantity)},
};

static const char *const frame_time_readers[] = {"libframetime-output", "libframetime-output-no-limit",
                                                 "csv-dump-frame-latencies", NULL};

static char **text_member(BrRule *rule, gsize index)
{
    return &G_STRUCT_MEMBER(char *, rule, text_elements[index].offset);
}

static gboolean read_text(BrRule *rule, const xmlNode *element)
{
    for (gsize i = 0; i < G_N_ELEMENTS(text_elements); i++) {
        if (g_str_equal(element->name, text_elements[i].name)) {
            if (!*text_member(rule, i))
                *text_member(rule, i) = br_xml_text(element, NULL);
            return TRUE;
        }
    }
    return FALSE;
}

/* Each of these takes trimmed text, and returns NULL or what is wrong with it. */

static const char *read_factor(const char *text, double *factor)
{
    return br_number_parse(text, factor) && *factor != 0 ? NULL : "is not a number other than 0";
}

static const char *read_divide_by(BrRule *rule, const char *text)
{
    return read_factor(text, &rule->divide_by);
}

static const char *read_dividend(BrRule *rule, const char *text)
{
    return read_factor(text, &rule->dividend);
}

static const char *read_multiply_by(BrRule *rule, const char *text)
{
    return read_factor(text, &rule->multiply_by);
}

static const char *read_syntax(BrRule *rule, const char *text)
{
    if (g_str_equal(text, "CSV"))
        rule->syntax = BR_LOG_CSV;
    else if (g_str_equal(text, "XML"))
        rule->syntax = BR_LOG_XML;
    else if ((rule->reader = br_format_find_reader(text, NULL)))
        rule->syntax = BR_LOG_TOOL;
    else
        return "is not CSV, XML or a format that 'benchrun import --help' lists";
    return NULL;
}

static const char *read_key_source(BrRule *rule, const char *text)
{
    if (g_str_equal(text, "PTS_TEST_ARGUMENTS"))
        rule->key_source = BR_KEY_ARGUMENTS;
    else if (g_str_equal(text, "PTS_USER_SET_ARGUMENTS"))
        rule->key_source = BR_KEY_OPTION_ARGUMENTS;
    else
        return "is not PTS_TEST_ARGUMENTS or PTS_USER_SET_ARGUMENTS, and is ignored";
    return NULL;
}

static const char *read_combine(BrRule *rule, const char *text)
{
    static const char *const names[] = {
        [BR_COMBINE_NONE] = "NONE",
        [BR_COMBINE_MEAN] = "AVERAGE",
        [BR_COMBINE_GEOMETRIC] = "GEOMETRIC_MEAN",
        [BR_COMBINE_HARMONIC] = "HARMONIC_MEAN",
        [BR_COMBINE_SERIES] = "REPORT_ALL",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(text, names[i])) {
            rule->combine = (BrCombine)i;
            return NULL;
        }
    }
    rule->combine = BR_COMBINE_MEAN;
    return g_str_equal(text, "MEAN") ? NULL : "is unknown, and is taken as AVERAGE";
}

static const char *read_proportion(BrRule *rule, const char *text)
{
    rule->proportion = br_proportion_parse(text);
    return rule->proportion != BR_PROPORTION_UNKNOWN ? NULL : "is not HIB or LIB, and is ignored";
}

static const char *read_precision(BrRule *rule, const char *text)
{
    guint64 decimals = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, MAX_PRECISION, &decimals, NULL))
        return "is not a number of decimals, and is ignored";
    rule->precision = (int)decimals;
    return NULL;
}

static const char *read_importance(BrRule *rule, const char *text)
{
    rule->secondary = g_ascii_strcasecmp(text, "Secondary") == 0;
    return NULL;
}

static const struct {
    const char *name;
    const char *(*read)(BrRule *rule, const char *text);
    gboolean strict; /* going on without it would store a wrong figure */
} typed_elements[] = {
    {"DivideResultBy", read_divide_by, TRUE},     {"DivideResultDivisor", read_dividend, TRUE},
    {"MultiplyResultBy", read_multiply_by, TRUE}, {"FileFormat", read_syntax, TRUE},
    {"ResultKey", read_key_source, FALSE},        {"MultiMatch", read_combine, FALSE},
    {"ResultProportion", read_proportion, FALSE}, {"ResultPrecision", read_precision, FALSE},
    {"Importance", read_importance, FALSE},
};

/* Takes `message`. */
static void warn(GPtrArray *warnings, long line, char *message)
{
    if (warnings)
        g_ptr_array_add(warnings, g_strdup_printf("line %ld: %s", line, message));
    g_free(message);
}

static gboolean read_element(BrRule *rule, const xmlNode *element, GPtrArray *warnings, GError **error)
{
    if (read_text(rule, element))
        return TRUE;
    const char *name = (const char *)element->name;
    const long line = xmlGetLineNo(element);
    g_autofree char *text = br_xml_text(element, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(typed_elements); i++) {
        if (!g_str_equal(name, typed_elements[i].name))
            continue;
        const char *fault = text && *g_strstrip(text) ? typed_elements[i].read(rule, text) : NULL;
        if (fault && typed_elements[i].strict)
            return br_fail(error, BR_ERROR_INPUT, "line %ld: <%s> '%s' %s", line, name, text, fault);
        if (fault)
            warn(warnings, line, g_strdup_printf("<%s> '%s' %s", name, text, fault));
        return TRUE;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(text_elements); i++)
        g_ptr_array_add(names, (gpointer)text_elements[i].name);
    for (gsize i = 0; i < G_N_ELEMENTS(typed_elements); i++)
        g_ptr_array_add(names, (gpointer)typed_elements[i].name);
    g_autofree char *suggestion = br_suggest(name, names);
    warn(warnings, line,
         g_strdup_printf("<%s> is unknown in <ResultsParser>, and is ignored%s", name, suggestion));
    return TRUE;
}

static gboolean lacks_key(const BrRule *rule)
{
    return (rule->syntax == BR_LOG_TEXT || rule->syntax == BR_LOG_CSV) && rule->key_source == BR_KEY_RESULT &&
           !rule->before_string && !rule->after_string && !strstr(rule->template, RESULT_KEY);
}

BrRule *br_rule_read(const xmlNode *element, GPtrArray *warnings, GError **error)
{
    g_autoptr(BrRule) rule = g_new0(BrRule, 1);
    rule->line = xmlGetLineNo(element);
    rule->precision = -1;
    for (const xmlNode *child = element->children; child; child = child->next)
        if (child->type == XML_ELEMENT_NODE && !read_element(rule, child, warnings, error))
            return NULL;
    if (!rule->template && rule->syntax != BR_LOG_TOOL) {
        br_fail(error, BR_ERROR_INPUT, "line %ld: <ResultsParser> has no <OutputTemplate>", rule->line);
        return NULL;
    }
    if (rule->template && g_strv_contains(frame_time_readers, rule->template))
        rule->syntax = BR_LOG_FRAME_TIMES;
    if (lacks_key(rule))
        warn(warnings, rule->line, g_strdup("<OutputTemplate> does not hold " RESULT_KEY));
    if (rule->quantity)
        g_strstrip(rule->quantity);
    return g_steal_pointer(&rule);
}

void br_rule_free(BrRule *rule)
{
    if (!rule)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(text_elements); i++)
        g_free(*text_member(rule, i));
    g_free(rule);
}

gboolean br_rule_has_arithmetic(const BrRule *rule)
{
    return rule->divide_by != 0 || rule->dividend != 0 || rule->multiply_by != 0;
}

double br_rule_apply_arithmetic(const BrRule *rule, double number)
{
    if (rule->divide_by != 0)
        number /= rule->divide_by;
    if (rule->dividend != 0)
        number = number != 0 ? rule->dividend / number : INFINITY;
    return rule->multiply_by != 0 ? number * rule->multiply_by : number;
}
