/* The kinds of limit that hardware has, and how far an honest figure may pass one. */
#pragma once

#include <glib.h>

typedef enum {
    BR_LIMIT_NONE,
    BR_LIMIT_FP64,
    BR_LIMIT_FP32,
    BR_LIMIT_FP16,
    BR_LIMIT_INT32,
    BR_LIMIT_INT8_DOT,
    BR_LIMIT_TENSOR_FP64, /* the higher of the tensor and the plain rate */
    BR_LIMIT_TENSOR_TF32,
    BR_LIMIT_TENSOR_FP16,
    BR_LIMIT_TENSOR_BF16,
    BR_LIMIT_TENSOR_FP8,
    BR_LIMIT_TENSOR_INT8,
    BR_LIMIT_MEMORY,
    BR_LIMIT_LOCAL,
    BR_LIMIT_BUS, /* in one direction */
    BR_LIMIT_COUNT,
} BrLimit;

/* Clocks and timers disagree a little, so only a figure above this share of its limit is impossible. */
#define BR_IMPOSSIBLE_SHARE 1.05
/* A consumer card's limits are nominal: it runs as far above its stated clock as its cooling allows. */
#define BR_NOMINAL_SHARE 2.0

/* The names that JSON and the quantities use, from BR_LIMIT_NONE + 1 on; NULL ends them. */
extern const char *const br_limit_names[BR_LIMIT_COUNT];

const char *br_limit_name(BrLimit limit);

/* BR_LIMIT_NONE for NULL or any other name. */
BrLimit br_limit_named(const char *name);

/* The share of a limit above which a figure is impossible. */
double br_limit_headroom(BrLimit limit, gboolean nominal);
