#include "result-store/store/derive.h"

#include <math.h>

#include "result-store/model/curve.h"
#include "result-store/store/identity-folder.h"
#include "result-store/store/sensor-series.h"

/* One row of one identity while its readings are added up. */
typedef struct {
    const BrRow *row;
    guint job;
    BrValue *figure;  /* from the readings that are ok, or NULL */
    BrValue *failure; /* from the gravest reading that is not, or NULL */
    guint failures;
    /* A planned row whose key gives points stands for their curve, and its failures are theirs. */
    GPtrArray *points; /* of RowTrials, borrowed; NULL when there is none */
    gboolean is_point;
    guint rerun;     /* that those readings are from; 0 for the first run */
    json_t *earlier; /* the values that reruns have replaced, or NULL */
    gboolean was_wrong;
} RowTrials;

/* A job's place among the reruns. */
typedef struct {
    guint rerun;
    guint original;     /* the first run's job that it repeats, or itself */
    guint rows;         /* that the plan gives it */
    gboolean replaced;  /* a later job measures all of them again */
    guint last_figures; /* of an original: the latest rerun in which it gave a figure */
} PlannedJob;

struct BrDerivation {
    BrIdentity *identity;
    const json_t *jobs;
    BrDepth depth;
    BrResult *rows;      /* the definitions, and the warnings */
    GPtrArray *tallies;  /* of Tally, one for each of those rows */
    GHashTable *by_row;  /* BrRow * to its Tally */
    GPtrArray *planned;  /* for each job, an array of its rows' tallies; NULL for a damaged row */
    PlannedJob *origins; /* one for each job */
    guint stray_trials;
};

static void tally_free(gpointer data)
{
    RowTrials *tally = data;
    br_value_free(tally->figure);
    br_value_free(tally->failure);
    g_clear_pointer(&tally->points, g_ptr_array_unref);
    json_decref(tally->earlier);
    g_free(tally);
}

static int gravity(const BrValue *value)
{
    return br_value_has_flag(value, BR_FLAG_WRONG_ANSWER) ? 2 : value->status != BR_STATUS_UNSUPPORTED;
}

static json_t *member_or_new(json_t *object, const char *name, json_t *(*make)(void))
{
    if (!json_object_get(object, name))
        json_object_set_new(object, name, make());
    return json_object_get(object, name);
}

/* Keeps each array in step with the samples, with null for a trial that lacked the member. */
static void pad_with_nulls(json_t *list, gsize length)
{
    for (gsize i = json_array_size(list); i < length; i++)
        json_array_append_new(list, json_null());
}

static void collect_per_trial(BrValue *figure, json_t *members)
{
    const char *name;
    json_t *member;
    json_object_foreach (members, name, member) {
        json_t *list = member_or_new(member_or_new(figure->details, "trials", json_object), name, json_array);
        if (figure->kind != BR_VALUE_SERIES)
            pad_with_nulls(list, figure->samples->len - 1);
        json_array_append(list, member);
    }
}

static void merge_details(BrValue *figure, const BrValue *reading, BrDepth depth)
{
    const char *name;
    json_t *member;
    json_object_foreach (reading->details, name, member) {
        if (depth == BR_DEPTH_SUMMARIES && !json_is_boolean(member))
            continue;
        json_t *kept = br_value_details(figure);
        if (g_str_equal(name, "trial"))
            collect_per_trial(figure, reading->trial);
        else if (!json_object_get(kept, name))
            json_object_set_nocheck(kept, name, member);
    }
    if (reading->min < figure->min)
        json_object_set(figure->details, "min", json_object_get(reading->details, "min"));
    if (reading->max > figure->max)
        json_object_set(figure->details, "max", json_object_get(reading->details, "max"));
    br_value_read_details(figure);
}

static void add_reading(RowTrials *tally, const BrValue *reading, BrDepth depth)
{
    if (reading->status != BR_STATUS_OK) {
        tally->failures++;
        if (!tally->failure || gravity(reading) > gravity(tally->failure)) {
            br_value_free(tally->failure);
            tally->failure = br_value_new_missing(reading->status, reading->reason);
            tally->failure->flags = g_strdupv(reading->flags);
            if (depth != BR_DEPTH_SUMMARIES)
                tally->failure->details = json_deep_copy(reading->details);
        }
        return;
    }
    if (!tally->figure) {
        tally->figure = br_value_new(reading->value);
        tally->figure->kind = reading->kind;
        tally->figure->verified = TRUE;
        if (reading->kind == BR_VALUE_SERIES) /* a line graph keeps its first trial */
            g_array_append_vals(tally->figure->samples, reading->samples->data, reading->samples->len);
    }
    BrValue *figure = tally->figure;
    if (figure->kind != BR_VALUE_SERIES)
        br_value_add_sample(figure, reading->value);
    br_value_take_on(figure, reading);
    merge_details(figure, reading, depth);
}

