/* The sides of one `ab`: identities of one result that are measured in turn. The first is the baseline. */
#pragma once

#include "result-store/model/result.h"
#include "result-store/store/derive.h"
#include "runner/run/order.h"

typedef struct {
    char *result_path;
    GPtrArray *ids;      /* of char * */
    GPtrArray *sessions; /* of BrSession, one for each; empty when all have finished */
    double budget_s;
    gboolean strict;
} BrSides;

/* All is borrowed. */
typedef struct {
    const char *id;
    const char *device; /* as for --device, or NULL */
    BrPlan *plan;       /* with the same jobs as the other sides' */
} BrSideOrder;

/* Stores an identity for each of `wanted`, as many as the pairing of `order` says. None is stored if a name
 * is taken or a device is missing. */
BrSides *br_sides_create(const BrOrder *order, const BrSideOrder *wanted, GError **error);

/* Whether `identity` was measured in this result as a side, and not imported. */
gboolean br_sides_include(const char *result_path, const BrIdentity *identity);

/* The sides that such an identity is one of. */
BrSides *br_sides_reopen(const char *result_path, const BrIdentity *side, GError **error);

void br_sides_free(BrSides *sides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrSides, br_sides_free)

/* What they have stored so far, and nothing else of the result. */
BrResult *br_sides_load(const BrSides *sides, BrDepth depth, GError **error);
