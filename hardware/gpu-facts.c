#include "hardware/gpu-facts.h"

#include <string.h>

/* Some drivers report an idle clock, or a placeholder. */
#define LEAST_CLOCK_MHZ 300
#define MIB (1 << 20)

static void raise_limit(BrGpuFacts *facts, BrLimit limit, double rate)
{
    facts->limits[limit] = MAX(facts->limits[limit], rate);
}

static void add_clocked_limits(BrGpuFacts *facts, const BrCard *card, double clocks)
{
    const BrClockRates *rates = &facts->architecture->family->rates;
    const double fp64 = rates->fp64 / (card->traits & BR_CARD_QUARTER_FP64 ? 4
                                       : card->traits & BR_CARD_HALF_FP64  ? 2
                                                                           : 1);
    const double summed = facts->slow_sums ? clocks / 2 : clocks;
    raise_limit(facts, BR_LIMIT_FP64, clocks * fp64);
    raise_limit(facts, BR_LIMIT_FP32, clocks * rates->fp32);
    raise_limit(facts, BR_LIMIT_FP16, clocks * rates->fp16);
    raise_limit(facts, BR_LIMIT_INT32, clocks * rates->int32);
    raise_limit(facts, BR_LIMIT_INT8_DOT, clocks * rates->int8_dot);
    raise_limit(facts, BR_LIMIT_TENSOR_FP64, clocks * MAX(rates->tensor_fp64, fp64));
    raise_limit(facts, BR_LIMIT_TENSOR_TF32, summed * rates->tensor_tf32);
    raise_limit(facts, BR_LIMIT_TENSOR_FP16, summed * rates->tensor_fp16);
    raise_limit(facts, BR_LIMIT_TENSOR_BF16, summed * rates->tensor_bf16);
    raise_limit(facts, BR_LIMIT_TENSOR_FP8, summed * rates->tensor_fp8);
    raise_limit(facts, BR_LIMIT_TENSOR_INT8, clocks * rates->tensor_int8);
    raise_limit(facts, BR_LIMIT_LOCAL, clocks * rates->local_bytes);
}

static gboolean has_units_of(const BrGpuReport *report, const BrChipFamily *family, const BrCard *card)
{
    return report->units == 0 || report->units == card->units ||
           (family->pairs_units && 2 * report->units == card->units);
}

static guint count_units(const BrGpuReport *report, const BrChipFamily *family, const BrCard *card)
{
    if (has_units_of(report, family, card))
        return card->units;
    return report->units * (family->pairs_units && report->units_may_be_pairs ? 2 : 1);
}

static gboolean is_nominal(const BrGpuReport *report, const BrChipFamily *family, const BrCard *card)
{
    if (card->names)
        return !(card->traits & BR_CARD_SERVER);
    return !family->for_servers && !(report->top_clock_mhz > 0 && report->top_clock_mhz <= report->clock_mhz);
}

static double clock_mhz(const BrGpuReport *report, const BrCard *card, gboolean nominal)
{
    const double reported = report->clock_mhz >= LEAST_CLOCK_MHZ ? report->clock_mhz : 0;
    const double top = report->top_clock_mhz;
    if (top == 0)
        return MAX(reported, card->clock_mhz);
    /* A laptop's chip may boost to twice the clock that it reports. */
    return MAX(reported, nominal ? top * BR_IMPOSSIBLE_SHARE / BR_NOMINAL_SHARE : top);
}

static void add_card(BrGpuFacts *facts, const BrGpuReport *report, const BrCard *card)
{
    const BrChipFamily *family = facts->architecture->family;
    const gboolean nominal = is_nominal(report, family, card);
    /* A driver that runs on top of another, such as clvk, knows neither the clock nor the units. */
    const gboolean placeholder = report->units == 1 && report->clock_mhz < LEAST_CLOCK_MHZ;
    if (!placeholder)
        add_clocked_limits(facts, card,
                           count_units(report, family, card) * clock_mhz(report, card, nominal) * 1e6);
    raise_limit(facts, BR_LIMIT_MEMORY, card->memory_gbs * 1e9);
    raise_limit(facts, BR_LIMIT_BUS, card->bus_gbs * 1e9);
    facts->nominal |= nominal;
    facts->own_link |= (card->traits & BR_CARD_OWN_LINK) != 0;
    const double cache_mib = card->cache_mib > 0 ? card->cache_mib : facts->architecture->cache_mib;
    facts->cache_bytes = MAX(facts->cache_bytes, (guint64)(cache_mib * MIB));
}

/* AMD's drivers often name only the chip, which with the count of units leaves few cards. Returns whether any
 * fits. */
static gboolean add_cards_of_chip(BrGpuFacts *facts, const BrGpuReport *report)
{
    const BrArchitecture *chip = facts->architecture;
    gboolean any = FALSE;
    for (const BrCard *card = br_cards; chip->family->maker == BR_PCI_AMD && card->names; card++) {
        if (g_str_equal(card->architecture, chip->name) && has_units_of(report, chip->family, card)) {
            add_card(facts, report, card);
            any = TRUE;
        }
    }
    return any;
}

BrGpuFacts br_gpu_facts(const BrGpuReport *report)
{
    const BrCard *card = br_card_named(report->name);
    const BrArchitecture *of_card = card ? br_architecture_named(card->architecture) : NULL;
    const BrArchitecture *stated =
        report->architecture ? report->architecture : br_architecture_named(report->name);
    /* HSA_OVERRIDE_GFX_VERSION makes a Radeon pass for a relative, so the card's name counts for more. */
    const gboolean is_that_card = card && (!stated || stated->family == of_card->family);
    BrGpuFacts facts = {.architecture = is_that_card ? of_card : stated,
                        .slow_sums = report->name && strcasestr(report->name, "GeForce")};
    if (is_that_card)
        add_card(&facts, report, card);
    else if (stated && !add_cards_of_chip(&facts, report))
        add_card(&facts, report, &(BrCard){0});
    return facts;
}
