/* Where profiles and suites are found. docs/running.md gives the order of search. */
#pragma once

#include "runner/net/openbenchmarking.h"
#include "runner/profile/listing.h"

/* All that lies on this machine, as BrListing by name; of each name only the one that a run would use. */
GPtrArray *br_catalog_list(void);

typedef struct {
    BrRemoteKind kinds;
    /* The folder of the profile or suite that gave the name, whose neighbours are searched first. For NULL
     * the user gave it, and it may also be a path. */
    const char *referrer;
    gboolean offline; /* REPOSITORY/NAME is not fetched */
} BrSearch;

/* Finds [REPOSITORY/]NAME[-VERSION], by default in its newest version. The error suggests a similar name. */
BrListing *br_catalog_find(const char *name, const BrSearch *search, GError **error);

/* Whether `name` can be looked for: no path that leads upward or from the root. */
gboolean br_catalog_name_is_valid(const char *name);

/* Whether `name` is REPOSITORY/NAME for a repository that can be fetched from. */
gboolean br_catalog_name_is_public(const char *name);

/* Adds the folders at and below `path` that hold a definition to `folders` (of char *). */
void br_catalog_scan(const char *path, GPtrArray *folders);

/* Where an installed Phoronix Test Suite keeps its profiles and results, or would. */
char *br_catalog_phoronix_folder(void);
