/* What the folder of a profile or suite is called: [REPOSITORY/]NAME[-VERSION]. */
#pragma once

#include <glib.h>

/* In the order in which a bare name prefers them; NULL ends the list. */
extern const char *const br_repositories[];

/* Cuts "-1.2.3" or "-1.2.x" off the end of `name`, and returns that version, or NULL. */
char *br_name_cut_version(char *name);

typedef struct {
    char *folder;  /* absolute */
    char *name;    /* "clpeak-style" or "pts/clpeak" */
    char *version; /* from the folder's name, or NULL */
    gboolean is_suite;
} BrListing;

/* What the folder is called, from its path alone. */
BrListing *br_listing_new(const char *folder);
void br_listing_free(BrListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrListing, br_listing_free)

/* A folder with no version in its name is newer than any that has one. */
gboolean br_listing_is_newer(const BrListing *listing, const BrListing *other);

/* `version` is "1.2.3", "1.2.x", or NULL for any. */
gboolean br_listing_has_version(const BrListing *listing, const char *version);
