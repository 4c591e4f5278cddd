#include "runner/system/keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_CANNOT_START = 127, /* as in the shell */
    SWEEP_MS = 10,
};

typedef struct {
    const BrKeeperOrders *orders;
    int child_events; /* a signalfd for SIGCHLD */
    pid_t child;      /* 0 once it has been reaped */
    gint64 start_us;
} Keeper;

/* Calls `visit` for each entry of a /proc folder whose name is a number. */
static void visit_numbers(const char *path, void (*visit)(int number, DIR *folder, const void *data),
                          const void *data)
{
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (g_ascii_isdigit(entry->d_name[0]))
            visit((int)strtol(entry->d_name, NULL, 10), folder, data);
    if (folder)
        closedir(folder);
}

/* Holding another keeper's lifeline, or benchrun's own output, would keep those from closing. */
static void close_if_foreign(int fd, DIR *folder, const void *data)
{
    const BrKeeperOrders *orders = data;
    const int own[] = {dirfd(folder),     orders->lifeline,  orders->report,   orders->output[0],
                       orders->output[1], orders->errors[0], orders->errors[1]};
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        if (fd == own[i])
            return;
    if (fd > STDERR_FILENO)
        close(fd);
}

static void detach(const BrKeeperOrders *orders)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "br-keeper"); /* so that killing benchrun by name leaves it to clean up */
    const int null = open("/dev/null", O_RDWR);
    for (int fd = 0; null >= 0 && fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    visit_numbers("/proc/self/fd", close_if_foreign, orders);
}

G_GNUC_NORETURN static void become_child(const BrKeeperOrders *orders)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(orders->output[1], STDOUT_FILENO);
    dup2(orders->errors[1], STDERR_FILENO);
    const gboolean entered = !orders->folder || chdir(orders->folder) == 0;
    if (entered)
        execve(orders->argv[0], (char *const *)orders->argv, orders->environment);
    dprintf(STDERR_FILENO, "cannot %s %s: %s\n", entered ? "run" : "enter",
            entered ? orders->argv[0] : orders->folder, strerror(errno));
    _exit(EXIT_CANNOT_START);
}

static void send_report(const Keeper *keeper, int wait_status)
{
    const BrKeeperReport report = {wait_status,
                                   (double)(g_get_monotonic_time() - keeper->start_us) / G_USEC_PER_SEC};
    if (write(keeper->orders->report, &report, sizeof report) < 0)
        return; /* benchrun is gone, and the cleaning up is still to do */
}

/* Reaps what has ended, and returns whether any descendant is left. */
static gboolean reap(Keeper *keeper)
{
    struct signalfd_siginfo event;
    while (read(keeper->child_events, &event, sizeof event) > 0)
        continue;
    int wait_status;
    pid_t pid;
    while ((pid = waitpid(-1, &wait_status, WNOHANG)) > 0) {
        if (pid == keeper->child) {
            keeper->child = 0;
            send_report(keeper, wait_status);
        }
    }
    return pid == 0;
}

static void watch(Keeper *keeper)
{
    enum {
        CHILD_EVENTS,
        LIFELINE,
        OUTPUT,
        ERRORS
    };
    const BrKeeperOrders *orders = keeper->orders;
    struct pollfd fds[] = {
        {keeper->child_events, POLLIN, 0}, {orders->lifeline, POLLIN, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};
    char discarded[BUFSIZ];
    while (reap(keeper) && (keeper->child || orders->linger)) {
        poll(fds, G_N_ELEMENTS(fds), -1);
        if (fds[LIFELINE].revents) {
            if (read(orders->lifeline, discarded, 1) <= 0)
                return;
            fds[OUTPUT].fd = orders->output[0];
            fds[ERRORS].fd = orders->errors[0];
        }
        for (int i = OUTPUT; i <= ERRORS; i++)
            if (fds[i].revents && read(fds[i].fd, discarded, sizeof discarded) == 0)
                fds[i].fd = -1;
    }
}

static pid_t parent_of(pid_t pid)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/stat", pid);
    const int fd = open(text, O_RDONLY);
    if (fd < 0)
        return 0;
    const ssize_t size = read(fd, text, sizeof text - 1);
    close(fd);
    text[MAX(size, 0)] = '\0';
    const char *name_end = strrchr(text, ')'); /* "PID (NAME) STATE PARENT ..." */
    return name_end && strlen(name_end) > strlen(") S ") ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10)
                                                         : 0;
}

/* A child's id cannot pass to another process before it is reaped, so this never hits a stranger. Every group
 * that a child is in, but for the keeper's own, was made by a descendant. */
static void signal_if_child(int pid, G_GNUC_UNUSED DIR *folder, const void *data)
{
    if (parent_of(pid) != getpid())
        return;
    const pid_t group = getpgid(pid);
    kill(group > 0 && group != getpid() ? -group : pid, *(const int *)data);
}

/* Each death hands that process's children to the keeper, so repeated sweeps reach the whole tree. */
static void end_descendants(Keeper *keeper)
{
    if (!reap(keeper))
        return;
    visit_numbers("/proc", signal_if_child, &(int){SIGTERM});
    const gint64 deadline_us =
        g_get_monotonic_time() + MAX(keeper->orders->grace_ms, BR_KEEPER_GRACE_MS) * G_TIME_SPAN_MILLISECOND;
    for (int pause_ms = SWEEP_MS; reap(keeper);) {
        const gboolean overdue = g_get_monotonic_time() >= deadline_us;
        if (overdue && keeper->child)
            kill(-keeper->child, SIGKILL);
        if (overdue)
            visit_numbers("/proc", signal_if_child, &(int){SIGKILL});
        /* A process that is stuck in a driver may take hours to die, and must not cost a core meanwhile. */
        if (poll(&(struct pollfd){keeper->child_events, POLLIN, 0}, 1, pause_ms) == 0 && overdue)
            pause_ms = MIN(2 * pause_ms, BR_KEEPER_GRACE_MS);
    }
}

void br_keeper_main(const BrKeeperOrders *orders)
{
    detach(orders);
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    Keeper keeper = {.orders = orders,
                     .child_events = signalfd(-1, &child_signal, SFD_NONBLOCK | SFD_CLOEXEC),
                     .start_us = g_get_monotonic_time()};
    keeper.child = keeper.child_events < 0 ? -1 : fork();
    if (keeper.child < 0) {
        dprintf(orders->errors[1], "cannot start a process: %s\n", strerror(errno));
        send_report(&keeper, W_EXITCODE(EXIT_CANNOT_START, 0));
        _exit(EXIT_FAILURE);
    }
    if (keeper.child == 0)
        become_child(orders);
    setpgid(keeper.child, keeper.child);
    close(orders->output[1]);
    close(orders->errors[1]);
    watch(&keeper);
    end_descendants(&keeper);
    _exit(EXIT_SUCCESS);
}
