/* The roofs of the roofline model (Williams, Waterman and Patterson, 2009): a kernel can go no faster than
 * the device's arithmetic, nor than its memory times the operations that the kernel does per byte. */
#pragma once

#include "result-store/analysis/caches.h"

/* In base units; NAN when unknown. */
typedef struct {
    const char *name;
    double measured; /* the best figure that is not flagged impossible, nor a cache's */
    double limit;    /* the hardware's */
} BrRoof;

enum {
    BR_ROOFLINE_RATES = 4
};

typedef struct {
    BrRoof memory;
    BrRoof caches[BR_CACHE_LEVELS];  /* their limits are not known */
    BrRoof rates[BR_ROOFLINE_RATES]; /* FP64, FP32, FP16 and tensor FP16 */
} BrRoofline;

/* Of the one device that `identities` ran on. */
BrRoofline br_roofline(const BrResult *result, const GPtrArray *identities);

/* Whether the memory and at least one rate were measured. */
gboolean br_roofline_is_complete(const BrRoofline *roofline);
