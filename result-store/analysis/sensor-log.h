/* What the sensors said while an identity ran its tests, from the "trials" in its details. */
#pragma once

#include "result-store/model/identity.h"

typedef enum {
    BR_SENSOR_LOG_CORE_MHZ,
    BR_SENSOR_LOG_MEMORY_MHZ,
    BR_SENSOR_LOG_POWER_W,
    BR_SENSOR_LOG_TEMPERATURE_C,
    BR_SENSOR_LOG_COUNT,
} BrLoggedSensor;

typedef struct {
    double mean[BR_SENSOR_LOG_COUNT]; /* over the test's trials; NAN for a sensor that was not read */
    guint readings[BR_SENSOR_LOG_COUNT];
    guint trials;
    guint throttled_trials;
    json_t *throttle; /* the reasons, as the names of its members */
} BrSensorLog;

/* BrSensorLog by the test's name, for the tests that have one. Must not outlive `identity`. */
GHashTable *br_sensor_logs(const BrIdentity *identity);

/* "throttled in 2 of 5 trials (power cap, temperature)"; NULL if `log` is NULL or shows no throttling. */
char *br_sensor_log_throttling(const BrSensorLog *log);
