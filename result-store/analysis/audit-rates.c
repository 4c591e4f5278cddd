#include "result-store/analysis/audit-rates.h"

#include <math.h>
#include <string.h>

#include "result-store/analysis/audit-rows.h"
#include "result-store/model/number.h"

/* A gap that no honest spread of one device's rates shows: with a row of the same quantity below it, and
 * without, where a peak may stand beside small workloads and slow FP64 alone. */
#define ABSURD_BESIDE_SAME 100
#define ABSURD_BESIDE_KIN 500
/* Another tool's estimate of the peak rests on a guessed number of cores, and on a clock that drivers
 * understate. */
#define ABSURD_BESIDE_ESTIMATE 10
#define PACKED_OPERATIONS 4 /* in the time of one on 32 bits */
#define HOST_COPY 1e11      /* bytes/s that a processor may reach in a "transfer" to itself */
#define UNDERREPORTED_SHARE 0.25

struct BrRateAudit {
    GArray *rows; /* of BrAuditRow */
    const BrDeviceLimits *table;
    const BrIndex *index;
};

/* One value of the identity under audit. */
typedef struct {
    const BrAuditRow *row;
    const BrValue *value;
    double base;      /* in base units */
    gboolean bounded; /* a limit is known */
    char *impossible; /* the evidence, or NULL */
} Rate;

typedef struct {
    const BrIdentity *identity;
    BrKnownDevice known;
} AuditedDevice;

typedef struct {
    double figure;   /* in the row's unit; NAN when unknown */
    double headroom; /* the factor by which an honest figure may pass it */
    gboolean nominal;
    gboolean from_table;
    BrGap gap; /* why it is unknown */
} Limit;

BrRateAudit *br_rate_audit_new(const BrIndex *index, const BrDeviceLimits *table)
{
    const BrResult *result = index->result;
    BrRateAudit *audit = g_new(BrRateAudit, 1);
    *audit =
        (BrRateAudit){g_array_sized_new(FALSE, FALSE, sizeof(BrAuditRow), result->rows->len), table, index};
    for (guint i = 0; i < result->rows->len; i++) {
        const BrAuditRow row = br_audit_row(result->rows->pdata[i]);
        g_array_append_val(audit->rows, row);
    }
    return audit;
}

void br_rate_audit_free(BrRateAudit *audit)
{
    if (!audit)
        return;
    g_array_unref(audit->rows);
    g_free(audit);
}

/* Such a value is honest, but says nothing of the memory or of the device's peaks. */
static gboolean is_small(const Rate *rate)
{
    return json_object_get(rate->row->row->options, BR_OPTION_QUICK) || rate->value->cached;
}

static const char *limit_name(const BrAuditRow *audited)
{
    /* A vendor's library may use the tensor units. */
    const gboolean gemm =
        g_str_has_prefix(audited->row->quantity, "gemm-") && g_str_equal(audited->limit, "fp32");
    return gemm ? "tensor-tf32" : audited->limit;
}

/* The Phoronix Test Suite names the graphics card whatever ran the test, and its STREAM runs on the CPU. */
static gboolean may_have_run_elsewhere(const AuditedDevice *device, const BrRow *row)
{
    return json_object_get(device->identity->hardware, "Graphics") && row->revision == 0 &&
           g_ascii_strcasecmp(br_row_title(row), "stream") == 0;
}

/* In base units. */
static Limit named_limit(const AuditedDevice *device, const char *name)
{
    const BrDevice *described = device->identity->device;
    const BrLimit kind = br_limit_named(name);
    const double stated = br_json_get_number(described->limits, name);
    const BrKnownLimit known =
        stated > 0 ? (BrKnownLimit){stated, described->nominal_limits} : br_known_limit(&device->known, name);
    return (Limit){.figure = known.base,
                   .headroom = br_limit_headroom(kind, known.nominal),
                   .nominal = known.nominal && kind != BR_LIMIT_BUS,
                   .from_table = !(stated > 0)};
}

static Limit no_limit(BrGap gap)
{
    return (Limit){.figure = NAN, .gap = gap};
}

/* clpeak asks for a buffer in the host's memory, and AMD's and Intel's drivers leave it there. And where only
 * the graphics card is named, the processor may have run the test. */
