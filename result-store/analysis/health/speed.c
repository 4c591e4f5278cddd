#include "result-store/analysis/health/speed.h"

#include <math.h>

#include "result-store/analysis/health/measured.h"
#include "result-store/model/quantity.h"
#include "result-store/model/unit.h"

#define MOST_QUANTITIES 6

/* The quantities that aim at one limit. */
typedef struct {
    const char *title;
    const char *quantities[MOST_QUANTITIES + 1];
    /* On a model that has not been measured, the best of them fails under this share of the limit. 0 where
     * sound devices differ too much. */
    double share;
    gboolean only_ours; /* other tools use instructions that cannot reach the limit */
} PeakGroup;

/* The lowest honest figures known are 57% for FP32 (RX 7700 XT), 67% for FP64 (MI300X) and 68% for memory
 * (MI355X). FP32 may rightly lie just under half, where the limit counts packed or dual instructions. Matrix
 * units may be reached through an older instruction that runs at a quarter of their rate. */
static const PeakGroup groups[] = {
    {"FP32", {"fp32"}, 0.45, FALSE},
    {"FP64", {"fp64"}, 0.5, FALSE},
    {"FP16", {"fp16"}, 0, TRUE},
    {"INT32", {"int32"}, 0, FALSE},
    {"INT8", {"int8-dot"}, 0, TRUE},
    {"matrix FP64", {"tensor-fp64"}, 0, TRUE},
    {"matrix TF32", {"tensor-tf32"}, 0, TRUE},
    {"matrix FP16", {"tensor-fp16"}, 0.2, TRUE},
    {"matrix BF16", {"tensor-bf16"}, 0, TRUE},
    {"matrix FP8", {"tensor-fp8"}, 0, TRUE},
    {"matrix INT8", {"tensor-int8"}, 0, TRUE},
    {"memory",
     {"memory-read", "memory-write", "memory-copy", "memory-scale", "memory-add", "memory-triad"},
     0.5,
     FALSE},
};

BrCheckKind br_check_of_row(const BrRow *row)
{
    for (gsize i = 0; row->quantity && i < G_N_ELEMENTS(groups); i++)
        if (g_strv_contains(groups[i].quantities, row->quantity))
            return BR_CHECK_SPEED;
    return br_quantity_category(row->quantity) == BR_CATEGORY_TRANSFER ? BR_CHECK_BUS : BR_CHECK_EXPECT;
}

BrDiagnosis br_diagnose_slowness(const BrExaminee *examinee)
{
    const double *figures = examinee->record.after;
    const gboolean capped = figures[BR_CARD_POWER_LIMIT_W] < figures[BR_CARD_DEFAULT_POWER_LIMIT_W];
    return (BrDiagnosis){BR_HEALTH_FAIL, "slow",
                         capped ? "The power limit is set below the card's default. Restore it, or if it is "
                                  "meant, give a good run under that limit with --expect."
                                : "Look for locked clocks, a lowered power limit or poor cooling. Then reset "
                                  "the card, and replace it if it stays slow."};
}

double br_stated_limit(const BrExaminee *examinee, const BrPeak *peak, const char *name)
{
    if (peak->value->limit > 0)
        return peak->value->limit * br_unit_parse(br_row_true_unit(peak->row)).scale;
    const double stated = br_json_get_number(examinee->identity->device->limits, name);
    return stated > 0 ? stated : NAN;
}

/* `expected` is in base units, and `basis` says what it is. */
static void hold(const BrExaminee *examinee, const char *title, const BrPeak *peak, double expected,
                 double share, const char *basis)
{
    BrCheck *check = &examinee->checks[BR_CHECK_SPEED];
    const char *unit = br_row_true_unit(peak->row);
    expected /= br_unit_parse(unit).scale;
    const double seen = peak->value->value, percent = 100 * seen / expected;
    br_check_add_figure(
        check, &(BrHealthFigure){peak->row->quantity, (char *)unit, seen, expected, share * expected});
    if (seen > share * expected)
        br_check_say(check, BR_PASSES, "%s %s (%.0f%% of %s)", title, br_health_word(seen, unit).text,
                     percent, basis);
    else
        br_check_say(check, br_diagnose_slowness(examinee),
                     "%s is %s, %.0f%% of %s %s, where over %.0f%% is expected", title,
                     br_health_word(seen, unit).text, percent, basis, br_health_word(expected, unit).text,
                     100 * share);
}

static void judge_group(const BrExaminee *examinee, const PeakGroup *group)
{
    gboolean judged = FALSE;
    BrPeak best = {0};
    for (const char *const *quantity = group->quantities; *quantity; quantity++) {
        const gboolean is_expected = g_hash_table_contains(examinee->expected, *quantity);
        judged |= is_expected;
        const BrPeak peak = br_peak_of(examinee->result, examinee->identity, *quantity);
        if (is_expected || !peak.row || (group->only_ours && peak.row->revision == 0))
            continue;
        best = !best.row || peak.base > best.base ? peak : best;
        const double usual = br_measured_figure(examinee->identity->device->name, peak.row);
        if (isnan(usual))
            continue;
        g_autofree char *words = g_strdelimit(g_strdup(*quantity), "-", ' ');
        hold(examinee, group->quantities[1] ? words : group->title, &peak, usual, 1 - BR_HEALTH_SHORTFALL,
             "the model's");
        judged = TRUE;
    }
    if (judged || !best.row || group->share == 0 || examinee->is_cpu)
        return;
    const char *name = br_quantity_find(best.row->quantity)->limit;
    const double stated = br_stated_limit(examinee, &best, name);
    const double limit = isnan(stated) ? br_known_limit(&examinee->known, name).base : stated;
    if (limit > 0)
        hold(examinee, group->title, &best, limit, group->share, "the limit");
}

void br_check_speed(const BrExaminee *examinee)
{
    gboolean has_peak = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
        judge_group(examinee, &groups[i]);
        for (const char *const *quantity = groups[i].quantities; *quantity; quantity++)
            has_peak |= br_peak_of(examinee->result, examinee->identity, *quantity).row != NULL;
    }
    BrCheck *check = &examinee->checks[BR_CHECK_SPEED];
    if (check->message)
        return;
    if (has_peak)
        br_check_say(check,
                     (BrDiagnosis){BR_HEALTH_UNKNOWN, "no-reference",
                                   "Give a good run of this model, or a CSV of floors, with --expect."},
                     "nothing says what this device should reach");
    else
        br_check_say(check, (BrDiagnosis){BR_HEALTH_UNKNOWN, "not-measured", NULL},
                     "no peak was measured at full size, on a free device, by a tool that can fill it");
}
