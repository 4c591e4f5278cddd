/* The output of a program that prints one JSON object per row and line. docs/profiles.md gives the form.
 */
#pragma once

#include "result-store/model/row.h"

/* An object that holds each line by its key, or as text what is wrong with one that is not JSON. Lines with
 * no key are ignored. Of two lines with one key the last counts, unless the first is a failure. Lines that
 * have an "x" are the points of a curve, and a key holds an array of them. */
json_t *br_json_lines_read(const char *text, gsize size);

/* The line in `lines` for a key and a point, which may be NULL; NULL when there is none. */
const json_t *br_json_lines_find(const json_t *lines, const char *key, const BrCurvePoint *point);

/* The value that `line` gives `row`, in the row's unit. It fails if the line is malformed or comes from
 * another device than `device`, which may be NULL. */
BrValue *br_json_line_value(const json_t *line, const BrRow *row, const BrDevice *device);

/* The start and end of the line's timed region, on CLOCK_MONOTONIC; NAN if `line` is NULL or gives none. */
void br_json_line_region(const json_t *line, double region_s[2]);
