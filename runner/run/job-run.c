#include "runner/run/job-run.h"

#include "runner/profile/install.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"
#include "runner/trial/hooks.h"
#include "runner/trial/program.h"

BrJobRun *br_job_run_new(const BrJob *job, guint index)
{
    BrJobRun *run = g_new0(BrJobRun, 1);
    run->job = job;
    run->index = index;
    run->tally = br_tally_new(&(BrQuota){job->trials, job->fixed, job->rows->len});
    return run;
}

static BrHooks hooks_of(const BrJobRun *run, GString *log)
{
    return (BrHooks){run->stage, run->job, run->lingering, log};
}

static void show_message(const BrJobRun *run, const char *path, const BrDisplay *display)
{
    g_autofree char *message = br_profile_word(run->job->profile, path);
    if (!message)
        return;
    br_display_wipe(display);
    br_print_note("%s: %s", run->job->profile->name, message);
}

static BrValue *begin(BrJobRun *run, GString *log, const BrDisplay *display)
{
    run->notes = br_install_notes(run->job->profile);
    run->lingering = g_ptr_array_new_with_free_func((GDestroyNotify)br_process_free);
    show_message(run, "TestInformation/PreRunMessage", display);
    const BrHooks hooks = hooks_of(run, log);
    return br_hooks_begin(&hooks);
}

static BrValue *end(BrJobRun *run, GString *log)
{
    const BrHooks hooks = hooks_of(run, log);
    BrValue *failure = run->lingering ? br_hooks_end(&hooks) : NULL;
    g_clear_pointer(&run->lingering, g_ptr_array_unref);
    return failure;
}

void br_job_run_free(BrJobRun *run)
{
    g_autoptr(GString) log = g_string_new(NULL);
    br_value_free(end(run, log));
    br_tally_free(run->tally);
    json_decref(run->notes);
    g_free(run);
}

static BrRowContext rows_of(const BrJobRun *run)
{
    return (BrRowContext){run->job, run->tally, run->device, run->notes, run->quick};
}

BrTrial *br_job_run_give_up(BrJobRun *run, const BrValue *failure)
{
    BrTrial *trial = br_trial_new(run->index, br_tally_next(run->tally));
    const BrRowContext rows = rows_of(run);
    br_readings_fail(trial, &rows, failure);
    if (failure->status != BR_STATUS_UNSUPPORTED || br_tally_done(run->tally) > 0)
        json_object_set_new(trial->details, BR_TRIAL_GAVE_UP, json_true());
    br_tally_add(run->tally, trial);
    return trial;
}

static gboolean is_warm_up(const BrProfile *profile, guint number)
{
    g_auto(GStrv) numbers = br_profile_list(profile, "TestInformation/IgnoreRuns");
    g_autofree char *text = g_strdup_printf("%u", number);
    return br_list_has(numbers, text);
}

/* A server that a hook has left running may be on the device, and is no stranger. */
static void check_sensors(const BrJobRun *run, const BrDisplay *display)
{
    if (run->lingering->len == 0)
        br_sampler_survey(run->stage->sampler);
    for (char *warning; (warning = br_sampler_take_warning(run->stage->sampler)); g_free(warning)) {
        br_display_wipe(display);
        br_print_warning("%s", warning);
    }
}

static BrTrial *measure(BrJobRun *run, GString *log, BrDisplay *display, GError **error)
{
    g_autoptr(BrTrial) trial = br_trial_new(run->index, br_tally_next(run->tally));
    const BrProgramRun measurement = {run->stage, rows_of(run), run->notes, log, br_display_tick, display};
    check_sensors(run, display);
    if (br_interrupt_signal() || !br_program_measure(&measurement, trial, error) || br_interrupt_signal())
        return NULL;
    check_sensors(run, display);
    /* A failure counts even in a warm-up, lest a job end with nothing to show for it. */
    trial->ignored = trial->status == BR_STATUS_OK && is_warm_up(run->job->profile, trial->number);
    br_tally_add(run->tally, trial);
    return g_steal_pointer(&trial);
}

BrTrial *br_job_run_trial(BrJobRun *run, GString *log, BrDisplay *display, GError **error)
{
    const BrHooks hooks = hooks_of(run, log);
    g_autoptr(BrValue) objection = run->lingering ? br_hooks_between(&hooks) : begin(run, log, display);
    if (br_interrupt_signal())
        return NULL;
    if (objection && objection->status == BR_STATUS_UNSUPPORTED) /* pre.sh has not run, so nor must post.sh */
        g_clear_pointer(&run->lingering, g_ptr_array_unref);
    g_autoptr(BrTrial) trial =
        objection ? br_job_run_give_up(run, objection) : measure(run, log, display, error);
    if (!trial || br_tally_next(run->tally) > 0)
        return g_steal_pointer(&trial);

    /* post.sh may reject the results, so the last trial is not complete without it. */
    g_autoptr(BrValue) rejection = end(run, log);
    if (rejection && br_interrupt_signal())
        return NULL;
    const BrRowContext rows = rows_of(run);
    if (rejection && !objection)
        br_readings_revoke(trial, &rows, rejection->reason);
    show_message(run, "TestInformation/PostRunMessage", display);
    return g_steal_pointer(&trial);
}
