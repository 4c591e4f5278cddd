/* What the audit needs to know of a row, whoever measured it: its physical bounds and its kin. */
#pragma once

#include "result-store/analysis/coverage.h"
#include "result-store/model/row.h"

/* Rows of one family are of the same order of size on any one device. */
typedef enum {
    BR_FAMILY_NONE,
    BR_FAMILY_ARITHMETIC, /* outside the tensor units */
    BR_FAMILY_BYTES,      /* through the memory or the bus */
} BrFamily;

typedef struct {
    const BrRow *row;
    double scale;      /* base units in one of the row's */
    const char *limit; /* the member of a device's "limits" that bounds it, or NULL */
    BrGap gap;         /* why `limit` is NULL */
    gboolean rate;     /* more is better, so that zero is no result */
    double ceiling;    /* in base units, far above any device; INFINITY when the row is not a known rate */
    BrFamily family;
    gboolean packed; /* arithmetic on 16 bits or fewer */
    /* Equal for rows that all aim at one peak of the device, such as reading and copying memory; else NULL.
     */
    const char *peak;
} BrAuditRow;

/* Borrows `row`. */
BrAuditRow br_audit_row(const BrRow *row);
