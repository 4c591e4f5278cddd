#include "runner/run/executor.h"

#include "runner/profile/install.h"
#include "runner/system/interrupt.h"
#include "runner/system/scratch.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"
#include "runner/trial/hooks.h"
#include "runner/trial/program.h"
#include "runner/trial/sharing.h"

#define SIGNAL_LAG_US (G_TIME_SPAN_SECOND / 4)

typedef struct {
    BrExecutor functions;
    const BrPlan *plan;
    BrDisplay *display;
    BrScratch *scratch;
    GHashTable *stages; /* BrStage by profile */
    /* For each job, the processes (BrProcess) that its hooks have left running. It is NULL before the job's
     * pre.sh and after its post.sh. */
    GPtrArray **lingering;
    GHashTable *shown; /* the profiles' messages so far, since hooks may run around every trial */
    gboolean told_of_sharing;
} ProcessExecutor;

static BrHooks hooks_of(const ProcessExecutor *self, guint index, GString *log)
{
    const BrJob *job = self->plan->jobs->pdata[index];
    return (BrHooks){g_hash_table_lookup(self->stages, job->profile), job, self->lingering[index], log};
}

static BrValue *prepare(BrExecutor *executor, const BrTrialRequest *request)
{
    const ProcessExecutor *self = (ProcessExecutor *)executor;
    BrProfile *profile = request->job->profile;
    if (!g_hash_table_contains(self->stages, profile))
        g_hash_table_insert(self->stages, profile,
                            br_stage_new(profile, self->plan, request->device, self->scratch->path));
    const BrValue *failure = ((const BrStage *)g_hash_table_lookup(self->stages, profile))->failure;
    return failure ? br_value_new_missing(failure->status, failure->reason) : NULL;
}

static void show_message(const ProcessExecutor *self, const BrProfile *profile, const char *path)
{
    g_autofree char *message = br_profile_word(profile, path);
    if (!message || !g_hash_table_add(self->shown, g_strjoin(" ", profile->name, path, NULL)))
        return;
    br_display_wipe(self->display);
    br_print_note("%s: %s", profile->name, message);
}

static BrValue *begin(BrExecutor *executor, const BrTrialRequest *request, GString *log)
{
    const ProcessExecutor *self = (ProcessExecutor *)executor;
    GPtrArray **lingering = &self->lingering[request->job_index];
    const gboolean first = *lingering == NULL;
    if (first) {
        json_object_update_new(request->notes, br_install_notes(request->job->profile));
        *lingering = g_ptr_array_new_with_free_func((GDestroyNotify)br_process_free);
        show_message(self, request->job->profile, "TestInformation/PreRunMessage");
    }
    const BrHooks hooks = hooks_of(self, request->job_index, log);
    BrValue *objection = first ? br_hooks_begin(&hooks) : br_hooks_between(&hooks);
    if (objection && objection->status == BR_STATUS_UNSUPPORTED) /* pre.sh has not run, so nor must post.sh */
        g_clear_pointer(lingering, g_ptr_array_unref);
    return objection;
}

static void show_sensor_warnings(const ProcessExecutor *self, BrSampler *sampler)
{
    for (char *warning; (warning = br_sampler_take_warning(sampler)); g_free(warning)) {
        br_display_wipe(self->display);
        br_print_warning("%s", warning);
    }
}

static void warn_of_sharing(ProcessExecutor *self, const char *sign)
{
    if (!sign || self->told_of_sharing)
        return;
    self->told_of_sharing = TRUE;
    br_display_wipe(self->display);
    br_print_warning("another process is using the device (%s), so rates may be too low and power too high; "
                     "such trials are flagged " BR_FLAG_SHARED_DEVICE,
                     sign);
}

typedef struct {
    BrDisplay *display;
    BrSharing *sharing;
    const BrTrialRequest *request;
} Onlookers;

static void tick(gconstpointer data)
{
    const Onlookers *onlookers = data;
    br_display_tick(onlookers->display);
    br_sharing_poll(onlookers->sharing);
}

/* A program names the row that it begins by the key that it was asked for. */
static void progress(gconstpointer data, const char *text)
{
    const Onlookers *onlookers = data;
    const BrJob *job = onlookers->request->job;
    for (guint i = 0; i < job->keys->len; i++) {
        const BrRow *row = job->rows->pdata[i];
        if (onlookers->request->wanted[i] && g_str_equal(job->keys->pdata[i], text)) {
            br_display_row(onlookers->display, *row->description ? row->description : row->key);
            return;
        }
    }
    br_display_progress(onlookers->display, text);
}

static gboolean measure(BrExecutor *executor, const BrTrialRequest *request, BrTrial *trial, GString *log,
                        GError **error)
{
    ProcessExecutor *self = (ProcessExecutor *)executor;
    const BrHooks hooks = hooks_of(self, request->job_index, log);
    g_auto(BrSharing) sharing = br_sharing_begin(hooks.stage, request->device, hooks.lingering->len > 0);
    warn_of_sharing(self, sharing.sign);
    show_sensor_warnings(self, hooks.stage->sampler);
    const BrProgramRun run = {hooks.stage, request, log, tick, &(Onlookers){self->display, &sharing, request},
                              progress};
    if (!br_interrupt_signal() && !br_program_measure(&run, trial, error))
        return FALSE;
    /* Slurm signals a job's processes one by one, so the program can die before benchrun is told to stop. */
    if (trial->status == BR_STATUS_FAILED && g_getenv("SLURM_JOB_ID"))
        g_usleep(SIGNAL_LAG_US);
    if (br_interrupt_signal() && !br_readings_stopped_early(trial))
        return TRUE;
    br_sharing_end(&sharing, trial);
    warn_of_sharing(self, sharing.sign);
    show_sensor_warnings(self, hooks.stage->sampler);
    return TRUE;
}

static BrValue *run_post_hook(const ProcessExecutor *self, guint index, GString *log)
{
    const BrHooks hooks = hooks_of(self, index, log);
    BrValue *objection = hooks.lingering ? br_hooks_end(&hooks) : NULL;
    g_clear_pointer(&self->lingering[index], g_ptr_array_unref);
    return objection;
}

static BrValue *end(BrExecutor *executor, const BrTrialRequest *request, GString *log)
{
    const ProcessExecutor *self = (ProcessExecutor *)executor;
    BrValue *objection = run_post_hook(self, request->job_index, log);
    if (!objection || !br_interrupt_signal())
        show_message(self, request->job->profile, "TestInformation/PostRunMessage");
    return objection;
}

static void executor_free(BrExecutor *executor)
{
    ProcessExecutor *self = (ProcessExecutor *)executor;
    g_autoptr(GString) log = g_string_new(NULL);
    for (guint i = 0; i < self->plan->jobs->len; i++)
        br_value_free(run_post_hook(self, i, log));
    g_free(self->lingering);
    g_hash_table_unref(self->stages);
    g_hash_table_unref(self->shown);
    br_scratch_free(self->scratch);
    g_free(self);
}

BrExecutor *br_executor_new(const BrPlan *plan, BrDisplay *display, GError **error)
{
    BrScratch *scratch = br_scratch_new(error);
    if (!scratch)
        return NULL;
    ProcessExecutor *self = g_new(ProcessExecutor, 1);
    *self = (ProcessExecutor){
        .functions = {prepare, begin, measure, end, executor_free},
        .plan = plan,
        .display = display,
        .scratch = scratch,
        .stages = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)br_stage_free),
        .shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .lingering = g_new0(GPtrArray *, plan->jobs->len),
    };
    return &self->functions;
}
