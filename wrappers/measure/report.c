/* Prints one JSON object per metric and line. */
#include <math.h>
#include <stdio.h>

#include "wrappers/measure/roof.h"
#include "wrappers/measure/state.h"

void br_detail_count(BrBench *bench, const char *name, guint64 count)
{
    json_object_set_new(bench->details, name, json_integer((json_int_t)count));
}

void br_detail_number(BrBench *bench, const char *name, double number)
{
    json_object_set_new(bench->details, name, json_real(number));
}

void br_detail_text(BrBench *bench, const char *name, const char *text)
{
    json_object_set_new(bench->details, name, json_string(text));
}

void br_detail_size(BrBench *bench, guint64 bytes)
{
    br_detail_count(bench, "size_bytes", bytes);
    if (br_is_beyond_cache(bench, bytes))
        json_object_del(bench->details, "cached");
    else
        json_object_set_new(bench->details, "cached", json_true());
}

void br_detail_traffic(BrBench *bench, double work, double bytes)
{
    bench->work_per_byte = bytes > 0 ? work / bytes : 0;
    br_detail_number(bench, "work_per_byte", bench->work_per_byte);
}

void br_detail_times(BrBench *bench, const BrTiming *timing)
{
    json_object_set_new(bench->details, "trial",
                        json_pack("{s:f, s:f, s:f}", "best_s", timing->best_s, "mean_s", timing->mean_s,
                                  "worst_s", timing->worst_s));
}

void br_detail_instruction(BrBench *bench, const char *used, const char *faster)
{
    br_detail_text(bench, "instruction", used);
    if (faster)
        br_detail_text(bench, "faster_instruction", faster);
}

const char *br_key(const BrBench *bench)
{
    return bench->current->keys;
}

static void write_line(const json_t *line)
{
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
    putchar('\n');
    fflush(stdout);
}

static void add_flag(json_t *line, const char *flag)
{
    if (!json_object_get(line, "flags"))
        json_object_set_new(line, "flags", json_array());
    json_array_append_new(json_object_get(line, "flags"), json_string(flag));
}

/* A failure has the details too, since they may name its cause. */
static json_t *details_of(const BrBench *bench)
{
    const gboolean apply = !g_error_matches(bench->error, BR_KERNELS_ERROR, BR_KERNELS_UNSUPPORTED);
    json_t *details = apply ? json_copy(bench->details) : json_object();
    if (!br_ok(bench) && bench->variant && *bench->variant)
        json_object_set_new(details, "shape", json_string(bench->variant));
    if (bench->request->defect)
        json_object_set_new(details, "defect", json_string(bench->request->defect));
    return details;
}

/* Adds what every line has but its key. */
static void complete_line(const BrBench *bench, json_t *members)
{
    const BrDeviceInfo *info = br_info(bench);
    json_object_set_new(members, "device", json_pack("{s:s, s:s*}", "name", info->name, "uuid", info->uuid));
    g_autoptr(json_t) details = details_of(bench);
    json_object_update(details, json_object_get(members, "details"));
    if (json_object_size(details) > 0)
        json_object_set(members, "details", details);
    if (br_ok(bench) && json_object_get(details, "faster_instruction"))
        add_flag(members, "slower-instruction");
    if (bench->stopped_early)
        add_flag(members, "stopped-early");
}

static gboolean is_due(const BrBench *bench, const char *key)
{
    return br_wants(bench, key) && !json_object_get(bench->lines, key);
}

static void send_line(BrBench *bench, const char *key, json_t *members)
{
    g_autoptr(json_t) line = json_pack("{s:s}", "key", key);
    json_object_update(line, members);
    json_object_set_new(bench->lines, key, json_deep_copy(line));
    if (!bench->request->faults)
        write_line(line);
}

/* Takes `members`. */
static void print_line(BrBench *bench, const char *key, json_t *members)
{
    complete_line(bench, members);
    if (is_due(bench, key))
        send_line(bench, key, members);
    json_decref(members);
}

/* What bounds the next figure. An algorithm's details then name it. */
static BrLowerRoof settle_roof(BrBench *bench, BrLimit kind)
{
    const gboolean cached = json_object_get(bench->details, "cached") != NULL;
    json_object_del(bench->details, "roof");
    if (kind == BR_LIMIT_NONE || bench->work_per_byte == 0)
        return (BrLowerRoof){kind == BR_LIMIT_MEMORY && cached ? 0 : br_info(bench)->limits[kind], kind};
    const BrLowerRoof roof = br_lower_roof(br_info(bench), kind, bench->work_per_byte, cached);
    if (roof.limit != BR_LIMIT_NONE)
        br_detail_text(bench, "roof", roof.limit == BR_LIMIT_MEMORY ? "memory" : "arithmetic");
    return roof;
}

