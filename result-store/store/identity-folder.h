/* One identity on disk: a folder with identity.json, which only a rerun adds to, and the journals and logs of
 * its run. */
#pragma once

#include "result-store/model/identity.h"
#include "result-store/store/journal.h"

/* Members of a job that a rerun has added to the plan: the rerun's number, from 1, and the index of the first
 * run's job whose rows, or some of them, it measures again. */
#define BR_JOB_RERUN "rerun"
#define BR_JOB_REPEATS "repeats"

typedef struct {
    char *path; /* the folder; its name gives the id */
    BrIdentity *identity;
    /* All of identity.json. A run has "plan": {"jobs": [{"test": NAME, "rows": [METRIC, ...], ...}], ...},
     * whose other members are the runner's. An import has "metrics": [METRIC with "value", ...]. */
    json_t *content;
} BrIdentityFolder;

/* Makes the identity in the folder of a result, which is made too if need be. It appears whole or not at all.
 * `content` gives the members of identity.json beside the format, time and system. A NULL `id` takes the next
 * free letter; one that is taken fails with BR_ERROR_EXISTS. `identity->id` is not used. */
BrIdentityFolder *br_identity_folder_create(const char *result_path, const char *id,
                                            const BrIdentity *identity, json_t *content, GError **error);

/* Fails with BR_ERROR_SYSTEM for a format version that is too new, and BR_ERROR_INPUT for damage. */
BrIdentityFolder *br_identity_folder_open(const char *path, GError **error);
void br_identity_folder_free(BrIdentityFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrIdentityFolder, br_identity_folder_free)

/* The folder that the identity has or would have; NULL with a usage error when `id` cannot name one. */
char *br_identity_folder_path(const char *result_path, const char *id, GError **error);

/* When the identity was made, which gives its place in the result; G_MAXINT64 when that cannot be read. */
gint64 br_identity_folder_created_us(const char *path);

/* Whether `path` is the folder of an identity. */
gboolean br_identity_folder_exists(const char *path);

/* Whether `progress`, which is the folder's, completes its plan and every rerun. */
gboolean br_identity_folder_is_finished(const BrIdentityFolder *folder, const BrProgress *progress);

/* Adds a rerun's `jobs` to the stored plan, and `record` to the identity's details under "reruns", in one
 * step. Fails if another rerun has come in since `folder` was opened. */
gboolean br_identity_folder_add_rerun(BrIdentityFolder *folder, json_t *jobs, json_t *record, GError **error);
