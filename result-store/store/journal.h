/* The journals of an identity. Each attempt (the run, each resume) makes its own file and appends numbered
 * JSON lines, so no file has two writers and nothing needs a lock. A line is on disk when its function
 * returns. */
#pragma once

#include "result-store/store/trial.h"

typedef struct BrJournal BrJournal;

/* Starts the next attempt in an identity's folder. */
BrJournal *br_journal_create(const char *identity_path, GError **error);
void br_journal_free(BrJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrJournal, br_journal_free)

/* From 1, and never shared with another process: put it in the names of this attempt's logs. */
guint br_journal_attempt(const BrJournal *journal);

gboolean br_journal_start_trial(BrJournal *journal, guint job, guint number, GError **error);
gboolean br_journal_end_trial(BrJournal *journal, const BrTrial *trial, GError **error);

/* The last line of an attempt that ends in good order: with the plan `finished`, or interrupted. */
gboolean br_journal_stop(BrJournal *journal, gboolean finished, GError **error);

/* What all the attempts have done. */
typedef struct {
    GPtrArray *trials; /* of BrTrial, in the order run; a number counts once, and its first ending wins */
    GArray *abandoned; /* private */
    gboolean finished;
    guint finished_jobs; /* how many jobs the plan had when it was last finished */
    double seconds;      /* from the first line of each attempt to its last */
} BrProgress;

/* A torn last line and damaged lines are skipped, each with a message (char *) added to `warnings`. */
BrProgress *br_progress_read(const char *identity_path, GPtrArray *warnings, GError **error);

/* The same, but hands each trial to `visit`, which borrows it, in place of keeping it in `trials`. Read
 * `briefly`, a trial may lack its sensors' curves and those details of its readings that are not true or
 * false. */
BrProgress *br_progress_scan(const char *identity_path, gboolean briefly,
                             void (*visit)(const BrTrial *trial, gpointer data), gpointer data,
                             GPtrArray *warnings, GError **error);
void br_progress_free(BrProgress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrProgress, br_progress_free)

/* How many attempts died, or are still going, in this trial: the sign of one that takes the machine down. */
guint br_progress_abandoned(const BrProgress *progress, guint job, guint number);
