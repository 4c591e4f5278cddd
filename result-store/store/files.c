#include "result-store/store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "result-store/model/error.h"

gboolean br_file_write_all(int fd, const char *path, const char *bytes, gsize size, GError **error)
{
    while (size > 0) {
        const ssize_t written = write(fd, bytes, size);
        if (written < 0 && errno != EINTR)
            return br_fail_errno(error, "cannot write %s", path);
        bytes += MAX(written, 0);
        size -= (gsize)MAX(written, 0);
    }
    return TRUE;
}

static gboolean write_special(const char *path, const char *bytes, gsize size, GError **error)
{
    const int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0)
        return br_fail_errno(error, "cannot write %s", path);
    const gboolean ok = br_file_write_all(fd, path, bytes, size, error);
    close(fd);
    return ok;
}

gboolean br_file_replace(const char *path, const char *bytes, gsize size, GError **error)
{
    struct stat old;
    const gboolean exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_special(path, bytes, size, error);

    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".benchrun-XXXXXX", NULL);
    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    const int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, (int)mode);
    if (fd < 0)
        return br_fail_errno(error, "cannot write %s", path);
    if (exists) /* the umask may have narrowed it; a file system that has no modes refuses, harmlessly */
        (void)fchmod(fd, mode);
    gboolean ok = br_file_write_all(fd, path, bytes, size, error) &&
                  (fsync(fd) == 0 || br_fail_errno(error, "cannot sync %s", path));
    if (close(fd) != 0 && ok)
        ok = br_fail_errno(error, "cannot write %s", path);
    if (ok && rename(temporary, target) != 0)
        ok = br_fail_errno(error, "cannot write %s", path);
    if (!ok)
        unlink(temporary);
    return ok && br_folder_sync(folder, error);
}

gboolean br_folder_sync(const char *path, GError **error)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) /* a folder that can be written but not read cannot be synced either */
        return errno == EACCES || br_fail_errno(error, "cannot sync %s", path);
    /* Some file systems have no sync for folders, and say EINVAL. */
    const gboolean ok = fsync(fd) == 0 || errno == EINVAL || br_fail_errno(error, "cannot sync %s", path);
    close(fd);
    return ok;
}

gboolean br_folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || br_fail_errno(error, "cannot make the folder %s", path);
}

int br_compare_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *br_folder_list(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (!folder && !g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, br_compare_names);
    return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

gboolean br_folder_remove(const char *path, GError **error)
{
    enum {
        OPEN_FOLDERS = 16
    };
    return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 ||
           br_fail_errno(error, "cannot remove %s", path);
}
