#include "runner/trial/readings.h"

#include <string.h>

#include "runner/plan/sweep.h"
#include "runner/trial/json-lines.h"
#include "runner/trial/monitor.h"

static BrValue *copy_failure(const BrValue *failure)
{
    return br_value_new_missing(failure->status, failure->reason);
}

static void set_status(BrTrial *trial, const BrValue *cause)
{
    g_free(trial->reason);
    trial->status = cause ? cause->status : BR_STATUS_OK;
    trial->reason = cause ? g_strdup(cause->reason) : NULL;
}

/* A trial has failed if any row has, and is unsupported if all are. */
static void derive_status(BrTrial *trial)
{
    const BrValue *cause = NULL;
    gboolean any_ok = FALSE;
    for (guint i = 0; i < trial->readings->len; i++) {
        const BrValue *value = ((BrReading *)trial->readings->pdata[i])->value;
        any_ok |= value->status == BR_STATUS_OK;
        if (value->status != BR_STATUS_OK && (!cause || cause->status == BR_STATUS_UNSUPPORTED))
            cause = value;
    }
    set_status(trial, cause && cause->status == BR_STATUS_UNSUPPORTED && any_ok ? NULL : cause);
}

/* Adds nothing, and returns the failure of the whole curve, if one of `lines` has no place on it. */
static BrValue *add_points(BrTrial *trial, const BrTrialRequest *request, guint index, const json_t *lines)
{
    const BrRow *row = request->job->rows->pdata[index];
    const guint before = trial->readings->len;
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        g_autoptr(GError) cause = NULL;
        BrCurvePoint *point = br_point_read(line, row->key, &cause);
        if (!point) {
            g_ptr_array_set_size(trial->readings, (gint)before);
            g_autoptr(json_t) fault = br_json_text(cause->message);
            return br_json_line_value(fault, row, NULL);
        }
        br_trial_add_reading(trial, index, NULL, br_json_line_value(line, row, request->device))->point =
            point;
    }
    return NULL;
}

void br_readings_from_json(BrTrial *trial, const BrTrialRequest *request, const json_t *lines,
                           const BrValue *failure)
{
    const BrJob *job = request->job;
    for (guint i = 0; i < job->rows->len; i++) {
        if (!request->wanted[i])
            continue;
        const json_t *line = json_object_get(lines, job->keys->pdata[i]);
        if (json_is_array(line)) {
            BrValue *whole = failure ? copy_failure(failure) : add_points(trial, request, i, line);
            if (whole)
                br_trial_add_reading(trial, i, NULL, whole);
            continue;
        }
        BrValue *value = line ? br_json_line_value(line, job->rows->pdata[i], request->device) : NULL;
        if (failure && (!value || value->status == BR_STATUS_OK)) {
            br_value_free(value);
            value = copy_failure(failure);
        }
        g_autofree char *absent =
            value ? NULL
                  : g_strdup_printf("it printed no result for '%s'", (const char *)job->keys->pdata[i]);
        br_trial_add_reading(trial, i, NULL, value ? value : br_value_new_missing(BR_STATUS_FAILED, absent));
    }
    if (failure)
        set_status(trial, failure);
    else
        derive_status(trial);
}

void br_readings_from_command(BrTrial *trial, const BrTrialRequest *request, const BrProcess *process)
{
    br_trial_add_reading(trial, 0, NULL,
                         br_user_command_value(request->job->profile->command, process->seconds,
                                               process->output, process->errors));
    derive_status(trial);
}

/* What the profile says of its rows, unless its scripts have left a note. */
typedef struct {
    BrLogContext log;
    char *scale;
    char *display_format;
} Wording;

static void wording_clear(Wording *wording)
{
    g_free(wording->scale);
    g_free(wording->display_format);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wording, wording_clear)

static const char *noted(const BrTrialRequest *request, const char *name, const char *otherwise)
{
    const char *note = br_json_get_text(request->notes, name);
    return note ? note : otherwise;
}

