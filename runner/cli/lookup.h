/* Finds the result or identity that a name on the command line stands for. Errors suggest a likely one. */
#pragma once

#include "result-store/model/result.h"

/* Sets `error` to say that there is no `what`, such as "result", of that name. */
void br_lookup_fail_result(const char *name, const char *what, GError **error);

/* The identity that the ID of a RESULT:ID names; "latest" is the one that ran last. Borrowed. */
BrIdentity *br_lookup_identity(const BrResult *result, const char *id, GError **error);

/* The identity that a user means by `name`: its id, or NAME, NAME:ID or the original ID where only one fits.
 * Fails with a usage error that lists the ids. */
BrIdentity *br_lookup_side(const BrResult *result, const char *name, GError **error);

/* A RESULT or RESULT:ID that must be in the store. */
typedef struct {
    char *name;
    char *id;   /* NULL for a whole result; "latest" is resolved */
    char *path; /* the folder of the identity, or of the whole result */
} BrStored;

BrStored *br_stored_find(const char *text, GError **error);

/* The same, but a result stands for its only identity, and is a usage error if it has more. */
BrStored *br_stored_find_identity(const char *text, GError **error);
void br_stored_free(BrStored *stored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrStored, br_stored_free)
