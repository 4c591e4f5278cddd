/* Data goes to standard output, and messages to standard error. */
#pragma once

#include <stdio.h>

#include "result-store/model/json.h"

/* One message on standard error. Control characters other than newline are made harmless. */
void br_print_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
void br_print_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void br_print_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A warning for each of `warnings` (char *). */
void br_print_warnings(const GPtrArray *warnings);

/* The same, but it passes over those that it has printed before. */
void br_print_new_warnings(const GPtrArray *warnings);

/* Indented, to standard output. br_output_finish() reports a failed write. */
void br_print_json(const json_t *json);

/* Writes a document to `path`, whole or not at all; to standard output for NULL or "-". */
gboolean br_output_write(const char *path, const GString *document, GError **error);

/* Flushes standard output, and fails if anything written to it was lost. */
gboolean br_output_finish(GError **error);

/* Whether `stream` is a terminal that wants colour: NO_COLOR is unset and TERM is not dumb. */
gboolean br_output_has_colour(FILE *stream);

/* The width of the terminal that `stream` is, or 0. */
guint br_output_columns(FILE *stream);

/* `text` as valid UTF-8 on one line, with no control character that a terminal would obey. */
char *br_output_printable(const char *text);

/* The same, but it keeps tabs and newlines. */
char *br_output_printable_lines(const char *text);
