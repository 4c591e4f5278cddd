#include "runner/trial/program.h"

#include <glib/gstdio.h>
#include <stdio.h>

#include "result-store/model/word.h"
#include "runner/profile/home.h"
#include "runner/system/capture.h"
#include "runner/trial/conditions.h"
#include "runner/trial/json-lines.h"
#include "runner/trial/monitor.h"
#include "runner/trial/trial-log.h"

#define MAX_LOG_FILE_MB 256
#define PARSED_LOG_BYTES ((gsize)4 << 20)
#define POWER_SHOWS_S 0.2 /* a counter tells the power only after some samples */
#define REPORTING_MS 3000 /* for a program that prints JSON to give what it has when it is stopped */
#define QUOTED_DIGITS 6
#define STATUS_NOT_EXECUTABLE 126
#define STATUS_NOT_FOUND 127
#define FLAG_OUTPUT_CUT "output-cut"

/* One run of the program. */
typedef struct {
    const BrProgramRun *measurement;
    const BrJob *job;
    char *log_path;
    GPtrArray *monitors; /* of BrMonitor */
    BrProcess *process;
    BrRecording *recording; /* or NULL */
    json_t *lines;          /* of a program that prints JSON, or NULL */
    GString *log_file;
    gboolean log_file_cut;
} Run;

static void run_clear(Run *run)
{
    g_unlink(run->log_path);
    g_free(run->log_path);
    g_ptr_array_unref(run->monitors);
    br_process_free(run->process);
    br_recording_free(run->recording);
    json_decref(run->lines);
    if (run->log_file)
        g_string_free(run->log_file, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static const char *tick(gpointer data)
{
    const Run *run = data;
    run->measurement->tick(run->measurement->tick_data);
    br_sampler_poll(run->measurement->stage->sampler);
    for (guint i = 0; i < run->monitors->len; i++)
        br_monitor_poll(run->monitors->pdata[i]);
    GStatBuf status;
    const gboolean flooded = g_stat(run->log_path, &status) == 0 && status.st_size > MAX_LOG_FILE_MB << 20;
    return flooded ? "wrote over " G_STRINGIFY(MAX_LOG_FILE_MB) " MB to $LOG_FILE" : NULL;
}

static void progress(gpointer data, const char *text)
{
    const BrProgramRun *measurement = ((const Run *)data)->measurement;
    measurement->progress(measurement->tick_data, text);
}

static char *wanted_keys(const Run *run)
{
    GString *keys = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->job->keys->len; i++)
        if (run->measurement->request->wanted[i] && g_hash_table_add(seen, run->job->keys->pdata[i]))
            g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "",
                                   (const char *)run->job->keys->pdata[i]);
    return g_string_free(keys, FALSE);
}

static GStrv trial_environment(const Run *run, guint number)
{
    g_autofree char *trial = g_strdup_printf("%u", number);
    g_autofree char *keys = wanted_keys(run);
    GStrv environment = g_strdupv(run->measurement->stage->environment);
    environment = g_environ_setenv(environment, "LOG_FILE", run->log_path, TRUE);
    environment = g_environ_setenv(environment, "BENCHRUN_TRIAL", trial, TRUE);
    return *keys && !run->job->profile->command ? g_environ_setenv(environment, "BENCHRUN_KEYS", keys, TRUE)
                                                : environment;
}

