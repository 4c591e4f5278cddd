/* An identity: one run on one device through one API. */
#pragma once

#include "result-store/model/device.h"

/* In an identity's details: the version of benchrun that ran it. */
#define BR_DETAIL_RELEASE "benchrun_version"

/* In an identity's or a result's details: what the user calls it, and remarks, one to a line. */
#define BR_DETAIL_TITLE "title"
#define BR_DETAIL_NOTES "notes"

/* In an identity's details: its price, and the same as the Phoronix Test Suite's text. */
#define BR_DETAIL_PRICE "price"
#define BR_DETAIL_COST "cost"

/* The device and the three objects are never NULL. */
typedef struct {
    char *id;
    char *timestamp;  /* ISO 8601, or NULL when unknown */
    BrDevice *device; /* may be empty */
    json_t *hardware; /* text by component: "Processor", "Graphics", ... */
    json_t *software; /* text by component: "OS", "Kernel", ... */
    json_t *details;  /* anything else worth keeping: "user", "notes", "command", ... */
    /* Fields of the details; see details.h. */
    char *host;
    gboolean incomplete; /* the run has not finished */
    char *batch;         /* a token that the runs of one command on several devices share */
    char *concurrency;   /* of those runs: "parallel" or "sequential" */
    char *health;        /* the level, if `health` ran it */
    json_t *variables;   /* text by name: those that steer drivers, and --env's; NULL when not recorded */
    char *pairing; /* a token that identities share when they were measured in turn: their trials of a row
                      that have the same number are a pair */
    double threshold_percent; /* that its pairs were judged by; NAN when it has none */
    double price;             /* above 0, in whatever currency the user thinks in; NAN when not given */
    /* Where it was read from, and its id there; NULL outside br_source_load(). Never stored. */
    char *origin;
    char *origin_id;
} BrIdentity;

BrIdentity *br_identity_new(const char *id);
void br_identity_free(BrIdentity *identity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrIdentity, br_identity_free)

json_t *br_identity_to_json(const BrIdentity *identity);
BrIdentity *br_identity_from_json(const json_t *json, GError **error);

/* Replaces the device, hardware, software and details by those of `json`, an identity as JSON. `error` is as
 * for br_json_member(), and may be NULL if `json` is sound. */
void br_identity_read_description(BrIdentity *identity, const json_t *json, GError **error);

/* Sets the price to what the details now give, as a number or else as text. */
void br_identity_read_price(BrIdentity *identity);

/* The time of the run in microseconds since 1970; G_MININT64 when unknown. A time with no zone counts as UTC.
 */
gint64 br_identity_time_us(const BrIdentity *identity);

/* The default name of the identity at `index`: a, b, ... z, aa, ab, ... */
char *br_identity_letter_id(guint index);

/* The ids of the first `most` of `identities` (of BrIdentity), for a message: "a, b, c, ...". */
char *br_identity_list_ids(const GPtrArray *identities, guint most);
