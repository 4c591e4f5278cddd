/* One figure per identity, by the method that SPEC publishes: each benchmark's median trial, its ratio to the
 * reference's, and the geometric mean of those. */
#pragma once

#include "result-store/model/result.h"

typedef struct {
    const BrRow *row;     /* the row that was used; the reference's when the identity lacks it */
    const BrValue *value; /* NULL when the identity lacks the benchmark */
    guint median_index;   /* into the value's samples, if it has any */
    double median;
    double reference; /* the reference's median, in this row's unit */
    double ratio;     /* above 1 is better; NAN when there is none */
    char *problem;    /* why there is none, else NULL */
} BrScoreLine;

typedef struct {
    char *name;    /* the identity's id; with ":base" for its portable kernels alone, if it has others too */
    GArray *lines; /* of BrScoreLine, one per benchmark */
    double score;  /* NAN when refused */
    char *refusal; /* else NULL */
} BrScore;

typedef struct {
    GPtrArray *scores;   /* of BrScore, for each identity but the reference */
    GPtrArray *left_out; /* of BrRow: rows that the reference does not make a benchmark */
} BrScores;

/* The benchmarks are the reference's rows that have a direction, paired across the option "implementation".
 * Borrows from `result`. */
BrScores *br_score(const BrResult *result, const BrIdentity *reference);
void br_scores_free(BrScores *scores);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrScores, br_scores_free)
