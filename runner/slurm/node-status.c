#include "runner/slurm/node-status.h"

#include "result-store/model/word.h"
#include "result-store/store/files.h"
#include "runner/run/outcome.h"
#include "runner/slurm/script.h"
#include "runner/system/device-choice.h"

#define ANY_MODEL ""

gboolean br_node_status_write(const BrBatch *batch, const BrNode *node, const GPtrArray *devices,
                              gboolean looked, const char *trouble, GError **error)
{
    g_autoptr(json_t) report =
        json_pack("{s:I, s:[]}", "devices", (json_int_t)(devices ? devices->len : 0), "gpus");
    for (gsize i = 0; devices && i < devices->len; i++) {
        const BrDevice *device = devices->pdata[i];
        if (device && !br_device_is_cpu(device))
            json_array_append_new(json_object_get(report, "gpus"), json_string(device->name));
    }
    json_object_set_new(report, "looked", json_boolean(looked));
    br_json_set_text(report, "trouble", trouble);
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, report, FALSE);
    g_autofree char *path = br_batch_file(batch, node->name, "json");
    return br_file_replace(path, text->str, text->len, error);
}

typedef struct {
    const BrBatch *batch;
    GHashTable *reports;    /* json_t by BrNode */
    GHashTable *unfinished; /* a count by BrNode */
    GHashTable *most_gpus;  /* a count by peers_of() */
} NodeCounts;

static guint count_at(GHashTable *table, gconstpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
}

static guint gpus_in(const json_t *report)
{
    return (guint)json_array_size(json_object_get(report, "gpus"));
}

static const char *model_in(const json_t *report)
{
    const char *model = json_string_value(json_array_get(json_object_get(report, "gpus"), 0));
    return model ? model : ANY_MODEL;
}

/* Peers have the same model of GPU, and as many according to Slurm. A node that found none has no model. */
static char *peers_of(const BrNode *node, const char *model)
{
    return g_strdup_printf("%u %s", node->gpus, model);
}

static void raise_most(const NodeCounts *counts, const BrNode *node, const char *model, guint gpus)
{
    char *peers = peers_of(node, model);
    const guint most = count_at(counts->most_gpus, peers);
    g_hash_table_replace(counts->most_gpus, peers, GUINT_TO_POINTER(MAX(most, gpus)));
}

static void read_report(const NodeCounts *counts, BrNode *node)
{
    g_autofree char *path = br_batch_file(counts->batch, node->name, "json");
    json_t *report = json_load_file(path, 0, NULL);
    if (!report)
        return;
    g_hash_table_insert(counts->reports, node, report);
    raise_most(counts, node, model_in(report), gpus_in(report));
    raise_most(counts, node, ANY_MODEL, gpus_in(report));
}

static char *find_shortage(const NodeCounts *counts, const BrNode *node, const json_t *report)
{
    g_autofree char *peers = peers_of(node, model_in(report));
    const guint found = gpus_in(report), most = count_at(counts->most_gpus, peers);
    const BrWord gpus = br_word_count(found, "GPU");
    if (found < most)
        return g_strdup_printf("it has %s, where its peers have %u", gpus.text, most);
    if (found < node->gpus && br_batch_wants_all_gpus(counts->batch) &&
        br_script_asks_for_gpus(counts->batch))
        return g_strdup_printf("it has %s, where Slurm lists %u", gpus.text, node->gpus);
    return NULL;
}

static char *find_lack(const NodeCounts *counts, const BrNode *node)
{
    const json_t *report = g_hash_table_lookup(counts->reports, node);
    if (!report)
        return g_strdup("it never reported");
    if (br_json_get_text(report, "trouble"))
        return g_strdup(br_json_get_text(report, "trouble"));
    const guint begun = node->finished + count_at(counts->unfinished, node);
    const guint listed = (guint)json_integer_value(json_object_get(report, "devices"));
    const guint expected = MAX(begun, listed);
    g_autofree char *shortage = find_shortage(counts, node, report);
    if (node->finished == expected)
        return g_steal_pointer(&shortage);
    return g_strdup_printf("%u of %s finished%s%s", node->finished, br_word_count(expected, "device").text,
                           shortage ? "; " : "", shortage ? shortage : "");
}

static void count_identity(const NodeCounts *counts, const BrResult *result, const BrIdentity *identity)
{
    BrNode *node = br_batch_node_of(counts->batch, identity);
    if (!node)
        return;
    if (identity->incomplete) {
        g_hash_table_insert(counts->unfinished, node,
                            GUINT_TO_POINTER(count_at(counts->unfinished, node) + 1));
        return;
    }
    const BrRowCounts rows = br_outcome_count_rows(result, identity);
    node->finished++;
    node->failed += rows.failed > 0 || rows.measured == 0;
}

void br_node_status_read_all(BrBatch *batch, const BrResult *result)
{
    g_autoptr(GHashTable) reports = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    g_autoptr(GHashTable) unfinished = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) most_gpus = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const NodeCounts counts = {batch, reports, unfinished, most_gpus};
    for (guint i = 0; i < batch->nodes->len; i++) {
        BrNode *node = batch->nodes->pdata[i];
        node->finished = node->failed = 0;
        read_report(&counts, node);
    }
    for (guint i = 0; i < result->identities->len; i++)
        count_identity(&counts, result, result->identities->pdata[i]);
    for (guint i = 0; i < batch->nodes->len; i++) {
        BrNode *node = batch->nodes->pdata[i];
        g_free(node->lack);
        node->lack = find_lack(&counts, node);
        const json_t *report = g_hash_table_lookup(reports, node);
        g_autofree char *shortage =
            json_is_true(json_object_get(report, "looked")) ? find_shortage(&counts, node, report) : NULL;
        node->short_of_gpus = shortage != NULL;
    }
}
