#include "runner/run/order.h"

#include <string.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/plan/health-plan.h"
#include "runner/system/describe.h"
#include "runner/system/device-choice.h"
#include "runner/system/health-devices.h"

#define PARALLEL "parallel"

char *br_order_token(void)
{
    return g_strdup_printf("%08x%04x", g_random_int(), g_random_int() & G_MAXUINT16);
}

json_t *br_order_to_json(const BrOrder *order)
{
    json_t *json = json_pack("{s:s, s:b}", "token", order->token, PARALLEL, order->parallel);
    br_json_set_text(json, "command", order->command);
    br_json_set_text(json, "description", order->description);
    br_json_set_text(json, "id", order->id);
    br_json_set_text(json, "device", order->device);
    return json;
}

gboolean br_order_from_json(json_t *json, const char *result_path, BrOrder *order, GError **error)
{
    *order = (BrOrder){.result_path = result_path};
    json_error_t syntax;
    return json_unpack_ex(json, &syntax, 0, "{s:s, s:b, s:s, s?s, s?s, s?s}", "token", &order->token,
                          PARALLEL, &order->parallel, "command", &order->command, "description",
                          &order->description, "id", &order->id, "device", &order->device) == 0 ||
           br_fail(error, BR_ERROR_INPUT, "%s", syntax.text);
}

gboolean br_pairing_read(const BrIdentityFolder *folder, BrPairing *pairing)
{
    *pairing = (BrPairing){.token = folder->identity->pairing,
                           .threshold_percent = folder->identity->threshold_percent};
    return pairing->token &&
           json_unpack(folder->content, "{s:{s:i, s:F, s:b}}", "pairing", "sides", &pairing->sides,
                       "budget_s", &pairing->budget_s, "strict", &pairing->strict) == 0;
}

static BrIdentityFolder *create(const BrOrder *order, const BrPlan *plan, const char *id,
                                const BrIdentity *identity, GError **error)
{
    g_autoptr(json_t) content = json_pack("{s:o}", "plan", br_plan_to_json(plan));
    br_json_set_text(content, "description", order->description);
    const BrPairing *pairing = order->pairing;
    if (pairing)
        json_object_set_new(content, "pairing",
                            json_pack("{s:i, s:f, s:b}", "sides", (int)pairing->sides, "budget_s",
                                      pairing->budget_s, "strict", pairing->strict));
    return br_identity_folder_create(order->result_path, id, identity, content, error);
}

static char *stem_of(const BrOrder *order, const char *host)
{
    return order->id ? g_strjoin("-", order->id, host, NULL) : g_strdup(host);
}

/* Devices are counted within their type, so that a CPU in the list does not shift the GPUs' numbers. */
static char *name_of(const BrOrder *order, const char *host, const GPtrArray *devices, gsize index)
{
    g_autofree char *stem = stem_of(order, host);
    BrDevice *const *list = (BrDevice *const *)devices->pdata;
    if (!list[index])
        return g_steal_pointer(&stem);
    const char *type = list[index]->type;
    guint earlier = 0;
    for (gsize i = 0; i < index; i++)
        earlier += g_strcmp0(type, list[i]->type) == 0;
    return g_strdup_printf("%s-%s%u", stem, type ? type : "device", earlier);
}

static BrIdentityFolder *create_one_of_many(const BrOrder *order, const BrPlan *plan, const char *host,
                                            const char *name, BrIdentity *identity, GError **error)
{
    g_free(identity->host);
    identity->host = g_strdup(host);
    identity->batch = g_strdup(order->token);
    identity->concurrency = g_strdup(order->parallel ? PARALLEL : "sequential");
    for (guint number = 1;; number++) {
        g_autofree char *id = number == 1 ? g_strdup(name) : g_strdup_printf("%s-%u", name, number);
        g_autofree char *path = br_identity_folder_path(order->result_path, id, NULL);
        if (path && br_identity_folder_exists(path))
            continue;
        g_autoptr(GError) cause = NULL;
        BrIdentityFolder *folder = create(order, plan, id, identity, &cause);
        if (g_error_matches(cause, BR_ERROR, BR_ERROR_EXISTS))
            continue;
        if (cause)
            g_propagate_error(error, g_steal_pointer(&cause));
        return folder;
    }
}

GPtrArray *br_order_devices(const BrOrder *order, const BrPlan *plan, GError **error)
{
    const BrHealthWish wish = {plan->any_api ? NULL : plan->api, order->device, plan->gpus, plan->variables};
    return plan->health ? br_health_devices(&wish, error)
                        : br_device_choose_many(plan->api, order->device, plan->variables, error);
}

BrSession *br_order_claim(const BrOrder *order, BrPlan *plan, const char *host, const GPtrArray *devices,
                          gsize index, GError **error)
{
    BrDevice *device = devices->pdata[index];
    g_autoptr(BrPlan) own = plan->health ? br_health_plan_for(plan, device, error) : br_plan_ref(plan);
    if (!own)
        return NULL;
    plan = own;
    g_autoptr(BrIdentity) identity = br_identity_describe(device);
    identity->health = g_strdup(plan->health);
    br_json_set_text(identity->details, "command", order->command);
    br_json_set_text(identity->software, "Command", br_plan_command(plan));
    identity->variables = json_incref(plan->variables);
    if (order->pairing) {
        identity->pairing = g_strdup(order->pairing->token);
        identity->threshold_percent = order->pairing->threshold_percent;
    }
    g_autofree char *name = name_of(order, host, devices, index);
    BrIdentityFolder *folder = order->token ? create_one_of_many(order, plan, host, name, identity, error)
                                            : create(order, plan, order->id, identity, error);
    return folder ? br_session_new(folder, plan, device, error) : NULL;
}

static gboolean grows_from(const char *name, const char *stem)
{
    return g_str_has_prefix(name, stem) && (name[strlen(stem)] == '-' || name[strlen(stem)] == '\0');
}

gboolean br_order_owns(const BrOrder *order, const char *host, const BrIdentity *identity)
{
    g_autofree char *stem = stem_of(order, host);
    return g_strcmp0(identity->batch, order->token) == 0 && g_strcmp0(identity->host, host) == 0 &&
           grows_from(identity->id, stem);
}

GPtrArray *br_order_find(const BrOrder *order, const char *host, GError **error)
{
    g_autofree char *stem = stem_of(order, host);
    g_autofree char *stem_path = br_identity_folder_path(order->result_path, stem, error);
    g_autoptr(GPtrArray) names = stem_path ? br_folder_list(order->result_path, error) : NULL;
    if (!names)
        return NULL;
    GPtrArray *folders = g_ptr_array_new_with_free_func((GDestroyNotify)br_identity_folder_free);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(order->result_path, names->pdata[i], NULL);
        /* One that is damaged counts as absent, as it does when the result is read. */
        g_autoptr(BrIdentityFolder) folder =
            grows_from(path, stem_path) ? br_identity_folder_open(path, NULL) : NULL;
        if (folder && br_order_owns(order, host, folder->identity))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    return folders;
}

gboolean br_identity_ran_in_parallel(const BrIdentity *identity)
{
    return g_strcmp0(identity->concurrency, PARALLEL) == 0;
}
