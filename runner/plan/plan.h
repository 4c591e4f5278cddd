/* What a run is to do. The plan is stored before the first trial, and with the profiles it is all that
 * `resume` needs. It names no device, so one plan serves many. */
#pragma once

#include "runner/profile/profile.h"

#define BR_MAX_GPUS 1024 /* in one machine */

/* One profile with one combination of options: a command that is run once per trial. */
typedef struct {
    BrProfile *profile;
    char *arguments;        /* shell text: all that follows the executable */
    char *option_arguments; /* the options' part of it */
    char *description;      /* of the combination; may be empty */
    char *implied;          /* the entries that the user did not name, see requirements.h; or NULL */
    char *unsupported;      /* why it cannot run, if the plan alone shows that; or NULL */
    char *failure;          /* why it failed before it could begin; or NULL */
    BrCurvePoint *point;    /* its place in a sweep of an option, see sweep.h; or NULL */
    guint occurrence;       /* tells apart jobs that are described alike */
    guint trials;
    gboolean fixed; /* no trial is added to those */
    double timeout_s;
    gboolean ignore_dependencies; /* the profile's SystemDependencies */
    gboolean ignore_exit_status;
    guint rerun;   /* the number of the rerun that has added it, or 0 */
    guint repeats; /* then, the index of the first run's job that it measures again */
    /* The rows (BrRow) of a JSON-lines profile, and the key (char *) that the program prints for each.
     * Other profiles' rows are known only from their logs. */
    GPtrArray *rows;
    GPtrArray *keys;
} BrJob;

typedef struct {
    char *api; /* NULL when no device is used */
    gboolean quick;
    gboolean power;  /* kernels are kept running long enough for a power reading */
    char *directory; /* where the command was given */
    char *retune;    /* with --retune, a word that marks the shapes which this run has tuned; else NULL */
    gboolean tunes_by_device; /* it shares no tuned shape with other devices of the same model */
    char *health;     /* the level, in a plan of `health`; else NULL. The next two are for that alone */
    gboolean any_api; /* each device takes its own, whatever `api` is */
    guint gpus;       /* that a machine should have, or 0 */
    json_t *given_variables; /* by --env, or NULL */
    json_t
        *variables; /* all that the tests run with; see variables.h. The identity stores them, not the plan */
    GPtrArray *jobs; /* of BrJob */
} BrPlan;

BrJob *br_job_new(BrProfile *profile);
void br_job_free(BrJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrJob, br_job_free)

/* The profile's name and the job's description. */
char *br_job_label(const BrJob *job);

/* A row of this job, with what all of its rows share filled in. */
BrRow *br_job_new_row(const BrJob *job, const char *description, const char *unit, BrProportion proportion,
                      gboolean quick);

/* Why this machine cannot run the job, or NULL. */
char *br_job_obstacle(const BrJob *job);

BrPlan *br_plan_new(void);
BrPlan *br_plan_ref(BrPlan *plan);
void br_plan_unref(BrPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrPlan, br_plan_unref)

/* The text of --command, or NULL for a plan of profiles. */
const char *br_plan_command(const BrPlan *plan);

/* Fails the jobs that use a device, and leaves a plan that needs none. Returns FALSE, and changes nothing, if
 * all of them use one. */
gboolean br_plan_drop_device(BrPlan *plan, const char *reason);

BrJob *br_job_copy(const BrJob *job);

json_t *br_job_to_json(const BrJob *job);
json_t *br_plan_to_json(const BrPlan *plan);

/* Loads the profiles again, and fails if one has gone or now measures differently. */
BrPlan *br_plan_from_json(const json_t *json, GError **error);
