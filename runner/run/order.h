/* An order says where the plan of one `run` is to be run and stored, on however many devices and machines. It
 * makes their identities. */
#pragma once

#include "runner/run/session.h"

/* What the sides of one `ab` share. */
typedef struct {
    const char *token; /* from br_order_token() */
    guint sides;
    double threshold_percent;
    double budget_s;
    gboolean strict;
} BrPairing;

/* Whether `folder` was made by an order with a pairing, which then borrows from it. */
gboolean br_pairing_read(const BrIdentityFolder *folder, BrPairing *pairing);

/* All is borrowed. */
typedef struct {
    const char *result_path;
    const char *command;
    const char *description; /* these four may be NULL */
    const char *id;
    const char *device;
    const char *token; /* from br_order_token(), if the order is for several identities */
    gboolean parallel;
    const BrPairing *pairing; /* if the order is for one side of several */
} BrOrder;

/* A word that no other order has. */
char *br_order_token(void);

/* Without the result's path, since results can be renamed. The order that is read borrows from `json`. */
json_t *br_order_to_json(const BrOrder *order);
gboolean br_order_from_json(json_t *json, const char *result_path, BrOrder *order, GError **error);

/* The devices (BrDevice) of this machine that the order is for. */
GPtrArray *br_order_devices(const BrOrder *order, const BrPlan *plan, GError **error);

/* Stores a new identity for devices[index] on `host`, and returns its session. With a token, the identity is
 * named like "ID-HOST-gpu3", or "ID-HOST" for NULL, and a name that is taken gets "-2", "-3", ... */
BrSession *br_order_claim(const BrOrder *order, BrPlan *plan, const char *host, const GPtrArray *devices,
                          gsize index, GError **error);

/* Whether br_order_claim() made `identity` for `host`. */
gboolean br_order_owns(const BrOrder *order, const char *host, const BrIdentity *identity);

/* The identities (BrIdentityFolder) that it owns on `host`. Other hosts' are not opened. */
GPtrArray *br_order_find(const BrOrder *order, const char *host, GError **error);

/* Whether `identity` was measured while the machine's other devices were. */
gboolean br_identity_ran_in_parallel(const BrIdentity *identity);
