#include "result-store/model/index.h"

static GArray *new_positions(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint));
}

int br_positions_compare(gconstpointer a, gconstpointer b)
{
    const guint first = *(const guint *)a, second = *(const guint *)b;
    return (first > second) - (first < second);
}

/* Takes a reference to each identity's positions in `by_identity`. */
static BrIndex *index_of(const BrResult *result, const GPtrArray *identities, GHashTable *by_identity)
{
    BrIndex *index = g_new(BrIndex, 1);
    *index = (BrIndex){
        .result = result,
        .rows = new_positions(),
        .by_identity = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .by_row = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .nobody = g_ptr_array_new(),
    };
    for (guint i = 0; i < identities->len; i++) {
        GArray *positions = g_hash_table_lookup(by_identity, identities->pdata[i]);
        g_hash_table_insert(index->by_identity, identities->pdata[i], g_array_ref(positions));
        for (guint j = 0; j < positions->len; j++) {
            BrRow *row = result->rows->pdata[g_array_index(positions, guint, j)];
            GPtrArray *holders = g_hash_table_lookup(index->by_row, row);
            if (!holders) {
                holders = g_ptr_array_new();
                g_hash_table_insert(index->by_row, row, holders);
                g_array_append_val(index->rows, g_array_index(positions, guint, j));
            }
            g_ptr_array_add(holders, identities->pdata[i]);
        }
    }
    g_array_sort(index->rows, br_positions_compare);
    return index;
}

BrIndex *br_index_new(const BrResult *result)
{
    g_autoptr(GHashTable) by_identity =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < result->identities->len; i++)
        g_hash_table_insert(by_identity, result->identities->pdata[i], new_positions());
    for (guint i = 0; i < result->rows->len; i++) {
        GHashTableIter holders;
        gpointer identity;
        g_hash_table_iter_init(&holders, ((const BrRow *)result->rows->pdata[i])->values);
        while (g_hash_table_iter_next(&holders, &identity, NULL))
            g_array_append_val(g_hash_table_lookup(by_identity, identity), i);
    }
    return index_of(result, result->identities, by_identity);
}

BrIndex *br_index_narrow(const BrIndex *index, const GPtrArray *identities)
{
    return index_of(index->result, identities, index->by_identity);
}

void br_index_free(BrIndex *index)
{
    if (!index)
        return;
    g_array_unref(index->rows);
    g_hash_table_unref(index->by_identity);
    g_hash_table_unref(index->by_row);
    g_ptr_array_unref(index->nobody);
    g_free(index);
}

const GArray *br_index_rows(const BrIndex *index, const BrIdentity *identity)
{
    return g_hash_table_lookup(index->by_identity, identity);
}

const GPtrArray *br_index_identities(const BrIndex *index, const BrRow *row)
{
    const GPtrArray *holders = g_hash_table_lookup(index->by_row, row);
    return holders ? holders : index->nobody;
}

const BrRow *br_index_row(const BrIndex *index, const GArray *positions, guint i)
{
    return index->result->rows->pdata[g_array_index(positions, guint, i)];
}

GArray *br_positions_union(const GArray *one, const GArray *other)
{
    GArray *both = new_positions();
    for (guint i = 0, j = 0; i < one->len || j < other->len;) {
        const guint first = i < one->len ? g_array_index(one, guint, i) : G_MAXUINT;
        const guint second = j < other->len ? g_array_index(other, guint, j) : G_MAXUINT;
        g_array_append_vals(both, first < second ? &first : &second, 1);
        i += first <= second;
        j += second <= first;
    }
    return both;
}
