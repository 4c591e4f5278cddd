#include "runner/slurm/dispatch.h"

#include <signal.h>
#include <string.h>

#include "result-store/model/word.h"
#include "result-store/store/files.h"
#include "runner/slurm/script.h"
#include "runner/slurm/slurm.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"

/* The controller is asked ever less often, so a run is never drawn out by more than a tenth. */
#define SHORTEST_PAUSE_US (G_TIME_SPAN_SECOND / 4)
#define LONGEST_PAUSE_US (30 * G_TIME_SPAN_SECOND)
#define PAUSES_PER_ELAPSED 10
#define OUTAGE_MINUTES 15 /* enough for a controller to restart, or its backup to take over */

typedef struct {
    BrBatch *batch;
    char *job_name;
    GHashTable *own;  /* the set of the BrNode whose job this command submitted */
    guint site_limit; /* on all of the user's jobs */
    char *progress;   /* as last shown */
    /* As of the last look at the queue, and the submissions since. */
    guint user_jobs;
    guint pending;
    guint running;
    char *pending_reason;
} Dispatcher;

static void dispatcher_clear(Dispatcher *dispatcher)
{
    g_free(dispatcher->job_name);
    g_hash_table_unref(dispatcher->own);
    g_free(dispatcher->progress);
    g_free(dispatcher->pending_reason);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dispatcher, dispatcher_clear)

static gboolean is_waiting(const BrNode *node)
{
    return node->wanted && !node->job && !node->mishap;
}

/* Takes `mishap`, which may be NULL. */
static void settle(BrNode *node, char *mishap)
{
    node->live = FALSE;
    node->mishap = mishap;
    if (mishap)
        br_print_note("%s: %s", node->name, mishap);
}

/* Takes `id`. */
static void attach(BrNode *node, char *id)
{
    node->job = id;
    node->live = TRUE;
    g_clear_pointer(&node->mishap, g_free);
}

/* Jobs by id. A job of this batch that no node knows of is adopted: an earlier command left it, or sbatch
 * lost the controller's answer. */
static GHashTable *take_stock(Dispatcher *dispatcher, const GPtrArray *jobs)
{
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
    dispatcher->user_jobs = dispatcher->pending = dispatcher->running = 0;
    for (guint i = 0; i < jobs->len; i++) {
        BrSlurmJob *job = jobs->pdata[i];
        g_hash_table_insert(by_id, job->id, job);
        dispatcher->user_jobs += job->phase != BR_JOB_ENDED;
        BrNode *node = g_hash_table_lookup(dispatcher->batch->by_name, job->node);
        if (node && node->wanted && !node->job && job->phase < BR_JOB_ENDING &&
            g_str_equal(job->name, dispatcher->job_name))
            attach(node, g_strdup(job->id));
    }
    return by_id;
}

static char *fault_of(GHashTable *cluster, const BrNode *node)
{
    const BrSlurmNode *known = g_hash_table_lookup(cluster, node->name);
    if (!known)
        return g_strdup("Slurm no longer has this node");
    return known->fault ? g_strconcat("the node is ", known->fault, NULL) : NULL;
}

/* `job` is NULL once Slurm has forgotten it. One that would be pending for ever is added to `doomed`. */
static void follow(Dispatcher *dispatcher, BrNode *node, const BrSlurmJob *job, GHashTable *cluster,
                   GPtrArray *doomed)
{
    if (!job || job->phase == BR_JOB_ENDED) {
        const char *mishap = job ? br_slurm_job_mishap(job) : NULL;
        settle(node, mishap ? g_strdup_printf("job %s %s", node->job, mishap) : NULL);
        return;
    }
    char *fault = cluster && job->phase != BR_JOB_RUNNING ? fault_of(cluster, node) : NULL;
    if (!fault && br_slurm_job_is_stuck(job))
        fault = g_strdup_printf("job %s could never start (%s)", node->job, job->reason);
    if (fault) {
        settle(node, fault);
        g_ptr_array_add(doomed, node->job);
    } else if (job->phase != BR_JOB_PENDING) {
        dispatcher->running++;
    } else if (dispatcher->pending++ == 0 && !g_str_equal(job->reason, "None")) {
        dispatcher->pending_reason = g_strdup(job->reason);
    }
}

