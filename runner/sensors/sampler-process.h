/* The process that reads the sensors, and what passes between it and benchrun. Only sampler.c uses it. */
#pragma once

#include "result-store/model/card-record.h"
#include "result-store/model/device.h"
#include "runner/sensors/probe.h"

/* One byte each. Each is answered by BR_SAMPLER_DONE. */
typedef enum {
    BR_SAMPLER_START = 1,    /* takes a sample at once, and more until told to stop */
    BR_SAMPLER_STOP,         /* takes a last sample */
    BR_SAMPLER_SURVEY,       /* looks for other users of the device */
    BR_SAMPLER_BEGIN_RECORD, /* reads the card's own record, and watches its link with each sample */
    BR_SAMPLER_END_RECORD,
} BrSamplerOrder;

typedef struct {
    enum {
        BR_SAMPLER_SAMPLE,
        BR_SAMPLER_DONE, /* also sent once the probe is open */
    } kind;
    BrSample sample;
    BrDeviceUse others;   /* in answer to a survey; `busy_percent` is NAN unless it shows another user */
    guint most_processes; /* likewise: at one time since the last survey, with ours */
    BrCardRecord record;  /* in answer to the end of one */
    const char *source;   /* static, so it holds across the fork; NULL when there is no sensor */
    double power_lag_s;
} BrSamplerMessage;

/* Call it just after fork(), with a SOCK_SEQPACKET socket. It ends when that is closed. */
G_GNUC_NORETURN void br_sampler_main(int socket, const BrDevice *device);
