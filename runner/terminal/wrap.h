/* Breaking text into lines by the columns that a terminal gives it. All text is valid UTF-8. */
#pragma once

#include "result-store/model/printable.h"

/* One line as several of at most `room` columns, or as it is for a `room` of 0. The later ones start with
 * `indent` spaces. It breaks between words, and inside one only if that has no room on a line of its own. */
GStrv br_wrap(const char *line, guint room, guint indent);

/* The same for lines of prose. An indented line that starts with "benchrun " is a command, and is broken only
 * where a shell would join it again. */
char *br_wrap_lines(const char *text, guint room, guint indent);

/* The same, after joining the lines of each paragraph that are not indented. */
char *br_wrap_paragraphs(const char *text, guint room);
