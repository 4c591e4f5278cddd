/* The roofline model: an algorithm can go no faster than the device's arithmetic, nor than its memory times
 * the work that it does for each byte that it must move. */
#pragma once

#include "wrappers/device/info.h"

typedef struct {
    double rate;   /* 0 when it is unknown */
    BrLimit limit; /* the one that it comes from; BR_LIMIT_NONE when it is unknown */
} BrLowerRoof;

/* `arithmetic` is BR_LIMIT_MEMORY for work that is not counted in operations. Data that is `cached` need not
 * cross the memory, and a cache's limit is unknown. */
BrLowerRoof br_lower_roof(const BrDeviceInfo *info, BrLimit arithmetic, double work_per_byte,
                          gboolean cached);
