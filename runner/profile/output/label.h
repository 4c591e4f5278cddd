/* Finding the unit of a figure that has none after it: in a label such as "rate (MiB/s):", or in the header
 * of its table. */
#pragma once

#include <glib.h>

/* Where a figure stands among the words of its line. */
typedef struct {
    GStrv words; /* borrowed; NULL when there is no such line */
    int index;
} BrSpot;

/* The word after the figure, or NULL. */
const char *br_spot_next(const BrSpot *spot);

/* Whether that word is the figure's unit, and not the label of the next figure. */
gboolean br_spot_has_unit(const BrSpot *spot);

/* Looks for a template's header in a log. */
typedef struct BrHeader BrHeader;

/* The header is the last line of `above` that has a unit; NULL when none has. Borrows `log`. */
BrHeader *br_header_new(const char *above, const char *log);
void br_header_free(BrHeader *header);

typedef struct {
    char *found;        /* in the log */
    char *shown;        /* in the template, or NULL */
    gboolean adjacent;  /* it stands right before the figure, so it can belong to nothing else */
    gboolean ambiguous; /* the header has several columns in units like the row's, and they disagree */
} BrLabel;

void br_label_clear(BrLabel *label);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrLabel, br_label_clear)

/* Fills in the zeroed `label`, if the figure has one. `line_offset` is where its line starts in the log, and
 * must not rise from one call to the next. `header` may be NULL. */
gboolean br_label_find(const BrSpot *log, const BrSpot *template, BrHeader *header, gsize line_offset,
                       const char *row_unit, BrLabel *label);
