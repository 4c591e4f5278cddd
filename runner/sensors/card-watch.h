/* Takes a card's own record around a trial. It calls into the driver, so only the sampler's process uses it.
 */
#pragma once

#include "result-store/model/card-record.h"
#include "runner/sensors/probe.h"

typedef struct {
    BrProbe *nvml;   /* or NULL */
    const char *pci; /* as sysfs spells it, or NULL */

    /* Private. */
    gboolean watching;
    BrCardRecord record;
} BrCardWatch;

/* Call these before the program starts, often while it runs, and when it has ended. Polling does nothing at
 * any other time. */
void br_card_watch_begin(BrCardWatch *watch);
void br_card_watch_poll(BrCardWatch *watch);
BrCardRecord br_card_watch_end(BrCardWatch *watch);
