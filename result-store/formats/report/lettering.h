/* The room that text takes in a chart. SVG neither measures nor wraps it. */
#pragma once

#include <glib.h>

enum {
    BR_FONT_SIZE = 12,
    BR_LINE_HEIGHT = 17,
};

/* How much wider bold text is. */
#define BR_BOLD_WIDTH 1.15

/* At BR_FONT_SIZE. The reader's fonts are not known, so this suits the widest usual one, DejaVu Sans. */
double br_text_width(const char *text);

/* All of `text` in at least one line, each no wider than `width`. A word is split only if it fits no line. */
GStrv br_text_wrap(const char *text, double width);
