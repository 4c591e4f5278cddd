/* A profile's support-check.sh, pre.sh, interim.sh and post.sh. */
#pragma once

#include "runner/trial/stage.h"

typedef struct {
    const BrStage *stage;
    const BrJob *job;
    GPtrArray *lingering; /* of BrProcess: the servers that hooks have started live until this is freed */
    GString *log;         /* takes what they print */
} BrHooks;

/* Whether the profile has hooks around its trials, which must then run together. */
gboolean br_hooks_exist(const BrProfile *profile);

/* Each returns NULL, or why the job is to be given up.
 *
 * Before the first trial: support-check.sh, then pre.sh. */
BrValue *br_hooks_begin(const BrHooks *hooks);
BrValue *br_hooks_between(const BrHooks *hooks);

/* post.sh undoes what pre.sh did, so it runs even after an interrupt. */
BrValue *br_hooks_end(const BrHooks *hooks);
