#include "runner/slurm/node-job.h"

#include "result-store/store/journal.h"
#include "runner/run/resume.h"
#include "runner/run/schedule-devices.h"
#include "runner/slurm/node-status.h"
#include "runner/system/device-choice.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

/* By default, every GPU. The CPU stands in only where neither Slurm nor the PCI bus knows of a GPU. */
static GPtrArray *choose_devices(const BrBatch *batch, const BrNode *node, const BrPlan *plan, GError **error)
{
    if (!br_batch_wants_all_gpus(batch))
        return br_order_devices(&batch->order, plan, error);
    BrOrder widened = batch->order;
    widened.device = widened.device || plan->health ? widened.device : BR_DEVICE_ALL;
    g_autoptr(GPtrArray) all = br_order_devices(&widened, plan, error);
    if (!all)
        return NULL;
    guint gpus = 0;
    for (guint i = 0; i < all->len; i++)
        gpus += !br_device_is_cpu(all->pdata[i]);
    for (guint i = all->len; gpus > 0 && !batch->order.device && i-- > 0;)
        if (br_device_is_cpu(all->pdata[i]))
            g_ptr_array_remove_index(all, i);
    if (gpus > 0 || node->gpus == 0)
        return g_steal_pointer(&all);
    br_fail(error, BR_ERROR_SYSTEM, "no %s driver offers a GPU, where Slurm lists %u",
            plan->any_api ? "cuda or opencl" : plan->api, node->gpus);
    return NULL;
}

static gboolean is_finished(const BrIdentityFolder *folder)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BrProgress) progress = br_progress_read(folder->path, warnings, NULL);
    return progress && br_identity_folder_is_finished(folder, progress);
}

/* Which of `devices` have an identity already. A GPU that comes back shifts the others' indexes, so names
 * cannot tell. */
static gboolean *find_claimed(const GPtrArray *devices, const GPtrArray *folders)
{
    gboolean *claimed = g_new0(gboolean, devices->len);
    for (guint i = 0; i < folders->len; i++) {
        const BrDevice *description = ((const BrIdentityFolder *)folders->pdata[i])->identity->device;
        const gssize index =
            json_object_size(description->json) > 0 ? br_device_index_of(devices, description) : 0;
        if (index >= 0)
            claimed[index] = TRUE;
    }
    return claimed;
}

/* One device's trouble must not cost the others their turn, so only the first is kept, for the report. */
static void add_session(GPtrArray *sessions, BrSession *session, GError *cause, GError **trouble)
{
    if (session) {
        g_ptr_array_add(sessions, session);
    } else if (!*trouble) {
        *trouble = cause;
    } else {
        br_print_error("%s", cause->message);
        g_error_free(cause);
    }
}

static void gather_sessions(const BrBatch *batch, const BrNode *node, BrPlan *plan, const GPtrArray *devices,
                            GPtrArray *sessions, GError **trouble)
{
    g_autoptr(GPtrArray) folders = br_order_find(&batch->order, node->name, trouble);
    if (!folders)
        return;
    g_autofree gboolean *claimed = find_claimed(devices, folders);
    for (guint i = 0; i < folders->len; i++) {
        if (is_finished(folders->pdata[i]))
            continue;
        GError *cause = NULL;
        BrSession *session = br_resume_session(g_steal_pointer(&folders->pdata[i]), &cause);
        add_session(sessions, session, cause, trouble);
    }
    for (gsize i = 0; i < devices->len; i++) {
        if (claimed[i])
            continue;
        GError *cause = NULL;
        BrSession *session = br_order_claim(&batch->order, plan, node->name, devices, i, &cause);
        add_session(sessions, session, cause, trouble);
    }
}

int br_node_job_run(const BrBatch *batch, const BrNode *node, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    /* A node that cannot see the profiles should leave no identities. */
    g_autoptr(BrPlan) plan = br_plan_from_json(batch->plan, &trouble);
    g_autoptr(GPtrArray) devices = plan ? choose_devices(batch, node, plan, &trouble) : NULL;
    g_autoptr(GPtrArray) sessions = br_sessions_new();
    if (devices)
        gather_sessions(batch, node, plan, devices, sessions, &trouble);
    if (trouble)
        br_print_error("%s", trouble->message);
    if (!br_node_status_write(batch, node, devices, plan != NULL, trouble ? trouble->message : NULL, error))
        return BR_EXIT_FAILED;
    const gboolean stored = br_schedule_devices(sessions, batch->order.parallel);
    if (br_interrupt_signal())
        return BR_EXIT_SIGNAL + br_interrupt_signal();
    return stored && !trouble ? BR_EXIT_OK : BR_EXIT_FAILED;
}
