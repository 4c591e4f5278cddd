/* What the parts of the reader of composite.xml share. `name` is that of a child of `node`. */
#pragma once

#include "result-store/formats/common/xml.h"
#include "result-store/formats/phoronix/xml-fields.h"

/* "" when absent. */
char *br_xml_trimmed(const xmlNode *node, const char *name);

/* Whether the element holds what writing `text` would have put there. */
gboolean br_xml_holds(const xmlNode *node, const char *name, const char *text);

/* Sets the details of `list` whose elements say something other than they do. */
void br_xml_read_details(const xmlNode *node, const BrXmlDetail *list, json_t *details);

/* The object in <JSON>, or NULL. `result` is told when it is damaged, unless that is NULL. */
json_t *br_xml_json(const xmlNode *node, BrResult *result);

/* What such an object, which may be NULL, carries under `name`. Borrowed. */
json_t *br_xml_carried(const json_t *json, const char *name);
