/* Runs a plan on a device into an identity. */
#pragma once

#include "runner/plan/plan.h"

/* Runs the trials that the identity's journals lack, as a new attempt. `device` is one of br_devices_list(),
 * or NULL. A test that fails is a result like any other, so an error means that results cannot be stored.
 * It returns early, with no error, when br_interrupt_signal() is set. `name` is as for br_display_init(). */
gboolean br_execute(const BrPlan *plan, const json_t *device, const char *identity_path, const char *name,
                    GError **error);
