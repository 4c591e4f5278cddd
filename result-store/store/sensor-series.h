/* A trial's sensor curves as the journal keeps them: one string, "time_s:0,0.06 power_w:70.1,", in which an
 * empty item is a gap. As JSON arrays they would be most of the cost of reading a fleet. */
#pragma once

#include "result-store/model/json.h"

#define BR_SENSOR_SERIES_PACKED "packed" /* its name in the trial's "sensors" */
#define BR_SENSOR_SERIES_TIME "time_s"

/* Appends a curve. NAN is a gap. */
void br_sensor_series_pack(GString *packed, const char *name, const double *points, guint count,
                           int decimals);

/* A copy of `sensors` with "time_s" and "series" in place of the string. */
json_t *br_sensor_series_unpack(json_t *sensors);

/* A finite `number`, rounded; an integer if it is then whole. */
json_t *br_sensor_number(double number, int decimals);