/* NULL when there is nothing to report. */
static json_t *figure(BrBench *bench, double value, BrLimit kind)
{
    if (bench->tasks == 0 || !isfinite(value))
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "nothing was measured");
    if (!br_ok(bench))
        return NULL;
    json_t *members = json_pack("{s:s, s:f, s:b, s:[f, f]}", "status", "ok", "value", value, "verified", TRUE,
                                "region", bench->region_s[0], bench->region_s[1]);
    const BrLowerRoof roof = settle_roof(bench, kind);
    const double limit = roof.rate;
    if (limit > 0)
        json_object_set_new(members, "limit", json_real(limit));
    const gboolean nominal = limit > 0 && kind != BR_LIMIT_BUS && br_info(bench)->nominal_limits;
    if (nominal)
        json_object_set_new(members, "details", json_pack("{s:b}", "nominal_limit", TRUE));
    const gboolean impossible = limit > 0 && value > br_limit_headroom(roof.limit, nominal) * limit;
    if (impossible || bench->host_timed)
        json_object_set_new(
            members, "flags",
            json_pack("[s*, s*]", impossible ? "impossible" : NULL, bench->host_timed ? "host-timed" : NULL));
    return members;
}

void br_report(BrBench *bench, const char *key, double value, BrLimit limit)
{
    json_t *members = figure(bench, value, limit);
    if (members)
        print_line(bench, key, members);
}

void br_report_series(BrBench *bench, const char *key, const double *points, guint count, BrLimit limit)
{
    g_autoptr(json_t) series = json_array();
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        json_array_append_new(series, json_real(points[i]));
        sum += points[i];
    }
    json_t *members = figure(bench, sum / count, limit);
    if (members) {
        json_object_set(members, "series", series);
        print_line(bench, key, members);
    }
}

void br_add_point(BrBench *bench, const char *x_name, guint64 bytes, double value, BrLimit limit)
{
    json_t *members = figure(bench, value, limit);
    if (!members)
        return;
    json_object_set_new(
        members, "x", json_pack("{s:s, s:I, s:s}", "name", x_name, "value", (json_int_t)bytes, "unit", "B"));
    complete_line(bench, members);
    json_array_append_new(bench->points, members);
    json_object_clear(bench->details);
}

void br_report_curve(BrBench *bench, const char *key)
{
    const gboolean due = br_ok(bench) && is_due(bench, key);
    for (gsize i = 0; due && i < json_array_size(bench->points); i++)
        send_line(bench, key, json_array_get(bench->points, i));
    json_array_clear(bench->points);
}

static json_t *failure(const GError *error)
{
    const gboolean unsupported = g_error_matches(error, BR_KERNELS_ERROR, BR_KERNELS_UNSUPPORTED);
    g_autofree char *reason = g_utf8_make_valid(error ? error->message : "the workload gave no figure", -1);
    json_t *members =
        json_pack("{s:s, s:s}", "status", unsupported ? "unsupported" : "failed", "reason", reason);
    if (g_error_matches(error, BR_KERNELS_ERROR, BR_KERNELS_WRONG_ANSWER))
        add_flag(members, "wrong-answer");
    return members;
}

void br_report_remaining(BrBench *bench)
{
    g_auto(GStrv) keys = g_strsplit(bench->current->keys, " ", -1);
    for (char **key = keys; *key; key++)
        print_line(bench, *key, failure(bench->error));
}

void br_report_fault(BrBench *bench, const json_t *clean_lines, const char *fault, const char *story,
                     const GError *error)
{
    const char *key;
    json_t *clean;
    json_object_foreach ((json_t *)clean_lines, key, clean) {
        g_autoptr(json_t) line = json_pack("{s:s, s:s, s:s}", "key", key, "fault", fault, "planted", story);
        json_object_update_new(line, error && json_object_get(clean, "value") ? failure(error)
                                                                              : json_incref(clean));
        if (json_object_get(clean, "value"))
            bench->uncaught += !g_error_matches(error, BR_KERNELS_ERROR, BR_KERNELS_WRONG_ANSWER);
        else
            bench->uncaught +=
                !g_str_equal(json_string_value(json_object_get(clean, "status")), "unsupported");
        write_line(line);
    }
}