static Wording wording_of(const BrTrialRequest *request)
{
    const BrJob *job = request->job;
    Wording wording = {.scale = br_profile_word(job->profile, "TestInformation/ResultScale"),
                       .display_format = br_profile_word(job->profile, "TestInformation/DisplayFormat")};
    g_autofree char *proportion = br_profile_word(job->profile, "TestInformation/Proportion");
    wording.log = (BrLogContext){
        .arguments = job->arguments,
        .option_arguments = job->option_arguments,
        .description = noted(request, "pts-test-description", job->description),
        .scale = noted(request, "pts-results-scale", wording.scale),
        .proportion = br_proportion_parse(noted(request, "pts-results-proportion", proportion)),
        .display_format = wording.display_format,
        .device = request->device};
    return wording;
}

static BrRow *new_row(const BrTrialRequest *request, const char *description, const char *unit,
                      BrProportion proportion)
{
    BrRow *row = br_job_new_row(request->job, description, unit, proportion, request->plan->quick);
    const char *version = noted(request, "pts-test-version", NULL);
    if (version) {
        g_free(row->app_version);
        row->app_version = g_strdup(version);
    }
    if (*request->job->option_arguments)
        br_json_set_text(row->details, "arguments", request->job->option_arguments);
    row->point = br_sweep_point_of_log_row(request->job->point, row->description);
    g_autofree char *stated = row->quantifier;
    row->quantifier = g_strdup(noted(request, "pts-results-quantifier", stated));
    return row;
}

static BrRow *log_row(const BrTrialRequest *request, const BrLogReading *reading)
{
    BrRow *row = new_row(request, reading->description, reading->unit, reading->proportion);
    row->quantity = g_strdup(reading->quantity);
    if (!row->point)
        row->point = br_point_copy(reading->point);
    br_json_set_text(row->details, "parent", reading->parent);
    return row;
}

static BrRow *monitor_row(const BrTrialRequest *request, const Wording *wording, guint index)
{
    const GArray *monitors = request->job->profile->results->monitors;
    const BrSensor sensor = g_array_index(monitors, BrMonitorRow, index).sensor;
    const char *described = wording->log.description;
    g_autofree char *description =
        monitors->len == 1 ? g_strdup(described)
                           : g_strconcat(described, *described ? " - " : "", br_sensor_title(sensor), NULL);
    /* The profile's own wording stands only where it names the sensor's unit: "Seconds (Run Time)". */
    const char *scale = wording->log.scale, *unit = br_sensor_unit(sensor);
    unit = scale && g_ascii_strncasecmp(scale, unit, strlen(unit)) == 0 ? scale : unit;
    const BrProportion proportion = wording->log.proportion;
    return new_row(request, description, unit,
                   proportion != BR_PROPORTION_UNKNOWN ? proportion : BR_PROPORTION_LIB);
}

static void add_with_notes(BrTrial *trial, const BrTrialRequest *request, BrRow *row, BrValue *value)
{
    static const char *const notes[][2] = {{"pts-footnote", "footnote"},
                                           {"install-footnote", "install-footnote"}};
    for (gsize i = 0; i < G_N_ELEMENTS(notes); i++)
        if (noted(request, notes[i][0], NULL))
            br_json_set_text(br_value_details(value), notes[i][1], noted(request, notes[i][0], NULL));
    br_trial_add_reading(trial, 0, row, value);
}

