#include "runner/profile/output/extract.h"

#include <math.h>
#include <string.h>

#include "result-store/model/number.h"

#define MAX_REASON_BYTES 500
#define PLACE_INDEX_BITS 24 /* a line has fewer words than this counts */

/* The matches of one key, last first. */
typedef struct {
    const BrRule *rule;
    const char *row_unit;
    BrValueKind wanted;
    GArray *numbers;
    BrFigureKind kind;
    guint64 place;
    char *reason; /* about the last match with a wrong unit */
} Matches;

static void matches_clear(Matches *matches)
{
    g_clear_pointer(&matches->numbers, g_array_unref);
    g_free(matches->reason);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matches, matches_clear)

static gboolean add_verdicts(Matches *matches, const char *word)
{
    static const char *const passes[] = {"PASS", "TRUE", "PASSED", NULL};
    g_autofree char *text = br_figure_strip(matches->rule, word);
    g_auto(GStrv) verdicts = g_strsplit(text, ",", -1);
    const guint before = matches->numbers->len;
    for (GStrv verdict = verdicts; *verdict; verdict++) {
        const double passed = g_strv_contains(passes, *verdict);
        if (**verdict)
            g_array_append_val(matches->numbers, passed);
    }
    return matches->numbers->len > before;
}

/* A line graph's points, as one word: 1,2,3. */
static gboolean add_points(Matches *matches, const char *word)
{
    g_auto(GStrv) points = g_strsplit(word, ",", -1);
    const guint before = matches->numbers->len;
    for (GStrv point = points; *point; point++) {
        double number = 0;
        if (!br_number_parse(*point, &number)) {
            g_array_set_size(matches->numbers, before);
            return FALSE;
        }
        number = br_rule_apply_arithmetic(matches->rule, number);
        g_array_append_val(matches->numbers, number);
    }
    return matches->numbers->len > before;
}

static BrFigureKind add_figure(Matches *matches, const BrCandidate *candidate)
{
    double number = 0;
    g_autofree char *reason = NULL;
    const BrFigureKind kind = br_figure_read(matches->rule, candidate, matches->row_unit, &number, &reason);
    if (kind > BR_FIGURE_WRONG_UNIT) {
        number = br_rule_apply_arithmetic(matches->rule, number);
        g_array_append_val(matches->numbers, number);
    } else if (!matches->reason) {
        matches->reason = g_steal_pointer(&reason);
    }
    return kind;
}

static gboolean add_match(const BrCandidate *candidate, gpointer data)
{
    Matches *matches = data;
    BrFigureKind kind = BR_FIGURE_NONE;
    if (matches->wanted == BR_VALUE_PASS_FAIL)
        kind = add_verdicts(matches, candidate->word) ? BR_FIGURE_EXACT : BR_FIGURE_NONE;
    else
        kind = add_figure(matches, candidate);
    if (kind == BR_FIGURE_NONE && matches->wanted == BR_VALUE_SERIES && add_points(matches, candidate->word))
        kind = BR_FIGURE_EXACT;
    if (kind > matches->kind) {
        matches->kind = kind;
        matches->place = (guint64)candidate->line_offset << PLACE_INDEX_BITS | (guint)candidate->log.index;
    }
    return matches->numbers->len == 0 || matches->rule->combine != BR_COMBINE_NONE;
}

/* The template is a path below the root, in which a number picks among elements of one name. */
static void search_xml(const char *log, Matches *matches)
{
    log += strspn(log, " \t\r\n");
    g_autoptr(xmlDoc) document = br_xml_parse(log, strlen(log), NULL, NULL, NULL);
    const xmlNode *node = document ? xmlDocGetRootElement(document) : NULL;
    g_auto(GStrv) steps = g_strsplit(matches->rule->template, "/", -1);
    for (GStrv step = steps; node && *step; step++) {
        guint64 skipped = 0;
        if (!g_ascii_string_to_unsigned(g_strstrip(*step), 10, 0, G_MAXUINT, &skipped, NULL))
            node = br_xml_child(node, *step);
        for (; node && skipped > 0; skipped--)
            node = br_xml_next(node);
    }
    g_autofree char *text = node ? br_xml_text(node, NULL) : NULL;
    if (text)
        add_match(&(BrCandidate){.word = g_strstrip(text), .template_tail = "", .line = "time"}, matches);
}

static char *key_for(const BrRule *rule, const BrLogContext *context, const char *prefix)
{
    const char *name = rule->key_source == BR_KEY_ARGUMENTS          ? context->arguments
                       : rule->key_source == BR_KEY_OPTION_ARGUMENTS ? context->option_arguments
                                                                     : "RESULT";
    g_auto(GStrv) parts = g_strsplit(name ? name : "", " ", -1);
    g_autofree char *joined = g_strjoinv("", parts);
    return g_strconcat("#_", prefix, joined, "_#", NULL);
}

