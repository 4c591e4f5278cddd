#include "result-store/formats/common/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "result-store/model/error.h"

#define MAX_DEPTH 256      /* below the root */
#define LEAST_NODE_BYTES 2 /* of text, on average: "<a/>x" makes two nodes */

/* One reading of a text, which either builds its tree or only counts the nodes. */
typedef struct {
    BrXmlText unread;
    const BrXmlParts *parts; /* or NULL */
    gboolean building;
    int depth;
    gboolean in_text;
    gsize nodes;             /* held now */
    gsize nodes_before_part; /* and once the current child of the root is emptied */
    GError *error;
} XmlPass;

static XmlPass *pass_of(void *context)
{
    return ((xmlParserCtxt *)context)->_private;
}

/* Without this, libxml2 would copy the whole text. */
static int feed(void *data, char *buffer, int room)
{
    BrXmlText *unread = data;
    const guint breaks = MIN(unread->lines_before, (guint)room);
    const gsize count = MIN(unread->size, (guint)room - breaks);
    memset(buffer, '\n', breaks);
    memcpy(buffer + breaks, unread->text, count);
    unread->lines_before -= breaks;
    unread->text += count;
    unread->size -= count;
    return (int)(breaks + count);
}

/* Takes `cause`. */
static void refuse(xmlParserCtxt *context, char *cause)
{
    if (!pass_of(context)->error)
        br_fail(&pass_of(context)->error, BR_ERROR_INPUT, "line %d: %s", context->input->line, cause);
    g_free(cause);
    xmlStopParser(context);
}

/* Whether to build them. */
static gboolean add_nodes(void *context, int count)
{
    XmlPass *pass = pass_of(context);
    pass->in_text = FALSE;
    pass->nodes += (gsize)count;
    if (pass->nodes > BR_XML_MAX_NODES)
        refuse(context,
               g_strdup_printf("more than %d XML elements, attributes and texts at once, which is the "
                               "limit",
                               BR_XML_MAX_NODES));
    return pass->building && !pass->error;
}

static void on_doctype(void *context, G_GNUC_UNUSED const xmlChar *name,
                       G_GNUC_UNUSED const xmlChar *public_id, G_GNUC_UNUSED const xmlChar *identity_id)
{
    refuse(context, g_strdup("a DOCTYPE is not allowed, since it can define entities"));
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count, int default_count,
                     const xmlChar **attributes)
{
    XmlPass *pass = pass_of(context);
    if (pass->depth++ > MAX_DEPTH)
        refuse(context, g_strdup_printf("invalid XML: nested more than %d levels deep", MAX_DEPTH));
    if (add_nodes(context, 1 + namespace_count + 2 * attribute_count))
        xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, attribute_count,
                              default_count, attributes);
    if (pass->depth == 2)
        pass->nodes_before_part = pass->nodes;
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    xmlParserCtxt *context = data;
    XmlPass *pass = pass_of(context);
    xmlNode *element = context->node;
    pass->in_text = FALSE;
    if (pass->building)
        xmlSAX2EndElementNs(context, name, prefix, uri);
    if (--pass->depth != 1 || !pass->parts || !g_str_equal(name, pass->parts->name))
        return;
    pass->nodes = pass->nodes_before_part;
    if (!pass->building)
        return;
    if (pass->parts->read(element, pass->parts->data, &pass->error))
        xmlNodeSetContent(element, NULL);
    else
        xmlStopParser(context);
}

/* One text may come in many calls. */
static void on_text(void *context, const xmlChar *text, int length)
{
    if (add_nodes(context, !pass_of(context)->in_text))
        xmlSAX2Characters(context, text, length);
    pass_of(context)->in_text = TRUE;
}

static void on_cdata(void *context, const xmlChar *text, int length)
{
    if (add_nodes(context, 1))
        xmlSAX2CDataBlock(context, text, length);
}

