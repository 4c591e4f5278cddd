/* How figures and verdicts are put into words, so that the terminal and every report say the same. All of it
 * is plain text: the caller escapes it. */
#pragma once

#include "result-store/analysis/compare.h"
#include "result-store/model/word.h"

/* In a value's details: the audit's message for each of its flags. */
#define BR_DETAIL_EVIDENCE "evidence"

/* In the details of a series: the seconds from one point to the next. */
#define BR_DETAIL_INTERVAL "interval_s"

/* As br_word_number(), but "26.2 G" from a million on, unless `unit` is known to have a prefix already. */
BrWord br_word_amount(double number, int digits, const char *unit);

/* "1.5 MiB". */
BrWord br_word_bytes(double bytes, int digits);

/* The figure, to the digits that its trials support; PASS or FAIL; the status; or "" for NULL. A figure whose
 * trials are not known takes as many decimals as its row's others have. */
BrWord br_word_value(const BrRow *row, const BrValue *value);

/* The same with no prefix such as " G", for text that scripts read. */
BrWord br_word_plain_value(const BrRow *row, const BrValue *value);

/* Half the 95% interval of the mean, as "0.4%"; "" when there is none. */
BrWord br_word_margin(const BrValue *value);

/* The share of the hardware's limit, as "92% of limit" or "76% of memory roof"; "" when that is unknown. */
BrWord br_word_share(const BrValue *value);

/* "0.920 to 0.960"; "" when there is none. */
BrWord br_word_interval(const BrContrast *contrast);

/* A table of summaries gives each mean a line for each of these. */
typedef enum {
    BR_MEAN_FIGURE, /* "0.940 (40)", with the number of rows */
    BR_MEAN_INTERVAL,
    BR_MEAN_VERDICT,
    BR_MEAN_PART_COUNT,
} BrMeanPart;

/* "" when the mean lacks that part. */
BrWord br_word_mean(const BrMean *mean, BrMeanPart part);

/* Whether any mean of `side` has that part. */
gboolean br_side_has_part(const BrSide *side, BrMeanPart part);

/* "higher is better", "lower is better" or "direction unknown". */
const char *br_words_direction(BrProportion proportion);

/* The row's unit as reports spell it, and its direction: "GB/s, higher is better". */
char *br_words_measure(const BrRow *row);

/* The verdict of one side on the row at `row_index`, with what would settle it; or why there is none. */
const char *br_words_verdict(const BrComparison *comparison, const BrSide *side, guint row_index);

/* The flags of `value`, which may be NULL, joined by commas; NULL when it has none. */
char *br_words_flags(const BrValue *value);

/* The row's name under its test's title: the description, or the title when there is none. */
char *br_words_row_name(const BrRow *row);

/* The same with the title before it. */
char *br_words_label(const BrRow *row);

/* The first few ids of `identities`, and how many more there are. */
char *br_words_ids(const GPtrArray *identities);

/* "2 better, 1 worse, 20 same". */
char *br_words_tally(const BrSide *side);

/* Sentences on how the figures were judged, and on what the means leave out. An array of char *. */
GPtrArray *br_words_notes(const BrComparison *comparison);

/* Those of them without which a figure would mislead. */
GPtrArray *br_words_caveats(const BrComparison *comparison);

typedef enum {
    BR_REMARK_FAILED = 1,
    BR_REMARK_FLAGGED = 2,
    BR_REMARK_NOISY = 4, /* and has no other flag */
} BrRemarks;

/* A line for each failed or flagged value, row by row: identity, row and reason. An array of char *. */
GPtrArray *br_words_remarks(const BrResult *result, BrRemarks kinds);

/* The same for all kinds, where there is little room: up to `most` of the failed and flagged values, and then
 * the noisy ones. A busy machine makes hundreds of those, so past a few they are only counted. */
GPtrArray *br_words_brief_remarks(const BrResult *result, guint most);

/* For rows that were joined by quantity, a line on which row each identity's value came from. An array of
 * char *. */
GPtrArray *br_words_methods(const BrResult *result);
