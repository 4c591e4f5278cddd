/* Whether a difference between two sides is real. Numbers in, verdicts out; docs/comparing.md has the method.
 */
#pragma once

#include "result-store/analysis/uncertainty.h"

typedef enum {
    BR_VERDICT_BETTER,
    BR_VERDICT_WORSE,
    BR_VERDICT_LOST,
    BR_VERDICT_SAME,
    BR_VERDICT_INCONCLUSIVE,
    BR_VERDICT_UNTESTED,
    BR_VERDICT_NONE, /* there is nothing to judge */
    BR_VERDICT_COUNT,
} BrVerdict;

typedef struct {
    double threshold;     /* the smallest difference that matters, as a fraction: 0.02 is 2% */
    double drift;         /* the standard deviation between runs that their trials do not show, likewise */
    gboolean fixed_drift; /* `drift` holds for every row; else each has its own, by br_row_drift() */
    const char *per;      /* "per watt" or the like, when the figures were divided so; else NULL */
} BrRules;

#define BR_DEFAULT_RULES ((BrRules){.threshold = 0.02, .drift = BR_DEFAULT_DRIFT})

/* One row of one side against the baseline. */
typedef struct {
    double ratio;     /* above 1 is better; NAN when there is none */
    double low, high; /* the ratio's 95% interval; NAN when there is none */
    double drift;     /* that the interval allows each run; NAN when it assumes none */
    BrVerdict verdict;
    gboolean needs_runs; /* inconclusive, and more trials alone would not settle it */
} BrContrast;

/* A weighted geometric mean of ratios. With no rows its figures are NAN and its verdict is none. */
typedef struct {
    double geomean;
    double low, high; /* the 95% interval; NAN when there is none */
    BrVerdict verdict;
    guint rows;
} BrMean;

typedef struct {
    BrMean overall;
    BrMean categories[BR_CATEGORY_COUNT];
    double run_spread; /* the typical deviation between runs, as a fraction; NAN if no side has several */
} BrJudgement;

/* Judges the rows of one pair of sides and their means together, since each is a further chance of a false
 * alarm. Fills `contrasts`, one for each of `rows`. Either all rows are paired or none is. */
BrJudgement br_judge(const BrEvidence *rows, gsize count, double threshold, BrContrast *contrasts);

/* Better, worse or lost. */
gboolean br_verdict_differs(BrVerdict verdict);

/* NULL for BR_VERDICT_NONE. */
const char *br_verdict_name(BrVerdict verdict);
