#include "runner/sensors/recording.h"

#include <math.h>

#include "result-store/store/sensor-series.h"

#define MAX_KEPT_SAMPLES 16384 /* 17 minutes; then every other one is let go */
#define MIN_POWER_REGION_S 1.5
#define RAMP_S 0.5   /* left out at the start of a region, while power settles */
#define UPDATE_S 0.1 /* a reading may be this old */
#define MIN_POWER_SAMPLES 4
#define MIN_COVERAGE 0.5 /* of the stretch that a mean stands for */
#define MIN_ENERGY_SPAN_S 1.0
#define TIME_DECIMALS 2
#define ENERGY_DECIMALS 1

static const struct {
    const char *name;
    int decimals;
} channels[BR_CHANNEL_COUNT] = {
    [BR_CHANNEL_POWER_W] = {"power_w", 1},
    [BR_CHANNEL_TEMPERATURE_C] = {"temperature_c", 1},
    [BR_CHANNEL_CORE_MHZ] = {"core_mhz", 0},
    [BR_CHANNEL_MEMORY_MHZ] = {"memory_mhz", 0},
    [BR_CHANNEL_MEMORY_USED_BYTES] = {"memory_used_bytes", 0},
};

/* In the order of BrThrottle's bits. */
static const char *const throttle_names[] = {"power cap", "thermal", "power brake", "hardware slowdown",
                                             "current limit"};

typedef struct {
    double min, max, sum;
    guint64 count;
} ChannelSummary;

struct BrRecording {
    char *source;
    double power_lag_s;
    GArray *kept; /* of BrSample: every `stride`th, with the throttling of those since the one before */
    guint64 stride;
    guint64 count;
    guint unkept_throttle;
    /* Over all the samples. */
    BrSample first, last;
    ChannelSummary summaries[BR_CHANNEL_COUNT];
    guint throttle;
    double highest_energy_j;
    gboolean counter_was_reset;
};

BrRecording *br_recording_new(const char *source, double power_lag_s)
{
    BrRecording *recording = g_new(BrRecording, 1);
    *recording = (BrRecording){.source = g_strdup(source),
                               .power_lag_s = power_lag_s,
                               .kept = g_array_new(FALSE, FALSE, sizeof(BrSample)),
                               .stride = 1,
                               .highest_energy_j = NAN};
    return recording;
}

void br_recording_free(BrRecording *recording)
{
    if (!recording)
        return;
    g_array_unref(recording->kept);
    g_free(recording->source);
    g_free(recording);
}

static BrSample *sample_at(const BrRecording *recording, guint index)
{
    return &g_array_index(recording->kept, BrSample, index);
}

static void summary_add(ChannelSummary *summary, double number)
{
    if (isnan(number))
        return;
    summary->min = summary->count ? fmin(summary->min, number) : number;
    summary->max = summary->count ? fmax(summary->max, number) : number;
    summary->sum += number;
    summary->count++;
}

static double summary_mean(const ChannelSummary *summary)
{
    return summary->count ? summary->sum / (double)summary->count : NAN;
}

/* There is an odd number of samples, so the first and the last stay. */
static void thin(BrRecording *recording)
{
    const guint half = recording->kept->len / 2;
    for (guint i = 1; i <= half; i++) {
        const guint throttle = sample_at(recording, 2 * i - 1)->throttle;
        *sample_at(recording, i) = *sample_at(recording, 2 * i);
        sample_at(recording, i)->throttle |= throttle;
    }
    g_array_set_size(recording->kept, half + 1);
    recording->stride *= 2;
}

