#include "result-store/formats/tools/stream-rows.h"

#include "result-store/model/unit.h"

static const struct {
    const char *name;
    const char *quantity;
} kernels[] = {
    {"Copy", "memory-copy"},          {"Scale", "memory-scale"},
    {"Mul", "memory-scale"},          {"Add", "memory-add"},
    {"Triad", "memory-triad"},        {"Dot", "memory-dot"},
    {"PCI Write", "upload-pageable"}, {"PCI Read", "download-pageable"},
};

void br_stream_units_clear(BrStreamUnits *units)
{
    g_clear_pointer(&units->rate_unit, g_free);
    g_clear_pointer(&units->time_unit, g_free);
}

void br_stream_on_header(const BrScan *scan)
{
    BrStreamUnits *units = scan->state;
    br_runs_split(scan->runs);
    br_stream_units_clear(units);
    units->rate_unit = g_strdup(scan->group[1]);
    units->time_unit = *scan->group[2] ? g_strdup(scan->group[2]) : NULL;
}

void br_stream_put(BrRuns *runs, BrStreamUnits *units, const char *name, BrValue *rate,
                   const BrStreamTimes *times)
{
    if (!units->rate_unit) {
        br_runs_warn(runs,
                     "no header gives the unit of the table, so its rates are taken as MB/s, the default");
        units->rate_unit = g_strdup("MB/s");
    }
    br_runs_convert(runs, rate, units->rate_unit, "MB/s");
    const double to_seconds = units->time_unit ? br_unit_factor(units->time_unit, "s") : 1;
    BrToolRow row = {.key = name, .description = name, .unit = "MB/s", .proportion = BR_PROPORTION_HIB};
    for (gsize i = 0; i < G_N_ELEMENTS(kernels); i++)
        if (g_str_equal(name, kernels[i].name))
            row.quantity = kernels[i].quantity;
    const char *const seconds[][2] = {
        {"min_seconds", times->lowest}, {"mean_seconds", times->mean}, {"max_seconds", times->highest}};
    for (gsize i = 0; i < G_N_ELEMENTS(seconds); i++) {
        g_autofree char *plain = g_strdelimit(g_strdup(seconds[i][1]), ",", '.');
        if (to_seconds == 1)
            br_runs_set_number(br_value_details(rate), seconds[i][0], plain);
        else if (g_ascii_isdigit(*plain))
            br_json_set_number(br_value_details(rate), seconds[i][0],
                               g_ascii_strtod(plain, NULL) * to_seconds);
    }
    br_runs_put(runs, &row, rate);
}

void br_stream_on_row(const BrScan *scan)
{
    const BrStreamTimes times = {.mean = scan->group[3], .lowest = scan->group[4], .highest = scan->group[5]};
    br_stream_put(scan->runs, scan->state, scan->group[1], br_runs_figure(scan->runs, scan->group[2]),
                  &times);
}

void br_stream_on_element_size(const BrScan *scan)
{
    br_runs_set_text(scan->runs->about->software, "Precision", *scan->group[1] == '4' ? "single" : "double");
}

void br_stream_on_valid(const BrScan *scan)
{
    for (guint i = 0; i < scan->runs->values->len; i++) {
        BrValue *value = scan->runs->values->pdata[i];
        value->verified = value->status == BR_STATUS_OK;
    }
    br_runs_split(scan->runs);
}

void br_stream_on_invalid(const BrScan *scan)
{
    br_runs_invalidate(scan->runs, scan->group[0]);
}
