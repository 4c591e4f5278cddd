#pragma once

#include <glib.h>

/* A case of reduction or scan, which add up whole numbers held as floats or doubles. */
typedef struct {
    const char *key;
    guint real_bytes;
    guint shift; /* of a word of noise, to leave a number small enough for sums to be exact */
    const char *gpu_variants;
    const char *cpu_variants;
} BrSumCase;
