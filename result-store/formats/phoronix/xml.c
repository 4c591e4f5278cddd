#include "result-store/formats/phoronix/xml.h"

const BrFormat br_format_xml = {
    .name = "xml",
    .summary = "the Phoronix Test Suite's composite.xml",
    .extension = "xml",
    .detect = br_phoronix_xml_detect,
    .read = br_phoronix_xml_read,
    .write = br_phoronix_xml_write,
};
