/* From what a driver or a result says of a GPU to its limits. Measured and imported devices both come here.
 */
#pragma once

#include "hardware/architectures.h"
#include "hardware/cards.h"
#include "hardware/limit.h"

/* What is not known is NULL or 0. */
typedef struct {
    const char *name;
    const BrArchitecture *architecture; /* else the name must tell it */
    guint units;
    gboolean units_may_be_pairs; /* as in a result that does not say which driver counted them */
    guint clock_mhz;
    guint top_clock_mhz; /* which the driver says that the chip cannot pass */
} BrGpuReport;

typedef struct {
    const BrArchitecture *architecture; /* NULL when unknown */
    double limits[BR_LIMIT_COUNT];      /* per second, in operations or bytes; 0 when unknown */
    gboolean nominal;                   /* see br_limit_headroom() */
    gboolean own_link;                  /* see BR_CARD_OWN_LINK */
    gboolean slow_sums;  /* its tensor limits are for sums in FP32, which halve a GeForce's rates */
    guint64 cache_bytes; /* of the last level; 0 when unknown */
} BrGpuFacts;

/* Where several cards fit the report, each limit is the highest of theirs. */
BrGpuFacts br_gpu_facts(const BrGpuReport *report);
