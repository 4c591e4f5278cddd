#include "runner/run/resume.h"

#include "result-store/analysis/groups.h"
#include "runner/run/order.h"
#include "runner/run/outcome.h"
#include "runner/run/schedule-devices.h"
#include "runner/system/describe.h"
#include "runner/system/device-choice.h"
#include "runner/system/host.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"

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

BrSession *br_session_reopen(BrIdentityFolder *folder, GError **error)
{
    g_autoptr(BrPlan) plan = br_plan_from_json(json_object_get(folder->content, "plan"), error);
    if (plan && folder->identity->variables) {
        json_decref(plan->variables);
        plan->variables = json_incref(folder->identity->variables);
    }
    g_autoptr(BrDevice) device =
        plan && plan->api ? br_device_find_again(folder->identity->device, plan->variables, error) : NULL;
    if (device || (plan && !plan->api && check_processor(folder->identity, error)))
        return br_session_new(folder, plan, device, error);
    br_identity_folder_free(folder);
    return NULL;
}

gboolean br_identity_is_of_this_host(const BrIdentity *identity)
{
    g_autofree char *host = br_host_short_name();
    return !identity->host || g_str_equal(identity->host, host) ||
           g_str_equal(identity->host, g_get_host_name());
}

BrSession *br_resume_session(BrIdentityFolder *folder, GError **error)
{
    g_autofree char *label = br_identity_folder_label(folder);
    BrSession *session = br_session_reopen(folder, error);
    if (!session) {
        g_prefix_error(error, "cannot resume %s: ", label);
        return NULL;
    }
    session->resumed = TRUE;
    return session;
}

BrSession *br_resume_identity(const char *result_path, const BrIdentity *identity, GError **error)
{
    g_autofree char *path = br_identity_folder_path(result_path, identity->id, error);
    g_autoptr(BrIdentityFolder) folder = path ? br_identity_folder_open(path, error) : NULL;
    if (!folder)
        return NULL;
    if (!json_object_get(folder->content, "plan")) {
        br_fail(error, BR_ERROR_INPUT, "%s was imported unfinished; resume it where it began", identity->id);
        return NULL;
    }
    BrSession *session = br_resume_session(g_steal_pointer(&folder), error);
    /* A container has a new host name each time, so that alone proves nothing. */
    if (session && !br_identity_is_of_this_host(identity))
        br_print_warning("the run began on the host %s, and goes on on %s", identity->host,
                         g_get_host_name());
    return session;
}

/* The sessions of those of `identities` that can go on here. It says why the others cannot. */
static GPtrArray *reopen_all(const char *result_path, const GPtrArray *identities)
{
    GPtrArray *sessions = br_sessions_new();
    for (guint i = 0; i < identities->len; i++) {
        g_autoptr(GError) cause = NULL;
        BrSession *session = br_resume_identity(result_path, identities->pdata[i], &cause);
        if (session)
            g_ptr_array_add(sessions, session);
        else
            br_print_error("%s", cause->message);
    }
    return sessions;
}

static char *order_of(const BrIdentity *identity)
{
    const char *token = identity->batch;
    return token ? g_strconcat("batch ", token, NULL) : g_strconcat("single ", identity->id, NULL);
}

int br_resume_identities(const char *result_path, const GPtrArray *identities, gboolean json, GError **error)
{
    g_autoptr(GPtrArray) orders = br_groups(identities, order_of);
    /* All are opened first, so that the report after an interrupt covers those that had no turn. */
    g_autofree GPtrArray **sessions = g_new(GPtrArray *, orders->len);
    for (guint i = 0; i < orders->len; i++)
        sessions[i] = reopen_all(result_path, ((const BrGroup *)orders->pdata[i])->identities);
    g_autoptr(GPtrArray) all = br_sessions_new();
    gboolean stored = TRUE;
    for (guint i = 0; i < orders->len; i++) {
        const BrIdentity *first = ((const BrGroup *)orders->pdata[i])->identities->pdata[0];
        if (!br_interrupt_signal())
            stored &= br_schedule_devices(sessions[i], br_identity_ran_in_parallel(first));
        g_ptr_array_extend_and_steal(all, sessions[i]);
    }
    const int code = all->len > 0 ? br_outcome_report(all, stored, json, error) : BR_EXIT_OK;
    return all->len == identities->len ? code : MAX(code, BR_EXIT_FAILED);
}
