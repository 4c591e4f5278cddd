#include "runner/slurm/fleet.h"

#include <string.h>

#include "result-store/model/word.h"
#include "result-store/store/files.h"
#include "runner/slurm/batch-summary.h"
#include "runner/slurm/dispatch.h"
#include "runner/slurm/hostlist.h"
#include "runner/slurm/node-status.h"
#include "runner/slurm/script.h"
#include "runner/slurm/slurm.h"
#include "runner/system/interrupt.h"
#include "runner/terminal/output.h"

#define MAX_JOBS 1000000

const BrCommandOption br_fleet_options[] = {
    BR_OPTION(BrFleetOptions, sbatch, "sbatch", "OPTION",
              "Slurm: one for sbatch, such as --time=30; may be repeated"),
    BR_OPTION(BrFleetOptions, max_jobs, "max-jobs", "N", "Slurm: keep at most N jobs in the queue"),
    BR_OPTION(BrFleetOptions, no_wait, "no-wait", NULL, "Slurm: return once the jobs are submitted"),
    {0},
};

gboolean br_fleet_options_given(const BrFleetOptions *options)
{
    return options->nodelist || options->partition || options->sbatch || options->max_jobs ||
           options->no_wait;
}

gboolean br_fleet_options_check(const BrFleetOptions *options, gboolean slurm, GError **error)
{
    return slurm || !br_fleet_options_given(options) ||
           br_fail(error, BR_ERROR_USAGE,
                   "--nodelist, --partition, --sbatch, --max-jobs and --no-wait need --slurm");
}

/* Of two options sbatch obeys the later, so those of a resume override the stored ones. */
static gboolean apply_options(BrBatch *batch, const BrFleetOptions *options, GError **error)
{
    for (char **word = options->sbatch; word && *word; word++)
        g_ptr_array_add(batch->options, g_strdup(*word));
    return br_script_check_options(options->sbatch, error) &&
           br_option_count("--max-jobs", options->max_jobs, 1, MAX_JOBS, &batch->max_jobs, error);
}

static GPtrArray *partition_members(GHashTable *cluster, const char *partition, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, cluster);
    for (gpointer name, node; g_hash_table_iter_next(&nodes, &name, &node);)
        if (partition || ((const BrSlurmNode *)node)->in_default)
            g_ptr_array_add(names, name);
    g_ptr_array_sort(names, br_compare_names);
    if (names->len > 0)
        return g_steal_pointer(&names);
    if (partition)
        br_fail(error, BR_ERROR_USAGE, "Slurm has no node in the partition '%s'", partition);
    else
        br_fail(error, BR_ERROR_USAGE,
                "Slurm has no default partition with nodes; give --partition or --nodelist");
    return NULL;
}

/* `cluster` is NULL where Slurm cannot be asked. */
static gboolean add_nodes(BrBatch *batch, const GPtrArray *names, GHashTable *cluster, const char *partition,
                          GError **error)
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const BrSlurmNode *known = cluster ? g_hash_table_lookup(cluster, name) : NULL;
        if (cluster && !known)
            return br_fail(error, BR_ERROR_USAGE, "Slurm has no node '%s'%s%s", name,
                           partition ? " in the partition " : "", partition ? partition : "");
        if (!br_batch_add_node(batch, name, known ? known->partition : partition, known ? known->gpus : 0,
                               error))
            return FALSE;
        ((BrNode *)batch->nodes->pdata[i])->wanted = TRUE;
    }
    return TRUE;
}

static gboolean choose_nodes(BrBatch *batch, const BrFleetOptions *options, GError **error)
{
    const char *usual = g_getenv("SBATCH_PARTITION");
    const char *partition = options->partition || !usual || !*usual ? options->partition : usual;
    g_autoptr(GPtrArray) listed = options->nodelist ? br_hostlist_expand(options->nodelist, error) : NULL;
    if (options->nodelist && !listed)
        return FALSE;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GHashTable) cluster = br_slurm_check(&cause) ? br_slurm_nodes(partition, &cause) : NULL;
    if (cause && !(options->dry_run && listed)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (cause)
        br_print_warning("the nodes were not checked, and the scripts ask for no GPUs: %s", cause->message);
    g_autoptr(GPtrArray) names =
        listed ? g_ptr_array_ref(listed) : partition_members(cluster, partition, error);
    return names && add_nodes(batch, names, cluster, partition, error);
}

/* Why sbatch refused a job, if it took none; else NULL. */
static const char *total_refusal(const BrBatch *batch)
{
    const char *refusal = NULL;
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        if (node->job)
            return NULL;
        refusal = node->refused ? node->mishap : refusal;
    }
    return refusal;
}