void br_recording_add(BrRecording *recording, const BrSample *sample)
{
    BrSample own = *sample;
    if (recording->count == 0) {
        own.throttle = 0; /* that is of whatever ran before */
        recording->first = own;
    }
    recording->last = own;
    for (BrChannel channel = 0; channel < BR_CHANNEL_COUNT; channel++)
        summary_add(&recording->summaries[channel], own.values[channel]);
    recording->throttle |= own.throttle;
    recording->counter_was_reset |= own.energy_j < recording->highest_energy_j;
    recording->highest_energy_j = fmax(recording->highest_energy_j, own.energy_j);

    own.throttle = recording->unkept_throttle |= own.throttle;
    if (recording->count++ % recording->stride != 0)
        return;
    recording->unkept_throttle = 0;
    g_array_append_val(recording->kept, own);
    if (recording->kept->len > MAX_KEPT_SAMPLES)
        thin(recording);
}

/* Kept samples, from `begin` up to but without `end`. */
typedef struct {
    guint begin, end;
} Range;

static guint count_before(const BrRecording *recording, double time_s)
{
    guint low = 0, high = recording->kept->len;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (sample_at(recording, middle)->time_s < time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Range range_of(const BrRecording *recording, double from_s, double to_s)
{
    return (Range){count_before(recording, from_s), count_before(recording, to_s)};
}

static double mean_over(const BrRecording *recording, Range range, BrChannel channel)
{
    ChannelSummary summary = {0};
    for (guint i = range.begin; i < range.end; i++)
        summary_add(&summary, sample_at(recording, i)->values[channel]);
    return summary_mean(&summary);
}

/* Whether the times of the samples that have a reading can stand for a stretch of `length_s`. */
static gboolean covers(const ChannelSummary *times, double length_s)
{
    return times->count >= MIN_POWER_SAMPLES && times->max - times->min >= MIN_COVERAGE * length_s;
}

/* The slope of the least-squares line through the energy counter. Its two ends alone would be out by up to
 * one update, which is 7% of 1.5 s. */
static double counted_watts(const BrRecording *recording, double from_s, double to_s)
{
    const Range range = range_of(recording, from_s, to_s);
    ChannelSummary times = {0}, energies = {0};
    for (guint i = range.begin; i < range.end; i++) {
        const BrSample *sample = sample_at(recording, i);
        summary_add(&times, isnan(sample->energy_j) ? NAN : sample->time_s);
        summary_add(&energies, sample->energy_j);
    }
    if (recording->counter_was_reset || !covers(&times, to_s - from_s) || energies.max == energies.min)
        return NAN;
    double covariance = 0, variance = 0;
    for (guint i = range.begin; i < range.end; i++) {
        const BrSample *sample = sample_at(recording, i);
        const double offset_s = sample->time_s - summary_mean(&times);
        if (!isnan(sample->energy_j)) {
            covariance += offset_s * (sample->energy_j - summary_mean(&energies));
            variance += offset_s * offset_s;
        }
    }
    return covariance / variance;
}

static double sampled_watts(const BrRecording *recording, double from_s, double to_s)
{
    const Range range = range_of(recording, from_s, to_s);
    ChannelSummary times = {0};
    for (guint i = range.begin; i < range.end; i++) {
        const BrSample *sample = sample_at(recording, i);
        summary_add(&times, isnan(sample->values[BR_CHANNEL_POWER_W]) ? NAN : sample->time_s);
    }
    return covers(&times, to_s - from_s) ? mean_over(recording, range, BR_CHANNEL_POWER_W) : NAN;
}

static double region_watts(const BrRecording *recording, double from_s, double to_s)
{
    if (to_s - from_s < MIN_POWER_REGION_S)
        return NAN;
    const double counted = counted_watts(recording, from_s + RAMP_S, to_s);
    return counted > 0
               ? counted
               : sampled_watts(recording, from_s + fmax(RAMP_S, recording->power_lag_s + UPDATE_S), to_s);
}

/* A region that falls between two samples was throttled if both are. */
static gboolean is_throttled(const BrRecording *recording, Range range)
{
    for (guint i = range.begin; i < range.end; i++)
        if (sample_at(recording, i)->throttle)
            return TRUE;
    return range.begin == range.end && range.begin > 0 && range.end < recording->kept->len &&
           sample_at(recording, range.begin - 1)->throttle && sample_at(recording, range.end)->throttle;
}

BrConditions br_recording_conditions(const BrRecording *recording, double from_s, double to_s)
{
    if (!(recording->first.time_s <= from_s && from_s <= to_s && to_s <= recording->last.time_s))
        return (BrConditions){NAN, NAN, recording->throttle != 0};
    const Range range = range_of(recording, from_s, to_s);
    return (BrConditions){region_watts(recording, from_s, to_s),
                          mean_over(recording, range, BR_CHANNEL_CORE_MHZ), is_throttled(recording, range)};
}

static double total_energy_j(const BrRecording *recording)
{
    const double span_s = recording->last.time_s - recording->first.time_s;
    const double counted = recording->last.energy_j - recording->first.energy_j;
    if (span_s < MIN_ENERGY_SPAN_S)
        return NAN;
    return counted > 0 && !recording->counter_was_reset
               ? counted
               : span_s * sampled_watts(recording, recording->first.time_s, recording->last.time_s);
}

/* Each point is the mean of its share of the samples. */
static char *pack_series(const BrRecording *recording)
{
    const guint count = recording->kept->len;
    const guint share = (count + BR_MAX_SERIES_POINTS - 1) / BR_MAX_SERIES_POINTS;
    const guint points = (count + share - 1) / share;
    GString *packed = g_string_new(NULL);
    double column[BR_MAX_SERIES_POINTS];
    for (guint i = 0; i < points; i++)
        column[i] = (sample_at(recording, i * share)->time_s +
                     sample_at(recording, MIN((i + 1) * share, count) - 1)->time_s) /
                        2 -
                    recording->first.time_s;
    br_sensor_series_pack(packed, BR_SENSOR_SERIES_TIME, column, points, TIME_DECIMALS);
    for (BrChannel channel = 0; channel < BR_CHANNEL_COUNT; channel++) {
        for (guint i = 0; i < points; i++)
            column[i] = mean_over(recording, (Range){i * share, MIN((i + 1) * share, count)}, channel);
        if (recording->summaries[channel].count > 0)
            br_sensor_series_pack(packed, channels[channel].name, column, points, channels[channel].decimals);
    }
    return g_string_free(packed, FALSE);
}

static json_t *summaries_to_json(const BrRecording *recording)
{
    json_t *json = json_object();
    for (BrChannel channel = 0; channel < BR_CHANNEL_COUNT; channel++) {
        const ChannelSummary *summary = &recording->summaries[channel];
        const int decimals = channels[channel].decimals;
        if (summary->count > 0)
            json_object_set_new(json, channels[channel].name,
                                json_pack("{s:o, s:o, s:o}", "min", br_sensor_number(summary->min, decimals),
                                          "mean", br_sensor_number(summary_mean(summary), decimals), "max",
                                          br_sensor_number(summary->max, decimals)));
    }
    return json;
}

json_t *br_recording_to_json(const BrRecording *recording)
{
    g_autoptr(json_t) summaries = summaries_to_json(recording);
    if (json_object_size(summaries) == 0 && !recording->throttle)
        return NULL;
    g_autofree char *packed = pack_series(recording);
    json_t *json = json_pack("{s:s, s:s, s:O}", "source", recording->source, BR_SENSOR_SERIES_PACKED, packed,
                             "summary", summaries);
    const double energy_j = total_energy_j(recording);
    if (!isnan(energy_j))
        json_object_set_new(json, "energy_j", br_sensor_number(energy_j, ENERGY_DECIMALS));
    json_t *reasons = json_array();
    for (guint bit = 0; bit < G_N_ELEMENTS(throttle_names); bit++)
        if (recording->throttle & 1U << bit)
            json_array_append_new(reasons, json_string(throttle_names[bit]));
    json_object_set_new(json, "throttle", reasons);
    return json;
}
