/* The tests that clpeak has. One that is not listed is still read, under its own name and with no quantity.
 */
#pragma once

#include <glib.h>

typedef struct {
    const char *tag;
    const char *title;    /* less the suffixes that only name the instruction or its shape */
    const char *quantity; /* of all its rows; some tests have one for each row instead */
    const char *scalar;   /* the row that stands for the test when all of it is skipped */
} BrClpeakTest;

/* NULL ends the list. The first title of a tag is the one that rows get. */
extern const BrClpeakTest br_clpeak_tests[];

/* NULL when the row has none. */
const char *br_clpeak_quantity(const BrClpeakTest *test, const char *row);

/* The unit that 2.x gave the test in, or its floating-point rows if it has both sorts. */
const char *br_clpeak_unit(const BrClpeakTest *test);
