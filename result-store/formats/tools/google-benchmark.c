/* Google Benchmark's JSON: a row for each benchmark's real time and for each of its counters, with the
 * repetitions as trials. */
#include <math.h>
#include <string.h>

#include "result-store/formats/tools/documents.h"
#include "result-store/formats/tools/scan.h"

#define TIME_UNIT "ns"
#define MAX_NAME_BYTES 4096

static const BrTool tool = {"google-benchmark", "Google Benchmark"};

/* Every other number in an entry is a counter. */
static const char *const bookkeeping[] = {
    "family_index", "per_family_instance_index",
    "repetitions",  "repetition_index",
    "threads",      "iterations",
    "real_time",    "cpu_time",
    NULL,
};

typedef struct {
    char *name;
    GPtrArray *repetitions; /* of json_t, borrowed */
    const json_t *mean; /* the aggregate, which is all there is under --benchmark_report_aggregates_only */
} Benchmark;

static BrMatch detect(const BrInput *input)
{
    const gboolean found = br_scan_finds(input, "\"benchmarks\" ?: ?\\[") &&
                           br_scan_finds(input, "\"(?:real_time|mhz_per_cpu)\" ?:");
    return found ? BR_MATCH_LIKELY : BR_MATCH_NONE;
}

static void free_benchmark(gpointer data)
{
    Benchmark *benchmark = data;
    g_free(benchmark->name);
    g_ptr_array_unref(benchmark->repetitions);
    g_free(benchmark);
}

static void read_context(BrIdentity *about, const json_t *context)
{
    static const char *const hardware[][2] = {{"num_cpus", "CPUs"}, {"mhz_per_cpu", "CPU MHz"}};
    for (gsize i = 0; i < G_N_ELEMENTS(hardware); i++) {
        g_autofree char *text = br_documents_text(json_object_get(context, hardware[i][0]));
        br_runs_set_text(about->hardware, hardware[i][1], text);
    }
    br_runs_set_text(about->software, "Google Benchmark", br_json_get_text(context, "library_version"));
    br_runs_set_text(about->software, "Library Build", br_json_get_text(context, "library_build_type"));
    br_runs_set_text(about->details, "host", br_json_get_text(context, "host_name"));
    br_runs_set_text(about->details, "command", br_json_get_text(context, "executable"));
    br_json_set_filled(about->details, "context", (json_t *)context);
    about->timestamp = g_strdup(br_json_get_text(context, "date"));
    if (about->timestamp)
        g_strdelimit(about->timestamp, " ", 'T');
    if (br_identity_time_us(about) == G_MININT64)
        g_clear_pointer(&about->timestamp, g_free);
}

/* "" for a repetition. Before 1.5 only the name's ending told. */
static const char *aggregate_of(const json_t *entry, const char *name)
{
    static const char *const endings[] = {"_mean", "_median", "_stddev", "_BigO", "_RMS"};
    const char *aggregate = br_json_get_text(entry, "aggregate_name");
    if (aggregate || g_strcmp0(br_json_get_text(entry, "run_type"), "iteration") == 0)
        return aggregate ? aggregate : "";
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return endings[i] + 1;
    return "";
}

/* Benchmarks may share a name. Their entries come together: the repetitions in order, then the aggregates. */
static gboolean continues(const Benchmark *benchmark, const json_t *entry)
{
    static const char *const indexes[] = {"family_index", "per_family_instance_index", "threads"};
    if (!benchmark || benchmark->mean)
        return FALSE;
    const json_t *last = benchmark->repetitions->pdata[benchmark->repetitions->len - 1];
    for (gsize i = 0; i < G_N_ELEMENTS(indexes); i++)
        if (fabs(br_json_get_number(entry, indexes[i]) - br_json_get_number(last, indexes[i])) > 0)
            return FALSE;
    return json_object_get(entry, "aggregate_name") ||
           !(br_json_get_number(entry, "repetition_index") <= br_json_get_number(last, "repetition_index"));
}

static void add_entry(BrRuns *runs, GPtrArray *benchmarks, GHashTable *by_name, const json_t *entry)
{
    const char *full_name = br_json_member_text(entry, "name", TRUE, &runs->error);
    if (full_name && strlen(full_name) > MAX_NAME_BYTES)
        br_runs_fail(runs, "its name is longer than %d bytes", MAX_NAME_BYTES);
    if (!full_name || runs->error)
        return;
    const char *aggregate = aggregate_of(entry, full_name);
    if (g_str_equal(aggregate, "BigO"))
        br_runs_warn(runs, "%s is a fit of complexity and no measurement, so it is left out", full_name);
    if (*aggregate && !g_str_equal(aggregate, "mean"))
        return; /* follows from the repetitions */
    const gsize ending = *aggregate && g_str_has_suffix(full_name, "_mean") ? strlen("_mean") : 0;
    g_autofree char *name = g_strndup(full_name, strlen(full_name) - ending);
    Benchmark *benchmark = g_hash_table_lookup(by_name, name);
    if (!continues(benchmark, entry)) {
        benchmark = g_new(Benchmark, 1);
        *benchmark = (Benchmark){.name = g_steal_pointer(&name), .repetitions = g_ptr_array_new()};
        g_ptr_array_add(benchmarks, benchmark);
        g_hash_table_insert(by_name, benchmark->name, benchmark);
    }
    if (*aggregate)
        benchmark->mean = entry;
    else
        g_ptr_array_add(benchmark->repetitions, (gpointer)entry);
}

