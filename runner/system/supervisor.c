#include "runner/system/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "runner/system/capture.h"
#include "runner/system/interrupt.h"
#include "runner/system/keeper.h"

#define OUTPUT_LIMIT_BYTES ((gsize)4 << 20)
#define ERRORS_LIMIT_BYTES ((gsize)256 << 10)
#define CHUNK_BYTES 65536
#define MAX_PIPE_CHUNKS 32 /* more than a pipe can hold */
/* A process that is stuck in a driver ignores even SIGKILL. After this long it is left to its keeper. */
#define UNKILLABLE_MS (BR_KEEPER_GRACE_MS + 10000)
#define KEEPER_EXIT_MS 5 /* with nothing to keep, it exits straight after its report */
#define ASK_TIMEOUT_S 5
#define PROGRESS_PREFIX "progress: "

enum {
    OUTPUT,
    ERRORS,
    REPORT
};

typedef struct {
    BrProcess *process;
    struct pollfd fds[REPORT + 1];
    BrCapture captures[ERRORS + 1];
    guint64 errors_seen_bytes; /* when progress was last looked for */
} Watch;

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

void br_reserve_standard_files(void)
{
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return;
}

static gboolean start_keeper(const BrProcessOptions *launch, Watch *watch, GError **error)
{
    br_reserve_standard_files();
    int lifeline[2] = {-1, -1}, report[2] = {-1, -1}, output[2] = {-1, -1}, errors[2] = {-1, -1};
    /* The lifeline is a socket so that it can be written without SIGPIPE. */
    const gboolean piped = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) == 0 &&
                           pipe2(report, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                           pipe2(errors, O_CLOEXEC) == 0;
    const pid_t keeper = piped ? fork() : -1;
    if (keeper == 0)
        br_keeper_main(&(BrKeeperOrders){.argv = launch->argv,
                                         .environment = launch->environment ? launch->environment : environ,
                                         .folder = launch->folder,
                                         .linger = launch->linger,
                                         .grace_ms = launch->grace_ms,
                                         .lifeline = lifeline[0],
                                         .report = report[1],
                                         .output = {output[0], output[1]},
                                         .errors = {errors[0], errors[1]}});
    if (keeper < 0)
        br_fail_errno(error, "cannot start %s", launch->argv[0]);
    close_fd(&lifeline[0]);
    close_fd(&report[1]);
    close_fd(&output[1]);
    close_fd(&errors[1]);
    watch->process->keeper = MAX(keeper, 0);
    watch->process->lifeline = lifeline[1];
    watch->process->report = report[0];
    watch->fds[OUTPUT] = (struct pollfd){output[0], POLLIN, 0};
    watch->fds[ERRORS] = (struct pollfd){errors[0], POLLIN, 0};
    watch->fds[REPORT] = (struct pollfd){report[0], POLLIN, 0};
    return keeper > 0;
}

/* Waits for any event, takes in the output that has come, and returns whether there was some. */
static gboolean take_output(Watch *watch, int timeout_ms)
{
    gboolean took = FALSE;
    if (poll(watch->fds, G_N_ELEMENTS(watch->fds), timeout_ms) < 0)
        return FALSE;
    for (int i = OUTPUT; i <= ERRORS; i++) {
        if (!watch->fds[i].revents)
            continue;
        char chunk[CHUNK_BYTES];
        const ssize_t size = read(watch->fds[i].fd, chunk, sizeof chunk);
        if (size > 0)
            br_capture_append(&watch->captures[i], chunk, (gsize)size);
        else if (size == 0)
            close_fd(&watch->fds[i].fd);
        took |= size > 0;
    }
    return took;
}

/* Where the line that ends at `end`, after its newline, starts. */
static gsize line_start(const GString *text, gsize end)
{
    const char *newline = memrchr(text->str, '\n', end - 1);
    return newline ? (gsize)(newline - text->str) + 1 : 0;
}

/* A driver may have written more lines after it. */
static void pass_on_progress(const BrProcessOptions *launch, Watch *watch)
{
    const BrCapture *errors = &watch->captures[ERRORS];
    const GString *text = errors->text;
    const guint64 bytes = text->len + errors->dropped_bytes, fresh = bytes - watch->errors_seen_bytes;
    if (!launch->progress || fresh == 0 || text->str[text->len - 1] != '\n')
        return;
    watch->errors_seen_bytes = bytes;
    for (gsize end = text->len, start; end > 0 && text->len - end < fresh; end = start) {
        start = line_start(text, end);
        g_autofree char *line = br_last_line(&(GString){text->str + start, end - start, 0});
        if (line && g_str_has_prefix(line, PROGRESS_PREFIX)) {
            launch->progress(launch->tick_data, line + strlen(PROGRESS_PREFIX));
            return;
        }
    }
}

/* The line of standard error to quote, apart from the progress at its end; or NULL. */
static char *last_message(const GString *errors)
{
    gsize end = errors->len;
    while (end > 0 && g_str_has_prefix(errors->str + line_start(errors, end), PROGRESS_PREFIX))
        end = line_start(errors, end);
    return br_telling_line(&(GString){errors->str, end, 0});
}

/* Decides whether the program must be ended now. */
static gboolean must_stop(const BrProcessOptions *launch, BrProcess *process, gboolean tick_due)
{
    const char *objection = tick_due && launch->tick ? launch->tick(launch->tick_data) : NULL;
    if (br_interrupt_signal() && !launch->despite_interrupt) {
        process->ending = BR_ENDING_INTERRUPTED;
        process->reason = g_strdup("was interrupted");
    } else if (process->seconds >= launch->timeout_s) {
        process->ending = BR_ENDING_TIMEOUT;
        process->reason = g_strdup_printf("timed out after %g s", launch->timeout_s);
    } else if (objection) {
        process->ending = BR_ENDING_FAILURE;
        process->reason = g_strdup(objection);
    }
    return process->reason != NULL;
}

