/* Reading XML safely: no network, no DOCTYPE, and so no external or expanding entities. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Of elements, attributes and texts in memory at once. That many fill a process of 512 MB. */
#define BR_XML_MAX_NODES 3500000

typedef struct {
    const char *text;
    gsize size;
    guint lines_before;   /* in its file, so that line numbers are the file's */
    const char *encoding; /* overrides the declared one, for text that has been decoded already; or NULL */
    const char *root;     /* the name that the root element must have; NULL for any */
} BrXmlText;

/* The children of the root that make up the bulk of a document. Each goes to `read` as soon as it is parsed,
 * and is then emptied. */
typedef struct {
    const char *name;
    gboolean (*read)(const xmlNode *part, gpointer data, GError **error);
    gpointer data;
} BrXmlParts;

/* The tree, without comments; it must not be changed. `parts` may be NULL. The error gives the line; the
 * caller adds the file. */
xmlDoc *br_xml_parse_parts(const BrXmlText *text, const BrXmlParts *parts, GError **error);

/* The same for a whole file, with no parts. */
xmlDoc *br_xml_parse(const char *text, gsize size, const char *encoding, const char *root, GError **error);

/* The first element at `path` ("A" or "A/B/C") below `node`. NULL when there is none, or `node` is NULL. */
xmlNode *br_xml_child(const xmlNode *node, const char *path);

/* The next sibling with the same name: for (n = br_xml_child(parent, "A"); n; n = br_xml_next(n)). */
xmlNode *br_xml_next(const xmlNode *node);

/* The untrimmed text of the element at `path`, or of `node` itself for NULL. NULL when absent or empty. */
char *br_xml_text(const xmlNode *node, const char *path);

/* NULL when absent. */
char *br_xml_attribute(const xmlNode *node, const char *name);