void br_readings_from_log(BrTrial *trial, const BrTrialRequest *request, const GString *log)
{
    g_auto(Wording) wording = wording_of(request);
    g_autoptr(GPtrArray) readings =
        br_log_parsers_parse(request->job->profile->results->parsers, &wording.log, log->str, log->len);
    g_autoptr(BrValue) absent =
        br_value_new_missing(BR_STATUS_FAILED, log->len > 0 ? "no result was found in its log"
                                                            : "it gave no result: its log is empty");
    if (readings->len == 0) {
        br_readings_fail(trial, request, absent);
        return;
    }
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < readings->len; i++) {
        BrLogReading *reading = readings->pdata[i];
        BrRow *row = log_row(request, reading);
        g_hash_table_add(present, br_row_pairing_key(row));
        add_with_notes(trial, request, row, g_steal_pointer(&reading->value));
    }
    const GPtrArray *earlier = request->found;
    for (guint i = 0; i < earlier->len; i++)
        if (g_hash_table_add(present, br_row_pairing_key(earlier->pdata[i])))
            br_trial_add_reading(trial, 0, br_row_copy_definition(earlier->pdata[i]), copy_failure(absent));
    derive_status(trial);
}

void br_readings_from_monitors(BrTrial *trial, const BrTrialRequest *request, BrValue **values)
{
    g_auto(Wording) wording = wording_of(request);
    for (guint i = 0; i < request->job->profile->results->monitors->len; i++)
        add_with_notes(trial, request, monitor_row(request, &wording, i), values[i]);
    derive_status(trial);
}

/* The rows (BrRow) that a trial of a job with no planned rows would have had; at least one. */
static GPtrArray *expected_rows(const BrTrialRequest *request)
{
    const GPtrArray *found = request->found;
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++)
        g_ptr_array_add(rows, br_row_copy_definition(found->pdata[i]));
    if (rows->len > 0)
        return rows;
    const BrResultsDefinition *results = request->job->profile->results;
    g_auto(Wording) wording = wording_of(request);
    for (guint i = 0; i < results->monitors->len; i++)
        g_ptr_array_add(rows, monitor_row(request, &wording, i));
    g_autoptr(GPtrArray) parsed = rows->len == 0 ? br_log_parsers_rows(results->parsers, &wording.log) : NULL;
    for (guint i = 0; parsed && i < parsed->len; i++)
        g_ptr_array_add(rows, log_row(request, parsed->pdata[i]));
    if (rows->len == 0)
        g_ptr_array_add(rows,
                        new_row(request, wording.log.description, wording.log.scale, wording.log.proportion));
    return rows;
}

void br_readings_fail(BrTrial *trial, const BrTrialRequest *request, const BrValue *failure)
{
    g_ptr_array_set_size(trial->readings, 0);
    if (request->job->rows->len > 0) {
        br_readings_from_json(trial, request, NULL, failure);
        return;
    }
    g_autoptr(GPtrArray) rows = expected_rows(request);
    for (guint i = 0; i < rows->len; i++)
        br_trial_add_reading(trial, 0, rows->pdata[i], copy_failure(failure));
    set_status(trial, failure);
}

void br_readings_revoke(BrTrial *trial, const BrTrialRequest *request, const char *reason)
{
    /* An added trial is only for the noisy ones of the planned rows. A log's trial has every row. */
    const guint planned = request->job->rows->len;
    if (planned > 0)
        g_ptr_array_set_size(trial->readings, 0);
    for (guint i = 0; i < planned; i++)
        br_trial_add_reading(trial, i, NULL, NULL);
    for (guint i = 0; i < trial->readings->len; i++) {
        BrReading *reading = trial->readings->pdata[i];
        br_value_free(reading->value);
        reading->value = br_value_new_missing(BR_STATUS_FAILED, reason);
        br_value_add_flag(reading->value, BR_FLAG_WRONG_ANSWER);
    }
    trial->ignored = FALSE;
    derive_status(trial);
}

gboolean br_readings_stopped_early(const BrTrial *trial)
{
    for (guint i = 0; i < trial->readings->len; i++)
        if (!br_value_has_flag(((const BrReading *)trial->readings->pdata[i])->value, BR_FLAG_STOPPED_EARLY))
            return FALSE;
    return trial->readings->len > 0;
}
