#include "result-store/analysis/health/expect.h"

#include <math.h>

#include "result-store/analysis/drift.h"
#include "result-store/analysis/health/speed.h"
#include "result-store/analysis/statistics.h"
#include "result-store/model/unit.h"

/* A row that moves with the host fails only at half of a good run's speed. */
#define HOST_SHORTFALL 0.5

static const BrDiagnosis unmatched = {BR_HEALTH_UNKNOWN, "no-reference",
                                      "Check the device, test, description, quantity and unit in --expect."};

/* A figure of the examinee's, and what it should be, both in the true unit of `row`. */
typedef struct {
    const BrRow *row;
    double seen, expected;
    gboolean lower_is_better;
    gboolean is_floor;
} Expected;

static void hold(const BrExaminee *examinee, const Expected *figure)
{
    const BrRow *row = figure->row;
    const double share = figure->is_floor                                ? 1
                         : br_row_is_host_bound(row, examinee->identity) ? 1 - HOST_SHORTFALL
                                                                         : 1 - BR_HEALTH_SHORTFALL;
    const double bound = figure->lower_is_better ? figure->expected / share : figure->expected * share;
    const double margin = figure->lower_is_better ? bound - figure->seen : figure->seen - bound;
    const BrCheckKind kind = br_check_of_row(row);
    BrCheck *check = &examinee->checks[kind];
    g_autofree char *name = kind == BR_CHECK_EXPECT ? br_row_label(row) : g_strdup(row->quantity);
    const char *unit = br_row_true_unit(row);
    br_check_add_figure(check, &(BrHealthFigure){name, (char *)unit, figure->seen, figure->expected, bound});
    if (row->quantity)
        g_hash_table_add(examinee->expected, row->quantity);
    const char *basis = !figure->is_floor         ? "the good run's"
                        : figure->lower_is_better ? "the ceiling"
                                                  : "the floor";
    const BrWord seen = br_health_word(figure->seen, unit), expected = br_health_word(figure->expected, unit);
    if (margin < 0 || (margin == 0 && !figure->is_floor))
        br_check_say(check, br_diagnose_slowness(examinee), "%s is %s, %.0f%% of %s %s", name, seen.text,
                     100 * figure->seen / figure->expected, basis, expected.text);
    else if (kind != BR_CHECK_EXPECT)
        br_check_say(check, BR_PASSES, "%s %s (%.0f%% of %s)", name, seen.text,
                     100 * figure->seen / figure->expected, basis);
}

/* ---- Floors ---- */

static gboolean is_same_text(const char *text, const char *other)
{
    return text && other && g_ascii_strcasecmp(text, other) == 0;
}

static gboolean is_named_by(const BrRow *row, const BrRow *floor)
{
    g_autofree char *own = br_row_full_description(row);
    g_autofree char *wanted = br_row_full_description(floor);
    return (is_same_text(row->test, floor->test) || is_same_text(row->title, floor->test)) &&
           (is_same_text(own, wanted) || is_same_text(row->description, wanted) ||
            is_same_text(row->key, floor->key ? floor->key : wanted));
}

static double factor_between(const BrRow *from, const BrRow *to)
{
    return g_str_equal(from->unit, to->unit) && g_strcmp0(from->true_unit, to->true_unit) != 0
               ? 1 /* a floor is written as the tool prints its figures */
               : br_unit_factor(br_row_true_unit(from), br_row_true_unit(to));
}

static gboolean is_lower_better(const BrRow *row, const BrRow *other)
{
    return (row->proportion != BR_PROPORTION_UNKNOWN ? row : other)->proportion == BR_PROPORTION_LIB;
}

static gboolean hold_to_floor(const BrExaminee *examinee, const BrRow *row, const BrRow *floor, double figure)
{
    const BrValue *value = br_row_value(row, examinee->identity);
    const double expected = figure * factor_between(floor, row);
    if (!br_value_shows_device(row, value) || isnan(expected))
        return FALSE;
    hold(examinee, &(Expected){row, value->value, expected, is_lower_better(row, floor), TRUE});
    return TRUE;
}

/* A floor is for the rows that it names, or else for its quantity: for the peak, if that is a rate. */
static void apply_floor(const BrExaminee *examinee, const BrRow *floor, double figure)
{
    const GPtrArray *rows = examinee->result->rows;
    gboolean applied = FALSE;
    for (guint i = 0; i < rows->len; i++)
        if (br_row_value(rows->pdata[i], examinee->identity) && is_named_by(rows->pdata[i], floor))
            applied |= hold_to_floor(examinee, rows->pdata[i], floor, figure);
    if (!applied && floor->quantity) {
        const BrPeak peak = br_peak_of(examinee->result, examinee->identity, floor->quantity);
        applied = peak.row && hold_to_floor(examinee, peak.row, floor, figure);
        for (guint i = 0; !peak.row && i < rows->len; i++) {
            const BrRow *row = rows->pdata[i];
            if (g_strcmp0(row->quantity, floor->quantity) == 0 && is_lower_better(row, floor))
                applied |= hold_to_floor(examinee, row, floor, figure);
        }
    }
    g_autofree char *label = applied ? NULL : br_row_label(floor);
    if (label)
        br_check_say(&examinee->checks[BR_CHECK_EXPECT], unmatched,
                     "nothing was measured for the floor of %s, %s", label,
                     br_health_word(figure, floor->unit).text);
}

