#include "result-store/analysis/groups.h"

static void group_free(gpointer data)
{
    BrGroup *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->identities);
    g_free(group);
}

GPtrArray *br_groups(const GPtrArray *identities, char *(*name_of)(const BrIdentity *))
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < identities->len; i++) {
        g_autofree char *name = name_of(identities->pdata[i]);
        BrGroup *group = g_hash_table_lookup(by_name, name);
        if (!group) {
            group = g_new(BrGroup, 1);
            *group = (BrGroup){g_steal_pointer(&name), g_ptr_array_new()};
            g_hash_table_insert(by_name, group->name, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->identities, identities->pdata[i]);
    }
    return groups;
}

char *br_group_model(const BrIdentity *identity)
{
    const char *const names[] = {identity->device->name, br_json_get_text(identity->hardware, "Graphics"),
                                 br_json_get_text(identity->hardware, "Processor"), "unnamed device"};
    gsize first = 0;
    while (!names[first])
        first++;
    const char *api = identity->device->api;
    return api ? g_strdup_printf("%s (%s)", names[first], api) : g_strdup(names[first]);
}
