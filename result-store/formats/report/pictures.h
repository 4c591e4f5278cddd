/* The charts of a result as SVG documents, which the formats svg, png and pdf write. */
#pragma once

#include "result-store/formats/common/format.h"

typedef struct {
    char *name; /* for its file, without an extension */
    GString *svg;
    double width, height; /* in pixels */
} BrPicture;

/* An array of BrPicture: one for each chart, or unless `apart` one with all of them below each other. A row
 * that no identity supports gets none of its own. */
GPtrArray *br_pictures(const BrResult *result, const BrWriteOptions *options, gboolean apart, GError **error);

/* Appends the file that holds `count` pictures. */
typedef gboolean (*BrPictureEncoder)(BrPicture *const *pictures, guint count, GString *out, GError **error);

/* A format's `split`. */
GPtrArray *br_pictures_split(const BrResult *result, const BrWriteOptions *options, const char *extension,
                             BrPictureEncoder encode, GError **error);
