/* Checks every entry of a matrix product on the device, at a fraction of the product's cost.
 *
 * This is Freivalds' method by segments. Each row of C is cut into segments, and a segment's sum under random
 * weights must equal that row of A times the same sum of B's columns. One sum over a whole row would drown a
 * wrong entry in the rounding of the others, so the coarser the numbers, the shorter a segment is.
 *
 * The number of rows and of columns is a multiple of 128, and the inner dimension of 16. The operands are
 * taken as they are on the device. Each function returns br_ok(). */
#pragma once

#include "wrappers/measure/data.h"
#include "wrappers/vendor/vendor.h"

/* `before` is what C held. `entry_error` is 8 or more standard deviations of an honest entry's error. */
gboolean br_expect_product(BrBench *bench, const BrGemm *gemm, const BrReals *before, double entry_error);

/* For the operands of packed.h. */
gboolean br_expect_tensor_product(BrBench *bench, const BrTensorGemm *gemm);
