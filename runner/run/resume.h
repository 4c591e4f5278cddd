/* Going on with runs that were cut off. */
#pragma once

#include "runner/run/session.h"

/* Takes `folder`, and loads its stored plan. Fails unless this machine has the identity's device and driver,
 * or with no device its processor. */
BrSession *br_session_reopen(BrIdentityFolder *folder, GError **error);

/* Whether it was measured on this host, or does not say where. */
gboolean br_identity_is_of_this_host(const BrIdentity *identity);

/* Reopens it in order to finish it. */
BrSession *br_resume_session(BrIdentityFolder *folder, GError **error);

/* The same for an identity of the result at `result_path`. */
BrSession *br_resume_identity(const char *result_path, const BrIdentity *identity, GError **error);

/* Finishes `identities` (of BrIdentity) here, prints one report of them all, and returns the exit code. Those
 * that began together go on together. One that cannot go on is reported, and does not hold up the others. */
int br_resume_identities(const char *result_path, const GPtrArray *identities, gboolean json, GError **error);