static gboolean may_stay_on_host(const AuditedDevice *device, const BrRow *row)
{
    const BrArchitecture *architecture = device->known.facts.architecture;
    return (!device->identity->device->name && !device->identity->device->limits) ||
           (row->revision == 0 && strstr(row->test, "clpeak") && architecture &&
            architecture->family->maker != BR_PCI_NVIDIA);
}

/* Another tool may sum in FP16, which doubles a GeForce's tensor rates. */
static gboolean may_sum_faster(const AuditedDevice *device, const BrAuditRow *audited)
{
    const BrLimit kind = br_limit_named(audited->limit);
    return device->known.facts.slow_sums && (kind == BR_LIMIT_TENSOR_FP16 || kind == BR_LIMIT_TENSOR_FP8);
}

/* With `loosely`, a row may be held to a higher limit than its own, which no way of computing it can pass. */
static Limit find_limit(const AuditedDevice *device, const Rate *rate, gboolean loosely)
{
    const BrAuditRow *audited = rate->row;
    if (g_strcmp0(audited->limit, "memory") == 0 && is_small(rate))
        return no_limit(BR_GAP_SMALL);
    if (rate->value->limit > 0 && audited->row->proportion != BR_PROPORTION_LIB)
        return (Limit){.figure = rate->value->limit,
                       .headroom =
                           br_limit_headroom(br_limit_named(audited->limit), rate->value->nominal_limit),
                       .nominal = rate->value->nominal_limit};
    if (!audited->limit)
        return no_limit(audited->gap);
    if (may_have_run_elsewhere(device, audited->row))
        return no_limit(BR_GAP_NO_DEVICE);
    Limit limit = named_limit(device, loosely ? limit_name(audited) : audited->limit);
    if (loosely && isnan(limit.figure) &&
        g_str_equal(audited->limit, "fp64")) /* it is never the faster of the two */
        limit = named_limit(device, "fp32");
    if (may_sum_faster(device, audited))
        limit.figure = loosely ? 2 * limit.figure : NAN;
    if (g_str_equal(audited->limit, "bus") && may_stay_on_host(device, audited->row))
        limit.headroom = fmax(limit.headroom, HOST_COPY / limit.figure);
    if (isnan(limit.figure))
        return no_limit(device->known.name ? BR_GAP_UNKNOWN_LIMIT : BR_GAP_NO_DEVICE);
    limit.figure *= (g_str_has_prefix(audited->row->quantity, "bidirectional-") ? 2 : 1) / audited->scale;
    return limit;
}

/* The unit, quantity or limit that a gap is about; NULL when there is none to name. */
static char *subject_of(BrGap gap, const AuditedDevice *device, const BrAuditRow *audited)
{
    switch (gap) {
    case BR_GAP_UNKNOWN_UNIT:
        return g_strdup(br_row_true_unit(audited->row));
    case BR_GAP_UNKNOWN_QUANTITY:
        return g_strdup(audited->row->quantity);
    case BR_GAP_UNKNOWN_LIMIT:
        return g_strdup_printf("%s of %s", limit_name(audited), device->known.name);
    default:
        return NULL;
    }
}

static char *figure_of(const Rate *rate)
{
    return br_finding_figure(rate->value->value, rate->row->row->unit);
}

static char *above_limit(const AuditedDevice *device, const Rate *rate, const Limit *limit)
{
    char share[BR_NUMBER_SIZE];
    g_autofree char *figure = figure_of(rate);
    g_autofree char *bound = br_finding_figure(limit->figure, rate->row->row->unit);
    return g_strdup_printf("%s is %s%% of the %s that %s%s %s", figure,
                           br_number_rounded(100 * rate->value->value / limit->figure, 3, share), bound,
                           limit->from_table ? "the " : "this device",
                           limit->from_table ? device->known.name : "",
                           limit->nominal ? "is rated for" : "can reach");
}

static gboolean is_far_above_estimate(const AuditedDevice *device, const Rate *rate)
{
    const double estimate = device->identity->device->estimated_fp32;
    return rate->row->family == BR_FAMILY_ARITHMETIC && estimate > 0 &&
           rate->base > estimate * ABSURD_BESIDE_ESTIMATE * (rate->row->packed ? PACKED_OPERATIONS : 1);
}

