/* Writes the Phoronix Test Suite's text. */
#pragma once

#include "result-store/formats/common/format.h"

gboolean br_phoronix_text_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                                GError **error);
