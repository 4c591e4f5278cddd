/* The Phoronix Test Suite's text: a title, the systems, and for each row a heading and a bar per identity.
 */
#pragma once

#include "result-store/formats/common/format.h"

#define BR_TEXT_HIB "> Higher Is Better"
#define BR_TEXT_LIB "< Lower Is Better"
#define BR_TEXT_NO_UNIT "(no unit)"

BrMatch br_phoronix_text_detect(const BrInput *input);
BrResult *br_phoronix_text_read(const BrInput *input, GError **error);
gboolean br_phoronix_text_write(const BrResult *result, const BrWriteOptions *options, GString *out,
                                GError **error);

/* `text` with the line breaks that a paste lost, or NULL when it has lost none. */
char *br_phoronix_text_restore_lines(const char *text);