static char *above_estimate(const AuditedDevice *device, const Rate *rate)
{
    char times[BR_NUMBER_SIZE];
    const double estimate = device->identity->device->estimated_fp32;
    g_autofree char *figure = figure_of(rate);
    g_autofree char *peak = br_finding_figure(estimate / 1e12, "TFLOPS");
    return g_strdup_printf("%s is %s times the FP32 peak of %s that the result itself states", figure,
                           br_number_rounded(rate->base / estimate, 3, times), peak);
}

static void check_bounds(const AuditedDevice *device, Rate *rate, BrCoverage *coverage)
{
    const Limit limit = find_limit(device, rate, TRUE);
    g_autofree char *subject = subject_of(limit.gap, device, rate->row);
    br_coverage_count(coverage, limit.gap, subject);
    rate->bounded = !isnan(limit.figure);
    if (rate->bounded && rate->value->value > limit.figure * limit.headroom) {
        rate->impossible = above_limit(device, rate, &limit);
    } else if (!rate->bounded && rate->base > rate->row->ceiling) {
        g_autofree char *figure = figure_of(rate);
        g_autofree char *ceiling =
            br_finding_figure(rate->row->ceiling / rate->row->scale, rate->row->row->unit);
        rate->impossible = g_strdup_printf("%s is absurd for any hardware: no device comes near %s, so the "
                                           "work that was counted was not done",
                                           figure, ceiling);
    } else if (!rate->bounded && is_far_above_estimate(device, rate)) {
        rate->impossible = above_estimate(device, rate);
    } else if (rate->base < 0 && isfinite(rate->row->ceiling)) {
        g_autofree char *figure = figure_of(rate);
        rate->impossible = g_strdup_printf("%s is a rate below zero", figure);
    }
}

/* "308.4 GB/s is 8.98% of the 3688 GB/s that the same identity reaches in ..." */
static char *beside(const Rate *rate, const Rate *other)
{
    char size[BR_NUMBER_SIZE];
    const double ratio = rate->base / other->base;
    g_autofree char *figure = figure_of(rate);
    g_autofree char *reached = figure_of(other);
    g_autofree char *label = br_row_label(other->row->row);
    return g_strdup_printf("%s is %s%s the %s that the same identity reaches in %s", figure,
                           br_number_rounded(ratio < 1 ? 100 * ratio : ratio, 3, size),
                           ratio < 1 ? "% of" : " times", reached, label);
}

static int compare_descending(gconstpointer a, gconstpointer b)
{
    const double first = (*(Rate *const *)a)->base, second = (*(Rate *const *)b)->base;
    return (first < second) - (first > second);
}

/* Looks for a gap with a minority above it. A majority there would mean that the rest are too low. */
static void check_family(GArray *rates, BrFamily family)
{
    g_autoptr(GPtrArray) kin = g_ptr_array_new();
    for (guint i = 0; i < rates->len; i++) {
        Rate *rate = &g_array_index(rates, Rate, i);
        if (rate->row->family == family && !rate->impossible && rate->base > 0 && !is_small(rate))
            g_ptr_array_add(kin, rate);
    }
    g_ptr_array_sort(kin, compare_descending);
    for (guint above = 1; 2 * above < kin->len; above++) {
        const Rate *last = kin->pdata[above - 1], *next = kin->pdata[above];
        const gboolean same = last->row->peak && g_strcmp0(last->row->peak, next->row->peak) == 0;
        if (last->base < next->base * (same ? ABSURD_BESIDE_SAME : ABSURD_BESIDE_KIN))
            continue;
        for (guint i = 0; i < above; i++) {
            Rate *rate = kin->pdata[i];
            rate->impossible = rate->bounded ? NULL : beside(rate, next);
        }
        return;
    }
}

static void report_impossible(const BrIdentity *identity, const Rate *rate, BrFindings *findings)
{
    const BrRow *row = rate->row->row;
    if (rate->impossible) {
        br_findings_add(findings, BR_FINDING_IMPOSSIBLE, identity, row, "%s", rate->impossible);
    } else if (br_value_has_flag(rate->value, BR_FLAG_IMPOSSIBLE)) {
        g_autofree char *figure = figure_of(rate);
        br_findings_add(findings, BR_FINDING_IMPOSSIBLE, identity, row,
                        "%s was flagged impossible when it was measured or exported", figure);
    }
}

