/* Finds the values that should not be published. docs/findings.md states the rules. */
#pragma once

#include "result-store/analysis/finding.h"

/* Findings of the kinds impossible, underreported, failed, noisy and throttled: by identity, with the
 * impossible first. Fails only when the user's file of device limits cannot be read. */
BrFindings *br_audit(const BrResult *result, GError **error);

/* Flags each value that is impossible, underreported or noisy with that word. If the user's file of device
 * limits cannot be read, it does without and adds a warning to the result. */
void br_audit_mark(BrResult *result);
