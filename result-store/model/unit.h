/* Units, as benchmarks spell them. */
#pragma once

#include <glib.h>

typedef enum {
    BR_DIMENSION_UNKNOWN,
    BR_DIMENSION_OPERATIONS_PER_SECOND, /* floating-point or integer */
    BR_DIMENSION_BYTES_PER_SECOND,
    BR_DIMENSION_ITEMS_PER_SECOND, /* hashes, edges, points */
    BR_DIMENSION_SECONDS,
} BrDimension;

typedef struct {
    BrDimension dimension;
    double scale; /* base units in one of this unit: 1e9 for GB/s; 1 for an unknown unit */
} BrUnit;

BrUnit br_unit_parse(const char *name);

/* The one spelling that reports give a unit: "GB/s" for "GBPS", "s" for "Seconds". A unit that is not known
 * stays `name`. Borrowed. */
const char *br_unit_spelling(const char *name);

/* The factor that turns a value in `from` into one in `to`, or NAN when they do not measure the same thing.
 */
double br_unit_factor(const char *from, const char *to);
