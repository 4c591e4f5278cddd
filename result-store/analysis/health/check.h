/* What `health` concludes: for each device some checks, each with a verdict and its evidence. */
#pragma once

#include "result-store/model/identity.h"

/* From the best to the worst. */
typedef enum {
    BR_HEALTH_PASS,
    BR_HEALTH_WARN,
    BR_HEALTH_UNKNOWN,
    BR_HEALTH_FAIL,
    BR_HEALTH_VERDICTS
} BrHealthVerdict;

typedef enum {
    BR_CHECK_DEVICE, /* it is there, answers, and is free */
    BR_CHECK_SPEED,
    BR_CHECK_BUS,
    BR_CHECK_MEMORY,
    BR_CHECK_ARITHMETIC,
    BR_CHECK_LOAD,   /* the rate that is kept, the temperature and the throttling */
    BR_CHECK_RECORD, /* the card's own */
    BR_CHECK_EXPECT, /* the rows of --expect that no other check takes */
    BR_CHECK_KINDS
} BrCheckKind;

/* What a check says of one thing that it looked at. The strings are static. */
typedef struct {
    BrHealthVerdict verdict;
    const char *cause;  /* a word for programs, such as "stuck-bit"; NULL for a pass */
    const char *advice; /* what to try, or NULL */
} BrDiagnosis;

/* A figure that was held against what it should reach. */
typedef struct {
    char *name;
    char *unit;
    double seen, expected;
    double bound; /* the figure at which it fails */
} BrHealthFigure;

typedef struct {
    /* The worst that it has had, and the words of all that were as bad. NULL words: the check does not apply.
     */
    BrDiagnosis diagnosis;
    char *message;
    gboolean needed; /* the device is unknown if this is */
    GArray *figures; /* of BrHealthFigure */
} BrCheck;

typedef struct {
    char *id;
    const BrIdentity *identity; /* NULL for a node of a cluster that has delivered too little */
    BrCheck checks[BR_CHECK_KINDS];
} BrDeviceHealth;

/* An empty list of BrDeviceHealth, and a new device at its end. That borrows `identity`. */
GPtrArray *br_health_new(void);
BrDeviceHealth *br_health_add(GPtrArray *devices, const char *id, const BrIdentity *identity);

void br_check_say(BrCheck *check, BrDiagnosis diagnosis, const char *format, ...) G_GNUC_PRINTF(3, 4);

#define BR_PASSES ((BrDiagnosis){BR_HEALTH_PASS, NULL, NULL})

/* It copies the strings. */
void br_check_add_figure(BrCheck *check, const BrHealthFigure *figure);

/* What the check makes of its device: one that is unknown but not needed takes nothing away. */
BrHealthVerdict br_check_weight(const BrCheck *check);
BrHealthVerdict br_device_health_verdict(const BrDeviceHealth *device);

/* The worst of `devices`; unknown if there is none. */
BrHealthVerdict br_health_verdict(const GPtrArray *devices);

const char *br_health_verdict_name(BrHealthVerdict verdict);
const char *br_check_name(BrCheckKind kind);