static void apply_quantifier(BrValue *figure, const char *quantifier)
{
    const gboolean lowest = g_strcmp0(quantifier, "MIN") == 0;
    for (guint i = 0; (lowest || g_strcmp0(quantifier, "MAX") == 0) && i < figure->samples->len; i++)
        figure->value = (lowest ? fmin : fmax)(figure->value, g_array_index(figure->samples, double, i));
}

static BrValue *settle(RowTrials *tally)
{
    if (!tally->figure || (tally->failure && br_value_has_flag(tally->failure, BR_FLAG_WRONG_ANSWER)))
        return g_steal_pointer(&tally->failure);
    BrValue *figure = g_steal_pointer(&tally->figure);
    const char *name;
    json_t *list;
    json_t *lists = figure->kind == BR_VALUE_SERIES ? NULL : json_object_get(figure->details, "trials");
    json_object_foreach (lists, name, list)
        pad_with_nulls(list, figure->samples->len);
    apply_quantifier(figure, tally->row->quantifier);
    if (tally->failure) {
        br_value_add_flag(figure, BR_FLAG_FAILED_TRIALS);
        json_object_set_new(br_value_details(figure), "failed_trials", json_integer(tally->failures));
        br_json_set_text(figure->details, "failure", tally->failure->reason);
    }
    return figure;
}

/* Sets aside what the row has had so far. */
static void set_aside(RowTrials *tally, guint rerun)
{
    tally->rerun = rerun;
    if (!tally->figure && !tally->failure)
        return;
    g_autoptr(BrValue) value = settle(tally);
    g_clear_pointer(&tally->figure, br_value_free);
    g_clear_pointer(&tally->failure, br_value_free);
    tally->failures = 0;
    tally->was_wrong |= br_value_has_flag(value, BR_FLAG_WRONG_ANSWER);
    json_t *json = br_value_to_json(value);
    json_object_del(json, "details");
    br_json_set_text(json, "unit", tally->row->unit);
    if (!tally->earlier)
        tally->earlier = json_array();
    json_array_append_new(tally->earlier, json);
}

static void pass_on_failures(RowTrials *curve, BrDepth depth)
{
    for (guint i = 0; i < curve->points->len; i++)
        for (guint failure = 0; failure < curve->failures; failure++)
            add_reading(curve->points->pdata[i], curve->failure, depth);
    g_clear_pointer(&curve->failure, br_value_free);
    curve->failures = 0;
}

/* Called before each reading of the row, or of a point of its curve. */
static void enter_rerun(RowTrials *tally, guint rerun, BrDepth depth)
{
    if (rerun <= tally->rerun)
        return;
    if (tally->points)
        pass_on_failures(tally, depth);
    for (guint i = 0; tally->points && i < tally->points->len; i++)
        set_aside(tally->points->pdata[i], rerun);
    set_aside(tally, rerun);
}

static BrValue *final_value(RowTrials *tally)
{
    BrValue *value = settle(tally);
    if (tally->rerun > 0)
        br_value_add_flag(value, BR_FLAG_RERUN);
    if (tally->was_wrong)
        br_value_add_flag(value, BR_FLAG_EARLIER_WRONG_ANSWER);
    if (tally->earlier)
        json_object_set(br_value_details(value), BR_DETAIL_EARLIER, tally->earlier);
    return value;
}

static RowTrials *tally_for(BrDerivation *derivation, const BrRow *row, guint job)
{
    RowTrials *tally = g_hash_table_lookup(derivation->by_row, row);
    if (tally)
        return tally;
    tally = g_new(RowTrials, 1);
    *tally = (RowTrials){.row = row, .job = derivation->origins[job].original};
    g_ptr_array_add(derivation->tallies, tally);
    g_hash_table_insert(derivation->by_row, (gpointer)row, tally);
    return tally;
}

