#include "result-store/analysis/audit.h"

#include <math.h>

#include "result-store/analysis/audit-rates.h"
#include "result-store/analysis/sensor-log.h"
#include "result-store/analysis/statistics.h"
#include "result-store/model/number.h"

/* Twice the spread at which a run stops adding trials. */
#define NOISY_SPREAD 0.05

typedef struct {
    const BrIdentity *identity;
    GHashTable *sensor_logs; /* NULL until needed */
    BrFindings *findings;
} Identity;

typedef void (*Check)(Identity *identity, const BrRow *row, const BrValue *value);

static void check_failed(Identity *counts, const BrRow *row, const BrValue *value)
{
    g_autofree char *failure = br_finding_failure(value);
    if (failure)
        br_findings_add(counts->findings, BR_FINDING_FAILED, counts->identity, row, "%s", failure);
}

static void check_noisy(Identity *counts, const BrRow *row, const BrValue *value)
{
    if (!br_value_is_number(value))
        return;
    const BrSummary summary = br_summarize_value(value);
    if (!(summary.spread > NOISY_SPREAD) || isinf(summary.spread))
        return;
    double lowest = INFINITY, highest = -INFINITY;
    for (guint i = 0; i < value->samples->len; i++) {
        lowest = fmin(lowest, g_array_index(value->samples, double, i));
        highest = fmax(highest, g_array_index(value->samples, double, i));
    }
    char spread[BR_NUMBER_SIZE];
    g_autofree char *from = br_finding_figure(lowest, "");
    g_autofree char *to = br_finding_figure(highest, row->unit);
    br_findings_add(counts->findings, BR_FINDING_NOISY, counts->identity, row,
                    "its %u trials run from %s to %s, a spread of %s%%", summary.count, from, to,
                    br_number_rounded(100 * summary.spread, 3, spread));
}

static void check_throttled(Identity *counts, const BrRow *row, const BrValue *value)
{
    if (!br_value_has_flag(value, BR_FLAG_THROTTLED))
        return;
    if (!counts->sensor_logs)
        counts->sensor_logs = br_sensor_logs(counts->identity);
    g_autofree char *throttling =
        br_sensor_log_throttling(g_hash_table_lookup(counts->sensor_logs, row->test));
    br_findings_add(counts->findings, BR_FINDING_THROTTLED, counts->identity, row, "the device %s%s",
                    throttling ? "was " : "reported throttling in at least one trial",
                    throttling ? throttling : "");
}

static void check_shared(Identity *counts, const BrRow *row, const BrValue *value)
{
    if (!br_value_has_flag(value, BR_FLAG_SHARED_DEVICE))
        return;
    const json_t *trials = json_object_get(counts->identity->details, "trials");
    const char *sign = NULL;
    for (gsize i = 0; !sign && i < json_array_size(trials); i++)
        if (g_strcmp0(br_json_get_text(json_array_get(trials, i), "test"), row->test) == 0)
            sign = br_json_get_text(json_array_get(trials, i), "shared_with");
    br_findings_add(counts->findings, BR_FINDING_SHARED_DEVICE, counts->identity, row,
                    "another process used the device in at least one trial%s%s%s", sign ? " (" : "",
                    sign ? sign : "", sign ? ")" : "");
}

static void check_trials(const BrIndex *index, const BrIdentity *identity, BrFindings *findings)
{
    static const Check checks[] = {check_failed, check_noisy, check_throttled, check_shared};
    Identity counts = {.identity = identity, .findings = findings};
    const GArray *positions = br_index_rows(index, identity);
    findings->judged += positions->len;
    for (guint i = 0; i < positions->len; i++) {
        const BrRow *row = br_index_row(index, positions, i);
        for (gsize check = 0; check < G_N_ELEMENTS(checks); check++)
            checks[check](&counts, row, br_row_value(row, identity));
    }
    g_clear_pointer(&counts.sensor_logs, g_hash_table_unref);
}

static BrFindings *audit_with(const BrResult *result, const BrDeviceLimits *table)
{
    BrFindings *findings = br_findings_new();
    findings->coverage = br_coverage_new();
    g_autoptr(BrIndex) index = br_index_new(result);
    g_autoptr(BrRateAudit) rates = br_rate_audit_new(index, table);
    for (guint i = 0; i < result->identities->len; i++) {
        br_rate_audit_check(rates, result->identities->pdata[i], findings);
        check_trials(index, result->identities->pdata[i], findings);
    }
    br_coverage_add_notes(findings->coverage, findings->notes);
    return findings;
}

BrFindings *br_audit(BrResult *result, GError **error)
{
    g_autoptr(BrDeviceLimits) table = br_device_limits_new();
    return br_device_limits_add_users(table, result->warnings, error) ? audit_with(result, table) : NULL;
}

static BrDeviceLimits *limits_or_warn(BrResult *result)
{
    BrDeviceLimits *table = br_device_limits_new();
    g_autoptr(GError) cause = NULL;
    if (!br_device_limits_add_users(table, result->warnings, &cause))
        br_result_warn(result, "%s; only the built-in limits were used", cause->message);
    return table;
}

BrFindings *br_audit_or_warn(BrResult *result)
{
    g_autoptr(BrDeviceLimits) table = limits_or_warn(result);
    return audit_with(result, table);
}

void br_audit_add_limits(BrResult *result)
{
    g_autoptr(BrDeviceLimits) table = limits_or_warn(result);
    g_autoptr(BrIndex) index = br_index_new(result);
    g_autoptr(BrRateAudit) rates = br_rate_audit_new(index, table);
    for (guint i = 0; i < result->identities->len; i++)
        br_rate_audit_add_limits(rates, result->identities->pdata[i]);
}

void br_audit_flag(const BrFindings *findings)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const BrFinding *finding = findings->items->pdata[i];
        if (finding->kind != BR_FINDING_FAILED) /* the status says so already */
            br_value_add_flag(br_row_value(finding->row, finding->identity),
                              br_finding_kind_name(finding->kind));
    }
}

void br_audit_mark(BrResult *result)
{
    g_autoptr(BrFindings) findings = br_audit_or_warn(result);
    br_audit_flag(findings);
}
