#include "result-store/analysis/scatter.h"

#include <math.h>

#include "result-store/analysis/statistics.h"

/* A file may give a trial any number. */
#define MOST_ROUNDS (1 << 17)

void br_scatter_clear(BrScatter *scatter)
{
    g_clear_pointer(&scatter->rounds, g_array_unref);
}

void br_scatter_add(BrScatter *scatter, const double *repeats, const guint *rounds, guint count,
                    double weight)
{
    if (!scatter->rounds)
        scatter->rounds = g_array_new(FALSE, TRUE, sizeof(double));
    const double mean = br_summarize(repeats, count).mean, scale = weight / sqrt(count * (count - 1.0));
    for (guint i = 0; i < count; i++) {
        const double deviation = scale * (repeats[i] - mean);
        const guint round = rounds ? rounds[i] % MOST_ROUNDS : i;
        g_array_set_size(scatter->rounds, MAX(scatter->rounds->len, round + 1));
        g_array_index(scatter->rounds, double, round) += deviation;
        scatter->apart += deviation * deviation;
        scatter->doubt += deviation * deviation / count;
    }
    scatter->fewest = scatter->fewest ? MIN(scatter->fewest, count) : count;
}

double br_scatter_variance(const BrScatter *scatter)
{
    double together = 0;
    for (guint i = 0; scatter->rounds && i < scatter->rounds->len; i++)
        together += pow(g_array_index(scatter->rounds, double, i), 2);
    return MAX(together, scatter->apart);
}

double br_scatter_count(const BrScatter *scatter)
{
    return scatter->doubt > 0 ? MAX(scatter->apart / scatter->doubt, scatter->fewest) : scatter->fewest;
}
