/* The levels of cache that an identity's curves showed, from the rows whose quantities name them. */
#pragma once

#include "result-store/model/result.h"

typedef struct {
    const char *name;
    const char *size, *bandwidth; /* quantities */
} BrCacheLevel;

enum {
    BR_CACHE_LEVELS = 5
};

/* From the nearest to the farthest. */
extern const BrCacheLevel br_cache_levels[BR_CACHE_LEVELS];

/* The size in bytes of each level that `identity` found in the same job as `point`. NAN for the others, and
 * for all unless `point` lies on a curve over the working set. */
void br_cache_sizes(const BrResult *result, const BrRow *point, const BrIdentity *identity,
                    double bytes[BR_CACHE_LEVELS]);
