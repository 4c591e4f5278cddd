#include "wrappers/measure/timer.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_BATCH = 2000,
    STALL_S = 120
};

double br_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void give_up(G_GNUC_UNUSED int signal_number)
{
    static const char message[] = "the device stopped answering under load\n";
    G_GNUC_UNUSED const gssize written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

void br_watch_for_stall(gboolean watch)
{
    signal(SIGALRM, give_up);
    alarm(watch ? STALL_S : 0);
}

gboolean br_is_untimed(const BrBench *bench)
{
    return br_scale(bench) == BR_SCALE_TINY || bench->request->faults;
}

void br_add_seconds(BrBench *bench, double seconds)
{
    bench->own_seconds += seconds;
}

static double time_on_device(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    const BrBackend *backend = bench->device->backend;
    if (!br_ok(bench) || !backend->start_timer(bench->device, &bench->error))
        return 0;
    for (guint i = 0; i < steps && br_ok(bench); i++)
        task->step(bench, state);
    double seconds = 0;
    /* After an error too, so that it is stopped. */
    backend->stop_timer(bench->device, &seconds, &bench->error);
    return seconds;
}

static double time_on_host(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    br_finish(bench);
    bench->own_seconds = 0;
    const double start_s = br_now_s();
    for (guint i = 0; i < steps && br_ok(bench); i++)
        task->step(bench, state);
    br_finish(bench);
    return task->clock == BR_CLOCK_OWN ? bench->own_seconds : br_now_s() - start_s;
}

double br_time_batch(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    double (*time)(BrBench *, const BrTask *, gpointer, guint) =
        task->clock == BR_CLOCK_DEVICE ? time_on_device : time_on_host;
    double seconds = task->reset ? 0 : time(bench, task, state, steps);
    for (guint i = 0; task->reset && i < steps && br_ok(bench); i++) {
        task->reset(bench, state);
        seconds += time(bench, task, state, 1);
    }
    bench->last_batch_s = seconds;
    return seconds / steps;
}

double br_time_step(BrBench *bench, void (*step)(BrBench *, gpointer), gpointer state)
{
    const BrTask task = {.step = step};
    br_time_batch(bench, &task, state, 1);
    return br_time_batch(bench, &task, state, 1);
}

guint br_find_batch(BrBench *bench, const BrTask *task, gpointer state, double seconds)
{
    /* The very first step may include compiling, or moving a buffer, so it settles nothing. */
    br_time_batch(bench, task, state, 1);
    for (guint steps = 1;;) {
        const double start_s = br_now_s();
        br_time_batch(bench, task, state, steps);
        const double elapsed_s = br_now_s() - start_s;
        const guint fitting = (guint)fmin(ceil(steps * seconds / elapsed_s), MAX_BATCH);
        if (!br_ok(bench) || fitting <= 4 * steps)
            return fitting;
        steps = fitting / 2;
    }
}

void br_warm_up(BrBench *bench, const BrTask *task, gpointer state, guint steps)
{
    const double cold_s = br_scale(bench) == BR_SCALE_FULL ? 0.15 : 0.03, longest_s = 1, settled = 0.995;
    const double start_s = br_now_s();
    const double least_s = bench->warm ? 0 : cold_s;
    /* A batch that outlasts any clock's rise needs no other to show that. */
    for (double best_s = INFINITY; br_ok(bench) && bench->last_batch_s < cold_s;) {
        const double step_s = br_time_batch(bench, task, state, steps);
        const double elapsed_s = br_now_s() - start_s;
        if (elapsed_s > longest_s || (step_s > best_s * settled && elapsed_s > least_s))
            break;
        best_s = fmin(best_s, step_s);
    }
    bench->warm = TRUE;
}
