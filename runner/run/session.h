/* A session runs the plan of one identity, a trial at a time, and journals each. A schedule opens it, chooses
 * which job steps next, and closes it, so one schedule can drive several sessions.
 *
 * A test that fails is a result like any other: an error means that results cannot be stored. Once
 * br_interrupt_signal() is set no job has a next trial, and the one under way is dropped. */
#pragma once

#include "result-store/store/identity-folder.h"
#include "result-store/store/journal.h"
#include "runner/run/executor.h"
#include "runner/run/stopping.h"
#include "runner/system/lease.h"

typedef struct {
    BrIdentityFolder *folder;
    BrLease *lease; /* of that folder */
    BrPlan *plan;
    BrDevice *device; /* or NULL */
    gboolean resumed;

    /* The rest is private, and set while the session is open. */
    BrExecutor *executor;
    BrDisplay *display;
    BrJournal *journal;
    GPtrArray *tallies; /* of BrTally, one for each job */
    GPtrArray *notes;   /* of json_t, likewise */
    BrOutlook outlook;
    double earlier_s;
} BrSession;

/* Takes `folder`, and a reference to `plan` and to `device`, which may be NULL. Fails while another session
 * of that identity exists, on whatever host. */
BrSession *br_session_new(BrIdentityFolder *folder, BrPlan *plan, BrDevice *device, GError **error);
void br_session_free(BrSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrSession, br_session_free)

/* An empty list that frees its sessions. */
GPtrArray *br_sessions_new(void);

/* Reads what earlier attempts have done, starts a new journal, ends the jobs that cannot run and prepares the
 * others. Takes `executor`, and borrows `display`. Call br_session_close() even if it fails. */
gboolean br_session_open(BrSession *session, BrExecutor *executor, BrDisplay *display, GError **error);

/* The trials that the job has had, and whether the stopping rule gives it another. */
guint br_session_done(const BrSession *session, guint job);
gboolean br_session_has_next(const BrSession *session, guint job);

/* Runs the job's next trial and stores it. */
gboolean br_session_step(BrSession *session, guint job, GError **error);

/* The same for an identity with a pairing. The trial gets this `number`, and is for those of the job's
 * planned rows that are `wanted`. A job's first trial is a warm-up, and its hooks begin and end with every
 * trial, since the other sides run in between. */
gboolean br_session_step_paired(BrSession *session, guint job, guint number, const gboolean *wanted,
                                GError **error);

const BrTally *br_session_tally(const BrSession *session, guint job);

/* How long the earlier attempts went on, and the time of all the trials so far. */
double br_session_earlier_seconds(const BrSession *session);
double br_session_trial_seconds(const BrSession *session);

/* If all has gone `well`, it journals whether the plan is finished. Returns whether all has still gone well.
 */
gboolean br_session_close(BrSession *session, gboolean well, GError **error);
