#include "result-store/analysis/finding.h"

#include <math.h>

#include "result-store/model/number.h"
#include "result-store/model/unit.h"

static void finding_free(gpointer data)
{
    BrFinding *finding = data;
    g_free(finding->message);
    g_clear_pointer(&finding->clues, g_ptr_array_unref);
    g_free(finding);
}

BrFindings *br_findings_new(void)
{
    BrFindings *findings = g_new0(BrFindings, 1);
    findings->items = g_ptr_array_new_with_free_func(finding_free);
    findings->notes = g_ptr_array_new_with_free_func(g_free);
    return findings;
}

void br_findings_free(BrFindings *findings)
{
    if (!findings)
        return;
    g_ptr_array_unref(findings->items);
    g_ptr_array_unref(findings->notes);
    br_coverage_free(findings->coverage);
    g_free(findings);
}

BrFinding *br_findings_add(BrFindings *findings, BrFindingKind kind, const BrIdentity *identity,
                           const BrRow *row, const char *format, ...)
{
    BrFinding *finding = g_new(BrFinding, 1);
    *finding = (BrFinding){.kind = kind, .identity = identity, .row = row, .ratio = NAN};
    va_list arguments;
    va_start(arguments, format);
    finding->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(findings->items, finding);
    return finding;
}

void br_findings_note(BrFindings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(findings->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

guint br_findings_count(const BrFindings *findings, BrFindingKind kind)
{
    guint count = 0;
    for (guint i = 0; i < findings->items->len; i++)
        count += ((const BrFinding *)findings->items->pdata[i])->kind == kind;
    return count;
}

static json_t *texts_to_json(const GPtrArray *texts)
{
    json_t *json = json_array();
    for (guint i = 0; texts && i < texts->len; i++)
        json_array_append_new(json, br_json_text(texts->pdata[i]));
    return json;
}

static json_t *finding_to_json(const BrFinding *finding)
{
    g_autoptr(GString) message = g_string_new(finding->message);
    for (guint i = 0; finding->clues && i < finding->clues->len; i++)
        g_string_append_printf(message, "; %s", (const char *)finding->clues->pdata[i]);
    json_t *json = json_object();
    br_json_set_text(json, "id", finding->identity->id);
    br_json_set_text(json, "test", finding->row->test);
    br_json_set_text(json, "key", finding->row->key);
    br_json_set_text(json, "description", finding->row->description);
    br_json_set_filled(json, "options", finding->row->options);
    br_json_set_text(json, "kind", br_finding_kind_name(finding->kind));
    br_json_set_text(json, "message", message->str);
    br_json_set_number(json, "ratio", finding->ratio);
    if (finding->clues)
        json_object_set_new(json, "clues", texts_to_json(finding->clues));
    return json;
}

json_t *br_findings_to_json(const BrFindings *findings)
{
    json_t *items = json_array();
    for (guint i = 0; i < findings->items->len; i++)
        json_array_append_new(items, finding_to_json(findings->items->pdata[i]));
    json_t *json = json_pack("{s:o, s:o, s:I}", "findings", items, "notes", texts_to_json(findings->notes),
                             "judged", (json_int_t)findings->judged);
    if (findings->coverage)
        br_coverage_to_json(findings->coverage, json);
    return json;
}

void br_finding_add_clue(BrFinding *finding, const char *format, ...)
{
    if (!finding->clues)
        finding->clues = g_ptr_array_new_with_free_func(g_free);
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(finding->clues, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const char *br_finding_kind_name(BrFindingKind kind)
{
    static const char *const names[BR_FINDING_KIND_COUNT] = {
        "impossible", "underreported", "failed", "noisy", "throttled", BR_FLAG_SHARED_DEVICE, "slow", "step",
    };
    return names[kind];
}

char *br_finding_figure(double number, const char *unit)
{
    enum {
        DIGITS = 4
    };
    char text[BR_NUMBER_SIZE];
    return g_strconcat(br_number_rounded(number, DIGITS, text), *unit ? " " : "", br_unit_spelling(unit),
                       NULL);
}

static char *present_failure(const BrValue *value)
{
    if (value->status == BR_STATUS_UNSUPPORTED)
        return NULL;
    if (value->status != BR_STATUS_OK)
        return g_strdup_printf("%s: %s", value->status == BR_STATUS_TIMEOUT ? "timed out" : "failed",
                               value->reason);
    if (value->kind == BR_VALUE_PASS_FAIL && value->value == 0)
        return g_strdup("did not pass");
    if (!br_value_has_flag(value, BR_FLAG_FAILED_TRIALS))
        return NULL;
    const json_int_t failed = json_integer_value(json_object_get(value->details, "failed_trials"));
    const char *reason = br_json_get_text(value->details, "failure");
    if (failed <= 0 || failed > G_MAXINT || !reason)
        return g_strdup("failed in some trials");
    return g_strdup_printf("failed in %lld of %lld trials: %s", failed, failed + value->samples->len, reason);
}

char *br_finding_earlier(const BrValue *value, gboolean only_wrong)
{
    const json_t *earlier = json_object_get(value->details, BR_DETAIL_EARLIER);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < json_array_size(earlier); i++) {
        const json_t *json = json_array_get(earlier, i);
        const char *unit = br_json_get_text(json, "unit");
        g_autoptr(BrValue) old = br_value_from_json(json, NULL);
        if (!old || (only_wrong && !br_value_has_flag(old, BR_FLAG_WRONG_ANSWER)))
            continue;
        g_ptr_array_add(parts, old->status != BR_STATUS_OK
                                   ? g_strdup_printf("%s: %s", br_status_name(old->status), old->reason)
                               : old->kind == BR_VALUE_PASS_FAIL
                                   ? g_strdup(old->value != 0 ? "PASS" : "FAIL")
                                   : br_finding_figure(old->value, unit ? unit : ""));
    }
    g_ptr_array_add(parts, NULL);
    return parts->len > 1 ? g_strjoinv("; ", (char **)parts->pdata) : NULL;
}

char *br_finding_failure(const BrValue *value)
{
    g_autofree char *now = value ? present_failure(value) : NULL;
    if (!value || !br_value_has_flag(value, BR_FLAG_EARLIER_WRONG_ANSWER))
        return g_steal_pointer(&now);
    g_autofree char *then = br_finding_earlier(value, TRUE);
    return g_strconcat(now ? now : "", now ? "; " : "", "gave a wrong answer before it was run again",
                       then ? " (" : NULL, then, ")", NULL);
}
