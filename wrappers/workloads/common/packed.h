/* The number formats of tensor cores on the host, and pseudo-random operands in them. */
#pragma once

#include "wrappers/vendor/vendor.h"

const char *br_packed_name(BrNumberType type);
guint br_packed_bytes(BrNumberType type);
BrElement br_packed_element(BrNumberType type);

/* The most that rounding to the nearest number of that type loses, as a share; 0 for an integer. */
double br_packed_rounding(BrNumberType type);

/* Element `index` of an array of that type. */
double br_packed_at(BrNumberType type, gconstpointer array, guint64 index);

/* An operand is the words of br_noise(), of which each pair keeps its `random` bits and gets the `fixed`
 * ones. That leaves integers any value, and reals any sign and fraction, with a magnitude in [1/8, 2). */
typedef struct {
    guint64 random, fixed;
} BrPackedMasks;

BrPackedMasks br_packed_masks(BrNumberType type);

/* Elements `first` to `first + count - 1` of such an operand. */
void br_packed_operands(BrNumberType type, guint32 seed, guint64 first, guint count, double *values);
