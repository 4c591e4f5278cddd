/* Records a device's sensors during trials. They are read by a process of their own, so a driver that hangs
 * or crashes costs the readings and never the run. $BENCHRUN_SENSORS=off turns them off. */
#pragma once

#include "result-store/model/card-record.h"
#include "result-store/model/device.h"
#include "runner/sensors/recording.h"

typedef struct BrSampler BrSampler;

/* All who hold the sampler of one `device` share it, and its process starts with the first trial. `device` is
 * NULL for the processors, or must outlive the sampler. */
BrSampler *br_sampler_acquire(const BrDevice *device);
void br_sampler_release(BrSampler *sampler);

/* The sign that another process is using the device, or has been since the last survey; NULL when there is
 * none. Call it only while nothing that benchrun has started can be on the device. `own_processes` is the
 * most that it can have had there at one time. */
char *br_sampler_survey(BrSampler *sampler, guint own_processes);

/* Call these just before a program starts, often while it runs, and when it has ended. The last returns NULL
 * when there is no sensor, or it has stopped answering. */
void br_sampler_start(BrSampler *sampler);
void br_sampler_poll(BrSampler *sampler);
BrRecording *br_sampler_stop(BrSampler *sampler);

/* Call these around those, for the card's own record. It is blank when there is no sensor. */
void br_sampler_begin_record(BrSampler *sampler);
BrCardRecord br_sampler_end_record(BrSampler *sampler);

/* Has a warning given, once, if the trials so far have had no power reading. */
void br_sampler_expect_power(BrSampler *sampler);

/* The next warning for the user, or NULL. Each kind comes once. */
char *br_sampler_take_warning(BrSampler *sampler);