/* Slurm itself ends a running job whose node goes down, but not one that is pending or being stopped. */
static gboolean needs_node_states(const BrBatch *batch, GHashTable *jobs)
{
    for (guint i = 0; i < batch->nodes->len; i++) {
        const BrNode *node = batch->nodes->pdata[i];
        const BrSlurmJob *job = node->live ? g_hash_table_lookup(jobs, node->job) : NULL;
        if (is_waiting(node) || (job && (job->phase == BR_JOB_PENDING || job->phase == BR_JOB_ENDING)))
            return TRUE;
    }
    return FALSE;
}

static void cancel(const GPtrArray *ids)
{
    g_autoptr(GError) cause = NULL;
    if (!br_slurm_cancel(ids, &cause))
        br_print_warning("some jobs may not have been cancelled: %s", cause->message);
}

static gboolean look(Dispatcher *dispatcher, GError **error)
{
    g_autoptr(GPtrArray) jobs = br_slurm_jobs(error);
    if (!jobs)
        return FALSE;
    g_autoptr(GHashTable) by_id = take_stock(dispatcher, jobs);
    const gboolean needed = needs_node_states(dispatcher->batch, by_id);
    g_autoptr(GHashTable) cluster = needed ? br_slurm_nodes(NULL, error) : NULL;
    if (needed && !cluster)
        return FALSE;
    g_clear_pointer(&dispatcher->pending_reason, g_free);
    g_autoptr(GPtrArray) doomed = g_ptr_array_new();
    for (guint i = 0; i < dispatcher->batch->nodes->len; i++) {
        BrNode *node = dispatcher->batch->nodes->pdata[i];
        if (node->live)
            follow(dispatcher, node, g_hash_table_lookup(by_id, node->job), cluster, doomed);
        else if (is_waiting(node))
            settle(node, fault_of(cluster, node));
    }
    cancel(doomed);
    return TRUE;
}

/* Returns FALSE if the queue has no room for now. */
static gboolean submit(Dispatcher *dispatcher, BrNode *node)
{
    g_autofree char *path = br_batch_file(dispatcher->batch, node->name, "sh");
    g_autofree char *script = br_script_text(dispatcher->batch, node);
    g_auto(GStrv) words = br_script_command(dispatcher->batch, node);
    g_autoptr(GError) cause = NULL;
    gboolean full = FALSE;
    char *id =
        br_file_replace(path, script, strlen(script), &cause) ? br_slurm_submit(words, &full, &cause) : NULL;
    g_hash_table_add(dispatcher->own, node);
    if (id) {
        attach(node, id);
        dispatcher->user_jobs++;
        dispatcher->pending++;
        return TRUE;
    }
    /* With none of the user's jobs in the queue, no room is going to be made. */
    if (full && dispatcher->user_jobs > 0)
        return FALSE;
    node->refused = !full;
    node->mishap = g_strdup(cause->message);
    return TRUE;
}

/* The site's limit may be that of another account, so it never holds back the batch's only job. */
static gboolean has_room(const Dispatcher *dispatcher)
{
    const guint live = dispatcher->pending + dispatcher->running, most = dispatcher->batch->max_jobs;
    return live == 0 || (dispatcher->user_jobs < dispatcher->site_limit && (most == 0 || live < most));
}

/* Returns how many nodes still wait for room. */
static guint submit_all(Dispatcher *dispatcher)
{
    guint waiting = 0;
    for (guint i = 0; i < dispatcher->batch->nodes->len; i++) {
        BrNode *node = dispatcher->batch->nodes->pdata[i];
        if (is_waiting(node))
            waiting +=
                waiting > 0 || br_interrupt_signal() || !has_room(dispatcher) || !submit(dispatcher, node);
    }
    return waiting;
}

