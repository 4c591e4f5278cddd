/* A square matrix with uniformly placed nonzeros in [0, 10), made on the device. */
#pragma once

#include "wrappers/measure/data.h"

typedef enum {
    BR_SPARSE_CSR,
    BR_SPARSE_PADDED_CSR, /* zeros fill each row to a multiple of 16 */
    BR_SPARSE_ELLPACK_R,  /* column-major, as wide as the longest row */
} BrSparseLayout;

typedef struct {
    guint rows;
    guint real_bytes;
    guint32 *lengths; /* of the rows, on the host */
    const BrBuffer *device_lengths;
    guint longest;

    /* Of the layout in force. `index` holds the rows' starts and the end; for ELLPACK-R, the rows' lengths.
     */
    guint64 entries; /* that are multiplied: the nonzeros, and a padded CSR's zeros */
    const BrBuffer *index;
    const BrBuffer *columns, *values; /* with room for any layout, and for a multiple of 16 entries */
} BrSparseMatrix;

/* Draws the rows' lengths, which add up to `nonzeros` (at most 2^31), and allocates the matrix. */
BrSparseMatrix br_sparse_matrix(BrBench *bench, guint rows, guint64 nonzeros, guint real_bytes);

/* Writes the matrix in `layout`, over the previous one. */
void br_sparse_lay_out(BrBench *bench, BrSparseMatrix *matrix, BrSparseLayout layout);

/* `y` is the matrix times `x`, which has no negative element. The device checks every row, and the host
 * samples. Returns br_ok(). */
gboolean br_expect_sparse_product(BrBench *bench, const BrSparseMatrix *matrix, const BrReals *x,
                                  const BrBuffer *y);
