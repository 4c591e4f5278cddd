/* Keeps users' text from steering a terminal, or reordering the text around it in any viewer. */
#pragma once

#include <glib.h>

/* Whether `character` is a control character, one that sets the direction of text or parts its lines, or one
 * of the two that XML bars. */
gboolean br_is_unprintable(gunichar character);

/* A valid UTF-8 copy of `text` with spaces for such characters, except the ASCII ones in `kept`. */
char *br_printable(const char *text, const char *kept);

/* The columns that a terminal gives valid UTF-8 `text`, and the bytes of it that fit in `room` columns. */
guint br_columns_of(const char *text);
gsize br_bytes_fitting(const char *text, guint room);
