#include "runner/profile/output/log-parser.h"

#include <string.h>

#include "result-store/model/error.h"
#include "runner/profile/output/extract.h"
#include "runner/profile/output/tool-log.h"
#include "runner/terminal/spaces.h"

/* Each parser reads the whole log. The largest public profile has under a third of this. */
#define MAX_PARSERS 1000

struct BrLogParsers {
    GPtrArray *rules; /* of BrRule: those that benchrun can apply */
    guint count;
    char *refusal;
};

static void refuse(BrLogParsers *parsers, long line, const char *what, const char *name, GPtrArray *warnings)
{
    g_autofree char *message = g_strdup_printf("line %ld: %s (%s) is not supported", line, what, name);
    if (warnings && parsers->rules->len > 0)
        g_ptr_array_add(warnings, g_steal_pointer(&message));
    else if (parsers->rules->len == 0 && !parsers->refusal)
        parsers->refusal = g_steal_pointer(&message);
}

static void refuse_unsupported(BrLogParsers *parsers, const xmlNode *root, const BrRule *frame_times,
                               GPtrArray *warnings)
{
    const xmlNode *image = br_xml_child(root, "ImageParser");
    if (image)
        refuse(parsers, xmlGetLineNo(image), "image comparison", "<ImageParser>", warnings);
    if (frame_times)
        refuse(parsers, frame_times->line, "reading frame times", frame_times->template, warnings);
}

BrLogParsers *br_log_parsers_read(const xmlNode *root, GPtrArray *warnings, GError **error)
{
    g_autoptr(BrLogParsers) parsers = g_new0(BrLogParsers, 1);
    parsers->rules = g_ptr_array_new_with_free_func((GDestroyNotify)br_rule_free);
    g_autoptr(BrRule) frame_times = NULL;
    for (const xmlNode *node = br_xml_child(root, "ResultsParser"); node; node = br_xml_next(node)) {
        if (++parsers->count > MAX_PARSERS) {
            br_fail(error, BR_ERROR_INPUT,
                    "line %ld: more than %d <ResultsParser> elements, which is the limit", xmlGetLineNo(node),
                    MAX_PARSERS);
            return NULL;
        }
        g_autoptr(BrRule) rule = br_rule_read(node, warnings, error);
        if (!rule)
            return NULL;
        if (rule->syntax != BR_LOG_FRAME_TIMES)
            g_ptr_array_add(parsers->rules, g_steal_pointer(&rule));
        else if (!frame_times)
            frame_times = g_steal_pointer(&rule);
    }
    refuse_unsupported(parsers, root, frame_times, warnings);
    return g_steal_pointer(&parsers);
}

void br_log_parsers_free(BrLogParsers *parsers)
{
    if (!parsers)
        return;
    g_ptr_array_unref(parsers->rules);
    g_free(parsers->refusal);
    g_free(parsers);
}

guint br_log_parsers_count(const BrLogParsers *parsers)
{
    return parsers->count;
}

const char *br_log_parsers_refusal(const BrLogParsers *parsers)
{
    return parsers->refusal;
}

static void reading_free(gpointer data)
{
    BrLogReading *reading = data;
    if (!reading)
        return;
    g_free(reading->description);
    g_free(reading->unit);
    g_free(reading->quantity);
    g_free(reading->parent);
    br_point_free(reading->point);
    br_value_free(reading->value);
    g_free(reading);
}

static const char *first_of(const char *text, const char *fallback)
{
    return text ? text : fallback ? fallback : "";
}

static gboolean applies(const BrRule *rule, const BrLogContext *context)
{
    return !rule->match_arguments || strstr(first_of(context->arguments, NULL), rule->match_arguments);
}

static BrLogReading *row_for(const BrRule *rule, const BrLogContext *context)
{
    BrLogReading *row = g_new0(BrLogReading, 1);
    row->description =
        g_strstrip(g_strconcat(first_of(rule->description, context->description),
                               rule->description_suffix ? " - " : NULL, rule->description_suffix, NULL));
    row->unit = g_strstrip(g_strdup(first_of(rule->scale, context->scale)));
    row->proportion = rule->proportion != BR_PROPORTION_UNKNOWN ? rule->proportion : context->proportion;
    row->quantity = g_strdup(rule->quantity);
    return row;
}

static gboolean is_same_row(gconstpointer a, gconstpointer b)
{
    const BrLogReading *first = a, *second = b;
    return g_str_equal(first->description, second->description) && g_str_equal(first->unit, second->unit);
}

/* Takes `row`, and drops it if it is there already. */
static void add_row(GPtrArray *rows, BrLogReading *row, const BrRule *rule)
{
    if (g_ptr_array_find_with_equal_func(rows, row, is_same_row, NULL)) {
        reading_free(row);
        return;
    }
    if (rule->secondary && rows->len > 0)
        row->parent = g_strdup(((const BrLogReading *)rows->pdata[0])->description);
    g_ptr_array_add(rows, row);
}

GPtrArray *br_log_parsers_rows(const BrLogParsers *parsers, const BrLogContext *context)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func(reading_free);
    for (guint i = 0; i < parsers->rules->len; i++) {
        const BrRule *rule = parsers->rules->pdata[i];
        if (applies(rule, context))
            add_row(rows, row_for(rule, context), rule);
    }
    return rows;
}

