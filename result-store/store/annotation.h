/* What the user says of a result or an identity. Each annotation is a file of its own in that folder, so none
 * is overwritten and two at once both count. */
#pragma once

#include "result-store/model/json.h"

typedef struct {
    const char *title;  /* NULL leaves it, and "" removes it */
    char *const *notes; /* to add, or NULL; "" removes those before it */
    double price;       /* NAN leaves it, and 0 removes it */
} BrAnnotation;

gboolean br_annotation_store(const BrAnnotation *annotation, const char *folder, GError **error);

/* Applies the folder's annotations, oldest first, to the `details` of its result or identity. A damaged one
 * is skipped, with a message (char *) added to `warnings`. */
void br_annotations_apply(const char *folder, json_t *details, GPtrArray *warnings);
