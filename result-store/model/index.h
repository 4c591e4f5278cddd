/* Where a result has values. Asking every row for every identity costs their product, however few values
 * there are; going by an index costs only the values. */
#pragma once

#include "result-store/model/result.h"

/* Borrows the result, which must not gain or lose a value meanwhile. A position is a guint that counts the
 * result's rows from 0. */
typedef struct {
    const BrResult *result;
    GArray *rows; /* the ascending positions of the rows in which any of its identities has a value */
    /* Private. */
    GHashTable *by_identity;
    GHashTable *by_row;
    GPtrArray *nobody;
} BrIndex;

BrIndex *br_index_new(const BrResult *result);

/* An index of `identities` alone, in their order. All of them must be in `index`. */
BrIndex *br_index_narrow(const BrIndex *index, const GPtrArray *identities);
void br_index_free(BrIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrIndex, br_index_free)

/* The ascending positions of the rows in which `identity` has a value. */
const GArray *br_index_rows(const BrIndex *index, const BrIdentity *identity);

/* The identities that have a value in `row`, in order. */
const GPtrArray *br_index_identities(const BrIndex *index, const BrRow *row);

/* The row at the `i`th of `positions`. */
const BrRow *br_index_row(const BrIndex *index, const GArray *positions, guint i);

/* A new array of the positions that are in either, ascending and each once. */
GArray *br_positions_union(const GArray *one, const GArray *other);

/* Orders two positions, or two structs that start with one. */
int br_positions_compare(gconstpointer a, gconstpointer b);
