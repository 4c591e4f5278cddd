/* How a kernel that checks output on the device reports what it found.
 *
 * The kernel includes mismatch.cl, which shows its form. Its first argument is a tally, which the functions
 * here put before the caller's arguments. A check that did not run finds nothing either, so the tally also
 * counts the groups that came to their end. */
#pragma once

#include "wrappers/measure/bench.h"

/* Runs a check kernel, and ends the case with a wrong answer unless all of it ran and it found no mismatch.
 * `what` names an element, as in "row 77 is nan, not 1520.3". Returns br_ok().
 *
 *   br_expect_no_mismatch(bench, "row", kernel, BR_GRID(groups, items), BR_BUFFER(out), BR_UINT(count)) */
#define br_expect_no_mismatch(bench, what, ...) br_expect_check(bench, what, &BR_LAUNCH(__VA_ARGS__))
gboolean br_expect_check(BrBench *bench, const char *what, const BrLaunch *launch);

/* ---- The same in steps, for many launches that share one tally ---- */

typedef struct {
    const BrBuffer *words;
    guint64 groups; /* of all launches so far */
} BrMismatchTally;

typedef enum {
    BR_MISMATCH_WORD,
    BR_MISMATCH_FLOAT,
    BR_MISMATCH_DOUBLE,
    BR_MISMATCH_UNWRITTEN, /* nothing is known of what was expected */
} BrMismatchKind;

typedef struct {
    gboolean complete; /* every group of every launch came to its end */
    guint64 count;

    /* One of the mismatches, if there are any. The values are bit patterns. */
    BrMismatchKind kind;
    guint64 index, seen, expected;
} BrMismatches;

/* It lasts as long as a br_buffer(). */
BrMismatchTally br_mismatch_tally(BrBench *bench);

/* br_launch_check(bench, &tally, kernel, grid, arguments...) only enqueues. */
#define br_launch_check(bench, tally, ...) br_enqueue_check(bench, tally, &BR_LAUNCH(__VA_ARGS__))
void br_enqueue_check(BrBench *bench, BrMismatchTally *tally, const BrLaunch *launch);

/* These wait for the launches. The first leaves the judging to its caller. */
BrMismatches br_read_mismatches(BrBench *bench, const BrMismatchTally *tally);
gboolean br_expect_clean_tally(BrBench *bench, const char *what, const BrMismatchTally *tally);
