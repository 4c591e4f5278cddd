/* Finds the values that should not be published. docs/findings.md states the rules. */
#pragma once

#include "result-store/analysis/finding.h"

/* Findings of the kinds impossible, underreported, failed, noisy and throttled: by identity, with the
 * impossible first. Fails only when the user's file of device limits cannot be read; slips in that file
 * become warnings of the result. */
BrFindings *br_audit(BrResult *result, GError **error);

/* Likewise, but it does without a file that cannot be read, and adds a warning to the result. */
BrFindings *br_audit_or_warn(BrResult *result);

/* Gives each value that states no limit the one that is known for its device. It warns in the same way. */
void br_audit_add_limits(BrResult *result);

/* Flags each value that was found impossible, underreported or noisy with that word. */
void br_audit_flag(const BrFindings *findings);

/* Flags what br_audit_or_warn() finds. */
void br_audit_mark(BrResult *result);
