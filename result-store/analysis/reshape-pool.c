#include "result-store/analysis/reshape.h"

#include <math.h>

#include "result-store/analysis/compare.h"

#define FLAG_FAILED_RUNS "failed-runs"

/* Where fewer than two runs have a figure, one run speaks for all: the one with the figure, else one that
 * failed. */
static int standing(const BrValue *value)
{
    return !value                          ? 0
           : br_value_is_number(value)     ? 4
           : br_is_failure(value)          ? 3
           : value->status == BR_STATUS_OK ? 2
                                           : 1;
}

static void pool_row(BrRow *row, const GPtrArray *runs)
{
    g_autoptr(BrValue) pooled = br_value_new(NAN);
    pooled->verified = pooled->pooled = TRUE;
    const BrIdentity *speaker = runs->pdata[0];
    gboolean failures = FALSE;
    for (guint i = 0; i < runs->len; i++) {
        const BrValue *value = br_row_value(row, runs->pdata[i]);
        if (br_value_is_number(value)) {
            br_value_add_sample(pooled, value->value);
            br_value_take_on(pooled, value);
        }
        failures |= value && br_is_failure(value);
        if (standing(value) > standing(br_row_value(row, speaker)))
            speaker = runs->pdata[i];
    }
    BrValue *value = pooled->samples->len > 1 ? g_steal_pointer(&pooled) : br_row_value(row, speaker);
    if (!value)
        return;
    if (value == br_row_value(row, speaker))
        g_hash_table_steal(row->values, speaker);
    if (failures && br_value_is_number(value))
        br_value_add_flag(value, FLAG_FAILED_RUNS);
    br_row_set_value(row, runs->pdata[0], value);
}

/* The group's description claims only what holds for all its runs. */
static void keep_agreed(json_t *kept, const json_t *other)
{
    const char *name;
    json_t *member;
    void *next;
    json_object_foreach_safe(kept, next, name, member)
    {
        if (json_equal(member, json_object_get(other, name)))
            continue;
        if (json_is_string(member))
            json_object_set_new(kept, name, json_string("(varies)"));
        else
            json_object_del(kept, name);
    }
}

static void pool_identities(const GPtrArray *runs, GHashTable *dropped)
{
    BrIdentity *side = runs->pdata[0];
    g_autoptr(json_t) kept = br_identity_to_json(side);
    json_t *ids = json_array();
    for (guint i = 0; i < runs->len; i++) {
        BrIdentity *run = runs->pdata[i];
        json_array_append_new(ids, br_json_text(run->id));
        if (run == side)
            continue;
        g_autoptr(json_t) other = br_identity_to_json(run);
        static const char *const parts[] = {"device", "hardware", "software", "details"};
        for (gsize part = 0; part < G_N_ELEMENTS(parts); part++)
            keep_agreed(json_object_get(kept, parts[part]), json_object_get(other, parts[part]));
        g_hash_table_add(dropped, run);
    }
    if (runs->len > 1) /* whole runs make no pairs */
        json_object_del(json_object_get(kept, "details"), "pairing");
    br_identity_read_description(side, kept, NULL);
    json_object_set_new(side->details, "runs", ids);
}

static gboolean is_kept(const BrIdentity *identity, gconstpointer dropped)
{
    return !g_hash_table_contains((GHashTable *)dropped, identity);
}

void br_reshape_pool(BrResult *result, const BrGroup *groups, gsize count)
{
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < count; i++) {
        for (guint row = 0; row < result->rows->len; row++)
            pool_row(result->rows->pdata[row], groups[i].identities);
        pool_identities(groups[i].identities, dropped);
    }
    br_result_filter_identities(result, is_kept, dropped);
    for (gsize i = 0; i < count; i++)
        br_result_rename_identity(result, groups[i].identities->pdata[0], groups[i].name);
}
