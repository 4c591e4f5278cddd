/* Whether a trial had its device to itself. */
#pragma once

#include "result-store/store/trial.h"
#include "runner/system/presence.h"
#include "runner/trial/stage.h"

typedef struct {
    char *sign; /* the first that showed another user of the device, or NULL */

    /* Private: */
    const BrStage *stage;
    gboolean surveys;
    BrPresence presence;
} BrSharing;

/* Call these just before the program starts, often while it runs, and when it has ended. The last flags the
 * trial's figures if there was a sign. With `has_server`, a hook has left a process running, which may be on
 * the device and cannot be told from a stranger. */
BrSharing br_sharing_begin(const BrStage *stage, const BrDevice *device, gboolean has_server);
void br_sharing_poll(BrSharing *sharing);
void br_sharing_end(BrSharing *sharing, BrTrial *trial);

void br_sharing_clear(BrSharing *sharing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrSharing, br_sharing_clear)
