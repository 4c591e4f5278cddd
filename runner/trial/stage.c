#include "runner/trial/stage.h"

#include "runner/profile/environment.h"
#include "runner/profile/install.h"
#include "runner/system/devices.h"
#include "runner/system/variables.h"

#define SUSTAIN_VARIABLE "BENCHRUN_SUSTAIN_SECONDS"
#define SUSTAIN_FOR_POWER "2"

/* Takes the program from `folder` if it is there. */
static gboolean look_in(BrStage *stage, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(stage->profile->executable, folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        stage->program = g_steal_pointer(&path);
    return stage->program != NULL;
}

static void find_program(BrStage *stage)
{
    const BrProfile *profile = stage->profile;
    const gboolean installs = profile->installs;
    for (const BrProfile *owner = profile; owner && owner->installs; owner = owner->parent) {
        g_autofree char *folder = br_profile_install_folder(owner);
        if (look_in(stage, folder)) {
            stage->folder = g_steal_pointer(&folder);
            return;
        }
    }
    stage->folder = installs ? br_profile_install_folder(profile) : g_strdup(profile->folder);
    for (const BrProfile *owner = profile; owner; owner = owner->parent)
        if (look_in(stage, owner->folder))
            return;
    /* An install.sh that has not written its program must not be covered for by another of that name. */
    g_autofree char *installer = br_profile_script(profile, "install");
    stage->program = installer ? NULL : br_companion_path(profile->executable);
    if (!installer && !stage->program)
        stage->program = g_find_program_in_path(profile->executable);
}

static BrValue *program_missing(const BrStage *stage)
{
    g_autofree char *hint = br_profile_word(stage->profile, "TestProfile/InstallHint");
    g_autofree char *reason = g_strconcat(
        "its program, ", stage->profile->executable, ", is not in ", stage->folder,
        stage->profile->installs ? "" : ", beside benchrun or on the PATH", hint ? ". " : NULL, hint, NULL);
    return br_value_new_missing(hint ? BR_STATUS_UNSUPPORTED : BR_STATUS_FAILED, reason);
}

BrStage *br_stage_new(const BrProfile *profile, const BrPlan *plan, const BrDevice *device,
                      const char *scratch)
{
    BrStage *stage = g_new0(BrStage, 1);
    stage->profile = profile;
    stage->sampler = br_sampler_acquire(device);
    stage->scratch = g_build_filename(scratch, "XXXXXX", NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_mkdtemp(stage->scratch))
        br_fail_errno(&cause, "cannot write in %s", scratch);
    if (cause || !br_install(profile, FALSE, &cause)) {
        stage->failure = br_value_new_missing(BR_STATUS_FAILED, cause->message);
        return stage;
    }
    if (profile->command)
        stage->folder = g_strdup(profile->folder);
    else
        find_program(stage);
    if (!stage->program && !profile->command)
        stage->failure = program_missing(stage);
    GStrv environment = br_device_set_environment(
        br_variables_apply(br_profile_environment(profile), plan->variables), device);
    if (plan->tunes_by_device)
        environment = br_variables_tune_by(environment, device && device->uuid ? "BENCHRUN_DEVICE_UUID"
                                                                               : "BENCHRUN_DEVICE");
    if (plan->retune)
        environment = g_environ_setenv(environment, "BENCHRUN_RETUNE", plan->retune, TRUE);
    environment = g_environ_setenv(environment, "BENCHRUN_SCRATCH", stage->scratch, TRUE);
    environment = g_environ_setenv(environment, "BENCHRUN_CALLER_DIR", plan->directory, TRUE);
    stage->reads_power = plan->power || g_environ_getenv(environment, SUSTAIN_VARIABLE);
    if (plan->power)
        environment = g_environ_setenv(environment, SUSTAIN_VARIABLE, SUSTAIN_FOR_POWER, TRUE);
    stage->environment =
        plan->quick ? g_environ_setenv(environment, "BENCHRUN_QUICK", "1", TRUE) : environment;
    return stage;
}

void br_stage_free(BrStage *stage)
{
    br_sampler_release(stage->sampler);
    br_value_free(stage->failure);
    g_free(stage->program);
    g_free(stage->folder);
    g_free(stage->scratch);
    g_strfreev(stage->environment);
    g_free(stage);
}