static gboolean aims_at_peak(const AuditedDevice *device, const Rate *rate)
{
    return rate->row->peak && !rate->impossible && !br_value_has_flag(rate->value, BR_FLAG_IMPOSSIBLE) &&
           !is_small(rate) && !may_have_run_elsewhere(device, rate->row->row);
}

static void keep_best(GHashTable *best, const char *key, const Rate *rate)
{
    const Rate *kept = g_hash_table_lookup(best, key);
    if (!kept || rate->base > kept->base)
        g_hash_table_insert(best, g_strdup(key), (gpointer)rate);
}

/* A tool that tries several widths or sizes answers only for its best. */
static char *claim_of(const Rate *rate)
{
    return g_strconcat(rate->row->row->quantity, " ", rate->row->row->test, NULL);
}

static void report_underreported(const AuditedDevice *device, const GArray *rates, BrFindings *findings)
{
    g_autoptr(GHashTable) by_peak = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_claim = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rates->len; i++) {
        const Rate *rate = &g_array_index(rates, Rate, i);
        if (!aims_at_peak(device, rate))
            continue;
        g_autofree char *claim = claim_of(rate);
        keep_best(by_peak, rate->row->peak, rate);
        keep_best(by_claim, claim, rate);
    }
    for (guint i = 0; i < rates->len; i++) {
        const Rate *rate = &g_array_index(rates, Rate, i);
        if (rate->row->rate && rate->value->value == 0) {
            br_findings_add(findings, BR_FINDING_UNDERREPORTED, device->identity, rate->row->row,
                            "a rate of zero: no work was measured, or too few digits were printed")
                ->ratio = 0;
            continue;
        }
        const Rate *best = aims_at_peak(device, rate) ? g_hash_table_lookup(by_peak, rate->row->peak) : NULL;
        if (!best || !(rate->base < best->base * UNDERREPORTED_SHARE))
            continue;
        g_autofree char *claim = claim_of(rate);
        if (g_hash_table_lookup(by_claim, claim) != rate)
            continue;
        g_autofree char *evidence = beside(rate, best);
        br_findings_add(findings, BR_FINDING_UNDERREPORTED, device->identity, rate->row->row, "%s", evidence)
            ->ratio = rate->base / best->base;
    }
}

static void rate_clear(gpointer rate)
{
    g_free(((Rate *)rate)->impossible);
}

void br_rate_audit_check(const BrRateAudit *audit, const BrIdentity *identity, BrFindings *findings)
{
    const AuditedDevice device = {identity, br_device_limits_find(audit->table, identity)};

    g_autoptr(GArray) rates = g_array_new(FALSE, FALSE, sizeof(Rate));
    g_array_set_clear_func(rates, rate_clear);
    const GArray *positions = br_index_rows(audit->index, identity);
    for (guint i = 0; i < positions->len; i++) {
        Rate rate = {.row = &g_array_index(audit->rows, BrAuditRow, g_array_index(positions, guint, i))};
        rate.value = br_row_value(rate.row->row, identity);
        if (!br_value_is_number(rate.value)) {
            br_coverage_count(findings->coverage, BR_GAP_NO_FIGURE, NULL);
            continue;
        }
        rate.base = rate.value->value * rate.row->scale;
        check_bounds(&device, &rate, findings->coverage);
        g_array_append_val(rates, rate);
    }
    check_family(rates, BR_FAMILY_ARITHMETIC);
    check_family(rates, BR_FAMILY_BYTES);
    for (guint i = 0; i < rates->len; i++)
        report_impossible(identity, &g_array_index(rates, Rate, i), findings);
    report_underreported(&device, rates, findings);
}

void br_rate_audit_add_limits(const BrRateAudit *audit, const BrIdentity *identity)
{
    const AuditedDevice device = {identity, br_device_limits_find(audit->table, identity)};
    const GArray *positions = br_index_rows(audit->index, identity);
    for (guint i = 0; i < positions->len; i++) {
        const BrAuditRow *row = &g_array_index(audit->rows, BrAuditRow, g_array_index(positions, guint, i));
        BrValue *value = br_row_value(row->row, identity);
        if (!br_value_is_number(value) || value->limit > 0)
            continue;
        const Limit limit = find_limit(&device, &(Rate){.row = row, .value = value}, FALSE);
        value->limit = limit.figure;
        value->nominal_limit = limit.nominal;
    }
}
