#include "result-store/analysis/caches.h"

#include <math.h>

const BrCacheLevel br_cache_levels[BR_CACHE_LEVELS] = {
    {"L1", "level-l1-size", "level-l1-bandwidth"},
    {"L2", "level-l2-size", "level-l2-bandwidth"},
    {"far L2", "level-l2-far-size", "level-l2-far-bandwidth"},
    {"L3", "level-l3-size", "level-l3-bandwidth"},
    {"L4", "level-l4-size", "level-l4-bandwidth"},
};

static const double kibibyte = 1024;

void br_cache_sizes(const BrResult *result, const BrRow *point, const BrIdentity *identity,
                    double bytes[BR_CACHE_LEVELS])
{
    static const char *const over_the_working_set[] = {"latency-by-size", "read-by-size", NULL};
    for (guint level = 0; level < BR_CACHE_LEVELS; level++)
        bytes[level] = NAN;
    if (!point->quantity || !g_strv_contains(over_the_working_set, point->quantity))
        return;
    for (guint i = 0; i < result->rows->len; i++) {
        const BrRow *row = result->rows->pdata[i];
        const BrValue *value = br_row_value(row, identity);
        if (!br_value_is_number(value) || !g_str_equal(row->unit, "KiB") ||
            !g_str_equal(row->test, point->test) || !json_equal(row->options, point->options))
            continue;
        for (guint level = 0; level < BR_CACHE_LEVELS; level++)
            if (g_strcmp0(row->quantity, br_cache_levels[level].size) == 0 && value->value > 0)
                bytes[level] = value->value * kibibyte;
    }
}
