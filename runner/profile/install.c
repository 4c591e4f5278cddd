#include "runner/profile/install.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "result-store/store/files.h"
#include "runner/profile/dependencies.h"
#include "runner/profile/environment.h"
#include "runner/profile/home.h"
#include "runner/profile/package-list.h"
#include "runner/system/capture.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"
#include "runner/terminal/output.h"

#define RECORD_NAME "benchrun-install.json"
#define LOG_NAME "install.log"
#define INSTALL_TIMEOUT_S (12 * 3600)

static void digest_file(GChecksum *checksum, const char *path)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    if (path && g_file_get_contents(path, &text, &size, NULL))
        g_checksum_update(checksum, (const guchar *)text, (gssize)size);
}

/* Of all that the installation was made from, and of where it lies: scripts write that path into others. */
static char *source_digest(const BrProfile *profile)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (; profile; profile = profile->parent) {
        g_autofree char *folder = br_profile_install_folder(profile);
        g_autofree char *script = br_profile_script(profile, "install");
        g_autofree char *downloads = g_build_filename(profile->folder, BR_DOWNLOADS, NULL);
        g_checksum_update(checksum, (const guchar *)folder, -1);
        digest_file(checksum, script);
        digest_file(checksum, downloads);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static char *installed_path(const BrProfile *profile, const char *file_name)
{
    g_autofree char *folder = br_profile_install_folder(profile);
    return g_build_filename(folder, file_name, NULL);
}

static json_t *read_record(const BrProfile *profile)
{
    g_autofree char *path = installed_path(profile, RECORD_NAME);
    return profile->installs ? json_load_file(path, 0, NULL) : NULL;
}

gboolean br_install_is_current(const BrProfile *profile)
{
    g_autoptr(json_t) record = read_record(profile);
    g_autofree char *digest = record ? source_digest(profile) : NULL;
    return !profile->installs || (digest && g_strcmp0(br_json_get_text(record, "digest"), digest) == 0);
}

json_t *br_install_notes(const BrProfile *profile)
{
    g_autoptr(json_t) record = read_record(profile);
    json_t *notes = json_object();
    json_object_update(notes, json_object_get(record, "notes"));
    return notes;
}

static gboolean write_record(const BrProfile *profile, GError **error)
{
    g_autofree char *digest = source_digest(profile);
    g_autoptr(json_t) record = json_pack("{s:s, s:{}}", "digest", digest, "notes");
    br_home_take_notes(profile, json_object_get(record, "notes"));
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, record, TRUE);
    g_autofree char *path = installed_path(profile, RECORD_NAME);
    return br_file_replace(path, text->str, text->len, error);
}

static void show_message(const BrProfile *profile, const char *path)
{
    g_autofree char *message = br_profile_word(profile, path);
    if (message)
        br_print_note("%s: %s", profile->name, message);
}

static gboolean empty_folder(const BrProfile *profile, const char *folder, GError **error)
{
    g_autofree char *wipe = br_profile_word(profile, "TestProfile/RemoveInstallDirectoryOnReinstall");
    g_autofree char *record = installed_path(profile, RECORD_NAME);
    g_unlink(record);
    return (br_same_word(wipe, "FALSE") || !g_file_test(folder, G_FILE_TEST_EXISTS) ||
            br_folder_remove(folder, error)) &&
           br_folder_make(folder, error);
}

static gboolean download(const BrProfile *profile, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(profile->folder, BR_DOWNLOADS, NULL);
    g_autoptr(GPtrArray) packages = br_package_list_read(path, NULL, error);
    if (!packages)
        return FALSE;
    br_interrupt_release(); /* a download has no order to keep, so a signal may simply end it */
    const gboolean fetched = br_downloads_fetch(packages, folder, error);
    br_interrupt_catch();
    return fetched;
}

