/* The noise of a weighted sum of rows. Their repeats are taken in rounds, so what disturbs one row often
 * disturbs the same repeat of others, and then their noise does not average out. */
#pragma once

#include <glib.h>

/* Starts as zeros. */
typedef struct {
    GArray *rounds; /* of double: the rows' weighted deviations in each round, summed */
    double apart;   /* the variance of the sum if the rows were independent */
    double doubt;   /* the same with each row's part divided by its count */
    guint fewest;   /* repeats of any row; 0 with no rows */
} BrScatter;

void br_scatter_clear(BrScatter *scatter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BrScatter, br_scatter_clear)

/* Adds the mean of `count` repeats, at least two, to the sum. `rounds` numbers them, or is NULL if they skip
 * none. */
void br_scatter_add(BrScatter *scatter, const double *repeats, const guint *rounds, guint count,
                    double weight);

/* The variance of the sum, with rounds as clusters (the sandwich estimate); never less than `apart`. */
double br_scatter_variance(const BrScatter *scatter);

/* How many repeats that variance rests on: the rows' counts, each as far as its row adds to the noise. */
double br_scatter_count(const BrScatter *scatter);
