#include "result-store/formats/phoronix/roster.h"

typedef struct {
    GPtrArray *identities;
    const BrRow *row; /* the last row that used the name */
    guint used;       /* how often it did */
} Namesakes;

struct BrRoster {
    BrResult *result;
    GHashTable *by_name;
};

static void namesakes_free(gpointer data)
{
    Namesakes *namesakes = data;
    g_ptr_array_unref(namesakes->identities);
    g_free(namesakes);
}

BrRoster *br_roster_new(BrResult *result)
{
    BrRoster *roster = g_new(BrRoster, 1);
    *roster = (BrRoster){result, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, namesakes_free)};
    return roster;
}

void br_roster_free(BrRoster *roster)
{
    if (!roster)
        return;
    g_hash_table_unref(roster->by_name);
    g_free(roster);
}

static Namesakes *namesakes_of(BrRoster *roster, const char *name)
{
    Namesakes *namesakes = g_hash_table_lookup(roster->by_name, name);
    if (!namesakes) {
        namesakes = g_new0(Namesakes, 1);
        namesakes->identities = g_ptr_array_new();
        g_hash_table_insert(roster->by_name, g_strdup(name), namesakes);
    }
    return namesakes;
}

BrIdentity *br_roster_add(BrRoster *roster, const char *name, BrIdentity *identity)
{
    if (!*identity->id) {
        g_free(identity->id);
        identity->id = br_identity_letter_id(roster->result->identities->len);
    }
    g_ptr_array_add(namesakes_of(roster, name)->identities, identity);
    return br_result_add_identity(roster->result, identity);
}

void br_roster_put(BrRoster *roster, BrRow *row, const char *name, BrValue *value)
{
    Namesakes *namesakes = namesakes_of(roster, name);
    if (namesakes->row != row)
        namesakes->used = 0;
    namesakes->row = row;
    if (namesakes->used == namesakes->identities->len)
        br_roster_add(roster, name, br_identity_new(name));
    br_row_set_value(row, namesakes->identities->pdata[namesakes->used++], value);
}
