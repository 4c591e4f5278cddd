#include "result-store/analysis/moderation.h"

#include <math.h>

#include "result-store/analysis/statistics.h"

enum {
    MIN_ROWS = 8,      /* fewer cannot show whether rows are alike */
    SERIES_START = 10, /* from here on the asymptotic series (DLMF 5.11.2, 5.15.8) are good to 8 digits */
    BISECTIONS = 50,
};

/* Rounded figures can agree exactly, and zero has no logarithm. */
static const double least_variance = 1e-10;
static const double unlike_chance = 0.001;
/* How alike the rows are is itself an estimate. Lending in full gave 9% false alarms at 3 trials. */
static const double lent_share = 0.4;
static const double most_freedom = 80;

static double digamma(double x)
{
    double sum = 0;
    while (x < SERIES_START)
        sum -= 1 / x++;
    return sum + log(x) - 1 / (2 * x) - 1 / (12 * x * x) + 1 / (120 * pow(x, 4));
}

static double trigamma(double x)
{
    double sum = 0;
    while (x < SERIES_START)
        sum += pow(x++, -2);
    return sum + 1 / x + 1 / (2 * x * x) + 1 / (6 * pow(x, 3)) - 1 / (30 * pow(x, 5));
}

/* How far the logarithm of a sample variance lies from that of the true one, on average. */
static double log_bias(double freedom)
{
    return digamma(freedom / 2) - log(freedom / 2);
}

/* The degrees of freedom, up to `most`, at which that logarithm has the variance `scatter`. */
static double freedom_for(double scatter, double most)
{
    double low = 0, high = most;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        if (trigamma(middle / 2) > scatter)
            low = middle;
        else
            high = middle;
    }
    return high;
}

BrVariance br_variance_prior(const BrVariance *rows, gsize count)
{
    g_autofree double *logs = g_new(double, count);
    double chance_scatter = 0, freedom = 0;
    for (gsize i = 0; i < count; i++) {
        logs[i] = log(MAX(rows[i].variance, least_variance)) - log_bias(rows[i].freedom);
        chance_scatter += trigamma(rows[i].freedom / 2) / (double)count;
        freedom += rows[i].freedom;
    }
    const BrSummary summary = br_summarize(logs, count);
    if (count < MIN_ROWS)
        return (BrVariance){exp(summary.mean), 0};
    freedom = freedom_for(summary.deviation * summary.deviation - chance_scatter, MIN(freedom, most_freedom));
    return (BrVariance){exp(summary.mean + log_bias(freedom)), lent_share * freedom};
}

/* About the chance that a row of the typical variance shows one as small as `own`: the first term of the
 * chi-squared series, which never understates it. */
static double chance_so_quiet(BrVariance own, BrVariance prior)
{
    const double half = own.freedom / 2;
    return exp(half * log(half * own.variance / prior.variance) - lgamma(half + 1));
}

BrVariance br_variance_moderate(BrVariance own, BrVariance prior)
{
    if (prior.freedom == 0 || chance_so_quiet(own, prior) < unlike_chance)
        return own;
    const double freedom = own.freedom + prior.freedom;
    const double blend = (own.freedom * own.variance + prior.freedom * prior.variance) / freedom;
    return (BrVariance){MAX(blend, own.variance), freedom};
}
