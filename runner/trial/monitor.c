#include "runner/trial/monitor.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/wording.h"
#include "runner/sensors/probe.h"
#include "runner/system/host.h"

#define MAX_SAMPLES 100000

struct BrMonitor {
    const BrMonitorRow *row;
    BrValue *series;
    BrProbe *probe; /* for the power, or NULL */
    gint64 last_us;
    double busy_ticks; /* of all processors, at the last sample */
    double all_ticks;
};

const char *br_sensor_unit(BrSensor sensor)
{
    return (const char *const[]){"Seconds", "Percent", "Watts"}[sensor];
}

const char *br_sensor_title(BrSensor sensor)
{
    return (const char *const[]){"Time", "CPU Usage", "System Power"}[sensor];
}

/* Since the last call. */
static double cpu_usage(BrMonitor *monitor)
{
    enum {
        IDLE = 3,
        IO_WAIT,
        COLUMNS = 8
    };
    g_autofree char *line = br_host_field("/proc/stat", "cpu", ' ');
    double all = 0, busy = 0;
    char *at = line;
    for (int column = 0; line && column < COLUMNS; column++) {
        const double ticks = g_ascii_strtod(at, &at);
        all += ticks;
        busy += column == IDLE || column == IO_WAIT ? 0 : ticks;
    }
    const double usage =
        all > monitor->all_ticks ? 100 * (busy - monitor->busy_ticks) / (all - monitor->all_ticks) : NAN;
    monitor->busy_ticks = busy;
    monitor->all_ticks = all;
    return usage;
}

static double machine_watts(const BrMonitor *monitor)
{
    return monitor->probe ? br_probe_read(monitor->probe).values[BR_CHANNEL_POWER_W] : NAN;
}

static void sample(BrMonitor *monitor)
{
    monitor->last_us = g_get_monotonic_time();
    const double number =
        monitor->row->sensor == BR_SENSOR_POWER ? machine_watts(monitor) : cpu_usage(monitor);
    if (isfinite(number) && monitor->series->samples->len < MAX_SAMPLES)
        br_value_add_sample(monitor->series, number);
}

BrMonitor *br_monitor_new(const BrMonitorRow *row)
{
    BrMonitor *monitor = g_new(BrMonitor, 1);
    *monitor = (BrMonitor){.row = row, .series = br_value_new(NAN), .last_us = g_get_monotonic_time()};
    monitor->series->kind = BR_VALUE_SERIES;
    if (row->sensor == BR_SENSOR_CPU_USAGE)
        cpu_usage(monitor);
    monitor->probe = row->sensor == BR_SENSOR_POWER ? br_probe_open_machine() : NULL;
    machine_watts(monitor); /* a counter needs a start */
    return monitor;
}

void br_monitor_free(BrMonitor *monitor)
{
    br_value_free(monitor->series);
    br_probe_free(monitor->probe);
    g_free(monitor);
}

void br_monitor_poll(BrMonitor *monitor)
{
    if (monitor->row->sensor != BR_SENSOR_TIME &&
        (double)(g_get_monotonic_time() - monitor->last_us) >= monitor->row->interval_s * G_USEC_PER_SEC)
        sample(monitor);
}

BrValue *br_monitor_finish(BrMonitor *monitor, double seconds)
{
    if (monitor->row->sensor == BR_SENSOR_TIME)
        return br_value_new(seconds);
    const GArray *samples = monitor->series->samples;
    if (samples->len == 0)
        sample(monitor);
    if (samples->len == 0 && monitor->row->sensor == BR_SENSOR_POWER)
        return br_value_new_missing(BR_STATUS_UNSUPPORTED,
                                    "sys.power needs a battery that is discharging, an ACPI power meter or a "
                                    "readable RAPL platform zone");
    if (samples->len == 0)
        return br_value_new_missing(BR_STATUS_FAILED, "it ended before cpu.usage could be sampled");
    if (monitor->row->report == BR_REPORT_ALL) {
        br_json_set_number(br_value_details(monitor->series), BR_DETAIL_INTERVAL,
                           samples->len < MAX_SAMPLES ? seconds / samples->len : monitor->row->interval_s);
        return g_steal_pointer(&monitor->series);
    }
    double number = monitor->series->value;
    for (guint i = 0; monitor->row->report != BR_REPORT_AVG && i < samples->len; i++)
        number =
            (monitor->row->report == BR_REPORT_MIN ? fmin : fmax)(number, g_array_index(samples, double, i));
    return br_value_new(number);
}
