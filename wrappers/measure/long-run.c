#include "wrappers/measure/long-run.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "wrappers/measure/timer.h"

enum {
    LONGEST_S = 24 * 3600, /* the profiles' timeouts allow for this */
    QUICK_S = 3,
    MOST_PROGRESS_LINES = 1000, /* they end in the trial's log */
};

static volatile sig_atomic_t stopped;

static void note_stop(G_GNUC_UNUSED int signal_number)
{
    stopped = TRUE;
}

/* A second Ctrl-C ends the process. SIGTERM may come twice unmeant: from a batch system and from the runner.
 */
static void handle_stops(void (*handler)(int))
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART | (int)SA_RESETHAND},
              NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

double br_read_duration_s(BrBench *bench, const char *fallback)
{
    const char *text = br_setting(bench, "duration", fallback);
    char *end = NULL;
    const double seconds = g_ascii_strtod(text, &end);
    if (*end || !(seconds >= 1 && seconds <= LONGEST_S))
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED, "duration takes 1 to %d seconds, not '%s'",
                        LONGEST_S, text);
    const double most_s = (double)br_by_scale(bench, 0, QUICK_S, LONGEST_S);
    return br_ok(bench) ? MIN(seconds, most_s) : 0;
}

BrLongRun br_long_run_start(BrBench *bench, double seconds)
{
    handle_stops(note_stop);
    /* The runner's timeout must allow for the longest duration, so it would not notice a hang for hours. */
    br_watch_for_stall(TRUE);
    return (BrLongRun){.start_s = br_now_s(), .seconds = br_is_untimed(bench) ? 0 : seconds};
}

gboolean br_long_run_is_stopped(void)
{
    return stopped;
}

void br_long_run_progress(BrBench *bench, BrLongRun *run, const char *format, ...)
{
    br_watch_for_stall(TRUE);
    const double elapsed_s = br_now_s() - run->start_s;
    if (!br_ok(bench) || stopped || run->seconds == 0 || elapsed_s < run->next_progress_s)
        return;
    run->next_progress_s = floor(elapsed_s) + fmax(1, run->seconds / MOST_PROGRESS_LINES);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "progress: %.0f of %.0f s, %s\n", floor(fmin(elapsed_s, run->seconds)), run->seconds,
            text);
}

void br_long_run_end(BrBench *bench, const BrLongRun *run)
{
    br_watch_for_stall(FALSE);
    if (!stopped)
        handle_stops(SIG_DFL);
    bench->stopped_early = stopped && (br_ok(bench) || bench->error->code == BR_KERNELS_WRONG_ANSWER);
    bench->region_s[0] = run->start_s;
    bench->region_s[1] = br_now_s();
    const double elapsed_s = bench->region_s[1] - run->start_s;
    g_prefix_error(br_error(bench), "after %.1f s of load: ", elapsed_s);
    br_detail_number(bench, "duration_s", elapsed_s);
}

gboolean br_only_checks(const BrBench *bench)
{
    return br_is_untimed(bench);
}

double br_time_once(BrBench *bench, void (*step)(BrBench *, gpointer), gpointer state)
{
    return br_time_batch(bench, &(BrTask){.step = step}, state, 1);
}
