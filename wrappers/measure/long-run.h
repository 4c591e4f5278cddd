/* A test that runs for as long as the user chose: it shows progress, and can be stopped without losing its
 * figures. */
#pragma once

#include "wrappers/measure/bench.h"

typedef struct {
    double start_s; /* by br_now_s() */
    double seconds; /* planned; 0 if br_only_checks() */
    double next_progress_s;
} BrLongRun;

/* The setting `duration`, in seconds; at most 3 at quick scale. */
double br_read_duration_s(BrBench *bench, const char *fallback);

/* Until br_long_run_end(), SIGINT and SIGTERM only make br_long_run_is_stopped() true. */
BrLongRun br_long_run_start(BrBench *bench, double seconds);
gboolean br_long_run_is_stopped(void);

/* Call it after each check. Now and then it prints "progress: 12 of 60 s, TEXT" on standard error, which the
 * runner shows. If two minutes pass without a call, the device has stopped answering and the process ends. */
void br_long_run_progress(BrBench *bench, BrLongRun *run, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Makes the run the case's timed region. If it was stopped, the figures or the wrong answer that follow are
 * flagged `stopped-early`. */
void br_long_run_end(BrBench *bench, const BrLongRun *run);

/* Whether only the output counts, as at tiny scale and under --fault. */
gboolean br_only_checks(const BrBench *bench);

/* The device's time for one call of `step`. */
double br_time_once(BrBench *bench, void (*step)(BrBench *, gpointer), gpointer state);
