#include "result-store/analysis/drift.h"

#include <math.h>

#include "result-store/model/quantity.h"

/* From repeated runs on H100s. A difference between two runs has 1.41 times the deviation of one.
 *
 * Device: the largest difference among 65 rows is 0.6%, which is what a deviation of 0.15% gives. That holds
 * for a GPU as steady as those, whose clock flips by 0.75% and so scatters five trials by up to 0.42%.
 *
 * Host: runs differ by 3% as a rule, so the deviation is 2%. A busy host stays in one state for minutes, so a
 * whole run can lie as far out as one trial does; at worst 15%, which the 95% interval of 5% just spans. */
static const BrDrift drifts[BR_BOUND_COUNT] = {
    {BR_BOUND_UNKNOWN, BR_DEFAULT_DRIFT, BR_DEFAULT_DRIFT},
    {BR_BOUND_DEVICE, 0.0015, BR_DEFAULT_DRIFT},
    {BR_BOUND_HOST, 0.02, 0.05},
};
static const double steady_noise = 0.0045;
/* A host whose trials scatter more than those runs differ is overloaded, and their worst case says nothing.
 */
static const double overloaded_noise = 0.15;

/* Some of SHOC's rows have no quantity, but all of them time kernels, and their keys name the derived ones.
 */
static gboolean is_shoc(const BrRow *row)
{
    return row->key && (g_str_equal(row->test, "shoc") || g_str_equal(row->test, "shoc-style"));
}

static gboolean includes_transfer(const BrRow *row)
{
    if (row->quantity)
        return g_str_has_suffix(row->quantity, BR_QUANTITY_BUS_SUFFIX);
    return is_shoc(row) && (g_str_has_suffix(row->key, "_pcie") || g_str_has_suffix(row->key, "_PCIe"));
}

static gboolean has_device_type(const BrIdentity *identity, const char *type)
{
    return g_strcmp0(identity->device->type, type) == 0;
}

gboolean br_row_is_host_bound(const BrRow *row, const BrIdentity *identity)
{
    static const char *const timed_on_the_host[] = {"launch-latency", "roundtrip-latency", "queue-delay",
                                                    "compile-time",   "bfs-edges",         NULL};
    return has_device_type(identity, "cpu") || includes_transfer(row) ||
           br_quantity_category(row->quantity) == BR_CATEGORY_TRANSFER ||
           (row->quantity && g_strv_contains(timed_on_the_host, row->quantity));
}

/* The bandwidth of molecular dynamics is its FLOP rate in other units, and a level is a part of a curve. */
gboolean br_row_is_derived(const BrRow *row)
{
    return includes_transfer(row) ||
           (row->quantity && (g_str_has_prefix(row->quantity, "md-bandwidth-") ||
                              g_str_has_prefix(row->quantity, BR_QUANTITY_LEVEL_PREFIX)));
}

/* A GPU repeats closely only at full size, at its full clock and on its own. The short kernels of a quick run
 * feel the host, and a throttled clock follows the temperature. */
static gboolean is_device_bound(const BrRow *row, const BrIdentity *identity)
{
    const BrValue *value = br_row_value(row, identity);
    const gboolean times_kernels =
        row->quantity ? br_quantity_category(row->quantity) != BR_CATEGORY_OTHER : is_shoc(row);
    return times_kernels && has_device_type(identity, "gpu") &&
           !json_object_get(row->options, BR_OPTION_QUICK) &&
           !(value && (br_value_has_flag(value, BR_FLAG_THROTTLED) ||
                       br_value_has_flag(value, BR_FLAG_SHARED_DEVICE)));
}

BrDrift br_drift_of(BrBound bound)
{
    return drifts[bound];
}

BrDrift br_row_drift(const BrRow *row, const BrIdentity *identity)
{
    BrDrift drift = br_drift_of(br_row_is_host_bound(row, identity) ? BR_BOUND_HOST
                                : is_device_bound(row, identity)    ? BR_BOUND_DEVICE
                                                                    : BR_BOUND_UNKNOWN);
    if (row->drift_percent >= 0)
        drift.least = drift.most = MIN(row->drift_percent, 100) / 100;
    return drift;
}

double br_drift_at(const BrDrift *drift, double noise)
{
    if (drift->bound == BR_BOUND_DEVICE)
        return noise <= steady_noise ? drift->least : drift->most;
    const double excess = drift->least < drift->most ? fmax(noise - overloaded_noise, 0) : 0;
    return CLAMP(noise, drift->least, drift->most) + excess;
}
