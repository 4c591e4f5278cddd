#include "result-store/formats/tools/spec-report.h"

#include <math.h>

#define NOT_RUN "NR"

typedef struct {
    char *name;
    BrValue *values[BR_SPEC_TUNINGS];
    BrValue *estimates; /* of the reference time, one from each run */
    gboolean per_copy;
} SpecBenchmark;

static const char *const statuses[][2] = {
    {NOT_RUN, "not run"},     {"CE", "compile error"},    {"FE", "feedback error"},
    {"RE", "run-time error"}, {"VE", "validation error"}, {"PE", "power error"},
};

static void free_benchmark(gpointer data)
{
    SpecBenchmark *benchmark = data;
    g_free(benchmark->name);
    for (int i = 0; i < BR_SPEC_TUNINGS; i++)
        br_value_free(benchmark->values[i]);
    br_value_free(benchmark->estimates);
    g_free(benchmark);
}

BrSpecReport *br_spec_report_new(void)
{
    BrSpecReport *report = g_new(BrSpecReport, 1);
    *report = (BrSpecReport){
        .about = br_identity_new(""),
        .scores = {NAN, NAN},
        .benchmarks = g_ptr_array_new_with_free_func(free_benchmark),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return report;
}

void br_spec_report_free(BrSpecReport *report)
{
    br_identity_free(report->about);
    g_hash_table_unref(report->by_name);
    g_ptr_array_unref(report->benchmarks);
    g_free(report);
}

gboolean br_spec_report_is_empty(const BrSpecReport *report)
{
    return report->benchmarks->len == 0;
}

static SpecBenchmark *find_or_add(BrSpecReport *report, const char *name)
{
    SpecBenchmark *benchmark = g_hash_table_lookup(report->by_name, name);
    if (!benchmark) {
        benchmark = g_new(SpecBenchmark, 1);
        *benchmark = (SpecBenchmark){.name = g_strdup(name), .estimates = br_value_new(NAN)};
        g_ptr_array_add(report->benchmarks, benchmark);
        g_hash_table_insert(report->by_name, benchmark->name, benchmark);
    }
    return benchmark;
}

static BrValue *failure(const char *status)
{
    const char *meaning = "an invalid run";
    for (gsize i = 0; i < G_N_ELEMENTS(statuses); i++)
        if (g_str_equal(status, statuses[i][0]))
            meaning = statuses[i][1];
    g_autofree char *reason = g_strdup_printf("%s (%s)", meaning, status);
    return br_value_new_missing(g_str_equal(status, NOT_RUN) ? BR_STATUS_UNSUPPORTED : BR_STATUS_FAILED,
                                reason);
}

void br_spec_report_add(BrSpecReport *report, const char *name, BrSpecTuning tuning, const BrSpecRun *run)
{
    SpecBenchmark *benchmark = find_or_add(report, name);
    BrValue **value = &benchmark->values[tuning];
    /* A rate is copies * reference / seconds, so the time per copy scores like any other. */
    const double seconds = run->copies >= 1 ? run->seconds / run->copies : run->seconds;
    const gboolean ok = !run->status && seconds > 0 && isfinite(seconds);
    benchmark->per_copy |= run->copies >= 1;
    /* By SPEC's rules one failed run voids the benchmark. */
    if (*value && ((*value)->status == BR_STATUS_FAILED || g_strcmp0(run->status, NOT_RUN) == 0))
        return;
    if (!ok || !br_value_is_number(*value)) {
        br_value_free(*value);
        *value = ok ? br_value_new(NAN) : failure(run->status ? run->status : "no time");
    }
    if (!ok)
        return;
    br_value_add_sample(*value, seconds);
    if (run->copies >= 1)
        br_json_set_number(br_value_details(*value), "copies", run->copies);
    const double reference = isnan(run->reference_seconds) ? seconds * run->ratio : run->reference_seconds;
    if (reference > 0 && isfinite(reference))
        br_value_add_sample(benchmark->estimates, reference);
}

void br_spec_report_move_to_peak(BrSpecReport *report)
{
    for (guint i = 0; i < report->benchmarks->len; i++) {
        BrValue **values = ((SpecBenchmark *)report->benchmarks->pdata[i])->values;
        if (!values[BR_SPEC_PEAK])
            values[BR_SPEC_PEAK] = g_steal_pointer(&values[BR_SPEC_BASE]);
    }
}

static void open_identity(BrRuns *runs, const char *id)
{
    br_runs_open(runs);
    g_free(runs->about->id);
    runs->about->id = g_strdup(id);
}

static void put(BrRuns *runs, const SpecBenchmark *benchmark, BrValue *value)
{
    g_autofree char *description =
        g_strconcat(benchmark->name, benchmark->per_copy ? " (per copy)" : "", NULL);
    br_runs_put(runs, &(BrToolRow){benchmark->name, description, "Seconds", .proportion = BR_PROPORTION_LIB},
                value);
}

static gboolean was_run(const BrSpecReport *report, BrSpecTuning tuning)
{
    for (guint i = 0; i < report->benchmarks->len; i++) {
        const BrValue *value = ((const SpecBenchmark *)report->benchmarks->pdata[i])->values[tuning];
        if (value && value->status != BR_STATUS_UNSUPPORTED)
            return TRUE;
    }
    return FALSE;
}

static void put_tuning(BrSpecReport *report, BrSpecTuning tuning, BrRuns *runs)
{
    open_identity(runs, tuning == BR_SPEC_BASE ? "base" : "peak");
    g_autoptr(json_t) about = br_identity_to_json(report->about);
    br_identity_read_description(runs->about, about, NULL);
    br_json_set_number(runs->about->details, "published_score", report->scores[tuning]);
    for (guint i = 0; i < report->benchmarks->len; i++) {
        SpecBenchmark *benchmark = report->benchmarks->pdata[i];
        BrValue *value = g_steal_pointer(&benchmark->values[tuning]);
        put(runs, benchmark, value ? value : failure(NOT_RUN));
    }
}

void br_spec_report_put(BrSpecReport *report, BrRuns *runs)
{
    gboolean any = FALSE;
    for (BrSpecTuning tuning = BR_SPEC_BASE; tuning < BR_SPEC_TUNINGS; tuning++) {
        if (was_run(report, tuning)) {
            put_tuning(report, tuning, runs);
            any = TRUE;
        }
    }
    if (!any) {
        br_runs_warn(runs, "a report in which no benchmark ran is left out");
        return;
    }
    open_identity(runs, "reference");
    for (guint i = 0; i < report->benchmarks->len; i++) {
        const SpecBenchmark *benchmark = report->benchmarks->pdata[i];
        put(runs, benchmark,
            benchmark->estimates->samples->len > 0
                ? br_value_new(benchmark->estimates->value)
                : br_value_new_missing(BR_STATUS_UNSUPPORTED, "the report has no ratio to derive it from"));
    }
}
