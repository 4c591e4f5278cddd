/* What one identity got for one row: a figure with its trials, or the reason that there is none. */
#pragma once

#include "hardware/limit.h"
#include "result-store/model/json.h"

typedef enum {
    BR_STATUS_OK,
    BR_STATUS_FAILED,
    BR_STATUS_UNSUPPORTED,
    BR_STATUS_TIMEOUT,
} BrStatus;

typedef enum {
    BR_VALUE_NUMBER,
    BR_VALUE_PASS_FAIL, /* `value` and `samples` are 1 for a pass, 0 for a fail */
    BR_VALUE_SERIES,    /* a line graph: `samples` are its points and `value` their mean */
} BrValueKind;

/* Flags that benchrun sets. Other flags are kept as they are. */
#define BR_FLAG_IMPOSSIBLE "impossible"       /* too far above the limit */
#define BR_FLAG_THROTTLED "throttled"         /* in at least one trial */
#define BR_FLAG_SHARED_DEVICE "shared-device" /* with another process, in at least one trial */
#define BR_FLAG_FAILED_TRIALS "failed-trials" /* the figure comes from the trials that did not fail */
#define BR_FLAG_EXIT_STATUS "exit-status" /* the program exited with an error, and the user accepts that */
#define BR_FLAG_STOPPED_EARLY "stopped-early" /* a long test was interrupted, and gave what it had */
#define BR_FLAG_WRONG_ANSWER "wrong-answer"   /* the output check failed */
#define BR_FLAG_RERUN "rerun"                 /* it was measured again */
#define BR_FLAG_EARLIER_WRONG_ANSWER "earlier-wrong-answer" /* before it was */

/* In the details of a value that was measured again: the values that it replaced, oldest first, each with its
 * "unit". */
#define BR_DETAIL_EARLIER "earlier"

typedef struct {
    BrStatus status;
    BrValueKind kind;
    char *reason;          /* set unless the status is ok */
    double value;          /* in the row's unit; finite when the status is ok, else NAN */
    GArray *samples;       /* of double, one per trial; empty when the trials are not known */
    GArray *trial_numbers; /* of guint, one per sample; NULL when they count from 1 */
    gboolean verified;     /* the program checked its output */
    double limit;          /* the hardware's limit in the row's unit; NAN when unknown */
    GStrv flags;           /* NULL when there are none */
    json_t *details;       /* NULL until br_value_details(): "shape", "size_bytes", "trials", ... */
    /* Fields of the details; see details.h. */
    double min, max;        /* the extremes within the trials, in the row's unit */
    gboolean cached;        /* its data fitted a cache, so it says nothing of the memory */
    gboolean nominal_limit; /* see br_limit_headroom() */
    gboolean pooled;        /* its samples are whole runs, not trials */
    char *roof;             /* of an algorithm: its limit is that of "memory" or "arithmetic"; or NULL */
    json_t *trial;          /* in a reading: figures of that one trial, such as "watts" */
    /* The size of the problem, where the rate depends on it: such as 1048576 and "atoms". Else 0 and NULL. */
    double problem_size;
    const char *problem_detail;
} BrValue;

/* Status ok. `number` must be finite, or NAN when br_value_add_sample() follows. */
BrValue *br_value_new(double number);
BrValue *br_value_new_missing(BrStatus status, const char *reason);
void br_value_free(BrValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrValue, br_value_free)

/* Appends a finite trial and makes `value` the mean; a pass/fail value fails if any trial did. */
void br_value_add_sample(BrValue *value, double sample);

/* The number of the trial that gave the sample at `index`, and a way to state it for the latest sample. */
guint br_value_trial_number(const BrValue *value, guint index);
void br_value_number_last_sample(BrValue *value, guint number);

/* Multiplies the figure, its trials, its limit and its extremes, as a change of unit does. */
void br_value_scale(BrValue *value, double factor);

/* Whether `value`, which may be NULL, is an ok value of kind number. */
gboolean br_value_is_number(const BrValue *value);

void br_value_add_flag(BrValue *value, const char *flag);
gboolean br_value_has_flag(const BrValue *value, const char *flag);

/* Makes `value` answer for `part` too, which is one of its trials or runs: it stays verified only if that is,
 * and takes its flags and the higher limit. The figures are left alone. */
void br_value_take_on(BrValue *value, const BrValue *part);

/* The details object, made on first use. Borrowed. */
json_t *br_value_details(BrValue *value);

/* Replaces the fields of the details by what the object holds. */
void br_value_read_details(BrValue *value);

json_t *br_value_to_json(const BrValue *value);
BrValue *br_value_from_json(const json_t *json, GError **error);

const char *br_status_name(BrStatus status);
gboolean br_status_parse(const char *name, BrStatus *status, GError **error);
