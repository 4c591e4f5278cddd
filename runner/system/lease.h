/* A lease shows that a command is writing in a folder of the store. It is a hidden file whose time is renewed
 * every second, so it takes no lock, can be seen from every host, and lapses when its holder dies. Finding
 * out whether another's lease is alive takes up to a second, and up to ten after its machine has gone down.
 */
#pragma once

#include <glib.h>

typedef struct BrLease BrLease;

/* If another command holds the lease, this waits for it when `patient`, and otherwise fails with
 * BR_ERROR_EXISTS. Processes that are forked later share the lease. */
BrLease *br_lease_take(const char *folder, gboolean patient, GError **error);
void br_lease_free(BrLease *lease);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrLease, br_lease_free)

/* Fails if the folder has been moved or deleted, or another command has taken the holder for dead. */
gboolean br_lease_check(const BrLease *lease, GError **error);

/* Fails with BR_ERROR_EXISTS if a command holds the lease of `folder`, or of a folder in it. */
gboolean br_lease_check_none(const char *folder, GError **error);
