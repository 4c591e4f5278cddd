/* Rewrites a kernel source for --fault group, so that one group can be made to do only part of its work. */
#pragma once

#include <glib.h>

/* A loop's number is its line plus a multiple of BR_FILE_LINES, which tells the files apart. */
enum {
    BR_FILE_LINES = 1000,
    BR_MOST_LOOPS = 32000,
    BR_LOSE_ITEMS = BR_MOST_LOOPS, /* in place of a loop: every other item leaves out its work */
    BR_LOSE_NOTHING,
};

/* The buffer that every rewritten kernel takes as its last argument. */
typedef struct {
    /* From the host: */
    guint32 place; /* of the chosen group in each launch, as a fraction of 2^32 */
    guint32 loop;  /* the one whose turns that group skips */
    guint32 shift; /* it skips 2^shift turns, takes as many, and so on */
    /* From that group: */
    guint32 group;                /* its number */
    guint32 visits;               /* how many items entered the kernel, over all launches */
    guint32 turns[BR_MOST_LOOPS]; /* how many they came to in each `for` loop */
} BrCutRecord;

/* `source` is formatted as scripts/lint leaves it, and the result must follow instrument.cl. A function that
 * takes a volatile pointer is left whole, since other groups may wait for it. */
char *br_instrument(const char *source);
