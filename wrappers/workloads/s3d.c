/* An analogue of SHOC's S3D: chemical production rates at each point of a grid, from a generated mechanism.
 * Its figures cannot be ranked against SHOC's. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/mechanism.h"

enum {
    SEED = 72, /* and the next two, one for each input */
    TINY_POINTS = 128,
    POINT_REALS = 32,      /* fewer than a point reads and writes, as a power of two */
    NOMINAL_FLOPS = 10000, /* what SHOC credits a point with */
    SAMPLES = 6,
    CHECK_GROUP = 32, /* on a GPU; its arrays of doubles then fit 32 KiB of local memory */
    /* In epsilons of the gross rate, for one computation. A term has up to 8 exponentials and quotients of 3
     * units each, and the exponents, which reach 8, pass their own rounding on. */
    ROUNDINGS = 128,
};

typedef enum {
    TEMPERATURE,
    PRESSURE,
    MASSES,
    INPUTS
} Input;

typedef struct {
    BrMechanism mechanism;
    guint real_bytes;
    guint64 points;
    BrReals reals[INPUTS];
    const BrBuffer *inputs[INPUTS], *rates;
    gpointer kernel;
    BrGrid grid;
} S3d;

static double prepare(BrBench *bench, gpointer state)
{
    S3d *s3d = state;
    const guint items = br_parameter(bench, "GROUP", 1),
                group_points = items * br_parameter(bench, "WIDTH", 1);
    if (s3d->points % group_points != 0)
        return 0;
    s3d->kernel = br_kernel(bench, "s3d_rates");
    s3d->grid = BR_GRID(s3d->points / group_points, items);
    return (double)s3d->points;
}

static void step(BrBench *bench, gpointer state)
{
    const S3d *s3d = state;
    br_launch(bench, s3d->kernel, s3d->grid, BR_BUFFER(s3d->rates), BR_BUFFER(s3d->inputs[TEMPERATURE]),
              BR_BUFFER(s3d->inputs[PRESSURE]), BR_BUFFER(s3d->inputs[MASSES]));
}

static void poison(BrBench *bench, gpointer state)
{
    const S3d *s3d = state;
    br_output(bench, s3d->rates, br_real_element(s3d->real_bytes));
}

static BrProduction expected_at(const S3d *s3d, guint64 point)
{
    BrGas gas = {.temperature = br_real_at(&s3d->reals[TEMPERATURE], point),
                 .pressure = br_real_at(&s3d->reals[PRESSURE], point)};
    for (guint i = 0; i < BR_SPECIES; i++)
        gas.masses[i] = br_real_at(&s3d->reals[MASSES], i * s3d->points + point);
    return br_mechanism_rates(&s3d->mechanism, &gas);
}

/* `rates` are the device's, one for each species. */
static void check_point(BrBench *bench, const S3d *s3d, guint64 point, gconstpointer rates)
{
    const double tolerance = ROUNDINGS * br_real_epsilon(s3d->real_bytes);
    const BrProduction expected = expected_at(s3d, point);
    for (guint element = 0; element < BR_ELEMENTS; element++) {
        double created = 0, moved = 0;
        for (guint i = 0; i < BR_SPECIES; i++) {
            const int atoms = s3d->mechanism.species[i].atoms[element];
            created += atoms * br_real_get(rates, s3d->real_bytes, i);
            moved += atoms * expected.gross[i];
        }
        br_expect_near(bench, created, 0, tolerance * moved, "the creation of an element at point", point);
    }
    for (guint i = 0; i < BR_SPECIES; i++)
        br_expect_near(bench, br_real_get(rates, s3d->real_bytes, i), expected.net[i],
                       tolerance * expected.gross[i], "a rate at point", point);
}

static void check_every_rate(BrBench *bench, const S3d *s3d)
{
    const guint width = br_parameter(bench, "WIDTH", 1);
    const guint items = MIN(br_parameter(bench, "GROUP", 1), CHECK_GROUP);
    g_autofree char *mechanism = br_mechanism_defines(&s3d->mechanism);
    g_autofree char *defines = g_strdup_printf("REAL=%s WIDTH=%u GROUP=%u %s", br_real_name(s3d->real_bytes),
                                               width, items, mechanism);
    const BrBuffer *tables = br_buffer_from(bench, &s3d->mechanism, sizeof s3d->mechanism);
    br_expect_no_mismatch(
        bench, "rate", br_kernel_from(bench, "mechanism.cl", defines, "check_rates"),
        BR_GRID(s3d->points / width / items, items), BR_BUFFER(s3d->rates),
        BR_BUFFER(s3d->inputs[TEMPERATURE]), BR_BUFFER(s3d->inputs[PRESSURE]), BR_BUFFER(s3d->inputs[MASSES]),
        BR_BUFFER(tables),
        br_real_argument(s3d->real_bytes, 2 * ROUNDINGS * br_real_epsilon(s3d->real_bytes)));
}

