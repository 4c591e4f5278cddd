#include "runner/slurm/slurm-output.h"

#include <string.h>

/* The lines that have `count` fields between bars, each as a GStrv. Free text belongs in the last. */
static GPtrArray *split_rows(const char *output, guint count)
{
    g_autofree char *text = g_strdup(output);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    char *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        g_auto(GStrv) fields = g_strsplit(line, "|", (int)count);
        if (g_strv_length(fields) == count)
            g_ptr_array_add(rows, g_steal_pointer(&fields));
    }
    return rows;
}

static void node_free(gpointer data)
{
    BrSlurmNode *node = data;
    g_free(node->name);
    g_free(node->partition);
    g_free(node->fault);
    g_free(node);
}

/* From such as "gpu:a100:4(S:0,1),gpu:t4:1,mps:400". */
static guint count_gpus(const char *resources)
{
    g_auto(GStrv) items = g_strsplit(resources, ",", -1);
    guint total = 0;
    for (char **item = items; *item; item++) {
        (*item)[strcspn(*item, "(")] = '\0';
        guint64 count = 1;
        if (g_str_has_prefix(*item, "gpu:"))
            g_ascii_string_to_unsigned(strrchr(*item, ':') + 1, 10, 0, G_MAXUINT16, &count, NULL);
        else if (!g_str_equal(*item, "gpu"))
            continue;
        total += (guint)count;
    }
    return total;
}

/* A node that is reserved, rebooting or powered down to save energy can still get a job. */
static char *find_fault(const char *state, const char *reason)
{
    const gboolean silent = strchr(state, '*') != NULL;
    const gboolean out = g_regex_match_simple("^(down|drain|fail|inval|future)[a-z]*[^@^]?$", state, 0, 0);
    if (!out && !silent)
        return NULL;
    g_autofree char *word = out ? g_strndup(state, strspn(state, G_CSET_a_2_z)) : g_strdup("not responding");
    return *reason && !g_str_equal(reason, "none") ? g_strdup_printf("%s (%s)", word, reason)
                                                   : g_strdup(word);
}

GHashTable *br_slurm_read_nodes(const char *text)
{
    enum {
        NAME,
        PARTITION,
        STATE,
        RESOURCES,
        REASON,
        FIELDS
    };
    g_autoptr(GPtrArray) rows = split_rows(text, FIELDS);
    GHashTable *nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, node_free);
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        const gboolean in_default = g_str_has_suffix(row[PARTITION], "*");
        if (!in_default && g_hash_table_contains(nodes, row[NAME]))
            continue;
        BrSlurmNode *node = g_new(BrSlurmNode, 1);
        *node = (BrSlurmNode){g_strdup(row[NAME]), g_strndup(row[PARTITION], strcspn(row[PARTITION], "*")),
                              in_default, count_gpus(row[RESOURCES]), find_fault(row[STATE], row[REASON])};
        g_hash_table_replace(nodes, node->name, node);
    }
    return nodes;
}

static const struct {
    const char *state;
    BrJobPhase phase;
    const char *mishap;
} states[] = {
    {"PENDING", BR_JOB_PENDING, NULL},
    {"COMPLETING", BR_JOB_ENDING, NULL},
    {"COMPLETED", BR_JOB_ENDED, NULL},
    {"FAILED", BR_JOB_ENDED, "failed"},
    {"CANCELLED", BR_JOB_ENDED, "was cancelled"},
    {"TIMEOUT", BR_JOB_ENDED, "ran out of time"},
    {"DEADLINE", BR_JOB_ENDED, "missed its deadline"},
    {"OUT_OF_MEMORY", BR_JOB_ENDED, "ran out of memory"},
    {"PREEMPTED", BR_JOB_ENDED, "was preempted"},
    {"NODE_FAIL", BR_JOB_ENDED, "ended when the node went down"},
    {"BOOT_FAIL", BR_JOB_ENDED, "ended because the node did not boot"},
    {NULL, BR_JOB_RUNNING, NULL}, /* also suspended, configuring, ... */
};

static gsize state_index(const char *state)
{
    gsize index = 0;
    while (states[index].state && !g_str_equal(states[index].state, state))
        index++;
    return index;
}

static void job_free(gpointer data)
{
    BrSlurmJob *job = data;
    g_free(job->id);
    g_free(job->name);
    g_free(job->node);
    g_free(job->state);
    g_free(job->reason);
    g_free(job);
}

GPtrArray *br_slurm_read_jobs(const char *text)
{
    enum {
        ID,
        STATE,
        NODE,
        REASON,
        NAME,
        FIELDS
    };
    g_autoptr(GPtrArray) rows = split_rows(text, FIELDS);
    GPtrArray *jobs = g_ptr_array_new_with_free_func(job_free);
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        BrSlurmJob *job = g_new(BrSlurmJob, 1);
        *job =
            (BrSlurmJob){g_strdup(row[ID]),    g_strdup(row[NAME]),   g_strdup(row[NODE]),
                         g_strdup(row[STATE]), g_strdup(row[REASON]), states[state_index(row[STATE])].phase};
        g_ptr_array_add(jobs, job);
    }
    return jobs;
}

const char *br_slurm_job_mishap(const BrSlurmJob *job)
{
    return states[state_index(job->state)].mishap;
}

gboolean br_slurm_job_is_stuck(const BrSlurmJob *job)
{
    /* A limit for each job or node never lifts, unlike those on what a user or a group holds at once. */
    static const char hopeless[] = "^(BadConstraints|DependencyNeverSatisfied|Invalid(Account|QOS)|Partition("
                                   "Config|NodeLimit|TimeLimit)|"
                                   "MaxMemPerLimit|QOSMin.*|(QOS|Assoc)Max.*Per(Job|Node)(Limit)?)$";
    return job->phase == BR_JOB_PENDING && g_regex_match_simple(hopeless, job->reason, G_REGEX_RAW, 0);
}
