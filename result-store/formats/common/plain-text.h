/* Turns the bytes of a saved file, a paste or a terminal's log into plain UTF-8. */
#pragma once

#include <glib.h>

/* Reads UTF-8, UTF-16 with or without a byte-order mark, and Windows-1252. Lines end in "\n"; a line that a
 * program overwrote after a carriage return stays, as a line of its own. NUL bytes, byte-order marks and
 * terminal escape codes go. No-break spaces become spaces, except in the content of JSON and XML.
 * Takes `bytes`, and needs no further memory where they are UTF-8. */
GString *br_plain_text(GString *bytes);
