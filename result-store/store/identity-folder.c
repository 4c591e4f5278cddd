#include "result-store/store/identity-folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "result-store/model/error.h"
#include "result-store/store/files.h"

#define FORMAT_NAME "benchrun-store"
#define FIRST_VERSION 1
/* Only an identity that has had a rerun. A reader of version 1 would average its old and new trials. */
#define RERUN_VERSION 2
#define FILE_NAME "identity.json"
#define CREATED_MEMBER "\"created_us\":"
#define MAX_FOLDER_NAME 255

/* Imported ids are any text, so what a file name cannot hold is percent-encoded. */
char *br_identity_folder_path(const char *result_path, const char *id, GError **error)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = id; *at; at++) {
        if (*at == '/' || *at == '%' || g_ascii_iscntrl(*at) || (*at == '.' && at == id))
            g_string_append_printf(name, "%%%02X", (guchar)*at);
        else
            g_string_append_c(name, *at);
    }
    if (name->len == 0 || name->len > MAX_FOLDER_NAME || !g_utf8_validate(id, -1, NULL)) {
        br_fail(error, BR_ERROR_USAGE, "'%s' cannot name an identity: it takes 1 to %d bytes of UTF-8", id,
                MAX_FOLDER_NAME);
        return NULL;
    }
    return g_build_filename(result_path, name->str, NULL);
}

static char *id_of_folder(const char *folder_name)
{
    char *id = g_uri_unescape_string(folder_name, NULL);
    return id ? id : g_strdup(folder_name);
}

gboolean br_identity_folder_exists(const char *path)
{
    g_autofree char *file = g_build_filename(path, FILE_NAME, NULL);
    /* In a result, a folder of that name is an identity. */
    return g_file_test(file, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_IS_DIR);
}

/* Looks only at the head of the file, where the time is written, so that ordering a large result is cheap. */
gint64 br_identity_folder_created_us(const char *path)
{
    g_autofree char *name = g_build_filename(path, FILE_NAME, NULL);
    char head[256] = {0};
    FILE *file = fopen(name, "re");
    if (!file)
        return G_MAXINT64;
    const char *member = fread(head, 1, sizeof head - 1, file) > 0 ? strstr(head, CREATED_MEMBER) : NULL;
    fclose(file);
    return member ? g_ascii_strtoll(member + strlen(CREATED_MEMBER), NULL, 10) : G_MAXINT64;
}

/* Strictly rising within a process, so that an import keeps its order however coarse the clock. */
static gint64 creation_time_us(void)
{
    static gint64 last_us;
    const gint64 now_us = g_get_real_time();
    last_us = MAX(now_us, last_us + 1);
    return last_us;
}

static gboolean write_file(const char *folder, const json_t *root, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, root, FALSE);
    g_autofree char *file = g_build_filename(folder, FILE_NAME, NULL);
    return br_file_replace(file, text->str, text->len, error);
}

static gboolean write_content(const char *folder, const BrIdentity *identity, json_t *content, GError **error)
{
    json_t *described = br_identity_to_json(identity);
    json_object_del(described, "id");
    g_autoptr(json_t) root =
        json_pack("{s:s, s:i, s:I, s:o}", "format", FORMAT_NAME, "version", FIRST_VERSION, "created_us",
                  (json_int_t)creation_time_us(), "system", described);
    json_object_update_missing(root, content);
    return write_file(folder, root, error);
}

/* rename() refuses a folder that has content, atomically and on NFS too: that is the claim. */
static char *claim(const char *staged, const char *result_path, const char *id, GError **error)
{
    g_autofree char *path = br_identity_folder_path(result_path, id, error);
    if (!path || rename(staged, path) == 0)
        return g_steal_pointer(&path);
    if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR) {
        br_fail_errno(error, "cannot make %s", path);
        return NULL;
    }
    g_autofree char *result = g_path_get_basename(result_path);
    br_fail(error, BR_ERROR_EXISTS, "%s:%s exists already, and nothing is overwritten", result, id);
    return NULL;
}

/* One listing spares a rename for each letter that is taken. It is only a hint, since others may be claiming
 * too. */
static char *claim_letter(const char *staged, const char *result_path, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GDir) folder = g_dir_open(result_path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_hash_table_add(taken, g_strdup(name));
    for (guint index = 0;; index++) {
        g_autofree char *letter = br_identity_letter_id(index);
        if (g_hash_table_contains(taken, letter))
            continue;
        g_autoptr(GError) cause = NULL;
        char *path = claim(staged, result_path, letter, &cause);
        if (g_error_matches(cause, BR_ERROR, BR_ERROR_EXISTS))
            continue;
        if (cause)
            g_propagate_error(error, g_steal_pointer(&cause));
        return path;
    }
}

