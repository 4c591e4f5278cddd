/* The stopping rule: from the trials that a job has had, whether it gets another, and for which rows. */
#pragma once

#include "result-store/store/trial.h"

typedef struct {
    guint planned;    /* trials */
    gboolean fixed;   /* none is added */
    guint known_rows; /* of a JSON-lines profile, whose program can be asked for single rows; else 0 */
    gboolean paired;  /* `planned` is only a cap, so a job that keeps failing is ended */
    /* Their definitions (BrRow) and who measures them, which tell their drift. Borrowed; both may be NULL. */
    const GPtrArray *rows;
    const BrIdentity *identity;
} BrQuota;

typedef struct BrTally BrTally;

BrTally *br_tally_new(const BrQuota *quota);
void br_tally_free(BrTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrTally, br_tally_free)

void br_tally_add(BrTally *tally, const BrTrial *trial);

/* The number of the next trial, or 0 when the job is done.
 *
 * The planned trials are run unless the job is unsupported, was given up, or has timed out twice in a row.
 * More follow while a row's spread is over 2.5% or it has lost trials, up to a cap: twice the planned count
 * for known rows, else 5, 4 or 3 times it for trials of under 2 minutes, under 4, and up to an hour.
 * A known row whose mean is already known to within its drift gets no more, since they could not narrow a
 * comparison. */
guint br_tally_next(const BrTally *tally);

/* Whether the next trial is for the known row with this index. */
gboolean br_tally_wants(const BrTally *tally, guint row);

/* The definitions (BrRow, borrowed) that readings have brought so far, in a new array. */
GPtrArray *br_tally_found_rows(const BrTally *tally);

guint br_tally_done(const BrTally *tally);

/* Those of them that are not warm-ups. */
guint br_tally_counted(const BrTally *tally);

/* The highest number that a trial has had, or 0. */
guint br_tally_last_number(const BrTally *tally);

/* How long a trial for this many of the known rows would take, going by the latest that counted; 0 before
 * that.
 */
double br_tally_expected_seconds(const BrTally *tally, guint rows);

/* How many more trials there will be at least. */
guint br_tally_left(const BrTally *tally);

/* NAN before the first trial. */
double br_tally_mean_seconds(const BrTally *tally);