static PlannedJob *read_origins(const json_t *jobs)
{
    const guint count = (guint)json_array_size(jobs);
    PlannedJob *origins = g_new0(PlannedJob, count);
    g_autofree gboolean *measured_again = g_new0(gboolean, count);
    for (guint i = 0; i < count; i++) {
        const json_t *job = json_array_get(jobs, i);
        const json_int_t repeats = json_integer_value(json_object_get(job, BR_JOB_REPEATS));
        origins[i].rerun = (guint)json_integer_value(json_object_get(job, BR_JOB_RERUN));
        origins[i].original = origins[i].rerun > 0 && repeats >= 0 && repeats < i ? (guint)repeats : i;
        origins[i].rows = (guint)json_array_size(json_object_get(job, "rows"));
    }
    for (guint i = count; i-- > 0;) {
        origins[i].replaced = measured_again[origins[i].original];
        measured_again[origins[i].original] |= origins[i].rows == origins[origins[i].original].rows;
    }
    return origins;
}

static GPtrArray *plan_job(BrDerivation *derivation, guint job)
{
    GPtrArray *planned = g_ptr_array_new();
    const json_t *definitions = json_object_get(json_array_get(derivation->jobs, job), "rows");
    for (gsize i = 0; i < json_array_size(definitions); i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(BrRow) row = br_row_from_json(json_array_get(definitions, i), &cause);
        if (!row)
            br_result_warn(derivation->rows, "row %zu of job %u in the plan is damaged and was skipped: %s",
                           i, job, cause->message);
        const BrRow *kept = !row ? NULL
                            : derivation->origins[job].rerun > 0
                                ? br_result_row_for(derivation->rows, row)
                                : br_result_add_row(derivation->rows, g_steal_pointer(&row));
        g_ptr_array_add(planned, kept ? tally_for(derivation, kept, job) : NULL);
    }
    return planned;
}

