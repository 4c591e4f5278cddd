#include "wrappers/workloads/common/bus.h"

#include <math.h>
#include <string.h>

#include "wrappers/measure/data.h"

enum {
    SEED = 31,
    REPEATS = 3
};

typedef struct {
    BrBuffer *buffer;
    guint32 *pinned;
} Bus;

typedef struct {
    double up_s, down_s;
} Times;

static void upload(BrBench *bench, gpointer state)
{
    const Bus *bus = state;
    br_enqueue_upload(bench, bus->buffer, 0, bus->pinned, bus->buffer->size);
}

static void download(BrBench *bench, gpointer state)
{
    const Bus *bus = state;
    br_enqueue_download(bench, bus->buffer, 0, bus->pinned, bus->buffer->size);
}

static double median_time(BrBench *bench, void (*step)(BrBench *, gpointer), Bus *bus)
{
    br_confirm_timer(bench, step, bus);
    double sum = 0, least = INFINITY, most = 0;
    for (guint i = 0; i < REPEATS; i++) {
        const double seconds = br_time_step(bench, step, bus);
        sum += seconds;
        least = fmin(least, seconds);
        most = fmax(most, seconds);
    }
    G_STATIC_ASSERT(REPEATS == 3);
    return sum - least - most;
}

static Times measure(BrBench *bench, guint64 bytes)
{
    Bus bus = {br_buffer(bench, bytes), br_pinned(bench, bytes)};
    Times times = {0};
    if (!br_ok(bench))
        return times;
    br_noise_words(bus.pinned, bytes / sizeof(guint32), SEED, BR_NOISE_BITS);
    times.up_s = median_time(bench, upload, &bus);
    memset(bus.pinned, 0, bytes);
    times.down_s = median_time(bench, download, &bus);
    br_expect_host_noise(bench, bus.pinned, bytes / sizeof(guint32), SEED);
    return times;
}

/* Each power of two is measured once in a process, and a size takes the rate of the one at or below it. */
static Times times_for(BrBench *bench, guint64 bytes)
{
    static Times known[64];
    if (bytes == 0)
        return (Times){0};
    const guint64 largest = br_by_scale(bench, 64 * BR_KIB, 8 * BR_MIB, 64 * BR_MIB);
    const guint power = g_bit_storage(CLAMP(bytes, sizeof(guint32), largest)) - 1;
    if (known[power].up_s == 0) {
        const Times times = measure(bench, (guint64)1 << power);
        known[power] = br_ok(bench) ? times : known[power];
    }
    const double scale = (double)bytes / (double)((guint64)1 << power);
    return (Times){known[power].up_s * scale, known[power].down_s * scale};
}

double br_bus_seconds(BrBench *bench, guint64 up_bytes, guint64 down_bytes)
{
    return times_for(bench, up_bytes).up_s + times_for(bench, down_bytes).down_s;
}

void br_report_with_bus(BrBench *bench, const char *key, BrTiming timing, BrLimit limit, guint64 up_bytes,
                        guint64 down_bytes)
{
    br_report(bench, key, br_rate(timing), limit);
    g_autofree char *bus_key = g_strconcat(key, "_pcie", NULL);
    if (!br_wants(bench, bus_key))
        return;
    timing.seconds += br_bus_seconds(bench, up_bytes, down_bytes);
    br_report(bench, bus_key, br_rate(timing), BR_LIMIT_NONE);
}
