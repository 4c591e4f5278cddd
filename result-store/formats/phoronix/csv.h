/* The Phoronix Test Suite's CSV: a title, a table of systems and a table of results, each with a column per
 * identity. */
#pragma once

#include "result-store/formats/common/format.h"

BrMatch br_phoronix_csv_detect(const BrInput *input);
BrResult *br_phoronix_csv_read(const BrInput *input, GError **error);
gboolean br_phoronix_csv_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                               GError **error);

/* `text` with the line breaks that a paste lost, or NULL when it has lost none. */
char *br_phoronix_csv_restore_lines(const char *text);
