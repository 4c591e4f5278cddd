#include "runner/profile/package-list.h"

#include <string.h>

#include "result-store/formats/common/input.h"
#include "runner/net/transfer.h"
#include "runner/profile/definition.h"
#include "runner/system/memory.h"

#define MAX_PACKAGES 1000

static void package_free(BrPackage *package)
{
    if (!package)
        return;
    g_strfreev(package->urls);
    g_free(package->file_name);
    g_free(package->sha256);
    g_free(package->md5);
    g_free(package);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrPackage, package_free)

static gboolean applies_here(const xmlNode *node)
{
    return br_definition_admits_platform(node, "PlatformSpecific") &&
           br_definition_admits_architecture(node, "ArchitectureSpecific");
}

/* Profiles for software that cannot be downloaded give a bare file name as the address. */
static gboolean read_location(BrPackage *package, const xmlNode *node, GError **error)
{
    g_auto(GStrv) listed = br_definition_list(node, "URL");
    g_autoptr(GStrvBuilder) urls = g_strv_builder_new();
    for (GStrv url = listed; *url; url++)
        if (br_is_url(*url) || g_str_has_prefix(*url, "file:///"))
            g_strv_builder_add(urls, *url);
    package->urls = g_strv_builder_end(urls);
    package->file_name = br_definition_word(node, "FileName");
    if (!package->file_name && *listed)
        package->file_name = g_path_get_basename(*listed);
    const char *name = package->file_name;
    if (!name)
        return br_fail(error, BR_ERROR_INPUT, "<Package> has neither <URL> nor <FileName>");
    if (strchr(name, '/') || g_str_equal(name, ".") || g_str_equal(name, ".."))
        return br_fail(error, BR_ERROR_INPUT, "'%s' is not a plain file name", name);
    return TRUE;
}

static gboolean read_size(BrPackage *package, const xmlNode *node, GError **error)
{
    g_autofree char *text = br_definition_word(node, "FileSize");
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &package->size_bytes, NULL))
        return br_fail(error, BR_ERROR_INPUT, "<FileSize> '%s' is not a number of bytes", text);
    return package->size_bytes <= BR_MAX_DOWNLOAD_BYTES ||
           br_fail(error, BR_ERROR_INPUT, "<FileSize> is above the limit of %" G_GUINT64_FORMAT " GiB",
                   BR_MAX_DOWNLOAD_BYTES >> 30);
}

static gboolean is_digest(const char *text, GChecksumType type)
{
    const gsize length = 2 * (gsize)g_checksum_type_get_length(type);
    return strlen(text) == length && strspn(text, "0123456789abcdefABCDEF") == length;
}

/* Some profiles have a digest in the other's element, so its length decides. Returns what is wrong, or NULL.
 */
static char *read_digest(BrPackage *package, const xmlNode *node, const char *name)
{
    g_autofree char *text = br_definition_word(node, name);
    if (!text)
        return NULL;
    char **digest = is_digest(text, G_CHECKSUM_SHA256) ? &package->sha256
                    : is_digest(text, G_CHECKSUM_MD5)  ? &package->md5
                                                       : NULL;
    if (!digest)
        return g_strdup_printf("<%s> '%s' is not a checksum", name, text);
    if (!*digest)
        *digest = g_ascii_strdown(text, -1);
    return NULL;
}

static BrPackage *read_package(const xmlNode *node, char **warning, GError **error)
{
    g_autoptr(BrPackage) package = g_new0(BrPackage, 1);
    if (!read_location(package, node, error) || !read_size(package, node, error))
        return NULL;
    g_autofree char *sha256_fault = read_digest(package, node, "SHA256");
    g_autofree char *md5_fault = read_digest(package, node, "MD5");
    const char *fault = sha256_fault ? sha256_fault : md5_fault;
    if (fault && !package->sha256 && !package->md5) {
        br_fail(error, BR_ERROR_INPUT, "%s", fault);
        return NULL;
    }
    *warning = fault ? g_strconcat(fault, "; the other one is used", NULL) : NULL;
    g_autofree char *optional = br_definition_word(node, "Optional");
    package->optional = optional && !br_same_word(optional, "FALSE");
    return g_steal_pointer(&package);
}

static gboolean read_packages(GPtrArray *packages, const BrInput *input, GPtrArray *warnings, GError **error)
{
    g_autoptr(xmlDoc) document = br_xml_parse(input->text, input->size, "UTF-8", "PhoronixTestSuite", error);
    if (!document)
        return FALSE;
    const xmlNode *root = xmlDocGetRootElement(document);
    for (const xmlNode *node = br_xml_child(root, "Downloads/Package"); node; node = br_xml_next(node)) {
        if (!applies_here(node))
            continue;
        if (packages->len == MAX_PACKAGES)
            return br_fail(error, BR_ERROR_INPUT, "line %ld: more than %d packages, which is the limit",
                           xmlGetLineNo(node), MAX_PACKAGES);
        g_autofree char *warning = NULL;
        BrPackage *package = read_package(node, &warning, error);
        if (!package) {
            g_prefix_error(error, "line %ld: ", xmlGetLineNo(node));
            return FALSE;
        }
        g_ptr_array_add(packages, package);
        if (warning && warnings)
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s: line %ld: %s", input->name, xmlGetLineNo(node), warning));
    }
    return TRUE;
}

GPtrArray *br_package_list_read(const char *path, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func((GDestroyNotify)package_free);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&packages);
    br_memory_guard(path);
    g_autoptr(BrInput) input = br_input_load(path, error);
    if (!input)
        return NULL;
    if (!read_packages(packages, input, warnings, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&packages);
}
