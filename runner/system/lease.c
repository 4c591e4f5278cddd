#include "runner/system/lease.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"

#define FILE_NAME ".lease"
#define RENEWAL_MS 1000
#define LAPSE_S 10
#define TELLING_S 2 /* of waiting, after which the user is told why */
#define LOOK_US (G_TIME_SPAN_MILLISECOND * 50)

struct BrLease {
    char *path;
    int file; /* held open, so that no other file can get its inode */
    pid_t renewer;
    int lifeline;
};

/* NFS answers stat() from its cache, but asks the server when a file is opened. */
static gboolean look_at(const char *path, struct stat *status)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno != ENOENT && stat(path, status) == 0;
    const gboolean seen = fstat(file, status) == 0;
    close(file);
    return seen;
}

static gboolean is_still_at(const char *path, int file)
{
    struct stat own, there;
    return fstat(file, &own) == 0 && look_at(path, &there) && own.st_ino == there.st_ino;
}

static void give_up(const char *path, int file)
{
    const gboolean own = is_still_at(path, file);
    close(file); /* first, or NFS would keep the file under another name */
    if (own)
        unlink(path);
}

/* A process of its own goes on while benchrun is busy or suspended, and sees at once when it has been killed:
 * the kernel then closes the lifeline. */
G_GNUC_NORETURN static void renew_until_orphaned(const BrLease *lease, int lifeline)
{
    setsid();
    prctl(PR_SET_NAME, "br-lease");
    dup2(lifeline, STDIN_FILENO);
    dup2(lease->file, STDOUT_FILENO);
    closefrom(STDERR_FILENO);
    while (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, RENEWAL_MS) <= 0)
        futimens(STDOUT_FILENO, NULL);
    give_up(lease->path, STDOUT_FILENO);
    _exit(EXIT_SUCCESS);
}

static gboolean start_renewer(BrLease *lease, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return br_fail_errno(error, "cannot make a pipe");
    lease->lifeline = ends[1];
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    lease->renewer = fork();
    if (lease->renewer == 0)
        renew_until_orphaned(lease, ends[0]);
    const gboolean ok = lease->renewer > 0 || br_fail_errno(error, "cannot start a process");
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    return ok;
}

/* Hosts' clocks differ, so the file system is asked what time it is. 0 if it will not say. */
static gint64 age_s(const char *folder, const struct stat *lease)
{
    struct stat now;
    return utimensat(AT_FDCWD, folder, NULL, 0) == 0 && look_at(folder, &now) ? now.st_mtime - lease->st_mtime
                                                                              : 0;
}

/* Watches the lease until it is renewed, or is gone, or has lapsed, in which case it is removed. */
static gboolean is_alive(const char *folder, const char *path)
{
    struct stat first, now;
    if (!look_at(path, &first))
        return FALSE;
    const gint64 start_us = g_get_monotonic_time(), age = age_s(folder, &first);
    const gint64 left_s = LAPSE_S - CLAMP(age, 0, LAPSE_S);
    for (gboolean told = FALSE; look_at(path, &now); g_usleep(LOOK_US)) {
        if (now.st_ino != first.st_ino || now.st_mtim.tv_sec != first.st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != first.st_mtim.tv_nsec)
            return TRUE;
        const gint64 waited_s = (g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
        if (waited_s >= left_s) {
            unlink(path);
            break;
        }
        if (waited_s >= TELLING_S && !told)
            br_print_note("Making sure that the command which was writing in %s has died.", folder);
        told = waited_s >= TELLING_S;
    }
    return FALSE;
}

static gboolean fail_held(const char *folder, const char *path, GError **error)
{
    g_autofree char *holder = NULL;
    g_file_get_contents(path, &holder, NULL, NULL);
    return br_fail(error, BR_ERROR_EXISTS, "%s is still being written by %.300s; let that end, or stop it",
                   folder, holder && *holder ? g_strstrip(holder) : "another command");
}

static gboolean create(BrLease *lease, const char *folder, gboolean patient, GError **error)
{
    /* A lapsed lease that cannot be removed must not be tried for ever. */
    enum {
        MAX_VAIN_TRIES = 1000
    };
    for (guint tries = 0;
         (lease->file = open(lease->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0;) {
        if (errno != EEXIST || tries == MAX_VAIN_TRIES)
            return br_fail_errno(error, "cannot make %s", lease->path);
        if (!is_alive(folder, lease->path))
            tries++;
        else if (!patient)
            return fail_held(folder, lease->path, error);
    }
    dprintf(lease->file, "process %d on %s\n", (int)getpid(), g_get_host_name());
    return TRUE;
}

BrLease *br_lease_take(const char *folder, gboolean patient, GError **error)
{
    br_reserve_standard_files();
    g_autoptr(BrLease) lease = g_new(BrLease, 1);
    *lease = (BrLease){.path = g_build_filename(folder, FILE_NAME, NULL), .file = -1, .lifeline = -1};
    return create(lease, folder, patient, error) && start_renewer(lease, error) ? g_steal_pointer(&lease)
                                                                                : NULL;
}

void br_lease_free(BrLease *lease)
{
    if (!lease)
        return;
    if (lease->renewer > 0) {
        kill(lease->renewer, SIGKILL);
        waitpid(lease->renewer, NULL, 0);
    }
    if (lease->lifeline >= 0)
        close(lease->lifeline);
    if (lease->file >= 0)
        give_up(lease->path, lease->file);
    g_free(lease->path);
    g_free(lease);
}

gboolean br_lease_check(const BrLease *lease, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(lease->path);
    return is_still_at(lease->path, lease->file) ||
           br_fail(error, BR_ERROR_SYSTEM, "%s %s, so this run stops", folder,
                   g_file_test(folder, G_FILE_TEST_IS_DIR) ? "has been taken over by another command"
                                                           : "has been moved or deleted");
}

static gboolean check_free(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
    return !is_alive(folder, path) || fail_held(folder, path, error);
}

gboolean br_lease_check_none(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = br_folder_list(folder, error);
    gboolean none = names && check_free(folder, error);
    for (guint i = 0; none && i < names->len; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        none = check_free(inner, error);
    }
    return none;
}
