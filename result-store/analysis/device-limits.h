/* The limits of well-known devices, for results that do not state their own. docs/findings.md gives the form
 * of the file. */
#pragma once

#include "result-store/model/json.h"

/* The built-in file, and the one in br_store_home() that extends it. */
#define BR_DEVICE_LIMITS_FILE "device-limits.json"

typedef struct BrDeviceLimits BrDeviceLimits;

/* The built-in table. */
BrDeviceLimits *br_device_limits_new(void);
void br_device_limits_free(BrDeviceLimits *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrDeviceLimits, br_device_limits_free)

/* Adds the user's file, if there is one; call it once. A file with a fault adds nothing. What looks like a
 * slip, such as an unknown key, is added to `warnings` (of char *). */
gboolean br_device_limits_add_users(BrDeviceLimits *table, GPtrArray *warnings, GError **error);

/* A device's entries, borrowed from the table. Either may be NULL. */
typedef struct {
    const json_t *users, *built_in;
} BrKnownDevice;

/* The whole model name must agree, so that an "RTX 4070 Ti" is never held to the limits of an "RTX 4070". */
BrKnownDevice br_device_limits_find(const BrDeviceLimits *table, const char *device_name);

typedef struct {
    double base;         /* in base units; NAN when unknown */
    gboolean overclocks; /* cards of that name may run above it */
} BrKnownLimit;

/* The user's limit of that name, or else the built-in one. */
BrKnownLimit br_known_limit(const BrKnownDevice *device, const char *name);
