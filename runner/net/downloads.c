#include "runner/net/downloads.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "result-store/home.h"
#include "result-store/model/error.h"
#include "result-store/store/files.h"
#include "runner/net/transfer.h"
#include "runner/terminal/output.h"

#define COPY_STEP_BYTES ((gsize)64 << 20)
#define STALE_SIZE_BYTES ((guint64)1 << 30)

typedef int Descriptor;

static void descriptor_close(Descriptor fd)
{
    close(fd);
}
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, descriptor_close, -1)

static const char *digest_of(const BrPackage *package)
{
    return package->sha256 ? package->sha256 : package->md5;
}

static gboolean check_digest(const BrPackage *package, int fd, GError **error)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(package->sha256 ? G_CHECKSUM_SHA256 : G_CHECKSUM_MD5);
    guchar block[1 << 16];
    for (gssize count; (count = read(fd, block, sizeof block)) != 0;) {
        if (count < 0)
            return br_fail_errno(error, "cannot read it");
        g_checksum_update(checksum, block, count);
    }
    const char *found = g_checksum_get_string(checksum);
    return g_str_equal(found, digest_of(package)) ||
           br_fail(error, BR_ERROR_INPUT, "its %s checksum is %s, not %s",
                   package->sha256 ? "SHA-256" : "MD5", found, digest_of(package));
}

/* The caller adds the path or address to the error. */
static gboolean check(const BrPackage *package, const char *path, GError **error)
{
    g_auto(Descriptor) fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return br_fail_errno(error, "cannot read it");
    if (digest_of(package)) /* many profiles state the size of an earlier version */
        return check_digest(package, fd, error);
    if (package->size_bytes > 0 && (guint64)status.st_size != package->size_bytes)
        return br_fail(error, BR_ERROR_INPUT, "its size is %jd bytes, not %" G_GUINT64_FORMAT,
                       (intmax_t)status.st_size, package->size_bytes);
    return status.st_size > 0 || br_fail(error, BR_ERROR_INPUT, "it is empty");
}

/* A file that is there but wrong is left alone, since the user may have put it there. */
static gboolean is_cached(const BrPackage *package, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    g_autoptr(GError) fault = NULL;
    if (!check(package, path, &fault))
        br_print_warning("%s is not used: %s", path, fault->message);
    return !fault;
}

static char *cache_folder(void)
{
    const char *chosen = g_getenv("BENCHRUN_DOWNLOAD_CACHE");
    g_autofree char *home = br_store_home();
    return chosen && *chosen ? g_strdup(chosen) : g_build_filename(home, "download-cache", NULL);
}

/* Files put in our cache by hand, and those that the Phoronix Test Suite has kept, go by their plain names.
 */
