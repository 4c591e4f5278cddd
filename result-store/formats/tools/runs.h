/* Collects the runs in another tool's output into a result, one identity each. */
#pragma once

#include "result-store/model/result.h"

typedef struct {
    const char *test;  /* of every row; also the id of a run that names no device */
    const char *title; /* the tool's name for people */
} BrTool;

/* All borrowed. Only `description` and `unit` are required. */
typedef struct {
    const char *key;
    const char *description;
    const char *unit;
    BrProportion proportion;
    const char *quantity;
    json_t *options;
    const char *true_unit;
    const BrCurvePoint *point;
    gboolean same_run; /* the input shows that it belongs to the run of the row before */
} BrToolRow;

typedef struct {
    const BrTool *tool;
    BrResult *result;
    BrIdentity *about; /* what is known of the current run; its id, unless empty, names the identity */
    GPtrArray *values; /* of BrValue (borrowed): what the current run has given so far */
    guint line;        /* for messages; 0 when the input has no lines to point at */
    GError *error;     /* the first failure; nothing more is collected after it */
    /* Private. */
    BrIdentity *current;
    gboolean announced; /* the input marked the start of the current run */
    const BrRow *first_row;
    GHashTable *repeats; /* of the current run: how often each row has come again */
    char *failure;
    guint opened_line;
    gboolean opened;
    char *first_empty_run;
} BrRuns;

BrRuns *br_runs_new(const BrTool *tool);

/* Frees `runs`. NULL when reading failed or no run gave a value. */
BrResult *br_runs_finish(BrRuns *runs, GError **error);

/* A run's opening was seen: ends the one before and forgets its description. A run that was opened and then
 * gives no value is reported. */
void br_runs_open(BrRuns *runs);

/* Ends the current run, if it has values, and keeps its description for the next. */
void br_runs_split(BrRuns *runs);

/* Takes `value`. A row that the current run has already starts a new run with the same description, if it was
 * that run's first or the run had no opening. Otherwise, and always with `same_run`, it is a further row of
 * that name, which pairs by its position among them. */
void br_runs_put(BrRuns *runs, const BrToolRow *printed, BrValue *value);

/* The current run's value in `row`, or NULL. */
BrValue *br_runs_value(const BrRuns *runs, const BrRow *row);

/* Takes `trial` as one more sample of `*value`, which starts as NULL. The figure comes from the trials that
 * have one, and is flagged if others failed; when none has one, the first failure stands. */
void br_runs_add_trial(BrValue **value, BrValue *trial);

/* The tool's own check failed: every figure of the current run, so far and to come, becomes a failure. */
void br_runs_invalidate(BrRuns *runs, const char *reason);

/* Turns a figure into a failure, and keeps what was printed in its details. */
void br_runs_reject(BrValue *value, const char *reason);

/* The value that a tool printed as `text`. Anything but a finite number of zero or more gives a failure that
 * quotes it. A comma that could be either a decimal mark or a separator of thousands fails the reading. */
BrValue *br_runs_figure(BrRuns *runs, const char *text);

/* Turns `value`, which has no trials yet, from the unit that was printed into its row's. Units that measure
 * different things, or are not known, fail the reading. */
void br_runs_convert(BrRuns *runs, BrValue *value, const char *printed, const char *unit);

/* Set one fact in `about`'s device, hardware or software. Empty and NULL text is left out. */
void br_runs_set_device(BrIdentity *about, const char *name, const char *text);
void br_runs_set_text(json_t *facts, const char *name, const char *text);
void br_runs_set_number(json_t *facts, const char *name, const char *text);

/* Both put the line before the message. */
void br_runs_warn(BrRuns *runs, const char *format, ...) G_GNUC_PRINTF(2, 3);
void br_runs_fail(BrRuns *runs, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* LIB for a time, HIB for a rate, else unknown. */
BrProportion br_unit_proportion(const char *unit);