static void show_progress(Dispatcher *dispatcher, guint waiting)
{
    guint wanted = 0;
    for (guint i = 0; i < dispatcher->batch->nodes->len; i++)
        wanted += ((const BrNode *)dispatcher->batch->nodes->pdata[i])->wanted;
    GString *line = g_string_new(NULL);
    g_string_printf(line, "[%u/%u] %u running, %u pending",
                    wanted - dispatcher->running - dispatcher->pending - waiting, wanted, dispatcher->running,
                    dispatcher->pending);
    if (dispatcher->pending_reason)
        g_string_append_printf(line, " (%s)", dispatcher->pending_reason);
    if (waiting > 0)
        g_string_append_printf(line, ", %u held back by the submit limit", waiting);
    if (g_strcmp0(line->str, dispatcher->progress) != 0)
        br_print_note("%s", line->str);
    g_free(dispatcher->progress);
    dispatcher->progress = g_string_free(line, FALSE);
}

static void pause_after(gint64 start_us)
{
    const gint64 now_us = g_get_monotonic_time();
    const gint64 end_us =
        now_us + CLAMP((now_us - start_us) / PAUSES_PER_ELAPSED, SHORTEST_PAUSE_US, LONGEST_PAUSE_US);
    while (!br_interrupt_signal() && g_get_monotonic_time() < end_us)
        g_usleep(BR_TICK_MS * G_TIME_SPAN_MILLISECOND);
}

/* Looks again until Slurm answers. */
static gboolean look_patiently(Dispatcher *dispatcher, GError **error)
{
    const gint64 start_us = g_get_monotonic_time();
    for (gboolean warned = FALSE;; warned = TRUE) {
        g_autoptr(GError) cause = NULL;
        if (look(dispatcher, &cause) || br_interrupt_signal())
            return TRUE;
        if (g_get_monotonic_time() - start_us > OUTAGE_MINUTES * G_TIME_SPAN_MINUTE) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (!warned)
            br_print_warning("%s; trying again for %d minutes", cause->message, OUTAGE_MINUTES);
        pause_after(start_us);
    }
}

static void cancel_own(Dispatcher *dispatcher)
{
    g_autoptr(GPtrArray) jobs = br_slurm_jobs(NULL);
    if (jobs)
        g_hash_table_unref(take_stock(dispatcher, jobs));
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < dispatcher->batch->nodes->len; i++) {
        BrNode *node = dispatcher->batch->nodes->pdata[i];
        if (node->live && g_hash_table_contains(dispatcher->own, node)) {
            g_ptr_array_add(ids, node->job);
            node->live = FALSE;
        }
    }
    if (ids->len > 0)
        br_print_note("Cancelling %s.", br_word_count(ids->len, "job").text);
    cancel(ids);
}

static gboolean drive(Dispatcher *dispatcher, gboolean wait, GError **error)
{
    const gint64 start_us = g_get_monotonic_time();
    for (gboolean ok = look(dispatcher, error); ok; ok = look_patiently(dispatcher, error)) {
        const guint waiting = submit_all(dispatcher);
        if (!wait || br_interrupt_signal())
            return TRUE;
        show_progress(dispatcher, waiting);
        if (waiting + dispatcher->pending + dispatcher->running == 0)
            return TRUE;
        pause_after(start_us);
        if (br_interrupt_signal())
            return TRUE;
    }
    return FALSE;
}

gboolean br_dispatch(BrBatch *batch, gboolean wait, GError **error)
{
    br_interrupt_catch();
    g_auto(Dispatcher) dispatcher = {.batch = batch,
                                     .job_name = br_batch_job_name(batch),
                                     .own = g_hash_table_new(NULL, NULL),
                                     .site_limit = br_slurm_submit_limit()};
    const gboolean ok = br_folder_make(batch->folder, error) && drive(&dispatcher, wait, error);
    if (br_interrupt_signal() && br_interrupt_signal() != SIGHUP)
        cancel_own(&dispatcher);
    br_interrupt_release();
    if (!ok)
        g_prefix_error(error, "any jobs run on, and 'benchrun resume' takes them up after this error: ");
    return ok;
}
