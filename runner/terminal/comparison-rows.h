/* A comparison's rows, in tables that fit a terminal. */
#pragma once

#include "result-store/analysis/compare.h"
#include "runner/terminal/table.h"

/* What a comparison has to say of a row, from the most to the least. */
typedef enum {
    BR_NEWS_DIFFERS, /* better, worse or lost */
    BR_NEWS_APART,   /* untested, with a ratio past the threshold */
    BR_NEWS_OPEN,    /* not judged in any other way */
    BR_NEWS_SAME,
    BR_NEWS_NONE, /* neither the side nor the baseline has a figure */
    BR_NEWS_COUNT,
} BrNews;

BrNews br_side_news(const BrComparison *comparison, const BrSide *side, guint row_index);

/* For each row of the result, the most that any side has to say. Free it with g_free(). */
BrNews *br_rows_news(const BrComparison *comparison);

/* Whether a mean of one category is better or worse, and tells more than a row or the overall mean does. */
gboolean br_side_category_differs(const BrSide *side, BrCategory category);

BrStyle br_verdict_style(BrVerdict verdict);

/* "+", "-", "=", "?", "lost" or "". */
const char *br_verdict_mark(BrVerdict verdict);
#define BR_VERDICT_MARKS "Marks: + better, - worse, = same, ? inconclusive, none untested."

/* The rows whose entry in `news` is `wanted`, and for BR_NEWS_DIFFERS the categories' means that differ. Of
 * several sides it gives only the ratios. Returns how many rows and means it printed. */
guint br_print_rows_with_news(const BrComparison *comparison, const BrNews *news, BrNews wanted,
                              const char *heading, FILE *stream);

/* Every row, with its figures. */
void br_print_every_row(const BrComparison *comparison, FILE *stream);
