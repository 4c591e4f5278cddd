/* The heading and the systems of a composite.xml. */
#pragma once

#include "result-store/formats/common/xml.h"
#include "result-store/formats/phoronix/roster.h"

/* Reads them into `result`, whose roster is `roster`. It parses all of `text`, since entries may carry them.
 */
gboolean br_phoronix_xml_read_front(const BrXmlText *text, BrResult *result, BrRoster *roster,
                                    GError **error);