/* A script that writes a status is judged by it, since many end with a command whose failure is harmless. */
static gboolean judge_script(const BrProfile *profile, const BrProcess *process, GError **error)
{
    const int status = br_home_take_status(profile, "install");
    if (process->exit_code < 0 || (status < 0 && process->exit_code > 0))
        return br_fail(error, BR_ERROR_SYSTEM, "install.sh %s", process->reason);
    g_autofree char *message = br_telling_line(process->errors->len > 0 ? process->errors : process->output);
    return status <= 0 || br_fail(error, BR_ERROR_SYSTEM, "install.sh reported status %d%s%s", status,
                                  message ? ": " : "", message ? message : "");
}

static gboolean run_script(const BrProfile *profile, const char *folder, GString *log, GError **error)
{
    g_autofree char *script = br_profile_script(profile, "install");
    if (!script)
        return TRUE;
    g_auto(GStrv) environment = br_profile_environment(profile);
    g_autofree char *argument = g_strconcat(folder, "/", NULL);
    const BrProcessOptions launch = {.argv = (const char *const[]){br_script_shell(), script, argument, NULL},
                                     .environment = environment,
                                     .folder = folder,
                                     .timeout_s = INSTALL_TIMEOUT_S};
    br_home_take_status(profile, "install");
    g_autoptr(BrProcess) process = br_process_run(&launch, error);
    if (!process)
        return FALSE;
    g_string_append_len(log, process->output->str, (gssize)process->output->len);
    g_string_append_len(log, process->errors->str, (gssize)process->errors->len);
    return judge_script(profile, process, error);
}

static gboolean install_into(const BrProfile *profile, const char *folder, GError **error)
{
    br_print_note("Installing %s", profile->name);
    show_message(profile, "TestInformation/InstallationAgreement");
    show_message(profile, "TestInformation/PreInstallMessage");
    g_autofree char *packages = br_dependencies_missing_packages(profile);
    if (packages)
        br_print_warning("%s depends on packages that seem to be missing: %s", profile->name, packages);
    if (!empty_folder(profile, folder, error))
        return FALSE;

    g_autoptr(GError) cause = NULL;
    g_autoptr(GString) log = g_string_new(NULL);
    if (!download(profile, folder, &cause) || !run_script(profile, folder, log, &cause))
        g_string_append_printf(log, "\nbenchrun: %s\n", cause->message);
    g_autofree char *log_path = installed_path(profile, LOG_NAME);
    if (!br_file_replace(log_path, log->str, log->len, error))
        return FALSE;
    if (cause)
        return br_fail(error, BR_ERROR_SYSTEM, "%s did not install: %s%s%s (the log is %s)", profile->name,
                       cause->message, packages ? "; missing packages: " : "", packages ? packages : "",
                       log_path);
    g_autofree char *message = br_home_take(profile, "install-message");
    if (message)
        br_print_note("%s: %s", profile->name, message);
    show_message(profile, "TestInformation/PostInstallMessage");
    return write_record(profile, error);
}

/* Keeps two runs from building in one folder at once. Returns -1 where the file system has no locks. */
static int lock_installation(const BrProfile *profile, const char *folder)
{
    g_autofree char *path = g_strconcat(folder, ".lock", NULL);
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        br_print_note("Waiting for another benchrun to install %s", profile->name);
        br_interrupt_release();
        flock(fd, LOCK_EX);
        br_interrupt_catch();
    }
    return fd;
}

gboolean br_install(const BrProfile *profile, gboolean again, GError **error)
{
    if (profile->parent && !br_install(profile->parent, FALSE, error))
        return FALSE;
    if (!profile->installs || (!again && br_install_is_current(profile)))
        return TRUE;
    g_autofree char *folder = br_profile_install_folder(profile);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!br_folder_make(parent, error))
        return FALSE;
    const int lock = lock_installation(profile, folder);
    const gboolean ok = (!again && br_install_is_current(profile)) || install_into(profile, folder, error);
    if (lock >= 0)
        close(lock);
    return ok;
}
