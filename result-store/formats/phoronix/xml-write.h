/* Writes the Phoronix Test Suite's composite.xml. */
#pragma once

#include "result-store/formats/common/format.h"

gboolean br_phoronix_xml_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                               GError **error);
