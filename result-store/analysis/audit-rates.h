/* The part of the audit that judges rates: against limits, against any hardware, and against each other. */
#pragma once

#include "result-store/analysis/device-limits.h"
#include "result-store/analysis/finding.h"
#include "result-store/model/index.h"

typedef struct BrRateAudit BrRateAudit;

/* Borrows both. */
BrRateAudit *br_rate_audit_new(const BrIndex *index, const BrDeviceLimits *table);
void br_rate_audit_free(BrRateAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrRateAudit, br_rate_audit_free)

/* Adds the impossible values of one identity, then its underreported ones, and counts each of its values in
 * the coverage, which `findings` must have. */
void br_rate_audit_check(const BrRateAudit *audit, const BrIdentity *identity, BrFindings *findings);

/* Gives each of the identity's values that states no limit the one that is known for it. */
void br_rate_audit_add_limits(const BrRateAudit *audit, const BrIdentity *identity);