static void check_document(xmlParserCtxt *context, const xmlDoc *document, const char *root)
{
    XmlPass *pass = pass_of(context);
    const xmlNode *top = document ? xmlDocGetRootElement(document) : NULL;
    const xmlError *cause = xmlCtxtGetLastError(context);
    g_autofree char *message = g_strchomp(g_strdup(cause && cause->message ? cause->message : "it is empty"));
    if (!document || pass->depth > 0)
        br_fail(&pass->error, BR_ERROR_INPUT, "line %d: invalid XML: %s", cause ? cause->line : 1, message);
    else if (top && root && !g_str_equal(top->name, root))
        br_fail(&pass->error, BR_ERROR_INPUT, "line %ld: the root element is <%s>, not <%s>",
                xmlGetLineNo(top), (const char *)top->name, root);
}

static xmlDoc *run_pass(const BrXmlText *text, const BrXmlParts *parts, gboolean building, GError **error)
{
    XmlPass pass = {.unread = *text, .parts = parts, .building = building};
    xmlParserCtxt *context = xmlNewParserCtxt();
    context->_private = &pass;
    context->sax->internalSubset = on_doctype;
    context->sax->startElementNs = on_start;
    context->sax->endElementNs = on_end;
    context->sax->characters = context->sax->ignorableWhitespace = on_text;
    context->sax->cdataBlock = on_cdata;
    context->sax->comment = NULL;
    context->sax->processingInstruction = NULL;
    /* The limits here take the place of libxml2's, under which a long line graph would not read back. */
    const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES |
                        XML_PARSE_COMPACT | XML_PARSE_HUGE | (text->encoding ? XML_PARSE_IGNORE_ENC : 0);
    xmlDoc *document = text->size > 0
                           ? xmlCtxtReadIO(context, feed, NULL, &pass.unread, NULL, text->encoding, options)
                           : NULL;
    if (!pass.error)
        check_document(context, document, text->root);
    xmlFreeParserCtxt(context);
    if (pass.error) {
        g_propagate_error(error, pass.error);
        g_clear_pointer(&document, xmlFreeDoc);
    }
    return document;
}

xmlDoc *br_xml_parse_parts(const BrXmlText *text, const BrXmlParts *parts, GError **error)
{
    /* A text that may be past the limit is counted first, so that refusing it takes no memory. */
    if (text->size / LEAST_NODE_BYTES > BR_XML_MAX_NODES) {
        g_autoptr(xmlDoc) empty = run_pass(text, parts, FALSE, error);
        if (!empty)
            return NULL;
    }
    return run_pass(text, parts, TRUE, error);
}

xmlDoc *br_xml_parse(const char *text, gsize size, const char *encoding, const char *root, GError **error)
{
    return br_xml_parse_parts(&(BrXmlText){text, size, .encoding = encoding, .root = root}, NULL, error);
}

static xmlNode *first_named(xmlNode *node, const char *name, gsize length)
{
    for (; node; node = node->next)
        if (node->type == XML_ELEMENT_NODE && strncmp((const char *)node->name, name, length) == 0 &&
            !node->name[length])
            return node;
    return NULL;
}

xmlNode *br_xml_child(const xmlNode *node, const char *path)
{
    if (!node)
        return NULL;
    const gsize length = strcspn(path, "/");
    xmlNode *child = first_named(node->children, path, length);
    return path[length] ? br_xml_child(child, path + length + 1) : child;
}

xmlNode *br_xml_next(const xmlNode *node)
{
    return first_named(node->next, (const char *)node->name, strlen((const char *)node->name));
}

/* Takes `text`. */
static char *to_glib(xmlChar *text)
{
    char *copy = g_strdup((const char *)text);
    xmlFree(text);
    return copy;
}

char *br_xml_text(const xmlNode *node, const char *path)
{
    const xmlNode *element = path ? br_xml_child(node, path) : node;
    g_autofree char *text = element ? to_glib(xmlNodeGetContent(element)) : NULL;
    return text && *text ? g_steal_pointer(&text) : NULL;
}

char *br_xml_attribute(const xmlNode *node, const char *name)
{
    return node ? to_glib(xmlGetProp(node, (const xmlChar *)name)) : NULL;
}