static BrValueKind wanted_kind(const BrRule *rule, const BrLogContext *context)
{
    const char *format = rule->display_format ? rule->display_format : context->display_format;
    if (format && strstr(format, "PASS_FAIL"))
        return BR_VALUE_PASS_FAIL;
    const gboolean graph = format && strstr(format, "LINE_GRAPH") && rule->combine == BR_COMBINE_NONE;
    return graph || rule->combine == BR_COMBINE_SERIES ? BR_VALUE_SERIES : BR_VALUE_NUMBER;
}

typedef struct {
    double mean, min, max;
} Combined;

static Combined combine(const GArray *numbers, BrCombine how)
{
    Combined all = {0, INFINITY, -INFINITY};
    for (guint i = 0; i < numbers->len; i++) {
        const double number = g_array_index(numbers, double, i);
        all.mean += how == BR_COMBINE_GEOMETRIC  ? log(number)
                    : how == BR_COMBINE_HARMONIC ? 1 / number
                                                 : number;
        all.min = fmin(all.min, number);
        all.max = fmax(all.max, number);
    }
    all.mean /= numbers->len;
    if (all.min == all.max)
        all.mean = all.min;
    else if (how == BR_COMBINE_GEOMETRIC || how == BR_COMBINE_HARMONIC)
        all.mean = how == BR_COMBINE_GEOMETRIC ? exp(all.mean) : 1 / all.mean;
    return all;
}

static BrValue *value_of(const Matches *matches)
{
    const Combined all = combine(matches->numbers, matches->rule->combine);
    if (!isfinite(all.mean) || !isfinite(all.min) || !isfinite(all.max))
        return br_value_new_missing(BR_STATUS_FAILED, "the profile's arithmetic gives no finite number");
    BrValue *value = br_value_new(matches->wanted == BR_VALUE_PASS_FAIL ? all.min : all.mean);
    value->kind = matches->wanted;
    if (value->kind == BR_VALUE_SERIES)
        g_array_append_vals(value->samples, matches->numbers->data, matches->numbers->len);
    if (value->kind == BR_VALUE_NUMBER && matches->numbers->len > 1) {
        value->min = all.min;
        value->max = all.max;
    }
    if (value->kind == BR_VALUE_NUMBER && matches->rule->precision >= 0)
        json_object_set_new(br_value_details(value), "precision", json_integer(matches->rule->precision));
    return value;
}

static BrExtract extract_key(const BrRule *rule, const BrLogContext *context, const char *row_unit,
                             const char *log, const char *prefix)
{
    g_auto(Matches) matches = {
        .rule = rule,
        .row_unit = row_unit,
        .wanted = wanted_kind(rule, context),
        .numbers = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    g_autofree char *key = key_for(rule, context, prefix);
    if (rule->syntax != BR_LOG_XML)
        br_template_search(rule, key, !*prefix, log, add_match, &matches);
    else if (!*prefix)
        search_xml(log, &matches);
    BrExtract found = {.kind = matches.kind, .place = matches.place};
    if (matches.numbers->len > 0)
        found.value = value_of(&matches);
    else if (matches.reason)
        found.value = br_value_new_missing(BR_STATUS_FAILED, matches.reason);
    return found;
}

BrExtract br_extract(const BrRule *rule, const BrLogContext *context, const char *row_unit, const char *log)
{
    BrExtract found = extract_key(rule, context, row_unit, log, "");
    if (found.value && br_value_is_number(found.value) && isnan(found.value->min)) {
        g_autoptr(BrValue) min = extract_key(rule, context, row_unit, log, "MIN_").value;
        g_autoptr(BrValue) max = extract_key(rule, context, row_unit, log, "MAX_").value;
        found.value->min = min && br_value_is_number(min) ? min->value : NAN;
        found.value->max = max && br_value_is_number(max) ? max->value : NAN;
    }
    if (!found.value)
        found.value = br_extract_unsupported(rule, log);
    return found;
}

BrValue *br_extract_unsupported(const BrRule *rule, const char *log)
{
    const char *hint = rule->unsupported_hint ? strstr(log, rule->unsupported_hint) : NULL;
    if (!hint)
        return NULL;
    g_autofree char *rest = g_strndup(hint, MIN(strcspn(hint, "\n"), MAX_REASON_BYTES));
    g_autofree char *reason = g_strstrip(g_utf8_make_valid(rest, -1));
    return br_value_new_missing(BR_STATUS_UNSUPPORTED, *reason ? reason : rule->unsupported_hint);
}
