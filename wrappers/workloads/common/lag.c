#include "wrappers/workloads/common/lag.h"

#include <stdlib.h>

enum {
    BLOCK = BR_LAG_LAUNCHES / 2,
    MOST_UNITS = 4096,
    LEAST_UNITS = 3, /* for a median to stand for the healthy ones */
};

/* The clusters of one GPU run a few percent apart. A CPU's cores, and two threads that share one, differ far
 * more. */
static const double slow_unit = 1.15, slow_group = 2;

typedef struct {
    float block[BLOCK];
    guint count;
    guint blocks;
    double lag;
} UnitLags;

struct BrLag {
    gboolean real_units;
    UnitLags units[MOST_UNITS];
};

BrLag *br_lag_new(gboolean real_units)
{
    BrLag *lag = g_new0(BrLag, 1);
    lag->real_units = real_units;
    return lag;
}

void br_lag_free(BrLag *lag)
{
    g_free(lag);
}

static int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static void add_lag(UnitLags *unit, float lag, gboolean keep_worst)
{
    unit->block[unit->count++] = lag;
    if (unit->count < BLOCK)
        return;
    qsort(unit->block, BLOCK, sizeof *unit->block, compare_floats);
    const double of_block = unit->block[BLOCK / 10];
    if (unit->blocks++ == 0 || (of_block > unit->lag) == keep_worst)
        unit->lag = of_block;
    unit->count = 0;
}

void br_lag_add_launch(BrLag *lag, const BrGroupTime *times, guint groups)
{
    /* A unit that got two groups may have run them side by side, each at half speed. */
    guint groups_on[MOST_UNITS] = {0};
    for (guint i = 0; i < groups; i++)
        if (times[i].unit < MOST_UNITS && times[i].ticks > 0)
            groups_on[times[i].unit]++;
    BrGroupTime alone[MOST_UNITS];
    float sorted[MOST_UNITS];
    guint count = 0;
    for (guint i = 0; i < groups; i++) {
        if (times[i].unit < MOST_UNITS && times[i].ticks > 0 && groups_on[times[i].unit] == 1) {
            alone[count] = times[i];
            sorted[count++] = (float)times[i].ticks;
        }
    }
    if (count < LEAST_UNITS)
        return;
    qsort(sorted, count, sizeof *sorted, compare_floats);
    for (guint i = 0; i < count; i++)
        add_lag(&lag->units[alone[i].unit], (float)alone[i].ticks / sorted[count / 2], lag->real_units);
}

BrSlowestUnit br_lag_slowest(const BrLag *lag)
{
    BrSlowestUnit slowest = {0};
    for (guint i = 0; i < MOST_UNITS; i++) {
        const UnitLags *unit = &lag->units[i];
        if (unit->blocks < BR_LAG_LAUNCHES / BLOCK)
            continue;
        if (slowest.units++ == 0 || unit->lag > slowest.lag) {
            slowest.unit = i;
            slowest.lag = unit->lag;
        }
    }
    slowest.is_slow = slowest.lag > (lag->real_units ? slow_unit : slow_group);
    return slowest;
}
