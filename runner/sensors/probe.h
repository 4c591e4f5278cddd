/* The sensors of one device, whichever driver offers them. A probe only reads: it changes no setting. */
#pragma once

#include "result-store/model/json.h"

typedef enum {
    BR_CHANNEL_POWER_W,
    BR_CHANNEL_TEMPERATURE_C,
    BR_CHANNEL_CORE_MHZ,
    BR_CHANNEL_MEMORY_MHZ,
    BR_CHANNEL_MEMORY_USED_BYTES,
    BR_CHANNEL_COUNT
} BrChannel;

/* Why a device holds its clock down. Being idle, or a clock that somebody has set, is not among them. */
typedef enum {
    BR_THROTTLE_POWER_CAP = 1 << 0,
    BR_THROTTLE_THERMAL = 1 << 1,
    BR_THROTTLE_POWER_BRAKE = 1 << 2,
    BR_THROTTLE_HARDWARE = 1 << 3,
    BR_THROTTLE_CURRENT = 1 << 4,
} BrThrottle;

/* What could not be read is NAN. */
typedef struct {
    double time_s; /* CLOCK_MONOTONIC */
    double values[BR_CHANNEL_COUNT];
    double energy_j; /* a counter: only differences mean anything */
    guint throttle;  /* of BrThrottle */
} BrSample;

/* What else is on a device. */
typedef struct {
    guint processes;     /* that compute on it and draw nothing, as far as can be seen */
    double busy_percent; /* over the last second at most; NAN when unknown */
} BrDeviceUse;

typedef struct BrProbe BrProbe;
struct BrProbe {
    const char *source; /* "nvml", "hwmon", ...; static */
    double power_lag_s; /* how far back the power reading is averaged */
    void (*read)(BrProbe *probe, BrSample *sample);
    void (*read_usage)(BrProbe *probe, BrDeviceUse *usage); /* or NULL */
    void (*free)(BrProbe *probe);
    BrSample last; /* private */
};

void br_probe_free(BrProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrProbe, br_probe_free)

/* A sample with no readings. */
BrSample br_sample_blank(double time_s);

/* A device with an energy counter alone gets its power from the rise since the last call. */
BrSample br_probe_read(BrProbe *probe);

/* Forgets the last call, after a pause. */
void br_probe_restart(BrProbe *probe);

BrDeviceUse br_probe_usage(BrProbe *probe);

/* Each returns NULL when it finds no sensor. `uuid` and `pci` may be NULL. Opening and reading a probe
 * call into a driver, which may hang or crash: see sampler.h. */
BrProbe *br_probe_open_nvml(const char *uuid, const char *pci);
BrProbe *br_probe_open_card(const char *pci);
BrProbe *br_probe_open_processors(void);

/* The power of the whole machine: of its batteries while they discharge, else of an ACPI meter or of RAPL's
 * platform zone. */
BrProbe *br_probe_open_machine(void);