static BrBatch *new_batch(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options,
                          GError **error)
{
    g_autoptr(BrBatch) batch = br_batch_new(order, br_plan_to_json(plan));
    g_autofree char *id_path =
        order->id ? br_identity_folder_path(order->result_path, order->id, error) : NULL;
    return (!order->id || id_path) && apply_options(batch, options, error) &&
                   choose_nodes(batch, options, error)
               ? g_steal_pointer(&batch)
               : NULL;
}

BrBatch *br_fleet_submit(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options,
                         GError **error)
{
    g_autoptr(BrBatch) batch = new_batch(order, plan, options, error);
    if (!batch)
        return NULL;
    g_autofree char *name = br_batch_job_name(batch);
    br_print_note("Submitting jobs named %s for %s", name, br_word_count(batch->nodes->len, "node").text);
    if (!br_batch_store(batch, error) || !br_dispatch(batch, !options->no_wait, error))
        return NULL;
    if (!total_refusal(batch))
        return g_steal_pointer(&batch);
    /* The options are wrong, most likely, and every later resume would try them again. */
    br_batch_discard(batch);
    br_fail(error, BR_ERROR_SYSTEM, "sbatch took no job, so nothing was stored: %s", total_refusal(batch));
    return NULL;
}

int br_fleet_run(const BrOrder *order, const BrPlan *plan, const BrFleetOptions *options, GError **error)
{
    g_autoptr(BrBatch) batch = (options->dry_run ? new_batch : br_fleet_submit)(order, plan, options, error);
    if (!batch)
        return BR_EXIT_FAILED;
    if (!options->dry_run)
        return br_batch_summarize(batch, options->json, error);
    br_script_print_all(batch, options->json);
    return BR_EXIT_OK;
}

/* Returns whether any node is wanted. */
static gboolean want_missing(BrBatch *batch, const BrResult *result, const char *id)
{
    const BrIdentity *chosen = id ? br_result_find_identity(result, id) : NULL;
    const BrNode *only = chosen ? br_batch_node_of(batch, chosen) : NULL;
    gboolean any = FALSE;
    br_node_status_read_all(batch, result);
    for (guint i = 0; i < batch->nodes->len; i++) {
        BrNode *node = batch->nodes->pdata[i];
        node->wanted = node->lack && (!id || (node == only && chosen->incomplete));
        if (node->wanted && !id) /* else `result` lacks the node's other identities */
            br_print_note("Resuming %s: %s", node->name, node->lack);
        any |= node->wanted;
    }
    return any;
}

/* `batch` is NULL if the file at `path` is damaged. Its identities are still the nodes', and must not be
 * finished on the login node. */
static void take_out_own(const char *path, const BrBatch *batch, GPtrArray *unfinished)
{
    guint kept = 0;
    for (guint i = 0; i < unfinished->len; i++) {
        BrIdentity *identity = unfinished->pdata[i];
        if (batch ? !br_batch_node_of(batch, identity) : !br_batch_path_is_of(path, identity))
            unfinished->pdata[kept++] = identity;
    }
    g_ptr_array_set_size(unfinished, (int)kept);
}

static int resume_batch(BrBatch *batch, const BrFleetOptions *options, GError **error)
{
    return br_slurm_check(error) && br_dispatch(batch, !options->no_wait, error)
               ? br_batch_summarize(batch, options->json, error)
               : BR_EXIT_FAILED;
}

gboolean br_fleet_resume(const char *result_path, const BrResult *result, const char *id,
                         GPtrArray *unfinished, const BrFleetOptions *options, BrFleetOutcome *outcome,
                         GError **error)
{
    g_autoptr(GPtrArray) paths = br_batch_list(result_path, error);
    if (!paths)
        return FALSE;
    *outcome = (BrFleetOutcome){.batches = paths->len};
    for (guint i = 0; i < paths->len && !br_interrupt_signal(); i++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(BrBatch) batch = br_batch_open(paths->pdata[i], &cause);
        if (batch && !apply_options(batch, options, error))
            return FALSE;
        take_out_own(paths->pdata[i], batch, unfinished);
        if (batch && !want_missing(batch, result, id))
            continue;
        const int code = batch ? resume_batch(batch, options, &cause) : BR_EXIT_FAILED;
        if (cause)
            br_print_error("%s", cause->message);
        outcome->code = MAX(outcome->code, code);
        outcome->resumed++;
    }
    return TRUE;
}
