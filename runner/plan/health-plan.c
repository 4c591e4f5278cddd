#include "runner/plan/health-plan.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/health/examinee.h"
#include "result-store/model/error.h"
#include "runner/plan/planner.h"
#include "runner/system/devices.h"

#define MEMORY_SHARE 0.25  /* of a burn-in */
#define SHORT_TEST_S 5     /* for a test with no duration: it may have to compile and tune its kernels */
#define CPU_PATIENCE_S 600 /* more: a CPU compiles slowly, shares its time, and does not hang */

typedef struct {
    const char *name;
    guint speed_trials;
    double patience_s;
} HealthLevel;

static const HealthLevel levels[] = {{"standard", 3, 90}, {"quick", 1, 15}};

static const HealthLevel *find_level(const char *name, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
        if (!name || g_str_equal(name, levels[i].name))
            return &levels[i];
    br_fail(error, BR_ERROR_USAGE, "--level takes quick or standard, not '%s'", name);
    return NULL;
}

/* A row's options leave out what is at its default, so the command line is what tells. */
static double duration_of(const BrJob *job)
{
    const char *setting = strstr(job->arguments, "duration=");
    return setting ? g_ascii_strtod(setting + strlen("duration="), NULL) : SHORT_TEST_S;
}

BrPlan *br_health_plan(const BrHealthSettings *settings, GError **error)
{
    const HealthLevel *level = find_level(settings->level, error);
    g_autofree char *suite = level ? g_strconcat("health-", level->name, NULL) : NULL;
    g_autoptr(BrSelection) selection = suite ? br_selection_new((char *[]){suite, NULL}, TRUE, error) : NULL;
    if (!selection)
        return NULL;
    const double memory_s = fmax(round(MEMORY_SHARE * settings->duration_s), 1);
    g_autofree char *memory = g_strdup_printf(BR_TEST_MEMORY ".duration=%.0f", memory_s);
    g_autofree char *burn =
        g_strdup_printf(BR_TEST_BURN ".duration=%.0f", fmax(settings->duration_s - memory_s, 1));
    char *const durations[] = {memory, burn, NULL};
    BrPlan *plan = br_plan_make(selection,
                                &(BrPlanSettings){.options = settings->duration_s > 0 ? durations : NULL,
                                                  .api = settings->api,
                                                  .trials = 1},
                                error);
    if (!plan)
        return NULL;
    plan->health = g_strdup(level->name);
    plan->any_api = !settings->api;
    plan->gpus = settings->gpus;
    const double patience_s = settings->patience_s > 0 ? settings->patience_s : level->patience_s;
    for (guint i = 0; i < plan->jobs->len; i++) {
        BrJob *job = plan->jobs->pdata[i];
        job->timeout_s = duration_of(job) + patience_s;
        if (g_str_equal(job->profile->name, BR_TEST_SPEED))
            job->trials = level->speed_trials;
    }
    char seconds[BR_NUMBER_SIZE];
    g_setenv("BENCHRUN_DEVICES_TIMEOUT", br_number_exact(SHORT_TEST_S + patience_s, seconds), FALSE);
    return plan;
}

BrPlan *br_health_plan_for(const BrPlan *plan, const BrDevice *device, GError **error)
{
    g_autoptr(json_t) json = br_plan_to_json(plan);
    br_json_set_text(json, "api", device->api);
    BrPlan *own = br_plan_from_json(json, error);
    for (guint i = 0; own && i < own->jobs->len; i++) {
        BrJob *job = own->jobs->pdata[i];
        job->timeout_s += br_device_is_cpu(device) ? CPU_PATIENCE_S : 0;
        if (br_device_is_cpu(device) && g_str_equal(job->profile->name, BR_TEST_BUS) && !job->unsupported)
            job->unsupported = g_strdup("a CPU has no bus to the host");
        if (!job->failure)
            job->failure = g_strdup(device->missing ? device->missing : device->unreachable);
    }
    return own;
}
