#include "runner/run/schedule-rounds.h"

#include "runner/trial/hooks.h"

/* A job runs only while it is behind the round, which also puts a resumed run back in step. One with hooks
 * runs all its trials together, since its pre.sh may change the machine for the others. */
gboolean br_schedule_rounds(BrSession *session, GError **error)
{
    const GPtrArray *jobs = session->plan->jobs;
    for (guint round = 1, open = jobs->len; open > 0; round++) {
        open = 0;
        for (guint i = 0; i < jobs->len; i++) {
            const gboolean together =
                br_session_has_next(session, i) && br_hooks_exist(((const BrJob *)jobs->pdata[i])->profile);
            while (br_session_has_next(session, i) && (together || br_session_done(session, i) < round))
                if (!br_session_step(session, i, error))
                    return FALSE;
            open += br_session_has_next(session, i);
        }
    }
    return TRUE;
}