/* Returns when the keeper has something to report, or has had long enough to end the program. */
static void wait_for_report(const BrProcessOptions *launch, Watch *watch)
{
    BrProcess *process = watch->process;
    const gint64 start_us = g_get_monotonic_time(), tick_us = BR_TICK_MS * G_TIME_SPAN_MILLISECOND;
    gint64 next_tick_us = start_us + tick_us, give_up_us = G_MAXINT64;
    for (;;) {
        const double left_ms = process->reason ? BR_TICK_MS : (launch->timeout_s - process->seconds) * 1000;
        take_output(watch, (int)CLAMP(left_ms, 1, BR_TICK_MS));
        const gint64 now_us = g_get_monotonic_time();
        if (watch->fds[REPORT].revents || now_us > give_up_us)
            return;
        const gboolean tick_due = now_us >= next_tick_us;
        if (tick_due)
            pass_on_progress(launch, watch);
        next_tick_us = tick_due ? now_us + tick_us : next_tick_us;
        process->seconds = (double)(now_us - start_us) / G_USEC_PER_SEC;
        if (!process->reason && must_stop(launch, process, tick_due)) {
            close_fd(&process->lifeline);
            give_up_us = now_us + UNKILLABLE_MS * G_TIME_SPAN_MILLISECOND;
        }
    }
}

/* Has the keeper end what is left, and waits until it has. */
static void dismiss_keeper(BrProcess *process, int patience_ms)
{
    close_fd(&process->lifeline);
    int ready = 0;
    while (process->keeper && (ready = poll(&(struct pollfd){process->report, 0, 0}, 1, patience_ms)) < 0 &&
           errno == EINTR)
        continue;
    if (ready > 0)
        waitpid(process->keeper, NULL, 0);
    process->keeper = 0;
    close_fd(&process->report);
}

static void judge(BrProcess *process, const BrKeeperReport *report)
{
    const int status = report ? report->wait_status : 0;
    process->seconds = report ? report->seconds : process->seconds;
    if (process->reason)
        return;
    process->exit_code = report && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (process->exit_code == 0)
        return;
    /* A batch system signals every process of a job at once, and that is not the program's failure. */
    process->ending = br_interrupt_signal() ? BR_ENDING_INTERRUPTED : BR_ENDING_FAILURE;
    GString *reason = g_string_new(NULL);
    if (!report)
        g_string_assign(reason, "lost its supervising process");
    else if (WIFSIGNALED(status))
        g_string_printf(reason, "was killed by signal %d (%s)", WTERMSIG(status),
                        g_strsignal(WTERMSIG(status)));
    else
        g_string_printf(reason, "exited with status %d", process->exit_code);
    g_autofree char *message = last_message(process->errors);
    if (message)
        g_string_append_printf(reason, ": %s", message);
    process->reason = g_string_free(reason, FALSE);
}

static void collect(const BrProcessOptions *launch, Watch *watch)
{
    BrProcess *process = watch->process;
    br_capture_init(&watch->captures[OUTPUT], OUTPUT_LIMIT_BYTES);
    br_capture_init(&watch->captures[ERRORS], ERRORS_LIMIT_BYTES);
    wait_for_report(launch, watch);
    BrKeeperReport report;
    const gboolean reported =
        watch->fds[REPORT].revents && read(process->report, &report, sizeof report) == sizeof report;
    watch->fds[REPORT].fd = -1;
    if (!launch->linger || !reported)
        dismiss_keeper(process, reported ? UNKILLABLE_MS : 0);
    for (int i = 0; i < MAX_PIPE_CHUNKS && take_output(watch, 0); i++)
        continue;
    if (process->lifeline >= 0)
        send(process->lifeline, "", 1, MSG_NOSIGNAL);

    process->output = br_capture_finish(&watch->captures[OUTPUT]);
    process->errors = br_capture_finish(&watch->captures[ERRORS]);
    process->output_cut = watch->captures[OUTPUT].dropped_bytes > 0;
    judge(process, reported ? &report : NULL);
}

BrProcess *br_process_run(const BrProcessOptions *launch, GError **error)
{
    g_autoptr(BrProcess) process = g_new0(BrProcess, 1);
    process->exit_code = -1;
    Watch watch = {.process = process};
    const gboolean started = start_keeper(launch, &watch, error);
    if (started)
        collect(launch, &watch);
    close_fd(&watch.fds[OUTPUT].fd);
    close_fd(&watch.fds[ERRORS].fd);
    return started ? g_steal_pointer(&process) : NULL;
}

void br_process_free(BrProcess *process)
{
    if (!process)
        return;
    dismiss_keeper(process, UNKILLABLE_MS);
    g_free(process->reason);
    if (process->output) {
        g_string_free(process->output, TRUE);
        g_string_free(process->errors, TRUE);
    }
    g_free(process);
}

gboolean br_process_lingers(const BrProcess *process)
{
    return process->keeper && poll(&(struct pollfd){process->report, 0, 0}, 1, KEEPER_EXIT_MS) <= 0;
}

char *br_process_ask(const char *program, const char *argument)
{
    g_autofree char *path = g_find_program_in_path(program);
    const BrProcessOptions launch = {.argv = (const char *const[]){path, argument, NULL},
                                     .timeout_s = ASK_TIMEOUT_S};
    g_autoptr(BrProcess) process = path ? br_process_run(&launch, NULL) : NULL;
    if (!process || process->ending != BR_ENDING_SUCCESS || process->output->len == 0)
        return NULL;
    return g_strndup(process->output->str, strcspn(process->output->str, "\n"));
}
