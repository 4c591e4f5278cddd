#include "runner/trial/trial-log.h"

#include <fcntl.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/system/capture.h"

#define PART_LIMIT_BYTES ((gsize)256 << 10)

void br_trial_log_add(GString *log, const char *heading, const GString *text)
{
    if (text->len == 0)
        return;
    BrCapture capture;
    br_capture_init(&capture, PART_LIMIT_BYTES);
    br_capture_append(&capture, text->str, text->len);
    g_autoptr(GString) bounded = br_capture_finish(&capture);
    g_string_append_printf(log, "--- %s\n", heading);
    g_string_append_len(log, bounded->str, (gssize)bounded->len);
    if (log->str[log->len - 1] != '\n')
        g_string_append_c(log, '\n');
}

void br_trial_log_add_process(GString *log, const char *command, const BrProcess *process)
{
    g_string_append_printf(log, "$ %s\n", command);
    br_trial_log_add(log, "standard output", process->output);
    br_trial_log_add(log, "standard error", process->errors);
    if (process->reason)
        g_string_append_printf(log, "--- it %s\n", process->reason);
}

/* Not synced: that would double the cost of a short trial, and the journal holds all that counts. */
gboolean br_trial_log_store(const GString *log, const char *identity_path, guint attempt, BrTrial *trial,
                            GError **error)
{
    if (log->len == 0)
        return TRUE;
    trial->log = g_strdup_printf("logs/job%u-trial%u-attempt%u.log", trial->job, trial->number, attempt);
    g_autofree char *path = g_build_filename(identity_path, trial->log, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!br_folder_make(folder, error))
        return FALSE;
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return br_fail_errno(error, "cannot make %s", path);
    const gboolean written = br_file_write_all(fd, path, log->str, log->len, error);
    const gboolean closed = close(fd) == 0;
    return written && (closed || br_fail_errno(error, "cannot write %s", path));
}
