#include "runner/slurm/batch.h"

#include <glib/gstdio.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/slurm/hostlist.h"
#include "runner/system/device-choice.h"

#define FORMAT_NAME "benchrun-slurm"
#define VERSION 1
#define PREFIX "slurm-"
#define SUFFIX ".json"

static void node_free(gpointer data)
{
    BrNode *node = data;
    g_free(node->name);
    g_free(node->partition);
    g_free(node->job);
    g_free(node->mishap);
    g_free(node->lack);
    g_free(node);
}

/* The file is in view, so that the result exists before any node has reported. The folder is hidden, since
 * any other would be taken for an identity. */
BrBatch *br_batch_new(const BrOrder *order, json_t *plan)
{
    BrBatch *batch = g_new0(BrBatch, 1);
    batch->result_path = g_strdup(order->result_path);
    batch->stored_order = br_order_to_json(order);
    json_object_set_new(batch->stored_order, "plan", plan);
    batch->plan = plan;
    batch->api = br_json_get_text(plan, "api");
    batch->directory = br_json_get_text(plan, "directory");
    br_order_from_json(batch->stored_order, batch->result_path, &batch->order, NULL);
    batch->options = g_ptr_array_new_with_free_func(g_free);
    batch->nodes = g_ptr_array_new_with_free_func(node_free);
    batch->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    batch->path = g_strconcat(order->result_path, "/" PREFIX, order->token, SUFFIX, NULL);
    batch->folder = g_strconcat(order->result_path, "/." PREFIX, order->token, NULL);
    return batch;
}

void br_batch_free(BrBatch *batch)
{
    if (!batch)
        return;
    g_ptr_array_unref(batch->options);
    g_hash_table_unref(batch->by_name);
    g_ptr_array_unref(batch->nodes);
    g_free(batch->path);
    g_free(batch->folder);
    json_decref(batch->stored_order);
    g_free(batch->result_path);
    g_free(batch);
}

static gboolean check_name(const char *kind, const char *name, GError **error)
{
    return br_hostlist_is_plain(name) ||
           br_fail(error, BR_ERROR_INPUT, "the %s '%s' is not a word of letters, digits, '.', '_' and '-'",
                   kind, name);
}

gboolean br_batch_add_node(BrBatch *batch, const char *name, const char *partition, guint gpus,
                           GError **error)
{
    if (!check_name("node", name, error) || (partition && !check_name("partition", partition, error)))
        return FALSE;
    BrNode *node = g_new(BrNode, 1);
    *node = (BrNode){.name = g_strdup(name), .partition = g_strdup(partition), .gpus = gpus};
    g_ptr_array_add(batch->nodes, node);
    g_hash_table_insert(batch->by_name, node->name, node);
    return TRUE;
}

gboolean br_batch_store(const BrBatch *batch, GError **error)
{
    json_t *options = json_array(), *nodes = json_array();
    for (guint i = 0; i < batch->options->len; i++)
        json_array_append_new(options, br_json_text(batch->options->pdata[i]));
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        json_array_append_new(nodes, json_pack("{s:s, s:s*, s:i}", "name", node->name, "partition",
                                               node->partition, "gpus", (int)node->gpus));
    }
    g_autoptr(json_t) root =
        json_pack("{s:s, s:i, s:o, s:i, s:o, s:O}", "format", FORMAT_NAME, "version", VERSION, "sbatch",
                  options, "max_jobs", (int)batch->max_jobs, "nodes", nodes, "order", batch->stored_order);
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, root, TRUE);
    return br_folder_make(batch->folder, error) && br_file_replace(batch->path, text->str, text->len, error);
}

void br_batch_discard(const BrBatch *batch)
{
    g_unlink(batch->path);
    br_folder_remove(batch->folder, NULL);
    g_rmdir(batch->result_path); /* unless it holds other runs */
}

