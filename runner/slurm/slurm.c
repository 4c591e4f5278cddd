#include "runner/slurm/slurm.h"

#include <string.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"

/* When the controller's table of jobs is full, sbatch itself retries for two minutes. */
#define COMMAND_TIMEOUT_S 300
#define ACCOUNTING_TIMEOUT_S 10
/* A command is given this long after an interrupt, lest sbatch be cut off with a job made and not named. */
#define INTERRUPT_GRACE_MS 10000

/* Variables that would filter what the commands list, override what a job script says, or send the job
 * where the other commands do not look. */
static const char *const misleading[] = {
    "SQUEUE_",           "SINFO_",
    "SCANCEL_",          "SBATCH_JOB_NAME=",
    "SBATCH_ARRAY_INX=", "SBATCH_WAIT=",
    "SBATCH_OUTPUT=",    "SBATCH_ERROR=",
    "SBATCH_OPEN_MODE=", "SBATCH_EXCLUSIVE=",
    "SBATCH_REQUEUE=",   "SBATCH_PARTITION=",
    "SBATCH_CLUSTERS=",  "SBATCH_EXPORT=",
};

static GStrv command_environment(void)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **variable = environ; *variable; variable++) {
        gboolean misleads = FALSE;
        for (gsize i = 0; i < G_N_ELEMENTS(misleading); i++)
            misleads |= g_str_has_prefix(*variable, misleading[i]);
        if (!misleads)
            g_strv_builder_add(kept, *variable);
    }
    return g_strv_builder_end(kept);
}

static const char *lose_patience(gpointer waited_ms)
{
    *(guint *)waited_ms += br_interrupt_signal() ? BR_TICK_MS : 0;
    return *(guint *)waited_ms > INTERRUPT_GRACE_MS ? "was interrupted" : NULL;
}

static char *find_command(const char *name, GError **error)
{
    char *path = g_find_program_in_path(name);
    if (!path)
        br_fail(error, BR_ERROR_SYSTEM, "Slurm's command %s is not on the PATH", name);
    return path;
}

gboolean br_slurm_check(GError **error)
{
    for (const char *const *name = (const char *const[]){"sbatch", "squeue", "sinfo", "scancel", NULL}; *name;
         name++) {
        g_autofree char *path = find_command(*name, error);
        if (!path)
            return FALSE;
    }
    return TRUE;
}

/* What the command prints. The error has all its complaints, since sbatch names a limit before its last. */
static char *call(const char *const *words, double timeout_s, GError **error)
{
    g_auto(GStrv) argv = g_strdupv((char **)words);
    char *path = find_command(words[0], error);
    if (!path)
        return NULL;
    g_free(argv[0]);
    argv[0] = path;
    g_auto(GStrv) environment = command_environment();
    guint waited_ms = 0;
    const BrProcessOptions launch = {.argv = (const char *const *)argv,
                                     .environment = environment,
                                     .timeout_s = timeout_s,
                                     .despite_interrupt = TRUE,
                                     .tick = lose_patience,
                                     .tick_data = &waited_ms};
    g_autoptr(BrProcess) process = br_process_run(&launch, error);
    if (!process)
        return NULL;
    if (process->ending == BR_ENDING_SUCCESS && !process->output_cut)
        return g_strdup(process->output->str);
    const char *complaints = g_strdelimit(g_strstrip(process->errors->str), "\n", ' ');
    if (process->exit_code > 0 && *complaints)
        br_fail(error, BR_ERROR_SYSTEM, "%s", complaints);
    else
        br_fail(error, BR_ERROR_SYSTEM, "%s %s", words[0],
                process->reason ? process->reason : "printed too much");
    return NULL;
}

GHashTable *br_slurm_nodes(const char *partitions, GError **error)
{
    static const char format[] = "--format=" BR_SINFO_FORMAT;
    g_autofree char *scope = partitions ? g_strconcat("--partition=", partitions, NULL) : g_strdup("--all");
    const char *const words[] = {"sinfo", "--noheader", "--Node", scope, format, NULL};
    g_autofree char *text = call(words, COMMAND_TIMEOUT_S, error);
    return text ? br_slurm_read_nodes(text) : NULL;
}

GPtrArray *br_slurm_jobs(GError **error)
{
    static const char format[] = "--format=" BR_SQUEUE_FORMAT;
    g_autofree char *user = g_strdup_printf("--user=%u", getuid());
    const char *const words[] = {"squeue", "--noheader", "--all", "--states=all", user, format, NULL};
    g_autofree char *text = call(words, COMMAND_TIMEOUT_S, error);
    return text ? br_slurm_read_jobs(text) : NULL;
}

char *br_slurm_submit(char *const *words, gboolean *full, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *output = call((const char *const *)words, COMMAND_TIMEOUT_S, &cause);
    /* The names of the association's and the QOS's limits, and the errors for a full controller. */
    *full = cause && g_regex_match_simple("(Max|Grp)SubmitJob|queue full|temporarily", cause->message, 0, 0);
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    /* "ID" or "ID;CLUSTER". A site's wrapper may print more. */
    g_autoptr(GRegex) form = g_regex_new("^([0-9]+)(;.*)?$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(form, output, 0, &match))
        return g_match_info_fetch(match, 1);
    br_fail(error, BR_ERROR_SYSTEM, "sbatch printed no job id, but '%s'", g_strstrip(output));
    return NULL;
}

gboolean br_slurm_cancel(const GPtrArray *ids, GError **error)
{
    if (ids->len == 0)
        return TRUE;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "scancel");
    g_strv_builder_add(builder, "--quiet"); /* one may have ended meanwhile */
    for (guint i = 0; i < ids->len; i++)
        g_strv_builder_add(builder, ids->pdata[i]);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *output = call((const char *const *)words, COMMAND_TIMEOUT_S, error);
    return output != NULL;
}

guint br_slurm_submit_limit(void)
{
    g_autofree char *user = g_strconcat("users=", g_get_user_name(), NULL);
    const char *const words[] = {"sacctmgr",     "--noheader", "--parsable2",          "show",
                                 "associations", user,         "format=MaxSubmitJobs", NULL};
    g_autofree char *text = call(words, ACCOUNTING_TIMEOUT_S, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    guint lowest = G_MAXUINT;
    for (char **line = lines; *line; line++) {
        guint64 limit = 0;
        if (g_ascii_string_to_unsigned(*line, 10, 1, lowest, &limit, NULL))
            lowest = (guint)limit;
    }
    return lowest;
}
