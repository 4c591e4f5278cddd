/* Fetching the files that a profile needs. docs/profiles.md describes the cache and the mirrors. */
#pragma once

#include <glib.h>

#define BR_MAX_DOWNLOAD_BYTES ((guint64)256 << 30)

typedef struct {
    GStrv urls;         /* mirrors, in order; empty for a file that the user must put in the cache */
    char *file_name;    /* one path segment */
    guint64 size_bytes; /* 0 when unknown */
    char *sha256;       /* lower-case hex, or NULL */
    char *md5;
    gboolean optional;
} BrPackage;

/* Puts a checked copy of each package in `folder`, which exists, from the cache or else from its mirrors.
 * Progress goes to standard error. An optional package that cannot be had costs only a warning. A download
 * with a checksum that was cut short, even by a signal, goes on from where it stopped at the next call. */
gboolean br_downloads_fetch(const GPtrArray *packages, const char *folder, GError **error);
