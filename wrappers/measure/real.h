/* Workloads that come in both precisions. `real_bytes` is 4 for float and 8 for double. */
#pragma once

#include <float.h>

#include "wrappers/measure/bench.h"

/* The type's name in a kernel. */
static inline const char *br_real_name(guint real_bytes)
{
    return real_bytes == sizeof(float) ? "float" : "double";
}

static inline double br_real_epsilon(guint real_bytes)
{
    return real_bytes == sizeof(float) ? FLT_EPSILON : DBL_EPSILON;
}

static inline BrLimit br_real_limit(guint real_bytes)
{
    return real_bytes == sizeof(float) ? BR_LIMIT_FP32 : BR_LIMIT_FP64;
}

static inline BrElement br_real_element(guint real_bytes)
{
    return real_bytes == sizeof(float) ? BR_ELEMENT_FLOAT : BR_ELEMENT_DOUBLE;
}

static inline BrArgument br_real_argument(guint real_bytes, double number)
{
    return real_bytes == sizeof(float) ? BR_FLOAT(number) : BR_DOUBLE(number);
}

/* Element `index` of an array on the host. */
static inline double br_real_get(gconstpointer reals, guint real_bytes, guint64 index)
{
    return real_bytes == sizeof(float) ? ((const float *)reals)[index] : ((const double *)reals)[index];
}

static inline void br_real_set(gpointer reals, guint real_bytes, guint64 index, double number)
{
    if (real_bytes == sizeof(float))
        ((float *)reals)[index] = (float)number;
    else
        ((double *)reals)[index] = number;
}

static inline void br_require_fp64(BrBench *bench)
{
    br_require(bench, br_info(bench)->has_fp64, "the device has no double precision");
}

/* Defines the macro REAL as the type, or ends the case as unsupported. */
static inline void br_use_real(BrBench *bench, guint real_bytes)
{
    if (real_bytes == sizeof(double))
        br_require_fp64(bench);
    br_define(bench, "REAL=%s", br_real_name(real_bytes));
}
