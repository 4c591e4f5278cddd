/* The <ResultsParser> elements of results-definition.xml, which find figures in a program's log.
 * docs/parsing.md describes them. */
#pragma once

#include "result-store/formats/common/xml.h"
#include "runner/profile/output/log-context.h"

/* One row. Description and unit identify it among the rows of one context. */
typedef struct {
    char *description; /* never NULL */
    char *unit;        /* never NULL */
    BrProportion proportion;
    char *quantity;      /* or NULL */
    char *parent;        /* for a secondary row, the description of the first row; else NULL */
    BrCurvePoint *point; /* where a tool's reader puts the row on a curve; else NULL */
    BrValue *value;      /* NULL in br_log_parsers_rows().  Steal it at will. */
} BrLogReading;

typedef struct BrLogParsers BrLogParsers;

/* Reads every <ResultsParser> below `root`, which may be NULL; there may be none. The error, and each warning
 * added to `warnings` (of char *; may be NULL), starts with "line N: ", and the caller adds the file. */
BrLogParsers *br_log_parsers_read(const xmlNode *root, GPtrArray *warnings, GError **error);
void br_log_parsers_free(BrLogParsers *parsers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrLogParsers, br_log_parsers_free)

guint br_log_parsers_count(const BrLogParsers *parsers);

/* NULL, or why the profile cannot run: it reads its result only in ways that benchrun refuses (<ImageParser>,
 * games' frame-time readers). Starts with "line N: ". */
const char *br_log_parsers_refusal(const BrLogParsers *parsers);

/* The distinct rows that a log could give in this context, in order, as BrLogReading with no value. Profiles
 * often list parsers for output that only some options or versions print, so a row that a good trial leaves
 * out has not failed. */
GPtrArray *br_log_parsers_rows(const BrLogParsers *parsers, const BrLogContext *context);

/* The rows that `log` (any bytes) gives, as BrLogReading, each at most once. They are among
 * br_log_parsers_rows(), except where <FileFormat> names a tool, whose log then decides. A value is ok,
 * `failed` (its unit cannot be converted, say) or `unsupported` (the program says so). An empty array means
 * that the trial gave no result. */
GPtrArray *br_log_parsers_parse(const BrLogParsers *parsers, const BrLogContext *context, const char *log,
                                gsize size);
