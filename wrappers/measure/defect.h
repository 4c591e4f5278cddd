/* Defects of the hardware that --defect imitates, to show that the memory test and the burn catch and name
 * them.
 *
 * A defect is a set of macros that only defect.cl reads, so the code that detects it knows nothing of it. */
#pragma once

#include <glib.h>

/* The macros, as "A=1 B=2", for a text such as "stuck-bit,bit=7". NULL on error. */
char *br_defect_macros(const char *text, GError **error);
