/* What the user has said of a result and its identities, as lines of a report. */
#pragma once

#include "result-store/model/result.h"

/* An array of char *: the notes on the result, then each identity's title, price and notes after its id. With
 * an `identity`, only that one's lines follow. */
GPtrArray *br_words_annotations(const BrResult *result, const BrIdentity *identity);
