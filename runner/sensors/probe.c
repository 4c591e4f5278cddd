#include "runner/sensors/probe.h"

#include <math.h>

/* RAPL and Intel's cards count about every millisecond, so a shorter step would be mostly rounding. */
#define MIN_COUNTER_STEP_S 0.02

void br_probe_free(BrProbe *probe)
{
    if (probe)
        probe->free(probe);
}

BrSample br_sample_blank(double time_s)
{
    BrSample sample = {.time_s = time_s, .energy_j = NAN};
    for (BrChannel channel = 0; channel < BR_CHANNEL_COUNT; channel++)
        sample.values[channel] = NAN;
    return sample;
}

void br_probe_restart(BrProbe *probe)
{
    probe->last = (BrSample){0};
}

BrSample br_probe_read(BrProbe *probe)
{
    BrSample sample = br_sample_blank((double)g_get_monotonic_time() / G_USEC_PER_SEC);
    probe->read(probe, &sample);
    double *watts = &sample.values[BR_CHANNEL_POWER_W];
    const double step_s = sample.time_s - probe->last.time_s;
    if (isnan(*watts) && probe->last.time_s > 0 && step_s >= MIN_COUNTER_STEP_S)
        *watts = (sample.energy_j - probe->last.energy_j) / step_s;
    /* Nothing runs on no power. Virtual machines show counters that stand still. */
    if (!(*watts > 0))
        *watts = NAN;
    probe->last = sample;
    return sample;
}

BrDeviceUse br_probe_usage(BrProbe *probe)
{
    BrDeviceUse usage = {.busy_percent = NAN};
    if (probe->read_usage)
        probe->read_usage(probe, &usage);
    return usage;
}
