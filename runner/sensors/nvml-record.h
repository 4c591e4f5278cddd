/* An NVIDIA card's own record. Each function takes a probe from br_probe_open_nvml(). */
#pragma once

#include "result-store/model/card-record.h"
#include "runner/sensors/probe.h"

/* Sets those of the BR_CARD_FIGURES `figures` that the card tells, and adds to `record` the events since the
 * last call. */
void br_nvml_read_card(BrProbe *probe, double *figures, BrCardRecord *record);

/* Sets those of the BR_LINK_FIGURES `link` that it tells, as they are now. */
void br_nvml_read_link(BrProbe *probe, double *link);
