#include "result-store/formats/report/health-report.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/health/check.h"
#include "result-store/formats/report/emit.h"
#include "result-store/model/number.h"

/* ---- JSON ---- */

static json_t *check_to_json(const BrCheck *check, BrCheckKind kind)
{
    json_t *json =
        json_pack("{s:s, s:s, s:o, s:s*, s:s*}", "name", br_check_name(kind), "verdict",
                  br_health_verdict_name(check->diagnosis.verdict), "message", br_json_text(check->message),
                  "cause", check->diagnosis.cause, "advice", check->diagnosis.advice);
    g_autoptr(json_t) figures = json_array();
    for (guint i = 0; i < check->figures->len; i++) {
        const BrHealthFigure *figure = &g_array_index(check->figures, BrHealthFigure, i);
        json_t *entry = json_object();
        br_json_set_text(entry, "name", figure->name);
        br_json_set_text(entry, "unit", figure->unit);
        br_json_set_number(entry, "seen", figure->seen);
        br_json_set_number(entry, "expected", figure->expected);
        br_json_set_number(entry, "bound", figure->bound);
        json_array_append_new(figures, entry);
    }
    br_json_set_filled(json, "figures", figures);
    return json;
}

static json_t *device_to_json(const BrDeviceHealth *device)
{
    json_t *json = json_pack("{s:o, s:s}", "id", br_json_text(device->id), "verdict",
                             br_health_verdict_name(br_device_health_verdict(device)));
    if (device->identity) {
        br_json_set_text(json, "name", device->identity->device->name);
        br_json_set_text(json, "host", device->identity->host);
        br_json_set_text(json, "pci", device->identity->device->pci);
        br_json_set_text(json, "uuid", device->identity->device->uuid);
    }
    json_t *checks = json_array();
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++)
        if (device->checks[kind].message)
            json_array_append_new(checks, check_to_json(&device->checks[kind], kind));
    json_object_set_new(json, "checks", checks);
    return json;
}

void br_health_write_json(const GPtrArray *devices, GString *out)
{
    g_autoptr(json_t) json =
        json_pack("{s:s, s:[]}", "verdict", br_health_verdict_name(br_health_verdict(devices)), "devices");
    for (guint i = 0; i < devices->len; i++)
        json_array_append_new(json_object_get(json, "devices"), device_to_json(devices->pdata[i]));
    br_json_append(out, json, TRUE);
}

/* ---- JUnit ---- */

typedef struct {
    guint tests, failures, errors, skipped;
} CaseCounts;

static void write_case(GString *out, const BrDeviceHealth *device, BrCheckKind kind, CaseCounts *counts)
{
    const BrCheck *check = &device->checks[kind];
    const BrDiagnosis *diagnosis = &check->diagnosis;
    const BrHealthVerdict weight = br_check_weight(check);
    br_emit_xml(out, "    <testcase classname=\"%s\" name=\"%s\">\n", device->id, br_check_name(kind));
    counts->tests++;
    if (weight >= BR_HEALTH_UNKNOWN) {
        const char *element = weight == BR_HEALTH_FAIL ? "failure" : "error";
        ++*(weight == BR_HEALTH_FAIL ? &counts->failures : &counts->errors);
        br_emit_xml(out, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element, diagnosis->cause,
                    check->message, diagnosis->advice ? diagnosis->advice : "", element);
    } else if (diagnosis->verdict == BR_HEALTH_UNKNOWN) {
        counts->skipped++;
        br_emit_xml(out, "      <skipped message=\"%s\"/>\n", check->message);
    } else {
        br_emit_xml(out, "      <system-out>%s: %s</system-out>\n",
                    br_health_verdict_name(diagnosis->verdict), check->message);
    }
    g_string_append(out, "    </testcase>\n");
}

void br_health_write_junit(const GPtrArray *devices, GString *out)
{
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"health\">\n");
    for (guint i = 0; i < devices->len; i++) {
        const BrDeviceHealth *device = devices->pdata[i];
        g_autoptr(GString) cases = g_string_new(NULL);
        CaseCounts counts = {0};
        for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++)
            if (device->checks[kind].message)
                write_case(cases, device, kind, &counts);
        br_emit_xml(out,
                    "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n",
                    device->id, counts.tests, counts.failures, counts.errors, counts.skipped);
        g_string_append(g_string_append(out, cases->str), "  </testsuite>\n");
    }
    g_string_append(out, "</testsuites>\n");
}

/* ---- Prometheus ---- */