BrIdentityFolder *br_identity_folder_create(const char *result_path, const char *id,
                                            const BrIdentity *identity, json_t *content, GError **error)
{
    if (!br_folder_make(result_path, error))
        return NULL;
    g_autofree char *staged = g_build_filename(result_path, ".new-XXXXXX", NULL);
    if (!g_mkdtemp_full(staged, 0777)) {
        br_fail_errno(error, "cannot write in %s", result_path);
        return NULL;
    }
    g_autofree char *path = NULL;
    if (write_content(staged, identity, content, error))
        path = id ? claim(staged, result_path, id, error) : claim_letter(staged, result_path, error);
    if (!path) {
        br_folder_remove(staged, NULL);
        return NULL;
    }
    g_autofree char *results = g_path_get_dirname(result_path);
    if (!br_folder_sync(result_path, error) || !br_folder_sync(results, error))
        return NULL;
    return br_identity_folder_open(path, error);
}

static gboolean read_content(BrIdentityFolder *folder, const char *text, gsize size, GError **error)
{
    folder->content = br_json_parse(text, size, error);
    if (!folder->content)
        return FALSE;
    const json_int_t version = json_integer_value(json_object_get(folder->content, "version"));
    if (g_strcmp0(br_json_get_text(folder->content, "format"), FORMAT_NAME) != 0 || version < 1)
        return br_fail(error, BR_ERROR_INPUT, "it is not a benchrun identity");
    if (version > RERUN_VERSION)
        return br_fail(
            error, BR_ERROR_SYSTEM,
            "it has store format version %lld, and this benchrun reads up to version %d; use a newer one",
            version, RERUN_VERSION);

    g_autofree char *name = g_path_get_basename(folder->path);
    g_autofree char *id = id_of_folder(name);
    json_t *identity = json_object_get(folder->content, "system");
    if (!json_is_object(identity))
        return br_fail(error, BR_ERROR_INPUT, "it has no \"system\"");
    br_json_set_text(identity, "id", id);
    folder->identity = br_identity_from_json(identity, error);
    return folder->identity != NULL;
}

BrIdentityFolder *br_identity_folder_open(const char *path, GError **error)
{
    g_autoptr(BrIdentityFolder) folder = g_new0(BrIdentityFolder, 1);
    folder->path = g_strdup(path);
    g_autofree char *file = g_build_filename(path, FILE_NAME, NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(file, &text, &size, error))
        return NULL;
    if (!read_content(folder, text, size, error)) {
        g_prefix_error(error, "%s: ", file);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

void br_identity_folder_free(BrIdentityFolder *folder)
{
    if (!folder)
        return;
    g_free(folder->path);
    br_identity_free(folder->identity);
    json_decref(folder->content);
    g_free(folder);
}

static json_t *jobs_of(const BrIdentityFolder *folder)
{
    return json_object_get(json_object_get(folder->content, "plan"), "jobs");
}

gboolean br_identity_folder_is_finished(const BrIdentityFolder *folder, const BrProgress *progress)
{
    const gsize count = json_array_size(jobs_of(folder));
    return progress->finished && (progress->finished_jobs >= count ||
                                  !json_object_get(json_array_get(jobs_of(folder), count - 1), BR_JOB_RERUN));
}

gboolean br_identity_folder_add_rerun(BrIdentityFolder *folder, json_t *jobs, json_t *record, GError **error)
{
    g_autoptr(BrIdentityFolder) stored = br_identity_folder_open(folder->path, error);
    if (!stored)
        return FALSE;
    if (!json_equal(jobs_of(stored), jobs_of(folder)))
        return br_fail(error, BR_ERROR_EXISTS, "another command has just run it again");
    json_t *system = json_object_get(stored->content, "system");
    json_object_del(system, "id");
    if (!json_is_object(json_object_get(system, "details")))
        json_object_set_new(system, "details", json_object());
    json_t *details = json_object_get(system, "details");
    if (!json_is_array(json_object_get(details, "reruns")))
        json_object_set_new(details, "reruns", json_array());
    json_array_append(json_object_get(details, "reruns"), record);
    json_array_extend(jobs_of(stored), jobs);
    json_object_set_new(stored->content, "version", json_integer(RERUN_VERSION));
    if (!write_file(folder->path, stored->content, error))
        return FALSE;
    json_array_extend(jobs_of(folder), jobs);
    return TRUE;
}
