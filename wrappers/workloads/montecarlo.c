/* The time to price FinanceBench's put by simulating its paths. The random numbers come from a counter, not
 * from a Mersenne Twister for each path, so the times cannot be compared with that program's. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/european.h"

enum {
    SEED = 811,
    STEPS = 249,
    STEPS_PER_YEAR = 250,
    DRAWS = 4, /* from one counter */
    PHILOX_ROUNDS = 10,
    REPLAYED_PATHS = 32,
    STANDARD_ERRORS = 4,
};

static const BrEuropean put = {
    .spot = 30, .strike = 40, .rate = 0.06, .years = (double)STEPS / STEPS_PER_YEAR, .volatility = 0.2};

/* Relative. One step moves a path by 1.3e-2. Native sines that are off by up to 2^-11 move it by 6e-5 in all,
 * as a standard deviation, and the roundings of all steps by less. */
static const double path_tolerance = 1e-3;

typedef struct {
    guint paths;
    double drift, deviation; /* of the logarithm, in one step */
    BrBuffer *ends;          /* of the paths */
    BrBuffer *sums;          /* of each group's payoffs */
    float *host_sums;
    double price;
    gpointer kernel;
    BrGrid grid;
} Simulation;

static double discount(void)
{
    return exp(-put.rate * put.years);
}

static double prepare(BrBench *bench, gpointer state)
{
    Simulation *simulation = state;
    const guint items = br_parameter(bench, "GROUP", 1);
    const guint group_paths = items * br_parameter(bench, "WIDTH", 1);
    if (simulation->paths % group_paths != 0)
        return 0;
    simulation->kernel = br_kernel(bench, "simulate_paths");
    simulation->grid = BR_GRID(simulation->paths / group_paths, items);
    simulation->sums = br_buffer(bench, simulation->grid.groups[0] * sizeof(float));
    simulation->host_sums = br_pinned(bench, simulation->sums->size);
    return 1;
}

static void step(BrBench *bench, gpointer state)
{
    Simulation *simulation = state;
    br_launch(bench, simulation->kernel, simulation->grid, BR_BUFFER(simulation->ends),
              BR_BUFFER(simulation->sums), BR_FLOAT(put.spot), BR_FLOAT(put.strike),
              BR_FLOAT(simulation->drift / G_LN2), BR_FLOAT(simulation->deviation / G_LN2));
    br_enqueue_download(bench, simulation->sums, 0, simulation->host_sums, simulation->sums->size);
    br_finish(bench);
    if (!br_ok(bench))
        return;
    double sum = 0;
    for (guint64 group = 0; group < simulation->grid.groups[0]; group++)
        sum += simulation->host_sums[group];
    simulation->price = discount() * sum / simulation->paths;
}

static void poison(BrBench *bench, gpointer state)
{
    const Simulation *simulation = state;
    br_output(bench, simulation->ends, BR_ELEMENT_FLOAT);
    br_poison(bench, simulation->sums);
    br_host_output(bench, simulation->host_sums, simulation->sums->size, BR_ELEMENT_FLOAT);
}

/* Philox4x32-10: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011). */
static void philox(guint32 words[DRAWS])
{
    for (guint32 round = 0; round < PHILOX_ROUNDS; round++) {
        const guint64 first = (guint64)words[0] * 0xD2511F53U, second = (guint64)words[2] * 0xCD9E8D57U;
        words[0] = (guint32)(second >> 32) ^ words[1] ^ (SEED + round * 0x9E3779B9U);
        words[1] = (guint32)second;
        words[2] = (guint32)(first >> 32) ^ words[3] ^ (round * 0xBB67AE85U);
        words[3] = (guint32)first;
    }
}

/* In [0, 1), with 23 bits. */
static double fraction(guint32 word)
{
    return (word & 0x7FFFFF) * 0x1p-23;
}

static double replay(const Simulation *simulation, guint32 path)
{
    double normals = 0;
    for (guint32 i = 0; i < STEPS; i++) {
        guint32 words[DRAWS] = {path, i / DRAWS};
        philox(words);
        const guint32 *pair = words + i % DRAWS / 2 * 2;
        const double angle = 2 * G_PI * (fraction(pair[1]) - 0.5);
        normals += sqrt(-2 * log(1 - fraction(pair[0]))) * (i % 2 ? sin(angle) : cos(angle));
    }
    return put.spot * exp(STEPS * simulation->drift + simulation->deviation * normals);
}

static void check_price(BrBench *bench, const Simulation *simulation, const float *ends)
{
    const guint group_paths = (guint)(simulation->paths / simulation->grid.groups[0]);
    double total = 0, squares = 0;
    for (guint64 group = 0; group < simulation->grid.groups[0]; group++, ends += group_paths) {
        double sum = 0;
        for (guint i = 0; i < group_paths; i++) {
            const double payoff = MAX(put.strike - ends[i], 0);
            sum += payoff;
            squares += payoff * payoff;
        }
        br_expect_near(bench, simulation->host_sums[group], sum, sum * group_paths * FLT_EPSILON,
                       "the payoff of group", group);
        total += sum;
    }
    const double paths = simulation->paths, price = simulation->price, exact = br_european_price(&put);
    const double standard_error = discount() * sqrt(squares - total * total / paths) / paths;
    br_expect(bench, fabs(price - exact) <= STANDARD_ERRORS * standard_error,
              "the price is %.4f, but the closed form gives %.4f", price, exact);
}

/* The closed form cannot tell a few missing paths or steps from chance. So the device follows every path
 * again, the host confirms that on samples, and each group's payoff must be that of its paths. */
static void check(BrBench *bench, gpointer state)
{
    const Simulation *simulation = state;
    br_expect_no_mismatch(bench, "the end of path", br_kernel(bench, "check_paths"), simulation->grid,
                          BR_BUFFER(simulation->ends), BR_FLOAT(put.spot * exp(STEPS * simulation->drift)),
                          BR_FLOAT(simulation->deviation), BR_FLOAT(path_tolerance));
    const float *ends = br_fetch(bench, simulation->ends);
    if (br_ok(bench))
        check_price(bench, simulation, ends);
    for (guint sample = 0; sample < REPLAYED_PATHS && br_ok(bench); sample++) {
        const guint64 path = br_sample_index(bench, sample, simulation->paths);
        const double end = replay(simulation, (guint32)path);
        br_expect_near(bench, ends[path], end, path_tolerance * end, "the end of path", path);
    }
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    Simulation simulation = {
        .paths = (guint)br_by_scale(bench, 256, 32000, 400000),
        .drift = (put.rate - put.volatility * put.volatility / 2) / STEPS_PER_YEAR,
        .deviation = put.volatility / sqrt(STEPS_PER_YEAR),
    };
    simulation.ends = br_buffer(bench, simulation.paths * sizeof(float));
    br_define(bench, "SEED=%du STEPS=%d DRAWS=%d PHILOX_ROUNDS=%d", SEED, STEPS, DRAWS, PHILOX_ROUNDS);
    const BrTask task = {
        .gpu_variants = "WIDTH=1 GROUP=128",
        .cpu_variants = "WIDTH=16 GROUP=8",
        .clock = BR_CLOCK_HOST,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &simulation);
    br_detail_count(bench, "paths", simulation.paths);
    if (br_ok(bench))
        br_detail_number(bench, "price", simulation.price);
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"monte_carlo", run, NULL}, {0}};

const BrWorkload br_workload_montecarlo = {.name = "montecarlo", .source = "montecarlo.cl", .cases = cases};
