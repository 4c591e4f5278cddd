#include "runner/run/sides.h"

#include "result-store/store/store.h"
#include "runner/run/resume.h"
#include "runner/system/device-choice.h"
#include "runner/system/host.h"

static BrSides *sides_new(const char *result_path, const BrPairing *pairing)
{
    BrSides *sides = g_new(BrSides, 1);
    *sides = (BrSides){.result_path = g_strdup(result_path),
                       .ids = g_ptr_array_new_with_free_func(g_free),
                       .sessions = br_sessions_new(),
                       .budget_s = pairing->budget_s,
                       .strict = pairing->strict};
    return sides;
}

void br_sides_free(BrSides *sides)
{
    if (!sides)
        return;
    g_free(sides->result_path);
    g_ptr_array_unref(sides->ids);
    g_ptr_array_unref(sides->sessions);
    g_free(sides);
}

static gboolean check_name(const char *result_path, const char *id, GError **error)
{
    g_autofree char *path = br_identity_folder_path(result_path, id, error);
    g_autofree char *result = g_path_get_basename(result_path);
    return path &&
           (!br_identity_folder_exists(path) ||
            br_fail(error, BR_ERROR_EXISTS, "%s:%s exists already, and nothing is overwritten", result, id));
}

/* One for each side, which is NULL where it uses none. */
static GPtrArray *choose_devices(const BrSideOrder *wanted, guint count, GError **error)
{
    g_autoptr(GPtrArray) devices = br_devices_new();
    for (const BrSideOrder *side = wanted; side < wanted + count; side++) {
        g_autoptr(GPtrArray) chosen =
            br_device_choose_many(side->plan->api, side->device, side->plan->variables, error);
        if (!chosen) {
            g_prefix_error(error, "side %s: ", side->id);
            return NULL;
        }
        g_ptr_array_add(devices, g_ptr_array_steal_index(chosen, 0));
    }
    return g_steal_pointer(&devices);
}

static gboolean has_twins(const GPtrArray *devices)
{
    BrDevice *const *list = (BrDevice *const *)devices->pdata;
    for (guint i = 0; i < devices->len; i++)
        for (guint j = 0; j < i; j++)
            if (list[i] && list[j] && g_str_equal(list[i]->name, list[j]->name) &&
                !br_device_same(list[i], list[j]))
                return TRUE;
    return FALSE;
}

/* Tuned shapes are kept apart by model, driver and variables. Sides that differ in none of these share them,
 * and must share the word of --retune too, or each would undo the other's tuning in every trial. */
static void arrange_tuning(const BrSideOrder *wanted, const GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++) {
        char *shared = g_strdup(wanted[0].plan->retune);
        g_free(wanted[i].plan->retune);
        wanted[i].plan->retune = shared;
        wanted[i].plan->tunes_by_device = has_twins(devices);
    }
}

BrSides *br_sides_create(const BrOrder *order, const BrSideOrder *wanted, GError **error)
{
    const guint count = order->pairing->sides;
    for (guint i = 0; i < count; i++)
        if (!check_name(order->result_path, wanted[i].id, error))
            return NULL;
    g_autoptr(GPtrArray) devices = choose_devices(wanted, count, error);
    if (!devices)
        return NULL;
    arrange_tuning(wanted, devices);
    g_autoptr(BrSides) sides = sides_new(order->result_path, order->pairing);
    g_autofree char *host = br_host_short_name();
    for (guint i = 0; i < count; i++) {
        BrOrder own = *order;
        own.id = wanted[i].id;
        BrSession *session = br_order_claim(&own, wanted[i].plan, host, devices, i, error);
        if (!session)
            return NULL;
        g_ptr_array_add(sides->sessions, session);
        g_ptr_array_add(sides->ids, g_strdup(own.id));
    }
    return g_steal_pointer(&sides);
}

/* Leaves no token in `pairing`. */
static gboolean read_pairing(const char *result_path, const BrIdentity *identity, BrPairing *pairing)
{
    g_autofree char *path =
        identity->pairing ? br_identity_folder_path(result_path, identity->id, NULL) : NULL;
    g_autoptr(BrIdentityFolder) folder = path ? br_identity_folder_open(path, NULL) : NULL;
    const gboolean found = folder && br_pairing_read(folder, pairing);
    pairing->token = NULL;
    return found;
}

gboolean br_sides_include(const char *result_path, const BrIdentity *identity)
{
    return read_pairing(result_path, identity, &(BrPairing){0});
}

static gboolean has_jobs_of(const BrPlan *plan, const BrPlan *other)
{
    gboolean same = plan->jobs->len == other->jobs->len;
    for (guint i = 0; same && i < plan->jobs->len; i++)
        same = ((const BrJob *)plan->jobs->pdata[i])->rows->len ==
               ((const BrJob *)other->jobs->pdata[i])->rows->len;
    return same;
}

static gboolean reopen_sessions(BrSides *sides, const BrResult *result, GError **error)
{
    for (guint i = 0; i < sides->ids->len; i++) {
        const char *id = sides->ids->pdata[i];
        BrSession *session =
            br_resume_identity(sides->result_path, br_result_find_identity(result, id), error);
        if (!session)
            return FALSE;
        g_ptr_array_add(sides->sessions, session);
        if (!has_jobs_of(session->plan, ((const BrSession *)sides->sessions->pdata[0])->plan))
            return br_fail(error, BR_ERROR_INPUT, "the stored plan of %s:%s differs from the baseline's",
                           result->title, id);
    }
    return TRUE;
}

BrSides *br_sides_reopen(const char *result_path, const BrIdentity *side, GError **error)
{
    BrPairing pairing = {0};
    read_pairing(result_path, side, &pairing);
    g_autoptr(BrResult) result = br_store_load_to_depth(result_path, NULL, BR_DEPTH_SUMMARIES, error);
    if (!result)
        return NULL;
    g_autoptr(BrSides) sides = sides_new(result_path, &pairing);
    gboolean unfinished = FALSE;
    for (guint i = 0; i < result->identities->len; i++) {
        const BrIdentity *identity = result->identities->pdata[i];
        if (g_strcmp0(identity->pairing, side->pairing) == 0 && br_sides_include(result_path, identity)) {
            g_ptr_array_add(sides->ids, g_strdup(identity->id));
            unfinished |= identity->incomplete;
        }
    }
    if (sides->ids->len != pairing.sides || pairing.sides < 2) {
        br_fail(error, BR_ERROR_INPUT,
                "cannot resume %s:%s: it is one of %u sides, of which the result has %u", result->title,
                side->id, pairing.sides, sides->ids->len);
        return NULL;
    }
    return !unfinished || reopen_sessions(sides, result, error) ? g_steal_pointer(&sides) : NULL;
}

BrResult *br_sides_load(const BrSides *sides, BrDepth depth, GError **error)
{
    g_autoptr(BrResult) all = NULL;
    for (guint i = 0; i < sides->ids->len; i++) {
        BrResult *one = br_store_load_to_depth(sides->result_path, sides->ids->pdata[i], depth, error);
        if (!one)
            return NULL;
        if (one->identities->len != 1 || !br_result_find_identity(one, sides->ids->pdata[i])) {
            br_fail(error, BR_ERROR_INPUT, "the side %s has gone from %s", (const char *)sides->ids->pdata[i],
                    sides->result_path);
            br_result_free(one);
            return NULL;
        }
        if (all)
            br_result_merge(all, one);
        else
            all = one;
    }
    return g_steal_pointer(&all);
}
