/* How benchruns on one machine see each other at work on a device, whoever runs them and whatever the device.
 * Nothing waits, and nothing is left behind when a process dies. */
#pragma once

#include "result-store/model/device.h"

typedef struct {
    int file; /* -1 when no presence could be shown */
    gint64 place;
} BrPresence;

/* Shows that this process works on `device`, or on the processor for NULL, until the presence is cleared. */
BrPresence br_presence_show(const BrDevice *device);
void br_presence_clear(BrPresence *presence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrPresence, br_presence_clear)

/* Whether another presence is shown on the same device now. */
gboolean br_presence_sees_another(const BrPresence *presence);