static char *find_by_name(const BrPackage *package, const char *cache)
{
    g_autofree char *theirs =
        g_build_filename(g_get_home_dir(), ".phoronix-test-suite", "download-cache", NULL);
    const char *const folders[] = {cache, g_getenv("PTS_DOWNLOAD_CACHE"), theirs,
                                   "/var/cache/phoronix-test-suite/download-cache"};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        if (!folders[i] || !*folders[i])
            continue;
        g_autofree char *path = g_build_filename(folders[i], package->file_name, NULL);
        if (is_cached(package, path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static gboolean empty_file(const BrTransferFile *file, GError **error)
{
    return ftruncate(file->fd, 0) == 0 || br_fail_errno(error, "%s", file->path);
}

static gboolean fetch_from_mirror(const BrPackage *package, const char *url, const BrTransferFile *file,
                                  GError **error)
{
    /* With no checksum, nothing would show that the bytes of two sources do not belong together. */
    if (!digest_of(package) && !empty_file(file, error))
        return FALSE;
    const gboolean resumed = lseek(file->fd, 0, SEEK_END) > 0;
    if (!br_transfer_to_file(url, file, error))
        return FALSE;
    g_autoptr(GError) fault = NULL;
    if (check(package, file->path, &fault))
        return TRUE;
    if (!empty_file(file, error))
        return FALSE;
    g_autofree char *shown = br_url_for_messages(url);
    return resumed ? fetch_from_mirror(package, url, file, error)
                   : br_fail(error, BR_ERROR_INPUT, "%s: %s", shown, fault->message);
}

/* Beside a checksum the size is only a hint, but a mirror that sends without end must not fill the disk. */
static guint64 most_bytes(const BrPackage *package)
{
    if (package->size_bytes == 0)
        return BR_MAX_DOWNLOAD_BYTES;
    return digest_of(package) ? MIN(4 * package->size_bytes + STALE_SIZE_BYTES, BR_MAX_DOWNLOAD_BYTES)
                              : package->size_bytes;
}

static gboolean download(const BrPackage *package, const char *path, GError **error)
{
    g_autofree char *partial = g_strconcat(path, ".part", NULL);
    g_auto(Descriptor) fd = open(partial, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (fd < 0)
        return br_fail_errno(error, "%s", partial);
    const BrTransferFile file = {package->file_name, partial, fd, most_bytes(package)};
    g_autofree char *size = package->size_bytes > 0 ? g_format_size(package->size_bytes) : NULL;
    br_print_note("downloading %s (%s)", package->file_name, size ? size : "size unknown");
    for (GStrv url = package->urls;; url++) {
        g_autoptr(GError) fault = NULL;
        if (fetch_from_mirror(package, *url, &file, url[1] ? &fault : error))
            break;
        if (!fault)
            return FALSE;
        br_print_warning("%s; trying the next mirror", fault->message);
    }
    return (fsync(fd) == 0 && g_rename(partial, path) == 0) || br_fail_errno(error, "%s", path);
}

/* Downloads lie in a folder named by their checksum or address, since profiles reuse names like master.zip.
 */
static char *find_or_download(const BrPackage *package, const char *cache, GError **error)
{
    char *named = find_by_name(package, cache);
    if (named)
        return named;
    if (!*package->urls) {
        br_fail(error, BR_ERROR_INPUT, "the profile gives no address");
        return NULL;
    }
    g_autofree char *key = digest_of(package)
                               ? g_strdup(digest_of(package))
                               : g_compute_checksum_for_string(G_CHECKSUM_SHA256, *package->urls, -1);
    g_autofree char *folder = g_build_filename(cache, key, NULL);
    g_autofree char *path = g_build_filename(folder, package->file_name, NULL);
    if (!br_folder_make(folder, error))
        return NULL;
    /* A second process waits for the first one's download. Without locks, the checks still hold. */
    g_auto(Descriptor) lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return is_cached(package, path) || download(package, path, error) ? g_steal_pointer(&path) : NULL;
}

/* Not a link, because install scripts change and delete their files. */
static gboolean copy_file(const char *from, const char *to, GError **error)
{
    g_auto(Descriptor) source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return br_fail_errno(error, "%s", from);
    g_unlink(to);
    g_auto(Descriptor) target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (target < 0)
        return br_fail_errno(error, "%s", to);
    for (gssize count; (count = sendfile(target, source, NULL, COPY_STEP_BYTES)) != 0;)
        if (count < 0 && errno != EINTR)
            return br_fail_errno(error, "cannot copy %s to %s", from, to);
    return TRUE;
}

gboolean br_downloads_fetch(const GPtrArray *packages, const char *folder, GError **error)
{
    g_autofree char *cache = cache_folder();
    for (guint i = 0; i < packages->len; i++) {
        const BrPackage *package = packages->pdata[i];
        g_autoptr(GError) fault = NULL;
        g_autofree char *cached = find_or_download(package, cache, &fault);
        g_autofree char *target = g_build_filename(folder, package->file_name, NULL);
        if (cached && !copy_file(cached, target, error))
            return FALSE;
        if (!cached && !package->optional)
            return br_fail(error, (BrErrorCode)fault->code,
                           "cannot download %s: %s. A copy put in %s will be used", package->file_name,
                           fault->message, cache);
        if (!cached)
            br_print_warning("going on without the optional %s: %s", package->file_name, fault->message);
    }
    return TRUE;
}
