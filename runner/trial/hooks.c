#include "runner/trial/hooks.h"

#include <glib/gstdio.h>

#include "runner/profile/home.h"
#include "runner/system/host.h"
#include "runner/system/interrupt.h"
#include "runner/trial/trial-log.h"

#define CLEANUP_TIMEOUT_S 30

gboolean br_hooks_exist(const BrProfile *profile)
{
    static const char *const names[] = {"pre", "interim", "post"};
    for (; profile; profile = profile->parent) {
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
            g_autofree char *script = br_profile_script(profile, names[i]);
            if (script)
                return TRUE;
        }
    }
    return FALSE;
}

/* An installed profile's hook fails by its status file alone: many end by killing a server that has gone. */
static BrValue *judge(const BrProfile *profile, const char *name, const BrProcess *process)
{
    g_autofree char *status_name = g_strconcat(name, "-test", NULL);
    const int status = br_home_take_status(profile, status_name);
    g_autofree char *reason = status > 0 ? g_strdup_printf("%s.sh reported status %d", name, status)
                              : process->exit_code < 0 || (process->exit_code > 0 && !profile->installs)
                                  ? g_strdup_printf("%s.sh %s", name, process->reason)
                                  : NULL;
    const BrStatus verdict = process->ending == BR_ENDING_TIMEOUT ? BR_STATUS_TIMEOUT : BR_STATUS_FAILED;
    return reason ? br_value_new_missing(verdict, reason) : NULL;
}

static BrValue *run_script(const BrHooks *hooks, const char *name, const char *script,
                           char *const *environment)
{
    const BrProfile *profile = hooks->job->profile;
    g_autofree char *shell = g_shell_quote(br_script_shell());
    g_autofree char *quoted = g_shell_quote(script);
    g_autofree char *command = g_strjoin(" ", "exec", shell, quoted, hooks->job->arguments, NULL);
    const gboolean cleanup = g_str_equal(name, "post") && br_interrupt_signal();
    const BrProcessOptions launch = {.argv = (const char *const[]){"/bin/sh", "-c", command, NULL},
                                     .environment = environment,
                                     .folder = hooks->stage->folder,
                                     .timeout_s = cleanup ? CLEANUP_TIMEOUT_S : hooks->job->timeout_s,
                                     .linger = TRUE,
                                     .despite_interrupt = cleanup};
    g_autoptr(GError) cause = NULL;
    BrProcess *process = br_process_run(&launch, &cause);
    if (!process)
        return br_value_new_missing(BR_STATUS_FAILED, cause->message);
    br_trial_log_add_process(hooks->log, command, process);
    BrValue *failure = judge(profile, name, process);
    if (br_process_lingers(process))
        g_ptr_array_add(hooks->lingering, process);
    else
        br_process_free(process);
    return failure;
}

/* The profile's own script runs before those of the profiles that it extends. */
static BrValue *run_hook(const BrHooks *hooks, const char *name, char *const *environment)
{
    BrValue *failure = NULL;
    for (const BrProfile *owner = hooks->job->profile; owner && !failure; owner = owner->parent) {
        g_autofree char *script = br_profile_script(owner, name);
        failure = script ? run_script(hooks, name, script, environment) : NULL;
    }
    return failure;
}

static BrValue *check_support(const BrHooks *hooks)
{
    g_autofree char *path = g_build_filename(hooks->stage->scratch, "support-error", NULL);
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv(hooks->stage->environment), "TEST_CUSTOM_ERROR", path, TRUE);
    g_autoptr(BrValue) failure = run_hook(hooks, "support-check", environment);
    g_autofree char *objection = br_host_read(path);
    g_unlink(path);
    return objection ? br_value_new_missing(BR_STATUS_UNSUPPORTED, objection) : g_steal_pointer(&failure);
}

BrValue *br_hooks_begin(const BrHooks *hooks)
{
    BrValue *failure = check_support(hooks);
    return failure ? failure : run_hook(hooks, "pre", hooks->stage->environment);
}

BrValue *br_hooks_between(const BrHooks *hooks)
{
    return run_hook(hooks, "interim", hooks->stage->environment);
}

BrValue *br_hooks_end(const BrHooks *hooks)
{
    return run_hook(hooks, "post", hooks->stage->environment);
}
