/* Applying one rule to a log. */
#pragma once

#include "runner/profile/output/figure.h"
#include "runner/profile/output/log-context.h"

typedef struct {
    BrValue *value; /* owned; NULL when the rule finds nothing */
    BrFigureKind kind;
    guint64 place; /* equal for values that were read from one word of the log; 0 when unknown */
} BrExtract;

/* `log` starts with a newline. */
BrExtract br_extract(const BrRule *rule, const BrLogContext *context, const char *row_unit, const char *log);

/* If the log holds the rule's UnsupportedHint, a value whose reason is the text from there to the line's end.
 */
BrValue *br_extract_unsupported(const BrRule *rule, const char *log);
