/* The limits of devices whose results do not state them: from hardware/, and from the user's file, whose form
 * docs/findings.md gives. */
#pragma once

#include "hardware/gpu-facts.h"
#include "result-store/model/identity.h"

typedef struct BrDeviceLimits BrDeviceLimits;

/* Without the user's file. */
BrDeviceLimits *br_device_limits_new(void);
void br_device_limits_free(BrDeviceLimits *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrDeviceLimits, br_device_limits_free)

/* Adds the user's file, if there is one; call it once. A file with a fault adds nothing. What looks like a
 * slip, such as an unknown key, is added to `warnings` (of char *). */
gboolean br_device_limits_add_users(BrDeviceLimits *table, GPtrArray *warnings, GError **error);

typedef struct {
    const char *name;    /* borrowed from the identity; NULL when it names no device */
    const json_t *users; /* its entry in the user's file, borrowed from the table; or NULL */
    BrGpuFacts facts;
} BrKnownDevice;

/* Of the identity's device, or else of the graphics card in its description. */
BrKnownDevice br_device_limits_find(const BrDeviceLimits *table, const BrIdentity *identity);

typedef struct {
    double base;      /* in base units; NAN when unknown */
    gboolean nominal; /* see br_limit_headroom() */
} BrKnownLimit;

/* The user's limit of that name, or else the built-in one. */
BrKnownLimit br_known_limit(const BrKnownDevice *device, const char *name);
