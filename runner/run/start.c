#include "runner/run/start.h"

#include "runner/plan/plan-view.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-devices.h"
#include "runner/system/device-choice.h"
#include "runner/system/host.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

GPtrArray *br_start_sessions(const BrOrder *order, BrPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) devices = br_order_devices(order, plan, error);
    if (!devices)
        return NULL;
    g_autofree char *host = br_host_short_name();
    g_autoptr(GPtrArray) sessions = br_sessions_new();
    for (gsize i = 0; i < devices->len; i++) {
        BrSession *session = br_order_claim(order, plan, host, devices, i, error);
        if (!session)
            return NULL;
        g_ptr_array_add(sessions, session);
    }
    return g_steal_pointer(&sessions);
}

int br_start_run(const BrOrder *order, BrPlan *plan, gboolean json, GError **error)
{
    g_autoptr(GPtrArray) sessions = br_start_sessions(order, plan, error);
    return sessions ? br_outcome_report(sessions, br_schedule_devices(sessions, order->parallel), json, error)
                    : BR_EXIT_FAILED;
}

int br_start_dry_run(const BrOrder *order, const BrPlan *plan, gboolean json, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) devices =
        plan->api
            ? br_device_choose_many(plan->api, order->device, plan->variables, order->device ? error : &cause)
            : NULL;
    if (cause)
        br_print_warning("%s", cause->message);
    if (*error)
        return BR_EXIT_FAILED;
    for (guint i = 0; order->token && devices && i < devices->len; i++) {
        const BrDevice *device = devices->pdata[i];
        br_print_note("Device: %s (%s)", device->name, device->selector);
    }
    br_plan_print(plan, devices, order->token != NULL, json);
    return BR_EXIT_OK;
}
