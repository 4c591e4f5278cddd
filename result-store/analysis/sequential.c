#include "result-store/analysis/sequential.h"

#include <glib.h>
#include <math.h>

/* The test bets on the size of the effect, in deviations of one difference, and any average of valid bets is
 * valid. Most goes on effects near 0.45, which a noisy row needs dozens of pairs to show. The rest goes on 2
 * and on 8, which settle a quiet row in three to five. */
static const struct {
    double weight;
    double variance; /* of the effect */
} bets[] = {{0.7, 0.2}, {0.1, 4}, {0.2, 64}};

/* The e-value, where the mean explains the share `explained` of the sum of squares. */
static double evidence(double explained, double count)
{
    double sum = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(bets); i++) {
        const double gain = count * bets[i].variance;
        sum += bets[i].weight * pow(1 - explained * gain / (1 + gain), -count / 2) / sqrt(1 + gain);
    }
    return sum;
}

/* Real rows often flip between two levels, such as two clocks. If every pair falls the same way by chance,
 * the differences agree closely and look certain to any t-test. That happens at most this often. */
static double least_p(double count)
{
    return 2 * pow(0.25, count);
}

double br_sequential_p(double t, double count)
{
    const double explained = 1 / (1 + (count - 1) / (t * t));
    return fmin(fmax(1 / evidence(explained, count), least_p(count)), 1);
}

double br_sequential_critical(double level, double count)
{
    enum {
        BISECTIONS = 30
    };
    if (br_sequential_p(INFINITY, count) > level)
        return INFINITY;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (evidence(middle, count) < 1 / level)
            low = middle;
        else
            high = middle;
    }
    return sqrt((count - 1) * high / (1 - high));
}