/* ---- Good runs ---- */

static double median_of(GArray *figures)
{
    return figures->len > 0 ? br_median(&g_array_index(figures, double, 0), figures->len) : NAN;
}

/* In the true unit of `row`; NAN when no good run has a figure. */
static double median_of_row(const BrRow *good_row, const GPtrArray *runs, const BrRow *row)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < runs->len; i++) {
        const BrValue *value = br_row_value(good_row, runs->pdata[i]);
        if (br_value_shows_device(good_row, value))
            g_array_append_val(figures, value->value);
    }
    return median_of(figures) * factor_between(good_row, row);
}

static double median_of_peaks(const BrResult *good, const GPtrArray *runs, const BrRow *row)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < runs->len; i++) {
        const BrPeak peak = br_peak_of(good, runs->pdata[i], row->quantity);
        const double figure = peak.row ? peak.value->value * factor_between(peak.row, row) : NAN;
        /* Two tools' peaks can lie further apart than a sound card and a slow one. */
        if (peak.row && !isnan(figure) && (row->revision > 0 || peak.row->revision == 0))
            g_array_append_val(figures, figure);
    }
    return median_of(figures);
}

/* A row pairs as in `compare`; failing that, a peak pairs with its quantity's. */
static void apply_runs(const BrExaminee *examinee, const BrResult *good, const GPtrArray *runs)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < good->rows->len; i++)
        g_hash_table_insert(by_key, br_row_pairing_key(good->rows->pdata[i]), good->rows->pdata[i]);
    for (guint i = 0; i < examinee->result->rows->len; i++) {
        const BrRow *row = examinee->result->rows->pdata[i];
        const BrValue *value = br_row_value(row, examinee->identity);
        if (!br_value_shows_device(row, value) || row->proportion == BR_PROPORTION_UNKNOWN ||
            (row->quantity && g_str_has_suffix(row->quantity, "-pageable")))
            continue;
        g_autofree char *key = br_row_pairing_key(row);
        const BrRow *good_row = g_hash_table_lookup(by_key, key);
        double expected = good_row ? median_of_row(good_row, runs, row) : NAN;
        if (isnan(expected) && br_check_of_row(row) != BR_CHECK_EXPECT &&
            br_peak_of(examinee->result, examinee->identity, row->quantity).row == row)
            expected = median_of_peaks(good, runs, row);
        if (expected > 0)
            hold(examinee,
                 &(Expected){row, value->value, expected, row->proportion == BR_PROPORTION_LIB, FALSE});
    }
}

static gboolean is_list_of_floors(const BrExpectation *expectation, const BrIdentity *identity)
{
    return expectation->has_floors && !identity->timestamp && !identity->device->api &&
           json_object_size(identity->hardware) == 0;
}

void br_check_expectation(const BrExaminee *examinee, const BrExpectation *expectation)
{
    const BrResult *good = expectation->result;
    const char *model = examinee->identity->device->name;
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (guint i = 0; i < good->identities->len; i++) {
        BrIdentity *identity = good->identities->pdata[i];
        if (identity->device->name && model && !is_same_text(identity->device->name, model))
            continue;
        if (!is_list_of_floors(expectation, identity)) {
            g_ptr_array_add(runs, identity);
            continue;
        }
        for (guint row = 0; row < good->rows->len; row++) {
            const BrValue *floor = br_row_value(good->rows->pdata[row], identity);
            if (floor && floor->value > 0)
                apply_floor(examinee, good->rows->pdata[row], floor->value);
            else if (floor)
                br_check_say(&examinee->checks[BR_CHECK_EXPECT], unmatched,
                             "the floor of %s is no number above 0",
                             ((const BrRow *)good->rows->pdata[row])->description);
        }
    }
    apply_runs(examinee, good, runs);
    BrCheck *check = &examinee->checks[BR_CHECK_EXPECT];
    const guint held = check->figures->len + examinee->checks[BR_CHECK_SPEED].figures->len +
                       examinee->checks[BR_CHECK_BUS].figures->len;
    check->needed = TRUE;
    if (held > 0)
        br_check_say(check, BR_PASSES, "%s held against %s", br_word_count(held, "row").text, good->title);
    else if (!check->message)
        br_check_say(check, unmatched, "%s has no figure for this model and its rows", good->title);
}
