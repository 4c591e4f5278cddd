#include "hardware/limit.h"

/* Overclocking adds up to a quarter, and an Arc B580 reads compressible data at 129%. */
#define NOMINAL_MEMORY_SHARE 1.5

const char *const br_limit_names[BR_LIMIT_COUNT] = {
    "fp64",        "fp32",        "fp16",        "int32",       "int8-dot",
    "tensor-fp64", "tensor-tf32", "tensor-fp16", "tensor-bf16", "tensor-fp8",
    "tensor-int8", "memory",      "local",       "bus",         NULL,
};

const char *br_limit_name(BrLimit limit)
{
    return limit == BR_LIMIT_NONE ? NULL : br_limit_names[limit - 1];
}

BrLimit br_limit_named(const char *name)
{
    for (BrLimit limit = BR_LIMIT_NONE + 1; limit < BR_LIMIT_COUNT; limit++)
        if (g_strcmp0(name, br_limit_name(limit)) == 0)
            return limit;
    return BR_LIMIT_NONE;
}

double br_limit_headroom(BrLimit limit, gboolean nominal)
{
    if (!nominal || limit == BR_LIMIT_BUS)
        return BR_IMPOSSIBLE_SHARE;
    return limit == BR_LIMIT_MEMORY ? NOMINAL_MEMORY_SHARE : BR_NOMINAL_SHARE;
}
