#include "result-store/model/unit.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    double scale;
} Scaled;

static const Scaled times[] = {
    {"s", 1},
    {"sec", 1},
    {"secs", 1},
    {"second", 1},
    {"seconds", 1},
    {"milli-seconds", 1e-3},
    {"ms", 1e-3},
    {"msec", 1e-3},
    {"us", 1e-6},
    {"usec", 1e-6},
    {"milliseconds", 1e-3},
    {"microseconds", 1e-6},
    {"\u00b5s", 1e-6},
    {"\u03bcs", 1e-6},
    {"ns", 1e-9},
    {"nsec", 1e-9},
    {"nanoseconds", 1e-9},
    {"min", 60},
    {"minutes", 60},
    {"hours", 3600},
};

/* Binary prefixes come first, or "GiB/s" would be read as giga-"iB/s". */
static const Scaled prefixes[] = {
    {"ki", 0x1p10}, {"mi", 0x1p20}, {"gi", 0x1p30}, {"ti", 0x1p40}, {"", 1},
    {"k", 1e3},     {"m", 1e6},     {"g", 1e9},     {"t", 1e12},    {"p", 1e15},
};

/* A small "b" means bits, so the spellings with a lone B must match in case. */
static const char *const byte_rates_exact[] = {"B/s", "B/sec", "BPS", "Bps", "B/second", NULL};
static const char *const byte_rates[] = {"bytes/s", "bytes/sec", "byte/s", "bytes/second", NULL};
static const char *const operation_rates[] = {"flops", "flop/s", "flops/s", "iops",  "iops/s",
                                              "iop/s", "ops",    "op/s",    "ops/s", NULL};
static const char *const item_rates[] = {"hash/s",  "edges/s",  "points/s", "items/s",
                                         "texel/s", "texels/s", NULL};

static BrDimension rate_dimension(const char *name, const char *lower, gboolean binary_prefix)
{
    if (g_strv_contains(byte_rates_exact, name) || g_strv_contains(byte_rates, lower))
        return BR_DIMENSION_BYTES_PER_SECOND;
    if (binary_prefix) /* GIOPS are giga-IOPS */
        return BR_DIMENSION_UNKNOWN;
    if (g_strv_contains(operation_rates, lower))
        return BR_DIMENSION_OPERATIONS_PER_SECOND;
    return g_strv_contains(item_rates, lower) ? BR_DIMENSION_ITEMS_PER_SECOND : BR_DIMENSION_UNKNOWN;
}

BrUnit br_unit_parse(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        if (g_str_equal(lower, times[i].name))
            return (BrUnit){BR_DIMENSION_SECONDS, times[i].scale};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (!g_str_has_prefix(lower, prefixes[i].name))
            continue;
        const gsize length = strlen(prefixes[i].name);
        const BrDimension dimension = rate_dimension(name + length, lower + length, length == 2);
        if (dimension != BR_DIMENSION_UNKNOWN)
            return (BrUnit){dimension, prefixes[i].scale};
    }
    return (BrUnit){BR_DIMENSION_UNKNOWN, 1};
}

const char *br_unit_spelling(const char *name)
{
    static const Scaled spelled_times[] = {
        {"ns", 1e-9}, {"\u00b5s", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"min", 60}};
    static const Scaled spelled_prefixes[] = {
        {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"", 1},
        {"k", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12},    {"P", 1e15},
    };
    const BrUnit unit = br_unit_parse(name);
    for (gsize i = 0; unit.dimension == BR_DIMENSION_SECONDS && i < G_N_ELEMENTS(spelled_times); i++)
        if (spelled_times[i].scale == unit.scale)
            return spelled_times[i].name;
    const char *stem = unit.dimension == BR_DIMENSION_BYTES_PER_SECOND        ? "B/s"
                       : unit.dimension != BR_DIMENSION_OPERATIONS_PER_SECOND ? NULL
                       : strcasestr(name, "flop")                             ? "FLOPS"
                       : strcasestr(name, "iop")                              ? "IOPS"
                                                                              : "OPS";
    for (gsize i = 0; stem && i < G_N_ELEMENTS(spelled_prefixes); i++) {
        if (spelled_prefixes[i].scale == unit.scale) {
            g_autofree char *spelling = g_strconcat(spelled_prefixes[i].name, stem, NULL);
            return g_intern_string(spelling);
        }
    }
    return name;
}

double br_unit_factor(const char *from, const char *to)
{
    if (g_str_equal(from, to))
        return 1;
    const BrUnit source = br_unit_parse(from);
    const BrUnit target = br_unit_parse(to);
    if (source.dimension == BR_DIMENSION_UNKNOWN || source.dimension != target.dimension)
        return NAN;
    return source.scale / target.scale;
}
