/* Progress on standard error: one line that is redrawn on a terminal, and a line per trial elsewhere. */
#pragma once

#include "runner/run/stopping.h"

/* How far a run has come: sums over its jobs. */
typedef struct {
    guint done; /* trials */
    guint left;
    guint left_untimed; /* of those, the trials of jobs that have not had one */
    double left_s;      /* the time that the others will take */
    double spent_s;
} BrOutlook;

/* Adds a job's tally to the sums for a `sign` of 1, and takes it out for -1. */
void br_outlook_count(BrOutlook *outlook, const BrTally *tally, int sign);

typedef struct {
    const char *name;
    gboolean live;
    char *label;    /* of the trial under way */
    char *row;      /* that is being measured, or NULL */
    char *progress; /* as its program last told it, or NULL */
    BrOutlook outlook;
    guint round; /* 0 unless there is a budget */
    double budget_left_s;
    gint64 start_us;
    gint64 next_note_us;
} BrDisplay;

/* A `name`, which is borrowed, is for a process that shares standard error with others: it prints whole
 * lines, which start with that. Otherwise it is NULL. */
void br_display_init(BrDisplay *display, const char *name);
void br_display_clear(BrDisplay *display);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrDisplay, br_display_clear)

/* For a schedule that cannot tell how many trials there will be: shows these in place of the outlook, and
 * gives a short trial that succeeds no line. */
void br_display_set_round(BrDisplay *display, guint round, double budget_left_s);

/* A trial starts, of a job that `label` names. */
void br_display_start(BrDisplay *display, const char *label, guint number, const BrOutlook *outlook);

/* The program has told how far it is. Off a terminal this prints a line, the first time and then twice a
 * minute. */
void br_display_progress(BrDisplay *display, const char *text);

/* The program has begun the row of that name. Off a terminal, only a trial of over half a minute says so. */
void br_display_row(BrDisplay *display, const char *name);

/* Time has passed. Takes the BrDisplay. */
void br_display_tick(gconstpointer data);

/* Call it once the trial is in the journal: what is shown as finished must survive a crash. */
void br_display_end(BrDisplay *display, const BrTrial *trial);

/* Makes room for a message. */
void br_display_wipe(const BrDisplay *display);
