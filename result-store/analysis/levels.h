/* The rows of a group of identities in the form that outliers and history judge. A level is the logarithm of
 * a figure, turned so that higher is better; differences of levels are then relative. */
#pragma once

#include "result-store/analysis/finding.h"
#include "result-store/model/index.h"

/* The chance, at most, that results with nothing but normal noise give any finding. */
#define BR_LEVELS_FALSE_ALARM 0.01

typedef struct {
    const BrRow *row;
    guint count;
    const BrIdentity **identities; /* those that have a level, in the group's order */
    double *levels;
    double rounding; /* how far rounding alone can part two figures, in the row's unit */
    double noise;    /* the standard deviation of one level by chance */
    double freedom;  /* the degrees of freedom of that estimate */
} BrLevels;

/* Sets `noise` and `freedom` from the levels. */
typedef void (*BrNoiseEstimator)(BrLevels *row);

/* An array of BrLevels for the rows in which at least `least` identities of `group` have a level. A figure is
 * the mean of its trials without the best and worst fifth, so that one disturbed trial does not count. Values
 * flagged impossible, and rows of unknown direction, have no level; notes that begin with `title` say what
 * was left out.
 *
 * A few levels can agree closely by luck, so no row's noise is put below that of its own trials or of the
 * group's typical row. */
GPtrArray *br_levels_gather(const BrIndex *group, guint least, BrNoiseEstimator estimate, const char *title,
                            BrFindings *findings);

/* The median of `count` levels, which keep their order. */
double br_levels_median(const double *levels, gsize count);

/* The figure, in the row's unit, that a level stands for. */
double br_levels_figure(const BrLevels *levels, double level);

/* How far apart two levels are at the least, given that their figures were rounded. Never negative. */
double br_levels_gap(const BrLevels *row, double first, double second);

/* Whether a difference of `gap`, whose deviation by chance is `scale` times the row's noise, is more than the
 * largest of `tests` such differences would reach by chance (Bonferroni's bound on Student's t). */
gboolean br_levels_significant(const BrLevels *row, double gap, double scale, double tests);

/* "9.87% worse" for a ratio of 0.9013. */
char *br_levels_describe(double ratio);
