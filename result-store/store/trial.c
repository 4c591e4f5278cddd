#include "result-store/store/trial.h"

#include "result-store/model/details.h"

static const BrDetail fields[] = {BR_DETAIL(BrTrial, gave_up, JSON_TRUE), {0}};

static void reading_free(gpointer data)
{
    BrReading *reading = data;
    br_row_free(reading->row);
    br_point_free(reading->point);
    br_value_free(reading->value);
    g_free(reading);
}

BrTrial *br_trial_new(guint job, guint number)
{
    BrTrial *trial = g_new0(BrTrial, 1);
    trial->job = job;
    trial->number = number;
    trial->readings = g_ptr_array_new_with_free_func(reading_free);
    trial->details = json_object();
    return trial;
}

void br_trial_free(BrTrial *trial)
{
    if (!trial)
        return;
    g_free(trial->reason);
    g_free(trial->log);
    g_ptr_array_unref(trial->readings);
    json_decref(trial->details);
    g_free(trial);
}

BrReading *br_trial_add_reading(BrTrial *trial, guint index, BrRow *row, BrValue *value)
{
    BrReading *reading = g_new(BrReading, 1);
    *reading = (BrReading){.index = index, .row = row, .value = value};
    g_ptr_array_add(trial->readings, reading);
    return reading;
}

/* Readings are most of a store's bytes, so they leave out what a reader takes as the default. */
static json_t *reading_to_json(const BrReading *reading)
{
    json_t *json = br_value_to_json(reading->value);
    if (reading->value->status == BR_STATUS_OK)
        json_object_del(json, "status");
    if (!reading->value->verified)
        json_object_del(json, "verified");
    if (!reading->value->flags)
        json_object_del(json, "flags");
    json_object_set_new(json, "row",
                        reading->row ? br_row_to_json(reading->row) : json_integer(reading->index));
    br_point_write(reading->point, json);
    return json;
}

json_t *br_trial_to_json(const BrTrial *trial)
{
    json_t *json = json_pack("{s:I, s:I, s:s}", "job", (json_int_t)trial->job, "trial",
                             (json_int_t)trial->number, "status", br_status_name(trial->status));
    br_json_set_text(json, "reason", trial->reason);
    br_json_set_number(json, "seconds", trial->seconds);
    br_json_set_text(json, "log", trial->log);
    if (trial->ignored)
        json_object_set_new(json, "ignored", json_true());
    json_t *readings = json_array();
    for (guint i = 0; i < trial->readings->len; i++)
        json_array_append_new(readings, reading_to_json(trial->readings->pdata[i]));
    json_object_set_new(json, "readings", readings);
    g_autoptr(json_t) details = br_details_to_json(fields, trial, trial->details);
    br_json_set_filled(json, "details", details);
    return json;
}

static gboolean read_reading(BrTrial *trial, const json_t *json, GError **error)
{
    const json_t *member = json_object_get(json, "row");
    g_autoptr(BrRow) row = NULL;
    if (!json_is_integer(member) && !(row = br_row_from_json(member, error)))
        return FALSE;
    const guint index = row ? 0 : br_json_member_count(json, "row", TRUE, error);
    g_autoptr(BrCurvePoint) point = br_point_read(json, NULL, error);
    BrValue *value = *error ? NULL : br_value_from_json(json, error);
    if (value)
        br_trial_add_reading(trial, index, g_steal_pointer(&row), value)->point = g_steal_pointer(&point);
    return value != NULL;
}

BrTrial *br_trial_from_json(const json_t *json, GError **error)
{
    GError *cause = NULL;
    const guint job = br_json_member_count(json, "job", TRUE, &cause);
    const guint number = br_json_member_count(json, "trial", TRUE, &cause);
    const char *status = br_json_member_text(json, "status", TRUE, &cause);
    const json_t *readings = br_json_member(json, "readings", JSON_ARRAY, TRUE, &cause);
    g_autoptr(BrTrial) trial = br_trial_new(job, number);
    trial->reason = g_strdup(br_json_get_text(json, "reason"));
    trial->seconds = json_number_value(json_object_get(json, "seconds"));
    trial->log = g_strdup(br_json_get_text(json, "log"));
    trial->ignored = json_is_true(json_object_get(json, "ignored"));
    json_object_update(trial->details, json_object_get(json, "details"));
    br_details_read(fields, trial, trial->details);
    if (!cause)
        br_status_parse(status, &trial->status, &cause);
    for (gsize i = 0; !cause && i < json_array_size(readings); i++)
        read_reading(trial, json_array_get(readings, i), &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return NULL;
    }
    return g_steal_pointer(&trial);
}
