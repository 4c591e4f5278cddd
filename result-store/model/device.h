/* A device, as `benchrun-kernels devices` lists it or a result describes it. */
#pragma once

#include "result-store/model/json.h"

/* The fields borrow from the members of `json` with the same names, so they change only through the functions
 * below. Text that is not known is NULL. */
typedef struct {
    json_t *json; /* every member, in order; those with no field are only carried, and may be set in place */
    const char *name, *vendor, *api, *driver, *version, *uuid, *pci;
    const char *library;             /* the driver's: its path and its build */
    const char *type;                /* "gpu", "accelerator" or "cpu" */
    json_int_t platform_index;       /* -1 when the API has no platforms */
    json_int_t device_index;         /* within its platform */
    double memory_bytes;             /* NAN when unknown */
    const char *architecture;        /* its name in hardware/architectures.c */
    double compute_units, clock_mhz; /* as its driver reports them; NAN when unknown */
    gboolean nominal_limits;         /* see br_limit_headroom() */
    const json_t *limits;            /* a number in base units by the limit's name, or NULL */
    double estimated_fp32;           /* operations a second: another tool's rough guess at the peak; or NAN */
    gboolean lacks_compiler;         /* its API cannot build kernels on this machine */
    /* Why `health` could not test it, when that is the card's fault, and when it may be the software's. */
    const char *missing, *unreachable;
    /* Listed but never stored. */
    const char *selector; /* "opencl:0:1" */
    double strength;      /* ranks the devices of one type */
    json_t *environment;  /* the variables that its driver needs, or NULL */
} BrDevice;

/* `members` may be NULL, for a device of which nothing is known. */
BrDevice *br_device_new(const json_t *members);
BrDevice *br_device_ref(const BrDevice *device);
void br_device_unref(BrDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrDevice, br_device_unref)

void br_device_update(BrDevice *device, const json_t *members);

/* NULL removes the member. */
void br_device_set_text(BrDevice *device, const char *member, const char *text);