static BrValue *read_figure(BrRuns *runs, const json_t *entry, const char *member)
{
    if (json_is_true(json_object_get(entry, "error_occurred")))
        return br_value_new_missing(BR_STATUS_FAILED, br_json_get_text(entry, "error_message"));
    if (json_is_true(json_object_get(entry, "skipped")))
        return br_value_new_missing(BR_STATUS_UNSUPPORTED, br_json_get_text(entry, "skip_message"));
    const json_t *figure = json_object_get(entry, member);
    if (!g_strv_contains(bookkeeping, member)) /* a counter may be negative */
        return json_is_number(figure) ? br_value_new(json_number_value(figure))
                                      : br_documents_figure(runs, figure);
    const char *unit = br_json_get_text(entry, "time_unit");
    BrValue *value = br_documents_figure(runs, figure);
    br_runs_convert(runs, value, unit ? unit : TIME_UNIT, TIME_UNIT);
    return value;
}

/* Adds the entry's figure to the value of `member` in `values`. */
static void add_figure(BrRuns *runs, GHashTable *values, GPtrArray *members, const json_t *entry,
                       const char *member)
{
    BrValue *value = g_hash_table_lookup(values, member);
    if (!value)
        g_ptr_array_add(members, (gpointer)member);
    br_runs_add_trial(&value, read_figure(runs, entry, member));
    g_hash_table_insert(values, (gpointer)member, value);
}

static gboolean is_counter(const char *member, const json_t *figure)
{
    static const char *const non_finite[] = {"NaN",  "-NaN", "Infinity", "-Infinity", "nan",
                                             "-nan", "inf",  "-inf",     NULL};
    return !g_strv_contains(bookkeeping, member) &&
           (json_is_number(figure) ||
            (json_is_string(figure) && g_strv_contains(non_finite, json_string_value(figure))));
}

static void put(BrRuns *runs, const char *name, const char *member, BrValue *value)
{
    const gboolean time = g_str_equal(member, "real_time");
    g_autofree char *description = time ? g_strdup(name) : g_strjoin(": ", name, member, NULL);
    const char *unit = time                                      ? TIME_UNIT
                       : g_str_equal(member, "bytes_per_second") ? "B/s"
                       : g_str_equal(member, "items_per_second") ? "items/s"
                                                                 : "";
    br_runs_put(runs,
                &(BrToolRow){description, description, unit, .proportion = br_unit_proportion(unit),
                             .same_run = TRUE},
                value);
}

static void read_benchmark(BrRuns *runs, const Benchmark *benchmark)
{
    const gboolean repeated = benchmark->repetitions->len > 0;
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(BrValue) cpu_time = NULL;
    for (guint i = 0; i < MAX(benchmark->repetitions->len, 1); i++) {
        json_t *entry = repeated ? benchmark->repetitions->pdata[i] : (json_t *)benchmark->mean;
        const char *member;
        const json_t *figure;
        add_figure(runs, values, members, entry, "real_time");
        br_runs_add_trial(&cpu_time, read_figure(runs, entry, "cpu_time"));
        json_object_foreach (entry, member, figure)
            if (is_counter(member, figure))
                add_figure(runs, values, members, entry, member);
    }
    br_json_set_number(br_value_details(g_hash_table_lookup(values, "real_time")), "cpu_time_ns",
                       cpu_time->value);
    for (guint i = 0; i < members->len; i++) {
        BrValue *value = g_hash_table_lookup(values, members->pdata[i]);
        if (!repeated) /* a mean is no trial */
            g_array_set_size(value->samples, 0);
        put(runs, benchmark->name, members->pdata[i], value);
    }
}

static void read_export(BrRuns *runs, const json_t *root)
{
    const json_t *entries = br_json_member(root, "benchmarks", JSON_ARRAY, TRUE, &runs->error);
    g_autoptr(GPtrArray) benchmarks = g_ptr_array_new_with_free_func(free_benchmark);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    br_runs_open(runs);
    read_context(runs->about, br_json_member(root, "context", JSON_OBJECT, FALSE, &runs->error));
    for (gsize i = 0; i < json_array_size(entries) && !runs->error; i++) {
        add_entry(runs, benchmarks, by_name, json_array_get(entries, i));
        g_prefix_error(&runs->error, "benchmarks[%zu]: ", i);
    }
    for (guint i = 0; i < benchmarks->len && !runs->error; i++)
        read_benchmark(runs, benchmarks->pdata[i]);
}

static BrResult *read_json(const BrInput *input, GError **error)
{
    return br_documents_read_json(&tool, input, BR_JSON_OPENING("context|benchmarks"), read_export, error);
}

const BrFormat br_format_google_benchmark = {
    .name = "google-benchmark",
    .summary = "Google Benchmark's JSON output",
    .detect = detect,
    .read = read_json,
};
