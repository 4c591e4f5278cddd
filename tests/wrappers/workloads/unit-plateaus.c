/* The levels that are found on made-up curves, with and without noise. */
#include "tests/support/unit.h"

#include "wrappers/workloads/common/plateaus.h"

#define KIB 1024.0
#define MIB (1024 * KIB)

enum {
    CURVES = 300,
    FINE = 4 /* working sets for each doubling */
};

typedef struct {
    BrTier tier;
    double bytes, ns;
    /* The share of hits beyond its size falls as this power of the working set: 1 under random replacement,
     * and far more when the oldest line goes. */
    double sharpness;
} Level;

typedef struct {
    Level levels[BR_TIERS]; /* the last is memory */
    double tlb_bytes, tlb_ns;
} Machine;

static const Machine h100 = {.levels = {{BR_TIER_L1, 230 * KIB, 16.2, 12},
                                        {BR_TIER_L2, 24 * MIB, 139, 9},
                                        {BR_TIER_L2_FAR, 50 * MIB, 263, 6},
                                        {BR_TIER_MEMORY, .ns = 345}}};
static const Machine one_l2 = {
    .levels = {{BR_TIER_L1, 112 * KIB, 20, 3}, {BR_TIER_L2, 6 * MIB, 150, 8}, {BR_TIER_MEMORY, .ns = 300}}};
static const Machine processor = {{{BR_TIER_L1, 48 * KIB, 1.7, 10},
                                   {BR_TIER_L2, 2 * MIB, 5.3, 4},
                                   {BR_TIER_L3, 32 * MIB, 30, 1},
                                   {BR_TIER_MEMORY, .ns = 120}},
                                  384 * KIB,
                                  2.3};
static const Machine four_caches = {.levels = {{BR_TIER_L1, 32 * KIB, 30, 8},
                                               {BR_TIER_L2, 256 * KIB, 50, 8},
                                               {BR_TIER_L3, 6 * MIB, 80, 8},
                                               {BR_TIER_L4, 96 * MIB, 150, 4},
                                               {BR_TIER_MEMORY, .ns = 240}}};
static const Machine no_cache = {.levels = {{BR_TIER_MEMORY, .ns = 400}}};

static double latency_ns(const Machine *machine, double bytes)
{
    double ns = machine->levels[0].ns + machine->tlb_ns * fmax(0, 1 - machine->tlb_bytes / bytes);
    for (const Level *level = machine->levels; level->tier != BR_TIER_MEMORY; level++)
        ns += (level[1].ns - level->ns) * (1 - pow(fmin(1, level->bytes / bytes), level->sharpness));
    return ns;
}

static BrSweep sweep_of(const Machine *machine, guint per_doubling, double largest)
{
    BrSweep sweep = {0};
    for (guint64 doubling = 4096; (double)doubling <= largest; doubling *= 2) {
        for (guint i = 0; i < per_doubling && (i == 0 || (double)doubling < largest); i++) {
            sweep.bytes[sweep.count] = (double)doubling * (1 + (double)i / per_doubling);
            sweep.figures[sweep.count] = latency_ns(machine, sweep.bytes[sweep.count]);
            sweep.count++;
        }
    }
    return sweep;
}

/* Every latency is off by up to `scatter`, and a share of them, never two in a row, are several times too
 * long. */
static void disturb(BrSweep *sweep, guint32 seed, double scatter, double spikes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    gboolean spike = FALSE;
    for (guint i = 0; i < sweep->count; i++) {
        spike = !spike && g_rand_double(random) < spikes;
        sweep->figures[i] *=
            spike ? g_rand_double_range(random, 1.5, 5) : 1 + scatter * g_rand_double_range(random, -1, 1);
    }
}

static gboolean is_within(double found, double real, double factor)
{
    return found <= factor * real && real <= factor * found;
}

/* Whether the machine's levels are found, and no other. */
static gboolean finds(const Machine *machine, const BrSweep *sweep)
{
    BrPlateau plateaus[BR_TIERS];
    gboolean right = br_find_plateaus(sweep, plateaus);
    const Level *level = machine->levels;
    for (BrTier tier = 0; tier < BR_TIERS; tier++) {
        const BrPlateau *found = &plateaus[tier];
        if (level->tier != tier) {
            right &= !found->found;
            continue;
        }
        right &= found->found && is_within(found->latency, level->ns, machine->tlb_ns > 0 ? 1.35 : 1.1) &&
                 (tier == BR_TIER_MEMORY || is_within(found->bytes, level->bytes, 1.5));
        level++;
    }
    return right;
}

static guint misses(const Machine *machine, double scatter, double spikes)
{
    guint count = 0;
    for (guint32 seed = 0; seed < CURVES; seed++) {
        BrSweep sweep = sweep_of(machine, FINE, 512 * MIB);
        disturb(&sweep, seed, scatter, spikes);
        count += !finds(machine, &sweep);
    }
    return count;
}

UNIT_TEST(scattered_curves_give_their_levels_and_no_other)
{
    const Machine *const machines[] = {&h100, &one_l2, &processor, &four_caches, &no_cache};
    for (gsize i = 0; i < G_N_ELEMENTS(machines); i++)
        assert_int_equal(misses(machines[i], 0.03, 0), 0);
}