static gboolean read_lists(BrBatch *batch, const json_t *options, const json_t *nodes, GError **error)
{
    for (gsize i = 0; i < json_array_size(options); i++) {
        if (!json_is_string(json_array_get(options, i)))
            return br_fail(error, BR_ERROR_INPUT, "sbatch[%zu] is not text", i);
        g_ptr_array_add(batch->options, g_strdup(json_string_value(json_array_get(options, i))));
    }
    for (gsize i = 0; i < json_array_size(nodes); i++) {
        const char *name = NULL, *partition = NULL;
        int gpus = 0;
        json_error_t syntax;
        if (json_unpack_ex(json_array_get(nodes, i), &syntax, 0, "{s:s, s?s, s:i}", "name", &name,
                           "partition", &partition, "gpus", &gpus) != 0)
            return br_fail(error, BR_ERROR_INPUT, "nodes[%zu]: %s", i, syntax.text);
        if (!br_batch_add_node(batch, name, partition, (guint)MAX(gpus, 0), error))
            return FALSE;
    }
    return batch->nodes->len > 0 || br_fail(error, BR_ERROR_INPUT, "it lists no node");
}

static BrBatch *read_batch(const json_t *root, const char *result_path, GError **error)
{
    if (g_strcmp0(br_json_get_text(root, "format"), FORMAT_NAME) != 0 ||
        json_integer_value(json_object_get(root, "version")) != VERSION) {
        br_fail(error, BR_ERROR_INPUT, "it is not version %d of the format " FORMAT_NAME, VERSION);
        return NULL;
    }
    BrOrder order;
    if (!br_order_from_json(json_object_get(root, "order"), result_path, &order, error) ||
        !check_name("token", order.token, error))
        return NULL;
    json_t *plan = json_object_get(json_object_get(root, "order"), "plan");
    if (!plan) {
        br_fail(error, BR_ERROR_INPUT, "its order has no plan");
        return NULL;
    }
    g_autoptr(BrBatch) batch = br_batch_new(&order, json_incref(plan));
    batch->max_jobs = (guint)json_integer_value(json_object_get(root, "max_jobs"));
    return read_lists(batch, json_object_get(root, "sbatch"), json_object_get(root, "nodes"), error)
               ? g_steal_pointer(&batch)
               : NULL;
}

BrBatch *br_batch_open(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, error))
        return NULL;
    g_autofree char *result_path = g_path_get_dirname(path);
    g_autoptr(json_t) root = br_json_parse(text, size, error);
    BrBatch *batch = root ? read_batch(root, result_path, error) : NULL;
    if (!batch)
        g_prefix_error(error, "%s: ", path);
    return batch;
}

GPtrArray *br_batch_list(const char *result_path, GError **error)
{
    g_autoptr(GPtrArray) names = br_folder_list(result_path, error);
    if (!names)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(result_path, names->pdata[i], NULL);
        if (g_str_has_prefix(names->pdata[i], PREFIX) && g_str_has_suffix(path, SUFFIX) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

BrNode *br_batch_node_of(const BrBatch *batch, const BrIdentity *identity)
{
    const char *host = identity->host;
    BrNode *node = host ? g_hash_table_lookup(batch->by_name, host) : NULL;
    return node && br_order_owns(&batch->order, host, identity) ? node : NULL;
}

gboolean br_batch_path_is_of(const char *path, const BrIdentity *identity)
{
    const char *token = identity->batch;
    g_autofree char *ending = token ? g_strconcat("/" PREFIX, token, SUFFIX, NULL) : NULL;
    return ending && g_str_has_suffix(path, ending);
}

char *br_batch_file(const BrBatch *batch, const char *node, const char *extension)
{
    return g_strconcat(batch->folder, "/", node, ".", extension, NULL);
}

char *br_batch_job_name(const BrBatch *batch)
{
    return g_strconcat("benchrun-", batch->order.token, NULL);
}

gboolean br_batch_wants_all_gpus(const BrBatch *batch)
{
    return batch->api && (!batch->order.device || br_device_means_many(batch->order.device));
}
