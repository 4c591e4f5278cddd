#include "runner/run/task.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/run/outcome.h"
#include "runner/run/session.h"
#include "runner/system/describe.h"
#include "runner/system/device-choice.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

BrTarget *br_task_begin(BrIdentityFolder *folder, json_t *device, GError **error)
{
    g_autoptr(BrTarget) task = g_new0(BrTarget, 1);
    task->folder = folder;
    task->device = json_is_object(device) ? json_incref(device) : NULL;
    task->plan = br_plan_from_json(json_object_get(folder->content, "plan"), error);
    return task->plan ? g_steal_pointer(&task) : NULL;
}

/* With no device, the processor is what is measured. */
static gboolean check_processor(const BrIdentity *began, GError **error)
{
    g_autoptr(BrIdentity) here = br_identity_describe(NULL);
    const char *then = br_json_get_text(began->hardware, "Processor");
    const char *now = br_json_get_text(here->hardware, "Processor");
    return !then || g_strcmp0(then, now) == 0 ||
           br_fail(error, BR_ERROR_SYSTEM, "it began on %s, and this machine has a different processor: %s",
                   then, now);
}

static gboolean find_device(BrTarget *task, GError **error)
{
    if (!task->plan->api)
        return check_processor(task->folder->identity, error);
    task->device = br_device_find_again(task->folder->identity->device, error);
    return task->device != NULL;
}

BrTarget *br_task_resume(BrIdentityFolder *folder, GError **error)
{
    g_autofree char *label = br_identity_folder_label(folder);
    g_autoptr(BrTarget) task = br_task_begin(folder, NULL, error);
    if (!task || !find_device(task, error)) {
        g_prefix_error(error, "cannot resume %s: ", label);
        return NULL;
    }
    task->resumed = TRUE;
    return g_steal_pointer(&task);
}

void br_task_free(BrTarget *task)
{
    if (!task)
        return;
    br_identity_folder_free(task->folder);
    br_plan_free(task->plan);
    json_decref(task->device);
    g_free(task);
}

GPtrArray *br_tasks_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)br_task_free);
}

static gboolean execute(const BrTarget *task, gboolean beside_others)
{
    g_autofree char *label = br_identity_folder_label(task->folder);
    if (task->resumed)
        br_print_note("Resuming %s", label);
    else if (task->device)
        br_print_note("Running %s on %s (%s)", label, br_json_get_text(task->device, "name"),
                      task->plan->api);
    else
        br_print_note("Running %s", label);
    g_autoptr(GError) cause = NULL;
    if (!br_execute(task->plan, task->device, task->folder->path,
                    beside_others ? task->folder->identity->id : NULL, &cause))
        br_print_error("%s", cause->message);
    return cause == NULL;
}

/* A process for each device, so that each has its own journal, keeper and signals, as a run by itself has. */
static pid_t start_worker(const BrTarget *task)
{
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t worker = fork();
    if (worker < 0)
        br_print_error("cannot start a process for %s: %s", task->folder->identity->id, g_strerror(errno));
    if (worker != 0)
        return worker;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    _exit(getppid() == parent && execute(task, TRUE) && !br_interrupt_signal() ? BR_EXIT_OK : BR_EXIT_FAILED);
}

static gboolean await_worker(const pid_t *workers, guint index, const GPtrArray *tasks)
{
    int status = 0;
    while (waitpid(workers[index], &status, WNOHANG) == 0) {
        /* Only a terminal signals the whole group. */
        for (guint i = index; br_interrupt_signal() && i < tasks->len; i++)
            if (workers[i] > 0)
                kill(workers[i], br_interrupt_signal());
        g_usleep(BR_TICK_MS * G_TIME_SPAN_MILLISECOND);
    }
    if (WIFSIGNALED(status) && !br_interrupt_signal())
        br_print_error("the process that ran %s was killed by signal %d",
                       ((const BrTarget *)tasks->pdata[index])->folder->identity->id, WTERMSIG(status));
    return status == 0 || br_interrupt_signal();
}

static gboolean execute_together(const GPtrArray *tasks)
{
    g_autofree pid_t *workers = g_new(pid_t, tasks->len);
    for (guint i = 0; i < tasks->len; i++)
        workers[i] = start_worker(tasks->pdata[i]);
    br_interrupt_catch();
    gboolean ok = TRUE;
    for (guint i = 0; i < tasks->len; i++)
        ok &= workers[i] > 0 && await_worker(workers, i, tasks);
    br_interrupt_release();
    return ok;
}

gboolean br_tasks_execute(const GPtrArray *tasks, gboolean parallel)
{
    if (parallel && tasks->len > 1)
        return execute_together(tasks);
    gboolean ok = TRUE;
    for (guint i = 0; i < tasks->len && !br_interrupt_signal(); i++)
        ok &= execute(tasks->pdata[i], FALSE);
    return ok;
}

int br_tasks_report(const GPtrArray *tasks, gboolean stored, gboolean json, GError **error)
{
    if (!stored && tasks->len == 1)
        return BR_EXIT_FAILED;
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (guint i = 0; i < tasks->len; i++)
        g_ptr_array_add(folders, ((BrTarget *)tasks->pdata[i])->folder);
    const int code = br_outcome_report(folders, json, error);
    return stored ? code : MAX(code, BR_EXIT_FAILED);
}
