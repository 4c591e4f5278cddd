/* Writes the Phoronix Test Suite's CSV. */
#pragma once

#include "result-store/formats/common/format.h"

gboolean br_phoronix_csv_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                               GError **error);
