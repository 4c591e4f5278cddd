/* A child's output in bounded memory: its start and its end, with a note in place of what lay between. */
#pragma once

#include <glib.h>

typedef struct {
    GString *text;
    gsize limit_bytes;
    guint64 dropped_bytes;
} BrCapture;

void br_capture_init(BrCapture *capture, gsize limit_bytes);
void br_capture_append(BrCapture *capture, const char *bytes, gsize size);

/* Hands over the text, which is at most the limit and one line long. Lines are kept whole or dropped whole,
 * so that half a number is never read as a result. */
GString *br_capture_finish(BrCapture *capture);

/* The last line of `text` that is not blank, shortened and made printable; NULL when there is none. */
char *br_last_line(const GString *text);

/* The same for the last line near the end that reads like an error. Programs often go on printing after one.
 */
char *br_error_line(const GString *text);

/* The line to quote of a program that has failed: that one, or else the last. */
char *br_telling_line(const GString *text);