/* The far half of the L2 spans three working sets, so a spike on its last one hides it. */
UNIT_TEST(spikes_seldom_mislead)
{
    assert_in_range(misses(&h100, 0.03, 0.05), 0, CURVES / 8);
    assert_in_range(misses(&one_l2, 0.03, 0.05), 0, CURVES / 50);
    assert_in_range(misses(&processor, 0.03, 0.05), 0, CURVES / 20);
}

UNIT_TEST(a_point_for_each_doubling_shows_the_wide_levels)
{
    const BrSweep sweep = sweep_of(&one_l2, 1, 512 * MIB), split = sweep_of(&h100, 1, 512 * MIB);
    assert_true(finds(&one_l2, &sweep));
    BrPlateau plateaus[BR_TIERS];
    br_find_plateaus(&split, plateaus);
    assert_true(is_within(plateaus[BR_TIER_L2].latency, 139, 1.01));
    assert_true(is_within(plateaus[BR_TIER_MEMORY].latency, 345, 1.01));
    assert_false(plateaus[BR_TIER_L3].found);
}

/* As measured through CUDA. The GPU has 256 KiB of L1 and local memory for each unit, and 60 MiB of L2. */
UNIT_TEST(an_h200_has_both_halves_of_its_l2)
{
    static const double ns[] = {16.2,  16.2,  16.3,  16.3,  16.3,  16.3,  16.3,  16.3,  16.4,  16.4,  16.4,
                                16.5,  16.5,  16.6,  16.7,  16.7,  16.9,  17.0,  35.1,  81.0,  142.1, 141.8,
                                142.0, 142.2, 142.2, 141.9, 142.2, 142.0, 142.2, 142.1, 142.0, 142.1, 142.0,
                                142.0, 141.9, 142.0, 142.0, 141.9, 141.9, 141.9, 141.8, 141.9, 141.9, 141.9,
                                141.9, 142.1, 151.0, 213.8, 265.9, 265.7, 267.3, 335.2, 345.8, 345.6, 345.7,
                                346.1, 346.2, 345.8, 344.9, 345.6, 345.8, 346.9, 347.8, 346.9};
    BrSweep sweep = {0};
    for (guint64 bytes = 4096, step = 4096; sweep.count < G_N_ELEMENTS(ns); sweep.count++) {
        sweep.bytes[sweep.count] = (double)bytes;
        sweep.figures[sweep.count] = ns[sweep.count];
        step *= bytes == 8 * step ? 2 : 1;
        bytes += step;
    }
    assert_true(finds(&(Machine){.levels = {{BR_TIER_L1, 256 * KIB, 16.2, 0},
                                            {BR_TIER_L2, 30 * MIB, 142, 0},
                                            {BR_TIER_L2_FAR, 60 * MIB, 258, 0},
                                            {BR_TIER_MEMORY, .ns = 336}}},
                      &sweep));
}

UNIT_TEST(a_far_half_of_two_working_sets_is_found)
{
    Machine narrow = h100;
    narrow.levels[BR_TIER_L2_FAR].bytes = 45 * MIB;
    const BrSweep sweep = sweep_of(&narrow, FINE, 512 * MIB);
    assert_true(finds(&narrow, &sweep));
}

UNIT_TEST(a_busy_machine_gives_no_level)
{
    for (guint32 seed = 0; seed < CURVES; seed++) {
        BrSweep sweep = sweep_of(&processor, FINE, 512 * MIB);
        disturb(&sweep, seed, 0.1, 0.8);
        BrPlateau plateaus[BR_TIERS];
        assert_false(br_find_plateaus(&sweep, plateaus));
        assert_false(plateaus[BR_TIER_L1].found || plateaus[BR_TIER_MEMORY].found);
    }
}

UNIT_TEST(a_curve_that_still_rises_at_its_end_has_no_memory)
{
    BrSweep sweep = sweep_of(&no_cache, FINE, 16 * MIB);
    for (guint i = 0; i < sweep.count; i++)
        sweep.figures[i] = fmax(1, sweep.bytes[i] / MIB);
    BrPlateau plateaus[BR_TIERS];
    br_find_plateaus(&sweep, plateaus);
    assert_true(plateaus[BR_TIER_L1].found && !plateaus[BR_TIER_MEMORY].found);
}

UNIT_TEST(a_levels_bandwidth_leaves_out_what_the_level_before_it_serves)
{
    const BrSweep latencies = sweep_of(&h100, FINE, 512 * MIB);
    BrSweep bandwidths = latencies;
    for (guint i = 0; i < bandwidths.count; i++)
        bandwidths.figures[i] = bandwidths.bytes[i] <= 3 * MIB    ? 20000
                                : bandwidths.bytes[i] <= 24 * MIB ? 8000
                                                                  : 3000;
    BrPlateau plateaus[BR_TIERS];
    br_find_plateaus(&latencies, plateaus);
    assert_true(br_plateau_figure(&plateaus[BR_TIER_L2], &bandwidths) == 8000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_curves_give_their_levels_and_no_other),
        cmocka_unit_test(spikes_seldom_mislead),
        cmocka_unit_test(a_point_for_each_doubling_shows_the_wide_levels),
        cmocka_unit_test(an_h200_has_both_halves_of_its_l2),
        cmocka_unit_test(a_far_half_of_two_working_sets_is_found),
        cmocka_unit_test(a_busy_machine_gives_no_level),
        cmocka_unit_test(a_curve_that_still_rises_at_its_end_has_no_memory),
        cmocka_unit_test(a_levels_bandwidth_leaves_out_what_the_level_before_it_serves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
