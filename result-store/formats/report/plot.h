/* Draws charts with two axes as SVG elements, for an <svg> that the caller opens. Text takes the current
 * colour, and the other colours read on light and dark alike. */
#pragma once

#include "result-store/formats/report/axis.h"
#include "result-store/formats/report/lettering.h"

#define BR_COLOUR_NEUTRAL "#8a8f98"
#define BR_COLOUR_ALERT "#d55e00"

enum {
    BR_COLOUR_COUNT = 8,
};

/* The colour of one of `count` things. Where there are too many to tell apart, they all get the first. */
const char *br_colour(guint index, guint count);

typedef struct {
    const char *colour;
    const char *dashes; /* as SVG's stroke-dasharray */
    double width, opacity;
} BrPen;

/* The pen for one of `count` things, in br_colour(). */
BrPen br_pen(guint index, guint count);

/* Appends the attributes of its stroke. Its opacity is left to a group around it. */
void br_pen_write(const BrPen *pen, GString *out);

/* What is drawn so far. Each chart goes below the last. */
typedef struct {
    GString *out;
    double width, height;
} BrCanvas;

typedef struct {
    BrCanvas *canvas;
    BrAxis x, y;
    double left, right, top, bottom;
} BrPlot;

/* Draws the grid and its labels. Without figures, `y` gets none. `x_title` may be NULL. */
BrPlot br_plot_start(BrCanvas *canvas, double height, const BrAxis *x, const BrAxis *y, const char *x_title);
double br_plot_x(const BrPlot *plot, double x);
double br_plot_y(const BrPlot *plot, double y);

/* `anchor` is "start", "middle" or "end". */
void br_canvas_text(BrCanvas *canvas, double x, double y, const char *anchor, const char *text);

/* Text on lines of its own, as many as it needs: plain, bold in that size, and small and faint. */
void br_canvas_line(BrCanvas *canvas, const char *text);
void br_canvas_heading(BrCanvas *canvas, double size, const char *text);
void br_canvas_note(BrCanvas *canvas, const char *text);

/* An entry of a legend at `*x`, which it moves on, or on the next line if there is no room. The caller ends
 * the last line. `index` is the identity's. */
void br_canvas_legend(BrCanvas *canvas, double *x, guint index, const BrPen *pen, const char *text);

typedef struct {
    double x, y;
} BrPoint;

typedef struct {
    const char *name;
    guint index; /* in a page, the identity that it belongs to */
    BrPen pen;
    GArray *points; /* of BrPoint, owned by the array of lines */
} BrLine;

GArray *br_lines_new(void);

/* Returns the new line's points, to be filled. */
GArray *br_lines_add(GArray *lines, const char *name, guint index, BrPen pen);

void br_lines_draw_legend(BrCanvas *canvas, const GArray *lines);
BrPlot br_lines_draw(BrCanvas *canvas, const GArray *lines, BrAxisKind x_kind, const char *x_title);
