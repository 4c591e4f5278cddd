#include "runner/system/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/system/keeper.h"

/* The kernel closes the lifeline when benchrun dies. The trial that was running may write to the folder until
 * its keeper has ended it, so that is waited for. */
G_GNUC_NORETURN static void sweep_when_orphaned(const char *path, int lifeline)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    prctl(PR_SET_NAME, "br-sweeper");
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char none;
    if (read(STDIN_FILENO, &none, 1) == 0) {
        g_usleep(G_TIME_SPAN_MILLISECOND * 2 * BR_KEEPER_GRACE_MS);
        br_folder_remove(path, NULL);
    }
    _exit(EXIT_SUCCESS);
}

static gboolean start_sweeper(BrScratch *scratch, GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return br_fail_errno(error, "cannot make a pipe");
    scratch->lifeline = ends[1];
    scratch->sweeper = fork();
    if (scratch->sweeper == 0)
        sweep_when_orphaned(scratch->path, ends[0]);
    const gboolean ok = scratch->sweeper > 0 || br_fail_errno(error, "cannot start a process");
    close(ends[0]);
    return ok;
}

BrScratch *br_scratch_new(GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    char *path = g_build_filename(parent, "benchrun-XXXXXX", NULL);
    if (!g_mkdtemp(path)) {
        br_fail_errno(error, "cannot make a scratch folder in %s (TMPDIR chooses the place)", parent);
        g_free(path);
        return NULL;
    }
    BrScratch *scratch = g_new(BrScratch, 1);
    *scratch = (BrScratch){.path = path, .lifeline = -1};
    if (!start_sweeper(scratch, error))
        g_clear_pointer(&scratch, br_scratch_free);
    return scratch;
}

void br_scratch_free(BrScratch *scratch)
{
    if (!scratch)
        return;
    br_folder_remove(scratch->path, NULL);
    if (scratch->sweeper > 0) {
        kill(scratch->sweeper, SIGKILL);
        waitpid(scratch->sweeper, NULL, 0);
    }
    if (scratch->lifeline >= 0)
        close(scratch->lifeline);
    g_free(scratch->path);
    g_free(scratch);
}
