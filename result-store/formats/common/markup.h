/* Takes off what a message, a web page or a terminal has put around and among the lines of a result. */
#pragma once

#include <glib.h>

/* Removes the quote marks of e-mail and Markdown, code fences, and the diagnostics of drivers and
 * interpreters. Every line keeps its number. An XML document and a CSV cell of several lines stay whole. */
void br_markup_remove(GString *text);
