#include "runner/slurm/batch-summary.h"

#include "result-store/store/store.h"
#include "runner/run/outcome.h"
#include "runner/slurm/node-status.h"
#include "runner/system/device-choice.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/exit-code.h"
#include "runner/terminal/output.h"
#include "runner/terminal/result-table.h"
#include "runner/terminal/table.h"

typedef enum {
    DONE,
    QUEUED,
    FAILED,
    MISSING,
    STATES
} NodeState;

static const char *const state_names[] = {"done", "queued", "failed", "missing"};
static const BrStyle state_styles[] = {BR_STYLE_GOOD, BR_STYLE_PLAIN, BR_STYLE_BAD, BR_STYLE_BAD};

static NodeState state_of(const BrNode *node)
{
    return node->live ? QUEUED : node->lack ? MISSING : node->failed > 0 ? FAILED : DONE;
}

/* NULL when there is nothing to say. */
static char *explain(const BrNode *node)
{
    if (node->live)
        return g_strconcat("job ", node->job, NULL);
    if (!node->lack)
        return node->failed == 0
                   ? NULL
                   : g_strdup_printf("tests failed on %u of %u devices", node->failed, node->finished);
    const char *cause =
        node->wanted && !node->job && !node->mishap ? "it was held back by the submit limit" : node->mishap;
    return cause ? g_strjoin("; ", cause, node->lack, NULL) : g_strdup(node->lack);
}

static void print_table(const BrBatch *batch)
{
    g_autoptr(BrTable) table = br_table_new("lrl");
    br_table_header(table, "Node", "Devices", "State", NULL);
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        br_table_row(table);
        br_table_cell(table, BR_STYLE_PLAIN, "%s", node->name);
        br_table_cell(table, BR_STYLE_PLAIN, "%u", node->finished);
        br_table_cell(table, state_styles[state_of(node)], "%s", state_names[state_of(node)]);
    }
    br_table_print(table, stdout);
}

static gboolean is_of_batch(const BrIdentity *identity, gconstpointer batch)
{
    return br_batch_node_of(batch, identity) != NULL;
}

static gboolean print_json(const BrBatch *batch, BrResult *result, GError **error)
{
    json_t *nodes = json_array();
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        g_autofree char *reason = explain(node);
        json_t *entry =
            json_pack("{s:s, s:s, s:i, s:s*}", "name", node->name, "state", state_names[state_of(node)],
                      "devices", (int)node->finished, "job", node->job);
        br_json_set_text(entry, "reason", node->live ? NULL : reason);
        json_array_append_new(nodes, entry);
    }
    json_object_set_new(result->details, "nodes", nodes);
    return br_print_result_json(result, error);
}

/* Nodes with one complaint share a line, since a wrong setting gives it to hundreds. */
static void name_troubled(const BrBatch *batch)
{
    g_autoptr(json_t) names_by_reason = json_object();
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        g_autofree char *reason = state_of(node) >= FAILED ? explain(node) : NULL;
        if (reason && !json_object_get(names_by_reason, reason))
            json_object_set_new_nocheck(names_by_reason, reason, json_array());
        if (reason)
            json_array_append_new(json_object_get(names_by_reason, reason), json_string(node->name));
    }
    const char *reason;
    json_t *names;
    json_object_foreach (names_by_reason, reason, names) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (gsize i = 0; i < json_array_size(names); i++)
            g_string_append_printf(list, "%s%s", i > 0 ? "," : "",
                                   json_string_value(json_array_get(names, i)));
        br_print_error("%s: %s", list->str, reason);
    }
}

static void note_cpus(const BrBatch *batch, const BrResult *result)
{
    guint cpus = 0;
    for (guint i = 0; i < result->identities->len; i++)
        cpus += br_device_is_cpu(((const BrIdentity *)result->identities->pdata[i])->device);
    if (cpus > 0 && !batch->order.device)
        br_print_warning("nodes with no GPU measured their CPU: %u of the %u identities", cpus,
                         result->identities->len);
}

static void advise(const BrBatch *batch, const char *name, const guint *counts)
{
    g_autofree char *resume = br_outcome_command((const char *const[]){"resume", name, NULL});
    g_autofree char *logs = br_outcome_command((const char *const[]){"logs", name, "--failed", NULL});
    if (counts[FAILED] > 0)
        br_print_note("The failed trials' logs are shown by: %s", logs);
    if (counts[MISSING] > 0)
        br_print_note(
            "The jobs' logs are in %s, if the nodes can write there. To submit what is missing:\n  %s",
            batch->folder, resume);
    else if (counts[QUEUED] > 0)
        br_print_note("To wait for the jobs:\n  %s", resume);
    else
        br_print_note("Saved as %s", name);
}

int br_batch_summarize(BrBatch *batch, gboolean json, GError **error)
{
    g_autofree char *name = g_path_get_basename(batch->order.result_path);
    if (br_interrupt_signal())
        return br_outcome_interrupted(name);
    g_autoptr(BrResult) result = br_store_load(batch->order.result_path, NULL, error);
    if (!result)
        return BR_EXIT_FAILED;
    br_print_warnings(result->warnings);
    br_node_status_read_all(batch, result);
    br_result_filter_identities(result, is_of_batch, batch);
    if (!json)
        print_table(batch);
    else if (!print_json(batch, result, error))
        return BR_EXIT_FAILED;
    guint counts[STATES] = {0};
    for (guint i = 0; i < batch->nodes->len; i++)
        counts[state_of(batch->nodes->pdata[i])]++;
    note_cpus(batch, result);
    name_troubled(batch);
    advise(batch, name, counts);
    return counts[FAILED] + counts[MISSING] > 0 ? BR_EXIT_FAILED : BR_EXIT_OK;
}
