#include "runner/run/schedule-devices.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/run/health-executor.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-rounds.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/system/turns.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

static gboolean execute(BrSession *session, gboolean beside_others)
{
    g_autofree char *label = br_identity_folder_label(session->folder);
    if (session->resumed)
        br_print_note("Resuming %s", label);
    else if (session->device)
        br_print_note("Running %s on %s (%s)", label, session->device->name, session->plan->api);
    else
        br_print_note("Running %s", label);
    g_auto(BrDisplay) display;
    br_display_init(&display, beside_others ? session->folder->identity->id : NULL);
    br_reserve_standard_files();
    br_interrupt_catch();
    g_autoptr(GError) cause = NULL;
    BrExecutor *executor = br_executor_new(session->plan, &display, &cause);
    if (executor && session->plan->health)
        executor = br_health_executor_new(executor, session->device);
    if (executor) {
        const gboolean well =
            br_session_open(session, executor, &display, &cause) && br_schedule_rounds(session, &cause);
        br_session_close(session, well, &cause);
    }
    br_interrupt_release();
    if (cause)
        br_print_error("%s", cause->message);
    return cause == NULL;
}

/* A process for each device, so that each has its own journal, keeper and signals, as a run by itself has. */
static pid_t start_worker(BrSession *session)
{
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t worker = fork();
    if (worker < 0)
        br_print_error("cannot start a process for %s: %s", session->folder->identity->id, g_strerror(errno));
    if (worker != 0)
        return worker;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    _exit(getppid() == parent && execute(session, TRUE) && !br_interrupt_signal() ? BR_EXIT_OK
                                                                                  : BR_EXIT_FAILED);
}

static gboolean await_worker(const pid_t *workers, guint index, const GPtrArray *sessions)
{
    int status = 0;
    while (waitpid(workers[index], &status, WNOHANG) == 0) {
        /* Ctrl-C reaches the workers by itself, but a signal from `kill` must be passed on. */
        for (guint i = index; br_interrupt_signal() && i < sessions->len; i++)
            if (workers[i] > 0)
                kill(workers[i], br_interrupt_signal());
        g_usleep(BR_TICK_MS * G_TIME_SPAN_MILLISECOND);
    }
    if (WIFSIGNALED(status) && !br_interrupt_signal())
        br_print_error("the process that ran %s was killed by signal %d",
                       ((const BrSession *)sessions->pdata[index])->folder->identity->id, WTERMSIG(status));
    return status == 0 || br_interrupt_signal();
}

static gboolean execute_together(const GPtrArray *sessions)
{
    g_autofree pid_t *workers = g_new(pid_t, sessions->len);
    br_turns_share();
    for (guint i = 0; i < sessions->len; i++)
        workers[i] = start_worker(sessions->pdata[i]);
    br_interrupt_catch();
    gboolean ok = TRUE;
    for (guint i = 0; i < sessions->len; i++)
        ok &= workers[i] > 0 && await_worker(workers, i, sessions);
    br_interrupt_release();
    return ok;
}

gboolean br_schedule_devices(const GPtrArray *sessions, gboolean parallel)
{
    if (parallel && sessions->len > 1)
        return execute_together(sessions);
    gboolean ok = TRUE;
    for (guint i = 0; i < sessions->len && !br_interrupt_signal(); i++)
        ok &= execute(sessions->pdata[i], FALSE);
    return ok;
}