static void check(BrBench *bench, gpointer state)
{
    const S3d *s3d = state;
    const guint64 size = s3d->real_bytes;
    check_every_rate(bench, s3d);
    guint8 *rates = br_pinned(bench, BR_SPECIES * size);
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 point = br_sample_index(bench, sample, s3d->points);
        for (guint i = 0; i < BR_SPECIES; i++)
            br_enqueue_download(bench, s3d->rates, (i * s3d->points + point) * size, rates + i * size, size);
        br_finish(bench);
        check_point(bench, s3d, point, rates);
    }
}

static guint64 choose_points(BrBench *bench, guint real_bytes)
{
    static const guint64 edges[] = {16, 24, 32, 40, 48};
    if (br_scale(bench) == BR_SCALE_TINY)
        return TINY_POINTS;
    if (br_size_class(bench) == 0) {
        guint64 points = br_problem_bytes(bench, 2, 0, 4 * BR_MIB) / POINT_REALS / real_bytes;
        while (br_stalls_display(bench, (double)points * NOMINAL_FLOPS, br_real_limit(real_bytes)))
            points /= 2;
        return points;
    }
    const guint64 edge = edges[br_size_class(bench) - (real_bytes == sizeof(double))];
    return edge * edge * edge;
}

/* Returns their size. */
static guint64 make_inputs(BrBench *bench, S3d *s3d)
{
    static const double ranges[INPUTS][2] = {
        [TEMPERATURE] = {0.75, 2}, [PRESSURE] = {0.5, 4}, [MASSES] = {0.125, 1}};
    guint64 bytes = 0;
    for (guint i = 0; i < INPUTS; i++) {
        s3d->reals[i] = (BrReals){SEED + i, ranges[i][0], ranges[i][1], s3d->real_bytes};
        s3d->inputs[i] = br_buffer(bench, s3d->points * s3d->real_bytes * (i == MASSES ? BR_SPECIES : 1));
        br_fill_reals(bench, s3d->inputs[i], &s3d->reals[i]);
        bytes += s3d->inputs[i]->size;
    }
    return bytes;
}

static void report(BrBench *bench, const char *key, double points_per_s)
{
    br_detail_number(bench, "nominal_flops_at_10000_per_point", points_per_s * NOMINAL_FLOPS);
    br_report(bench, key, points_per_s, BR_LIMIT_NONE);
}

static void run(BrBench *bench, gconstpointer data)
{
    const guint real_bytes = *(const guint *)data;
    const gboolean single = real_bytes == sizeof(float);
    br_use_real(bench, real_bytes);
    S3d s3d = {.real_bytes = real_bytes, .points = choose_points(bench, real_bytes)};
    br_mechanism_generate(&s3d.mechanism);
    g_autofree char *defines = br_mechanism_defines(&s3d.mechanism);
    br_define(bench, "%s", defines);
    const guint64 input_bytes = make_inputs(bench, &s3d);
    s3d.rates = br_buffer(bench, s3d.inputs[MASSES]->size);

    const BrTask task = {
        /* Mesa takes minutes to build the straight-line form. */
        .gpu_variants = br_info(bench)->through_mesa ? "WIDTH=1 GROUP=128 TABLES=1" : "WIDTH=1 GROUP=128",
        .cpu_variants = single ? "WIDTH=16 GROUP=1" : "WIDTH=8 GROUP=1",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &s3d);
    br_detail_size(bench, input_bytes + s3d.rates->size);
    br_detail_count(bench, "points", s3d.points);
    report(bench, single ? "s3d" : "s3d_dp", br_rate(timing));
    report(bench, single ? "s3d_pcie" : "s3d_dp_pcie",
           timing.work / (timing.seconds + br_bus_seconds(bench, input_bytes, s3d.rates->size)));
}

static const BrCase cases[] = {
    {"s3d s3d_pcie", run, &(guint){sizeof(float)}},
    {"s3d_dp s3d_dp_pcie", run, &(guint){sizeof(double)}},
    {0},
};

const BrWorkload br_workload_s3d = {.name = "s3d", .source = "s3d.cl", .cases = cases};
