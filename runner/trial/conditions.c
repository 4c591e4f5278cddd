#include "runner/trial/conditions.h"

#include <math.h>

#include "result-store/store/sensor-series.h"
#include "runner/trial/json-lines.h"

#define WATTS_DECIMALS 2

/* What the program has measured itself stands. */
static void add_per_trial(BrValue *value, const char *name, double number, int decimals)
{
    if (!isfinite(number))
        return;
    if (!value->trial)
        value->trial = json_object();
    if (!json_object_get(value->trial, name))
        json_object_set_new(value->trial, name, br_sensor_number(number, decimals));
}

void br_conditions_add(BrTrial *trial, const BrTrialRequest *request, const json_t *lines,
                       const BrRecording *recording)
{
    g_autoptr(json_t) sensors = br_recording_to_json(recording);
    br_json_set_filled(trial->details, "sensors", sensors);
    for (guint i = 0; i < trial->readings->len; i++) {
        const BrReading *reading = trial->readings->pdata[i];
        if (reading->value->status != BR_STATUS_OK)
            continue;
        double region_s[2];
        br_json_line_region(
            lines ? br_json_lines_find(lines, request->job->keys->pdata[reading->index], reading->point)
                  : NULL,
            region_s);
        const BrConditions conditions = br_recording_conditions(recording, region_s[0], region_s[1]);
        if (conditions.throttled)
            br_value_add_flag(reading->value, BR_FLAG_THROTTLED);
        /* With no device the sensors are the processors', and the work may have been done elsewhere. */
        if (request->device) {
            add_per_trial(reading->value, "watts", conditions.watts, WATTS_DECIMALS);
            add_per_trial(reading->value, "core_mhz", conditions.core_mhz, 0);
        }
    }
}