BrDerivation *br_derivation_new(BrIdentity *identity, const json_t *plan, BrDepth depth)
{
    BrDerivation *derivation = g_new(BrDerivation, 1);
    *derivation = (BrDerivation){
        .identity = identity,
        .jobs = json_object_get(plan, "jobs"),
        .origins = read_origins(json_object_get(plan, "jobs")),
        .depth = depth,
        .rows = br_result_new(NULL),
        .tallies = g_ptr_array_new_with_free_func(tally_free),
        .by_row = g_hash_table_new(NULL, NULL),
        .planned = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    for (guint job = 0; job < json_array_size(derivation->jobs); job++)
        g_ptr_array_add(derivation->planned, plan_job(derivation, job));
    return derivation;
}

void br_derivation_free(BrDerivation *derivation)
{
    if (!derivation)
        return;
    g_ptr_array_unref(derivation->planned);
    g_hash_table_unref(derivation->by_row);
    g_ptr_array_unref(derivation->tallies);
    br_result_free(derivation->rows);
    g_free(derivation->origins);
    g_free(derivation);
}

/* All that analysis reads of a trial's sensors: why it was throttled, and each reading's mean as a bare
 * number. */
static json_t *brief_sensors(const json_t *sensors)
{
    json_t *means = json_object(), *summary;
    const char *name;
    json_object_foreach (json_object_get(sensors, "summary"), name, summary)
        json_object_set_nocheck(means, name, json_object_get(summary, "mean"));
    json_t *brief = json_pack("{s:o}", "summary", means);
    br_json_set_filled(brief, "throttle", json_object_get(sensors, "throttle"));
    return brief;
}

static void keep_trial_details(const BrDerivation *derivation, const BrTrial *trial)
{
    if (json_object_size(trial->details) == 0)
        return;
    const json_t *job = json_array_get(derivation->jobs, trial->job);
    json_t *entry = json_pack("{s:s?, s:I, s:f}", "test", br_json_get_text(job, "test"), "trial",
                              (json_int_t)trial->number, "seconds", trial->seconds);
    json_object_update(entry, trial->details);
    json_t *sensors = json_object_get(entry, "sensors");
    if (sensors && derivation->depth == BR_DEPTH_SUMMARIES)
        json_object_set_new(entry, "sensors", brief_sensors(sensors));
    else if (json_object_get(sensors, BR_SENSOR_SERIES_PACKED))
        json_object_set_new(entry, "sensors", br_sensor_series_unpack(sensors));
    json_array_append_new(member_or_new(derivation->identity->details, "trials", json_array), entry);
}

static RowTrials *tally_of_point(BrDerivation *derivation, RowTrials *curve, const BrCurvePoint *point)
{
    g_autoptr(BrRow) row = br_curve_new_row(curve->row, point);
    RowTrials *tally = tally_for(derivation, br_result_row_for(derivation->rows, row), curve->job);
    if (!curve->points)
        curve->points = g_ptr_array_new();
    if (!tally->is_point) {
        g_ptr_array_add(curve->points, tally);
        tally->rerun = curve->rerun;
        tally->was_wrong = curve->was_wrong;
        json_decref(tally->earlier);
        tally->earlier = json_copy(curve->earlier);
    }
    tally->is_point = TRUE;
    return tally;
}

/* NULL when the plan has no such row. */
static RowTrials *tally_of_reading(BrDerivation *derivation, guint job, const BrReading *reading)
{
    const GPtrArray *planned = derivation->planned->pdata[job];
    if (!reading->row && reading->index >= planned->len) {
        br_result_warn(derivation->rows, "a reading names row %u, which the plan lacks", reading->index);
        return NULL;
    }
    RowTrials *tally = reading->row
                           ? tally_for(derivation, br_result_row_for(derivation->rows, reading->row), job)
                           : planned->pdata[reading->index];
    if (tally)
        enter_rerun(tally, derivation->origins[job].rerun, derivation->depth);
    return tally && !reading->row && reading->point ? tally_of_point(derivation, tally, reading->point)
                                                    : tally;
}

void br_derivation_add(BrDerivation *derivation, const BrTrial *trial)
{
    if (trial->job >= derivation->planned->len || !derivation->origins[trial->job].replaced)
        keep_trial_details(derivation, trial);
    if (trial->job >= derivation->planned->len) {
        derivation->stray_trials++;
        return;
    }
    const PlannedJob *origin = &derivation->origins[trial->job];
    for (guint i = 0; !trial->ignored && i < trial->readings->len; i++) {
        const BrReading *reading = trial->readings->pdata[i];
        RowTrials *tally = tally_of_reading(derivation, trial->job, reading);
        if (!tally || origin->rerun < tally->rerun)
            continue;
        if (reading->value->status == BR_STATUS_OK)
            derivation->origins[origin->original].last_figures = origin->rerun;
        add_reading(tally, reading->value, derivation->depth);
        if (derivation->identity->pairing && br_value_is_number(reading->value) &&
            br_value_is_number(tally->figure))
            br_value_number_last_sample(tally->figure, trial->number);
    }
}

/* When a log gives nothing, the failure is filed under every row that it might have given. A rerun that gives
 * figures shows which of them do not exist. */
static gboolean was_only_guessed(const BrDerivation *derivation, const RowTrials *tally)
{
    const PlannedJob *job = &derivation->origins[tally->job];
    gboolean had_figure = FALSE;
    for (gsize i = 0; i < json_array_size(tally->earlier); i++)
        had_figure |= json_object_get(json_array_get(tally->earlier, i), "value") != NULL;
    return job->rows == 0 && job->last_figures > tally->rerun && !had_figure && !tally->was_wrong &&
           !br_value_has_flag(tally->failure, BR_FLAG_WRONG_ANSWER);
}

static int compare_by_job(gconstpointer a, gconstpointer b)
{
    const RowTrials *first = *(RowTrials *const *)a, *second = *(RowTrials *const *)b;
    return (first->job > second->job) - (first->job < second->job);
}

static void put_points(const BrDerivation *derivation, RowTrials *curve, BrResult *result)
{
    pass_on_failures(curve, derivation->depth);
    for (guint i = 0; i < curve->points->len; i++) {
        RowTrials *tally = curve->points->pdata[i];
        if (!tally->figure && !tally->failure && tally->was_wrong)
            tally->failure = br_value_new_missing(BR_STATUS_FAILED, "the rerun did not give this point");
        if (tally->figure || tally->failure)
            br_result_put_value(result, tally->row, derivation->identity, final_value(tally));
    }
}

void br_derivation_finish(BrDerivation *derivation, BrResult *result)
{
    g_ptr_array_sort(derivation->tallies, compare_by_job);
    for (guint i = 0; i < derivation->tallies->len; i++) {
        RowTrials *tally = derivation->tallies->pdata[i];
        if (tally->points)
            put_points(derivation, tally, result);
        if (!tally->is_point && (tally->figure || (tally->failure && !was_only_guessed(derivation, tally))))
            br_result_put_value(result, tally->row, derivation->identity, final_value(tally));
    }
    if (derivation->stray_trials > 0)
        br_result_warn(derivation->rows, "%u trial(s) belong to no job of the plan",
                       derivation->stray_trials);
    for (guint i = 0; i < derivation->rows->warnings->len; i++)
        br_result_warn(result, "%s:%s: %s", result->title, derivation->identity->id,
                       (const char *)derivation->rows->warnings->pdata[i]);
}
