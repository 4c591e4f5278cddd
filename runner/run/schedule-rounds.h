/* The schedule of one identity: trials go round the jobs in turn, so that drift shows as spread. */
#pragma once

#include "runner/run/session.h"

/* Steps an open session until no job has a next trial. */
gboolean br_schedule_rounds(BrSession *session, GError **error);
