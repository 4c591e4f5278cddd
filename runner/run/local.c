#include "runner/run/local.h"

#include <string.h>

#include "result-store/analysis/groups.h"
#include "runner/plan/plan-view.h"
#include "runner/run/task.h"
#include "runner/system/device-choice.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

static char *short_host_name(void)
{
    return g_strndup(g_get_host_name(), strcspn(g_get_host_name(), "."));
}

int br_local_run(const BrOrder *order, gboolean json, GError **error)
{
    g_autoptr(json_t) devices =
        br_device_choose_many(br_json_get_text(order->plan, "api"), order->device, error);
    if (!devices)
        return BR_EXIT_FAILED;
    g_autofree char *host = short_host_name();
    g_autoptr(GPtrArray) tasks = br_tasks_new();
    for (gsize i = 0; i < json_array_size(devices); i++) {
        json_t *device = json_array_get(devices, i);
        BrIdentityFolder *folder =
            order->token ? br_order_claim(order, host, devices, i, error)
                         : br_order_claim_single(order, json_is_null(device) ? NULL : device, error);
        BrTarget *task = folder ? br_task_begin(folder, device, error) : NULL;
        if (!task)
            return BR_EXIT_FAILED;
        g_ptr_array_add(tasks, task);
    }
    return br_tasks_report(tasks, br_tasks_execute(tasks, order->parallel), json, error);
}

int br_local_show(const BrOrder *order, const BrPlan *plan, gboolean json, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_t) devices =
        plan->api ? br_device_choose_many(plan->api, order->device, order->device ? error : &cause) : NULL;
    if (cause)
        br_print_warning("%s", cause->message);
    if (*error)
        return BR_EXIT_FAILED;
    for (gsize i = 0; order->token && i < json_array_size(devices); i++)
        br_print_note("Device: %s (%s)", br_json_get_text(json_array_get(devices, i), "name"),
                      br_json_get_text(json_array_get(devices, i), "selector"));
    br_plan_print(plan, devices, order->token != NULL, json);
    return BR_EXIT_OK;
}

static BrTarget *reopen(const char *result_path, const BrIdentity *identity, GError **error)
{
    g_autofree char *path = br_identity_folder_path(result_path, identity->id, error);
    g_autoptr(BrIdentityFolder) folder = path ? br_identity_folder_open(path, error) : NULL;
    if (!folder)
        return NULL;
    if (!json_object_get(folder->content, "plan")) {
        br_fail(error, BR_ERROR_INPUT, "%s was imported unfinished; resume it where it began", identity->id);
        return NULL;
    }
    BrTarget *task = br_task_resume(g_steal_pointer(&folder), error);
    /* A container has a new host name each time, so that alone proves nothing. */
    const char *began = br_json_get_text(identity->details, "host");
    g_autofree char *host = short_host_name();
    if (task && began && !g_str_equal(began, host) && !g_str_equal(began, g_get_host_name()))
        br_print_warning("the run began on the host %s, and goes on on %s", began, g_get_host_name());
    return task;
}

/* The tasks of those of `identities` that can go on here. It says why the others cannot. */
static GPtrArray *reopen_all(const char *result_path, const GPtrArray *identities)
{
    GPtrArray *tasks = br_tasks_new();
    for (guint i = 0; i < identities->len; i++) {
        g_autoptr(GError) cause = NULL;
        BrTarget *task = reopen(result_path, identities->pdata[i], &cause);
        if (task)
            g_ptr_array_add(tasks, task);
        else
            br_print_error("%s", cause->message);
    }
    return tasks;
}

static char *order_of(const BrIdentity *identity)
{
    const char *token = br_json_get_text(identity->details, BR_DETAIL_BATCH);
    return token ? g_strconcat("batch ", token, NULL) : g_strconcat("single ", identity->id, NULL);
}

int br_local_resume(const char *result_path, const GPtrArray *identities, gboolean json, GError **error)
{
    g_autoptr(GPtrArray) orders = br_groups(identities, order_of);
    /* All are opened first, so that the report after an interrupt covers those that had no turn. */
    g_autofree GPtrArray **tasks = g_new(GPtrArray *, orders->len);
    for (guint i = 0; i < orders->len; i++)
        tasks[i] = reopen_all(result_path, ((const BrGroup *)orders->pdata[i])->identities);
    g_autoptr(GPtrArray) all = br_tasks_new();
    gboolean stored = TRUE;
    for (guint i = 0; i < orders->len; i++) {
        const BrIdentity *first = ((const BrGroup *)orders->pdata[i])->identities->pdata[0];
        if (!br_interrupt_signal())
            stored &= br_tasks_execute(tasks[i], br_identity_ran_in_parallel(first));
        g_ptr_array_extend_and_steal(all, tasks[i]);
    }
    const int code = all->len > 0 ? br_tasks_report(all, stored, json, error) : BR_EXIT_OK;
    return all->len == identities->len ? code : MAX(code, BR_EXIT_FAILED);
}
