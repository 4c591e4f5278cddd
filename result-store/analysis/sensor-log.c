#include "result-store/analysis/sensor-log.h"

#include <math.h>

static const char *const members[BR_SENSOR_LOG_COUNT] = {"core_mhz", "memory_mhz", "power_w",
                                                         "temperature_c"};

static BrSensorLog *log_new(void)
{
    BrSensorLog *log = g_new0(BrSensorLog, 1);
    for (guint i = 0; i < BR_SENSOR_LOG_COUNT; i++)
        log->mean[i] = NAN;
    return log;
}

static void log_free(gpointer log)
{
    json_decref(((BrSensorLog *)log)->throttle);
    g_free(log);
}

static void add_trial(BrSensorLog *log, const json_t *sensors)
{
    log->trials++;
    const json_t *summary = json_object_get(sensors, "summary");
    for (guint i = 0; i < BR_SENSOR_LOG_COUNT; i++) {
        /* A run that was read for its summaries has the mean alone. */
        const json_t *reading = json_object_get(summary, members[i]);
        const double mean =
            json_is_number(reading) ? json_number_value(reading) : br_json_get_number(reading, "mean");
        if (!isnan(mean))
            log->mean[i] =
                log->readings[i]++ ? log->mean[i] + (mean - log->mean[i]) / log->readings[i] : mean;
    }
    const json_t *reasons = json_object_get(sensors, "throttle");
    if (json_array_size(reasons) > 0 && log->throttled_trials++ == 0)
        log->throttle = json_object();
    for (gsize i = 0; i < json_array_size(reasons); i++)
        if (json_is_string(json_array_get(reasons, i)))
            json_object_set_new(log->throttle, json_string_value(json_array_get(reasons, i)), json_true());
}

GHashTable *br_sensor_logs(const BrIdentity *identity)
{
    GHashTable *logs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, log_free);
    const json_t *trials = json_object_get(identity->details, "trials");
    for (gsize i = 0; i < json_array_size(trials); i++) {
        const char *test = br_json_get_text(json_array_get(trials, i), "test");
        const json_t *sensors = json_object_get(json_array_get(trials, i), "sensors");
        if (!test || !sensors)
            continue;
        if (!g_hash_table_contains(logs, test))
            g_hash_table_insert(logs, (gpointer)test, log_new());
        add_trial(g_hash_table_lookup(logs, test), sensors);
    }
    return logs;
}

char *br_sensor_log_throttling(const BrSensorLog *log)
{
    if (!log || log->throttled_trials == 0)
        return NULL;
    g_autoptr(GString) reasons = g_string_new(NULL);
    const char *reason;
    json_t *member;
    json_object_foreach (log->throttle, reason, member)
        g_string_append_printf(reasons, "%s%s", reasons->len ? ", " : "", reason);
    return g_strdup_printf("throttled in %u of %u trials (%s)", log->throttled_trials, log->trials,
                           reasons->str);
}
