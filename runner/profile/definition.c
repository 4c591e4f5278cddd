#include "runner/profile/definition.h"

#include <glib/gstdio.h>
#include <string.h>

#include "result-store/model/number.h"
#include "runner/system/host.h"
#include "runner/system/memory.h"
#include "runner/terminal/spaces.h"

#define MAX_DEFINITION_MB 8

static void make_spaces_plain(xmlNode *node)
{
    for (; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            make_spaces_plain(node->children);
        } else if (node->content && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)) {
            g_autofree char *text = br_plain_spaces(g_strdup((const char *)node->content), TRUE);
            xmlNodeSetContent(node, (const xmlChar *)text);
        }
    }
}

xmlDoc *br_definition_load(const char *folder, const char *file_name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file_name, NULL);
    GStatBuf status;
    if (g_stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || status.st_size > MAX_DEFINITION_MB << 20)) {
        br_fail(error, BR_ERROR_INPUT, "%s: a definition must be a plain file of at most %d MB", path,
                MAX_DEFINITION_MB);
        return NULL;
    }
    br_memory_guard(path);
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &text, &size, error))
        return NULL;
    xmlDoc *document = br_xml_parse(text, size, NULL, "PhoronixTestSuite", error);
    if (!document) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    document->URL = xmlStrdup((const xmlChar *)path);
    make_spaces_plain(xmlDocGetRootElement(document));
    return document;
}

char *br_definition_place(const xmlNode *node)
{
    return g_strdup_printf("%s: line %ld", (const char *)node->doc->URL, xmlGetLineNo(node));
}

G_GNUC_PRINTF(2, 0) static char *message_at(const xmlNode *node, const char *format, va_list arguments)
{
    g_autofree char *place = br_definition_place(node);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    return g_strconcat(place, ": ", message, NULL);
}

gboolean br_definition_fail(GError **error, const xmlNode *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_at(node, format, arguments);
    va_end(arguments);
    return br_fail(error, BR_ERROR_INPUT, "%s", message);
}

void br_definition_warn(GPtrArray *warnings, const xmlNode *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(warnings, message_at(node, format, arguments));
    va_end(arguments);
}

char *br_definition_word(const xmlNode *node, const char *path)
{
    g_autofree char *text = br_xml_text(node, path);
    return text && *g_strstrip(text) ? g_steal_pointer(&text) : NULL;
}

gboolean br_definition_is_true(const xmlNode *node, const char *path)
{
    g_autofree char *text = br_xml_text(node, path);
    return br_same_word(text, "TRUE");
}

static gboolean read_number(const xmlNode *node, const char *path, double min, double max, gboolean whole,
                            double *number, GError **error)
{
    const xmlNode *element = path ? br_xml_child(node, path) : node;
    g_autofree char *text = br_definition_word(element, NULL);
    return !text ||
           (br_number_parse(text, number) && *number >= min && *number <= max &&
            (!whole || *number == (guint)*number)) ||
           br_definition_fail(error, element, "<%s> takes a %snumber from %g to %g, not '%s'",
                              (const char *)element->name, whole ? "whole " : "", min, max, text);
}

gboolean br_definition_number(const xmlNode *node, const char *path, double min, double max, double *number,
                              GError **error)
{
    return read_number(node, path, min, max, FALSE, number, error);
}

gboolean br_definition_count(const xmlNode *node, const char *path, guint min, guint max, guint *count,
                             GError **error)
{
    double number = *count;
    if (!read_number(node, path, min, max, TRUE, &number, error))
        return FALSE;
    *count = (guint)number;
    return TRUE;
}

GStrv br_split_list(const char *text)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) items = g_strsplit(text ? text : "", ",", -1);
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item))
            g_strv_builder_add(builder, *item);
    return g_strv_builder_end(builder);
}

GStrv br_definition_list(const xmlNode *node, const char *path)
{
    g_autofree char *text = br_xml_text(node, path);
    return br_split_list(text);
}

gboolean br_definition_admits_platform(const xmlNode *node, const char *path)
{
    g_auto(GStrv) platforms = br_definition_list(node, path);
    return !platforms[0] || br_list_has(platforms, "Linux");
}

gboolean br_definition_admits_architecture(const xmlNode *node, const char *path)
{
    g_auto(GStrv) architectures = br_definition_list(node, path);
    const char *machine = br_host()->architecture;
    return !architectures[0] || br_list_has(architectures, machine) ||
           (g_pattern_match_simple("i?86", machine) && br_list_has(architectures, "x86"));
}

gboolean br_same_word(const char *first, const char *second)
{
    if (!first || !second)
        return FALSE;
    g_autofree char *one = g_strstrip(g_strdup(first));
    g_autofree char *other = g_strstrip(g_strdup(second));
    return g_ascii_strcasecmp(one, other) == 0;
}

gboolean br_list_has(char *const *list, const char *word)
{
    for (; list && *list; list++)
        if (br_same_word(*list, word))
            return TRUE;
    return FALSE;
}

gboolean br_folder_has(const char *folder, const char *file_name)
{
    g_autofree char *path = g_build_filename(folder, file_name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}
