/* The system descriptions of a result's identities, lined up so that what differs stands out. */
#pragma once

#include "result-store/model/result.h"

typedef struct {
    const char *text;      /* NULL for the identities that do not state the trait */
    GPtrArray *identities; /* of BrIdentity, in order */
} BrVariant;

/* One line of the description: "Driver", "Processor", "Kernel", ... */
typedef struct {
    const char *name;
    GPtrArray *variants; /* of BrVariant, by first appearance; one when all identities agree */
    GHashTable *texts;   /* BrIdentity * to its text */
} BrTrait;

/* An array of BrTrait, which borrows from `result`: the device, hardware, software, and benchrun's version if
 * the runs differ in it. */
GPtrArray *br_traits(const BrResult *result);

/* The same with the device's memory and PCIe link, and with those that differ first. */
GPtrArray *br_traits_for_report(const BrResult *result);

gboolean br_trait_differs(const BrTrait *trait);