/* What one rule found. */
typedef struct {
    const BrRule *rule;
    BrLogReading *row;
    BrExtract extract;
} Finding;

static void finding_clear(gpointer data)
{
    Finding *finding = data;
    reading_free(finding->row);
    br_value_free(finding->extract.value);
}

/* Parsers are alternatives when they name one row, or read one word of the log: a profile may have one for
 * each unit that the program prints. Equal figures in different places are different results. */
static gboolean displaces(const Finding *winner, const Finding *loser)
{
    const BrExtract *won = &winner->extract, *lost = &loser->extract;
    const gboolean better = won->kind > lost->kind, earlier = won->kind == lost->kind && winner < loser;
    if (is_same_row(winner->row, loser->row))
        return better || earlier;
    if (won->place == 0 || won->place != lost->place)
        return FALSE;
    const gboolean same_description = g_str_equal(winner->row->description, loser->row->description);
    if (better)
        return same_description || lost->kind == BR_FIGURE_WRONG_UNIT;
    return earlier && !loser->rule->description_suffix &&
           (won->value->value == lost->value->value || (same_description && won->kind != BR_FIGURE_EXACT));
}

/* The newline in front makes the first line like any other. */
static char *as_text(const char *log, gsize size)
{
    char *text = g_malloc(size + 2);
    text[0] = '\n';
    for (gsize i = 0; i < size; i++)
        text[i + 1] = log[i] ? log[i] : ' ';
    text[size + 1] = '\0';
    return br_plain_spaces(text, TRUE);
}

/* Takes `value`. */
static void add_tool_finding(GArray *findings, const BrRule *rule, BrLogReading *row, BrValue *value)
{
    const Finding finding = {rule, row, {.value = value, .kind = BR_FIGURE_EXACT}};
    g_array_append_val(findings, finding);
}

static BrLogReading *tool_row_for(const BrRule *rule, const BrLogContext *context, const BrRow *row)
{
    BrLogReading *reading = row_for(rule, context);
    g_autofree char *head = reading->description, *own = br_row_full_description(row);
    reading->description = g_strconcat(head, *head ? " - " : "", own, NULL);
    g_free(reading->unit);
    g_free(reading->quantity);
    reading->unit = g_strdup(br_row_true_unit(row));
    reading->quantity = g_strdup(row->quantity);
    reading->proportion = row->proportion;
    reading->point = br_point_copy(row->point);
    return reading;
}

/* The rule's own row stands for the whole run, and so gets a value only when the tool gave none. */
static void find_tool_rows(GArray *findings, const BrRule *rule, const BrLogContext *context,
                           const char *text)
{
    BrValue *missing = br_extract_unsupported(rule, text);
    g_autoptr(GError) error = NULL;
    g_autoptr(BrResult) run =
        missing ? NULL : br_tool_log_read(rule->reader, text + 1, context->device, &error);
    if (!run) {
        add_tool_finding(findings, rule, row_for(rule, context),
                         missing ? missing : br_value_new_missing(BR_STATUS_FAILED, error->message));
        return;
    }
    for (guint i = 0; i < run->rows->len; i++) {
        const BrRow *row = run->rows->pdata[i];
        add_tool_finding(findings, rule, tool_row_for(rule, context, row), br_tool_log_take_value(run, row));
    }
}

static GArray *find_all(const BrLogParsers *parsers, const BrLogContext *context, const char *text)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(findings, finding_clear);
    for (guint i = 0; i < parsers->rules->len; i++) {
        Finding finding = {.rule = parsers->rules->pdata[i]};
        if (!applies(finding.rule, context))
            continue;
        if (finding.rule->syntax == BR_LOG_TOOL) {
            find_tool_rows(findings, finding.rule, context, text);
            continue;
        }
        finding.row = row_for(finding.rule, context);
        finding.extract = br_extract(finding.rule, context, finding.row->unit, text);
        if (finding.extract.value)
            g_array_append_val(findings, finding);
        else
            finding_clear(&finding);
    }
    return findings;
}

static gboolean is_displaced(const GArray *findings, const Finding *finding)
{
    for (guint i = 0; i < findings->len; i++)
        if (displaces(&g_array_index(findings, Finding, i), finding))
            return TRUE;
    return FALSE;
}

GPtrArray *br_log_parsers_parse(const BrLogParsers *parsers, const BrLogContext *context, const char *log,
                                gsize size)
{
    g_autofree char *text = as_text(log, size);
    g_autoptr(GArray) findings = find_all(parsers, context, text);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++)
        if (!is_displaced(findings, &g_array_index(findings, Finding, i)))
            g_ptr_array_add(kept, &g_array_index(findings, Finding, i));

    GPtrArray *readings = g_ptr_array_new_with_free_func(reading_free);
    for (guint i = 0; i < kept->len; i++) {
        Finding *finding = kept->pdata[i];
        finding->row->value = g_steal_pointer(&finding->extract.value);
        add_row(readings, g_steal_pointer(&finding->row), finding->rule);
    }
    return readings;
}
