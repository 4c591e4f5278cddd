/* The protocol is that of the Phoronix Test Suite 10.8: a form is posted to f/client.php with the request's
 * name in "r", and the reply is JSON. That client also sends an id of the machine, which benchrun does not.
 */
#include "runner/net/openbenchmarking.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "result-store/home.h"
#include "result-store/model/error.h"
#include "result-store/model/json.h"
#include "result-store/store/files.h"
#include "runner/net/archive.h"
#include "runner/net/transfer.h"
#include "runner/terminal/output.h"
#include "runner/terminal/suggest.h"

#define ADDRESS_VARIABLE "BENCHRUN_OPENBENCHMARKING_URL"
#define DEFAULT_ADDRESS "https://openbenchmarking.org"
#define PROTOCOL_VERSION "10860"
#define MAX_REPLY_BYTES ((gsize)64 << 20)

typedef struct {
    BrRemoteKind kind;
    const char *folder, *definition;
    const char *section; /* of the repository's index */
    const char *request, *member;
} RemoteKind;

static const RemoteKind kinds_known[] = {
    {BR_REMOTE_PROFILE, "test-profiles", "test-definition.xml", "tests", "acquire_test", "test"},
    {BR_REMOTE_SUITE, "test-suites", "suite-definition.xml", "suites", "acquire_suite", "suite"},
};

static json_t *request(const char *name, const char *field, const char *value, GError **error)
{
    const char *address = g_getenv(ADDRESS_VARIABLE);
    if (!address || !*address)
        address = DEFAULT_ADDRESS;
    if (g_str_equal(address, "off")) {
        br_fail(error, BR_ERROR_INPUT,
                "OpenBenchmarking.org is not asked, since " ADDRESS_VARIABLE " is off");
        return NULL;
    }
    g_autofree char *url =
        g_strconcat(address, g_str_has_suffix(address, "/") ? "" : "/", "f/client.php", NULL);
    g_autofree char *escaped = g_uri_escape_string(value, NULL, FALSE);
    g_autofree char *form =
        g_strdup_printf("r=%s&client_version=" PROTOCOL_VERSION "&%s=%s", name, field, escaped);
    g_autoptr(GString) reply = br_transfer_to_memory(url, form, MAX_REPLY_BYTES, error);
    if (!reply)
        return NULL;
    json_t *json = br_json_parse(reply->str, reply->len, error);
    if (!json)
        g_prefix_error(error, "the server's reply to %s for '%s' cannot be read: ", name, value);
    return json;
}

/* The text at openbenchmarking/MEMBER/FIELD of a reply. */
static const char *reply_text(const json_t *reply, const char *member, const char *field, GError **error)
{
    const json_t *object = json_object_get(json_object_get(reply, "openbenchmarking"), member);
    const char *text = br_json_get_text(object, field), *complaint = br_json_get_text(object, "error");
    if (!text && complaint)
        br_fail(error, BR_ERROR_INPUT, "the server says: %s", complaint);
    else if (!text)
        br_fail(error, BR_ERROR_INPUT, "the server's reply has no %s", field);
    return text;
}

GString *br_openbenchmarking_result(const char *id, GError **error)
{
    if (!g_regex_match_simple("^[A-Za-z0-9-]{1,64}\\z", id, G_REGEX_RAW, 0)) {
        br_fail(error, BR_ERROR_INPUT, "'%s' is not the id of a result, such as 2401015-NE-EXAMPLE1234", id);
        return NULL;
    }
    g_autoptr(json_t) reply = request("clone_openbenchmarking_result", "i", id, error);
    const char *xml = reply ? reply_text(reply, "result", "composite_xml", error) : NULL;
    if (!xml)
        g_prefix_error(error, "cannot fetch the result %s: ", id);
    return xml ? g_string_new(xml) : NULL;
}

char *br_openbenchmarking_folder(BrRemoteKind kind)
{
    g_autofree char *home = br_store_home();
    return g_build_filename(home, kinds_known[kind == BR_REMOTE_SUITE].folder, NULL);
}

typedef struct {
    char *repository, *name;
    char *version; /* whole, or its first numbers, or "" */
} Wanted;

static void wanted_clear(Wanted *wanted)
{
    g_free(wanted->repository);
    g_free(wanted->name);
    g_free(wanted->version);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wanted, wanted_clear)

/* The parts become folder names, so none may start with a dot or hold a slash. */
static gboolean parse_name(const char *text, Wanted *wanted, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^(\\w[\\w.+-]{0,99})/(\\w[\\w.+-]{0,99}?)(?:-(\\d+(?:\\.\\d+){1,2})(?:\\.x)?)?\\z",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return br_fail(error, BR_ERROR_INPUT,
                       "it is not of the form REPOSITORY/NAME or REPOSITORY/NAME-VERSION");
    wanted->repository = g_match_info_fetch(match, 1);
    wanted->name = g_match_info_fetch(match, 2);
    wanted->version = g_match_info_get_match_count(match) > 3 ? g_match_info_fetch(match, 3) : g_strdup("");
    return TRUE;
}

