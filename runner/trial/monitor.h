/* The figures of a profile whose result is a <SystemMonitor>: the trial's time, or a sensor during it. */
#pragma once

#include "runner/profile/results.h"

typedef struct BrMonitor BrMonitor;

/* Starts to watch. `row` must outlive the monitor. */
BrMonitor *br_monitor_new(const BrMonitorRow *row);
void br_monitor_free(BrMonitor *monitor);

/* Takes a sample if one is due. */
void br_monitor_poll(BrMonitor *monitor);

/* The value of a trial that took `seconds`, in the sensor's unit. */
BrValue *br_monitor_finish(BrMonitor *monitor, double seconds);

const char *br_sensor_unit(BrSensor sensor);
const char *br_sensor_title(BrSensor sensor);