#define SCALE "0 pass, 1 warn, 2 unknown, 3 fail."

enum {
    GAUGE_DEVICE,
    GAUGE_CHECK,
    GAUGE_RATIO,
    GAUGE_TIME,
    GAUGES
};

static const char *const gauges[GAUGES][2] = {
    {"benchrun_health_verdict", "The device's verdict: " SCALE},
    {"benchrun_health_check_verdict", "The verdict of one check: " SCALE},
    {"benchrun_health_figure_ratio", "A measured figure over the one that it was held against."},
    {"benchrun_health_timestamp_seconds", "When the device's run began."},
};

static char *label(const char *name, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    GString *pair = g_string_new(valid);
    g_string_replace(pair, "\\", "\\\\", 0);
    g_string_replace(pair, "\"", "\\\"", 0);
    g_string_replace(pair, "\n", "\\n", 0);
    g_string_prepend(g_string_prepend(g_string_append_c(pair, '"'), "=\""), name);
    return g_string_free(pair, FALSE);
}

typedef struct {
    GString *lines[GAUGES];
    GHashTable *series; /* the set of those written, since none may come twice */
} Exposition;

static void add_sample(const Exposition *exposition, guint gauge, const char *device, const char *more,
                       double number)
{
    char *series = g_strconcat(gauges[gauge][0], "{", device, more ? "," : "", more ? more : "", "}", NULL);
    char digits[BR_NUMBER_SIZE];
    if (g_hash_table_add(exposition->series, series) && isfinite(number))
        g_string_append_printf(exposition->lines[gauge], "%s %s\n", series, br_number_exact(number, digits));
}

/* Each check of "n3-gpu0" gets a new identity, such as "n3-gpu0-57", but must go on in the same series. */
static char *lasting_name(const BrDeviceHealth *device)
{
    g_autoptr(GRegex) repeat = g_regex_new("(?<=\\d)-\\d+$", G_REGEX_RAW, 0, NULL);
    return device->identity && device->identity->health
               ? g_regex_replace_literal(repeat, device->id, -1, 0, "", 0, NULL)
               : g_strdup(device->id);
}

static void add_device(const Exposition *exposition, const BrDeviceHealth *device, const char *name)
{
    const BrIdentity *identity = device->identity;
    g_autofree char *id = label("device", name);
    g_autofree char *model = label("model", identity ? identity->device->name : NULL);
    add_sample(exposition, GAUGE_DEVICE, id, model, br_device_health_verdict(device));
    if (identity && br_identity_time_us(identity) != G_MININT64)
        add_sample(exposition, GAUGE_TIME, id, NULL,
                   floor((double)br_identity_time_us(identity) / G_USEC_PER_SEC));
    for (BrCheckKind kind = 0; kind < BR_CHECK_KINDS; kind++) {
        const BrCheck *check = &device->checks[kind];
        g_autofree char *which = label("check", br_check_name(kind));
        if (check->message)
            add_sample(exposition, GAUGE_CHECK, id, which, check->diagnosis.verdict);
        for (guint i = 0; i < check->figures->len; i++) {
            const BrHealthFigure *figure = &g_array_index(check->figures, BrHealthFigure, i);
            g_autofree char *what = label("figure", figure->name);
            add_sample(exposition, GAUGE_RATIO, id, what, figure->seen / figure->expected);
        }
    }
}

void br_health_write_prometheus(const GPtrArray *devices, GString *out)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < devices->len; i++) {
        g_ptr_array_add(names, lasting_name(devices->pdata[i]));
        g_hash_table_add(distinct, names->pdata[i]);
    }
    g_autoptr(GHashTable) series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Exposition exposition = {.series = series};
    for (guint gauge = 0; gauge < GAUGES; gauge++)
        exposition.lines[gauge] = g_string_new(NULL);
    for (guint i = 0; i < devices->len; i++) {
        const BrDeviceHealth *device = devices->pdata[i];
        add_device(&exposition, device,
                   g_hash_table_size(distinct) == devices->len ? names->pdata[i] : device->id);
    }
    for (guint gauge = 0; gauge < GAUGES; gauge++) {
        if (exposition.lines[gauge]->len > 0)
            g_string_append_printf(out, "# HELP %s %s\n# TYPE %s gauge\n%s", gauges[gauge][0],
                                   gauges[gauge][1], gauges[gauge][0], exposition.lines[gauge]->str);
        g_string_free(exposition.lines[gauge], TRUE);
    }
}
