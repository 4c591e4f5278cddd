/* A batch is an order for many nodes. It is stored in its result before the first job is submitted, so a node
 * that never reports is still known. docs/clusters.md gives the files. */
#pragma once

#include "runner/run/order.h"

typedef struct {
    char *name;
    char *partition; /* or NULL */
    guint gpus;      /* that Slurm has configured for it */

    /* The rest is not stored. */
    gboolean wanted;  /* this command is to see that it has a job, and report on it */
    char *job;        /* the id of that job, or NULL */
    gboolean live;    /* the job is pending or running */
    char *mishap;     /* why it got no job, or how that ended if not well; or NULL */
    gboolean refused; /* by sbatch, and not for the submit limit */
    /* From br_node_status_read_all(). */
    guint finished;         /* identities */
    guint failed;           /* of those, with a failed row or nothing measured */
    char *lack;             /* what is missing; NULL if nothing is */
    gboolean short_of_gpus; /* it found fewer than Slurm lists, or than a peer found */
} BrNode;

typedef struct {
    BrOrder order;
    json_t *plan;                /* as it is stored: only the nodes load its profiles */
    const char *api, *directory; /* of that plan; may be NULL */
    GPtrArray *options;          /* of char *: the user's words for sbatch */
    guint max_jobs;              /* in the queue at once, or 0 */
    GPtrArray *nodes;            /* of BrNode */
    GHashTable *by_name;         /* the same */
    char *path;
    char *folder; /* of scripts, logs and the nodes' reports */
    /* Private. */
    json_t *stored_order;
    char *result_path;
} BrBatch;

/* With no nodes yet. It copies `order`, which must have a token, and takes `plan`. */
BrBatch *br_batch_new(const BrOrder *order, json_t *plan);
void br_batch_free(BrBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrBatch, br_batch_free)

/* Fails unless the names are plain words. */
gboolean br_batch_add_node(BrBatch *batch, const char *name, const char *partition, guint gpus,
                           GError **error);

gboolean br_batch_store(const BrBatch *batch, GError **error);

/* Takes back br_batch_store(), for a batch that never had a job. */
void br_batch_discard(const BrBatch *batch);

BrBatch *br_batch_open(const char *path, GError **error);

/* The paths (char *) of a result's batches. */
GPtrArray *br_batch_list(const char *result_path, GError **error);

/* The node that made `identity`, or NULL if it is not of this batch. */
BrNode *br_batch_node_of(const BrBatch *batch, const BrIdentity *identity);

/* Whether the name of the file at `path` says that its batch made `identity`. */
gboolean br_batch_path_is_of(const char *path, const BrIdentity *identity);

/* A node's file in the batch's folder. */
char *br_batch_file(const BrBatch *batch, const char *node, const char *extension);

/* What all its jobs are called, and no others. */
char *br_batch_job_name(const BrBatch *batch);

/* Whether it is for every GPU of each node, rather than one device or none. */
gboolean br_batch_wants_all_gpus(const BrBatch *batch);
