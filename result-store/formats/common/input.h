/* The text that every reader starts from. Encodings, line endings and markup are dealt with here, once. */
#pragma once

#include <glib.h>

/* Just below a power of two, to which a growing buffer is rounded up. */
#define BR_MAX_INPUT_BYTES ((gsize)250 << 20)

typedef struct {
    char *name; /* the path or URL, for messages */
    char *stem; /* its last part, less the extension */
    char *text; /* valid UTF-8 with no NUL, and "\n" between lines */
    gsize size;
} BrInput;

/* Fails, with advice, on a workbook, an archive or a PDF. The first copies `bytes`; the second takes them. */
BrInput *br_input_new(const char *name, const char *bytes, gsize size, GError **error);
BrInput *br_input_take(const char *name, GString *bytes, GError **error);

/* Reads a file, or standard input for "-". More than BR_MAX_INPUT_BYTES is refused. */
BrInput *br_input_load(const char *path, GError **error);
void br_input_free(BrInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrInput, br_input_free)

/* How many lines end between `start` and `end`. */
guint br_count_lines(const char *start, const char *end);
