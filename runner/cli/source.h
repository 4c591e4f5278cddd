/* A SOURCE is RESULT, RESULT:ID, RESULT:latest, a file or folder (also with :ID), a URL (also with #ID),
 * openbenchmarking:NAME (also with :ID), or "-". */
#pragma once

#include "result-store/formats/format.h"
#include "result-store/store/derive.h"

#define BR_SOURCE_HELP                                                                                       \
    "A SOURCE is a stored RESULT, RESULT:ID, RESULT:latest, a file in any readable format,\n"                \
    "a URL, openbenchmarking:ID, or - for standard input.\n"

/* Reads one source, as `format` unless that is NULL, and prints its warnings. */
BrResult *br_source_load(const char *source, const BrFormat *format, GError **error);

/* Reads the sources into one result. Where two hold the same id, their names tell the identities apart: NAME
 * for a source with one identity, NAME:ID for one with several. */
BrResult *br_source_load_all(char *const *sources, GError **error);
BrResult *br_source_load_all_to_depth(char *const *sources, BrDepth depth, GError **error);

/* The identity that a user means by `name`: its id, or NAME, NAME:ID or the original ID where only one fits.
 * Fails with a usage error that lists the ids. */
BrSystem *br_source_find_identity(const BrResult *result, const char *name, GError **error);

/* A RESULT or RESULT:ID that must be in the store. */
typedef struct {
    char *name;
    char *id;   /* NULL for a whole result; "latest" is resolved */
    char *path; /* the folder of the identity, or of the whole result */
} BrStored;

BrStored *br_stored_find(const char *text, GError **error);
void br_stored_free(BrStored *stored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrStored, br_stored_free)