static GString *read_bounded(const char *path, gboolean *cut)
{
    BrCapture capture;
    br_capture_init(&capture, PARSED_LOG_BYTES);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    char chunk[BUFSIZ];
    for (gsize size;
         file && ftell(file) < MAX_LOG_FILE_MB << 20 && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        br_capture_append(&capture, chunk, size);
    if (file)
        fclose(file);
    GString *text = br_capture_finish(&capture);
    *cut = capture.dropped_bytes > 0;
    return text;
}

static char *shell_text(const Run *run)
{
    const BrStage *stage = run->measurement->stage;
    if (run->job->profile->command)
        return g_strdup(run->job->profile->command->text);
    /* Installed scripts may go by the name that they were called by. */
    g_autofree char *in_folder = g_build_filename(stage->folder, run->job->profile->executable, NULL);
    g_autofree char *relative = g_strconcat("./", run->job->profile->executable, NULL);
    g_autofree char *program =
        g_shell_quote(g_str_equal(in_folder, stage->program) ? relative : stage->program);
    return g_strchomp(g_strjoin(" ", "exec", program, run->job->arguments, NULL));
}

static gboolean launch(Run *run, guint number, GError **error)
{
    const BrStage *stage = run->measurement->stage;
    g_autofree char *command = shell_text(run);
    g_auto(GStrv) environment = trial_environment(run, number);
    const GArray *monitors = run->job->profile->results->monitors;
    for (guint i = 0; i < monitors->len; i++)
        g_ptr_array_add(run->monitors, br_monitor_new(&g_array_index(monitors, BrMonitorRow, i)));

    br_home_take_status(run->job->profile, "test"); /* one that a killed run has left */
    br_sampler_start(stage->sampler);
    run->process =
        br_process_run(&(BrProcessOptions){.argv = (const char *const[]){"/bin/sh", "-c", command, NULL},
                                           .environment = environment,
                                           .folder = stage->folder,
                                           .timeout_s = run->job->timeout_s,
                                           .grace_ms = run->job->rows->len > 0 ? REPORTING_MS : 0,
                                           .tick = tick,
                                           .progress = progress,
                                           .tick_data = run},
                       error);
    run->recording = br_sampler_stop(stage->sampler);
    if (!run->process)
        return FALSE;
    if (stage->reads_power && run->process->seconds >= POWER_SHOWS_S)
        br_sampler_expect_power(stage->sampler);
    run->log_file = read_bounded(run->log_path, &run->log_file_cut);
    br_trial_log_add_process(run->measurement->log, command, run->process);
    br_trial_log_add(run->measurement->log, "$LOG_FILE", run->log_file);
    br_home_take_notes(run->job->profile, run->measurement->request->notes);
    return TRUE;
}

/* The limits are on the profile's own count of trials together, so each trial is held to its share. */
static char *check_length(const BrProfile *profile, double seconds)
{
    const double least_s = profile->minimum_length_s / profile->times_to_run;
    const double most_s = profile->maximum_length_s / profile->times_to_run;
    if (seconds < least_s)
        return g_strdup_printf("it took %.3g s, and a true trial takes at least %.3g s", seconds, least_s);
    return most_s > 0 && seconds > most_s
               ? g_strdup_printf("it took %.3g s, and a true trial takes at most %.3g s", seconds, most_s)
               : NULL;
}

/* Whether the figures are to be read from standard output, for want of anything in $LOG_FILE. */
static gboolean output_is_log(const Run *run)
{
    g_autofree char *installer = br_profile_script(run->job->profile, "install");
    return run->log_file->len == 0 && (run->job->rows->len > 0 || !installer);
}

/* What the program's log says of its failure, unless the process's reason quotes something as good from its
 * standard error. JSON lines explain nothing there. */
static char *last_words(const Run *run)
{
    const gboolean prints_json = run->job->rows->len > 0 && !run->job->profile->command;
    const GString *log = output_is_log(run) && !prints_json ? run->process->output : run->log_file;
    g_autofree char *on_errors = br_error_line(run->process->errors);
    if (run->process->reason && run->process->errors->len > 0)
        return on_errors ? NULL : br_error_line(log);
    char *in_log = br_error_line(log);
    return in_log ? in_log : on_errors ? g_steal_pointer(&on_errors) : br_last_line(log);
}

/* `status` is the one that the program reported in a file. */
static BrValue *find_failure(const Run *run, int status)
{
    const BrProcess *process = run->process;
    g_autofree char *cause = process->reason ? g_strconcat("it ", process->reason, NULL)
                             : status > 0    ? g_strdup_printf("it reported exit status %d", status)
                                             : NULL;
    g_autofree char *said = cause ? last_words(run) : NULL;
    g_autofree char *reason =
        cause ? g_strjoin(": ", cause, said, NULL) : check_length(run->job->profile, process->seconds);
    const BrStatus verdict = process->ending == BR_ENDING_TIMEOUT ? BR_STATUS_TIMEOUT : BR_STATUS_FAILED;
    return reason ? br_value_new_missing(verdict, reason) : NULL;
}

/* Whether the program ran to its end, and nothing is wrong but its exit status. The shell has two for a
 * program that it cannot start. */
static gboolean only_exit_is_wrong(const Run *run, int reported)
{
    const int status = run->process->reason ? run->process->exit_code : reported;
    g_autofree char *mistimed = check_length(run->job->profile, run->process->seconds);
    return status > 0 && status != STATUS_NOT_EXECUTABLE && status != STATUS_NOT_FOUND && !mistimed &&
           run->process->ending != BR_ENDING_INTERRUPTED;
}

/* In a log that was `cut`, a parser that gathers many lines may have missed some. */
static void read_log(const Run *run, const GString *log, gboolean cut, BrTrial *trial)
{
    br_readings_from_log(trial, run->measurement->request, log);
    for (guint i = 0; cut && i < trial->readings->len; i++)
        br_value_add_flag(((BrReading *)trial->readings->pdata[i])->value, FLAG_OUTPUT_CUT);
}

/* Under AllowCacheShare one log holds the results of all the profile's option combinations. */
static char *shared_log_path(const Run *run, guint number)
{
    if (!br_definition_is_true(br_profile_element(run->job->profile, "TestSettings/Default/AllowCacheShare"),
                               NULL) ||
        run->job->rows->len > 0 || run->job->profile->results->monitors->len > 0)
        return NULL;
    return g_strdup_printf("%s/shared-%u.log", run->measurement->stage->scratch, number);
}

static gboolean read_shared_log(const Run *run, const char *path, BrTrial *trial)
{
    gboolean cut = FALSE;
    g_autoptr(GString) log = read_bounded(path, &cut);
    read_log(run, log, cut, trial);
    if (trial->status == BR_STATUS_OK)
        br_trial_log_add(run->measurement->log, "$LOG_FILE, shared with an earlier option combination", log);
    else
        g_ptr_array_set_size(trial->readings, 0);
    return trial->status == BR_STATUS_OK;
}

static void read_figures(Run *run, const BrValue *failure, BrTrial *trial)
{
    const BrTrialRequest *request = run->measurement->request;
    const gboolean json = run->job->rows->len > 0;
    const gboolean use_output = output_is_log(run);
    const GString *text = use_output ? run->process->output : run->log_file;
    if (run->job->profile->command && !failure) {
        br_readings_from_command(trial, request, run->process);
    } else if (json && !run->job->profile->command) {
        json_decref(run->lines);
        run->lines = br_json_lines_read(text->str, text->len);
        br_readings_from_json(trial, request, run->lines,
                              run->process->ending == BR_ENDING_INTERRUPTED ? NULL : failure);
    } else if (failure) {
        br_readings_fail(trial, request, failure);
    } else if (run->monitors->len > 0) {
        g_autofree BrValue **values = g_new(BrValue *, run->monitors->len);
        for (guint i = 0; i < run->monitors->len; i++)
            values[i] = br_monitor_finish(run->monitors->pdata[i], trial->seconds);
        br_readings_from_monitors(trial, request, values);
    } else {
        read_log(run, text, use_output ? run->process->output_cut : run->log_file_cut, trial);
    }
}

/* The first figure of the trial with its unit, or NULL. */
static char *first_figure(const Run *run, const BrTrial *trial)
{
    for (guint i = 0; i < trial->readings->len; i++) {
        const BrReading *reading = trial->readings->pdata[i];
        const BrRow *row = reading->row ? reading->row : run->job->rows->pdata[reading->index];
        if (reading->value->status == BR_STATUS_OK)
            return g_strchomp(
                g_strjoin(" ", br_word_number(reading->value->value, QUOTED_DIGITS).text, row->unit, NULL));
    }
    return NULL;
}

/* Some programs print their result and then fail at something else, such as a second device. */
static void judge(Run *run, BrTrial *trial)
{
    const int reported = br_home_take_status(run->job->profile, "test");
    g_autoptr(BrValue) failure = find_failure(run, reported);
    const BrProfile *profile = run->job->profile;
    const gboolean prints_figure = profile->command ? profile->command->pattern != NULL
                                                    : run->job->rows->len > 0 || run->monitors->len == 0;
    if (only_exit_is_wrong(run, reported) && (prints_figure || run->job->ignore_exit_status)) {
        read_figures(run, NULL, trial);
        g_autofree char *figure = first_figure(run, trial);
        if (figure && run->job->ignore_exit_status) {
            for (guint i = 0; i < trial->readings->len; i++)
                br_value_add_flag(((BrReading *)trial->readings->pdata[i])->value, BR_FLAG_EXIT_STATUS);
            return;
        }
        if (figure) {
            g_autofree char *cause = failure->reason;
            failure->reason =
                g_strdup_printf("%s; it had printed %s, which --ignore-exit-status accepts", cause, figure);
        }
        g_ptr_array_set_size(trial->readings, 0);
    }
    read_figures(run, failure, trial);
}

gboolean br_program_measure(const BrProgramRun *measurement, BrTrial *trial, GError **error)
{
    g_auto(Run) run = {.measurement = measurement,
                       .job = measurement->request->job,
                       .log_path = g_strdup_printf("%s/job%u-trial%u.log", measurement->stage->scratch,
                                                   trial->job, trial->number),
                       .monitors = g_ptr_array_new_with_free_func((GDestroyNotify)br_monitor_free)};
    g_autofree char *shared = shared_log_path(&run, trial->number);
    if (shared && read_shared_log(&run, shared, trial))
        return TRUE;
    if (!launch(&run, trial->number, error))
        return FALSE;
    trial->seconds = run.process->seconds;
    judge(&run, trial);
    if (run.recording)
        br_conditions_add(trial, measurement->request, run.lines, run.recording);
    if (shared && trial->status == BR_STATUS_OK)
        g_rename(run.log_path, shared);
    return TRUE;
}