static const char *newest_version(const json_t *versions, const char *start)
{
    const gsize length = strlen(start);
    const char *newest = NULL;
    for (gsize i = 0; i < json_array_size(versions); i++) {
        const char *version = json_string_value(json_array_get(versions, i));
        if (!version || !g_ascii_isdigit(*version) || version[strspn(version, "0123456789.")] ||
            !g_str_has_prefix(version, start) || (length > 0 && g_ascii_isdigit(version[length])))
            continue;
        if (!newest || strverscmp(version, newest) > 0)
            newest = version;
    }
    return newest;
}

static char *folder_of(const RemoteKind *kind, const char *identifier)
{
    g_autofree char *base = br_openbenchmarking_folder(kind->kind);
    return g_build_filename(base, identifier, NULL);
}

static gboolean holds_definition(const RemoteKind *kind, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, kind->definition, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static gboolean install_archive(const RemoteKind *kind, const guchar *zip, gsize size, const char *folder,
                                GError **error)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *staging = g_build_filename(parent, ".fetch-XXXXXX", NULL);
    if (!br_folder_make(parent, error))
        return FALSE;
    if (!g_mkdtemp_full(staging, 0777))
        return br_fail_errno(error, "%s", parent);
    gboolean ok = br_archive_unpack(zip, size, staging, error);
    if (ok && !holds_definition(kind, staging))
        ok = br_fail(error, BR_ERROR_INPUT, "the archive has no %s", kind->definition);
    if (ok && g_rename(staging, folder) == 0)
        return TRUE;
    const char *cause = g_strerror(errno);
    if (ok && !holds_definition(kind, folder)) /* else another process has been quicker */
        ok = br_fail(error, BR_ERROR_SYSTEM, "cannot make %s: %s", folder, cause);
    br_folder_remove(staging, NULL);
    return ok;
}

static gboolean acquire(const RemoteKind *kind, const char *identifier, const char *folder, GError **error)
{
    br_print_note("fetching %s from OpenBenchmarking.org", identifier);
    g_autoptr(json_t) reply = request(kind->request, "i", identifier, error);
    const char *encoded = reply ? reply_text(reply, kind->member, "zip", error) : NULL;
    const char *expected = encoded ? reply_text(reply, kind->member, "sha1_hash", error) : NULL;
    if (!expected)
        return FALSE;
    gsize size = 0;
    g_autofree guchar *zip = g_base64_decode(encoded, &size);
    g_autofree char *found = g_compute_checksum_for_data(G_CHECKSUM_SHA1, zip, size);
    if (g_ascii_strcasecmp(found, expected) != 0)
        return br_fail(error, BR_ERROR_INPUT, "the archive's SHA-1 checksum is %s, not %s", found, expected);
    return install_archive(kind, zip, size, folder, error);
}

static char *fetch_listed(const RemoteKind *kind, const Wanted *wanted, const json_t *entry, GError **error)
{
    const json_t *versions = json_object_get(entry, "versions");
    const char *version = newest_version(versions, wanted->version), *newest = newest_version(versions, "");
    if (!version) {
        br_fail(error, BR_ERROR_INPUT, "there is no such version; the newest is %s",
                newest ? newest : "unknown");
        return NULL;
    }
    g_autofree char *identifier = g_strdup_printf("%s/%s-%s", wanted->repository, wanted->name, version);
    g_autofree char *folder = folder_of(kind, identifier);
    return holds_definition(kind, folder) || acquire(kind, identifier, folder, error)
               ? g_steal_pointer(&folder)
               : NULL;
}

static char *fetch(const char *name, BrRemoteKind kinds, GError **error)
{
    g_auto(Wanted) wanted = {0};
    if (!parse_name(name, &wanted, error))
        return NULL;
    for (const RemoteKind *kind = kinds_known; kind < kinds_known + G_N_ELEMENTS(kinds_known); kind++) {
        g_autofree char *folder = folder_of(kind, name);
        if (kinds & kind->kind && holds_definition(kind, folder))
            return g_steal_pointer(&folder);
    }
    g_autoptr(json_t) index = request("repo_index", "repo", wanted.repository, error);
    if (!index)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const RemoteKind *kind = kinds_known; kind < kinds_known + G_N_ELEMENTS(kinds_known); kind++) {
        json_t *section = kinds & kind->kind ? json_object_get(index, kind->section) : NULL;
        const json_t *entry = json_object_get(section, wanted.name);
        if (entry)
            return fetch_listed(kind, &wanted, entry, error);
        for (void *at = json_object_iter(section); at; at = json_object_iter_next(section, at))
            g_ptr_array_add(names, (gpointer)json_object_iter_key(at));
    }
    g_autofree char *suggestion = br_suggest(wanted.name, names);
    br_fail(error, BR_ERROR_INPUT, "the repository %s has nothing named '%s'%s", wanted.repository,
            wanted.name, suggestion);
    return NULL;
}

char *br_openbenchmarking_fetch(const char *name, BrRemoteKind kinds, GError **error)
{
    char *folder = fetch(name, kinds, error);
    if (!folder)
        g_prefix_error(error, "cannot fetch %s: ", name);
    return folder;
}
