/* How far the ratio of a row, or a mean of such ratios, may be off. docs/comparing.md has the method. */
#pragma once

#include "result-store/analysis/drift.h"
#include "result-store/analysis/moderation.h"
#include "result-store/model/quantity.h"

/* One side's repeats of one row. */
typedef struct {
    const double *logs;  /* in the order in which they were taken, and turned so that higher is better */
    const guint *rounds; /* in which each was taken; NULL if they were taken in every round */
    guint count;
    gboolean runs; /* they are whole runs, which show their drift; else trials of one run */
    BrDrift drift;
} BrRepeats;

/* What two sides measured for one row. */
typedef struct {
    double ratio;         /* above 1 is better */
    BrRepeats repeats[2]; /* the baseline's first */
    BrRepeats pairs;      /* the difference of the logarithms within each pair */
    double weight;        /* in the means; 0 leaves the row out */
    gboolean paired;      /* the sides were measured in turn, and `pairs` stands in for `repeats` */
    BrCategory category;
} BrEvidence;

/* Of the logarithm of a ratio. */
typedef struct {
    double variance; /* NAN when nothing shows it */
    double freedom;
    double drifts[2]; /* assumed for the run of each side; no number of trials removes them */
    gboolean runs;    /* it was measured between runs */
    gboolean paired;  /* it comes from pairs, which may have been stopped at any time */
} BrUncertainty;

/* Fills `uncertainties`, one for each of `rows`, which lend each other their typical variance. Returns the
 * typical standard deviation between runs, as a fraction, or NAN if no side has several. */
double br_uncertainty_of_rows(const BrEvidence *rows, gsize count, BrUncertainty *uncertainties);

/* Of the sum of the rows' logarithms, each times its member of `weights`, which add up to 1. */
BrUncertainty br_uncertainty_of_mean(const BrEvidence *rows, const BrUncertainty *uncertainties,
                                     const double *weights, gsize count);
