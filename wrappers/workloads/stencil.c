/* SHOC's Stencil2D: Jacobi sweeps of a nine-point stencil inside a halo of zeros.
 *
 * The grid starts as an eigenmode of the stencil, a product of two sine waves, so any number of sweeps only
 * scales it. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/bus.h"

enum {
    SHOC_SWEEPS = 1000,
    SHOC_SMALLEST_SIDE = 512,
    TINY_SIDE = 128,
    OPERATIONS = 11, /* for a point */
    MARGIN = 32,     /* stencil.cl describes the layout */
    HALO_ROWS = 3,
    SAMPLE_ROWS = 4,
    ROUNDINGS = 4, /* bounds a sweep's error, in epsilons of the largest value */
};

static const double centre_weight = 0.25, edge_weight = 0.15, corner_weight = 0.05;

/* Rounding errors grow by the sum of the weights, and a mode by less the shorter its waves are. With these
 * radians a point, over the root of the number of sweeps, it ends at half of what a constant would: the
 * neighbours clearly matter, and the errors stay small beside it. */
static const double across_radians = 0.85, down_radians = 1.5;

typedef struct {
    guint real_bytes;
    const char *gpu_variants;
    const char *cpu_variants;
} Precision;

typedef struct {
    BrBuffer *values;
    gconstpointer host_values;
    double cosine; /* of the angle between neighbours */
} Wave;

typedef struct {
    const Precision *precision;
    guint side;
    guint pitch;
    guint sweeps; /* even, so that the result is in grids[0] */
    BrBuffer *grids[2];
    Wave across;
    Wave down;
    gpointer start;
    gpointer sweep;
    BrGrid by_rows;
    BrGrid by_tiles;
} Stencil;

static BrArgument real_argument(const Stencil *stencil, double value)
{
    return br_real_argument(stencil->precision->real_bytes, value);
}

/* `length` values, zero but for the grid's points, which start at `first`. */
static Wave new_wave(BrBench *bench, const Stencil *stencil, double radians, guint first, guint length)
{
    const guint real_bytes = stencil->precision->real_bytes;
    const guint64 span = stencil->side + 1;
    const guint64 half_periods = (guint64)ceil(radians / sqrt(stencil->sweeps) * (double)span / G_PI);
    gpointer values = br_pageable(bench, (guint64)length * real_bytes);
    for (guint i = 0; values && i < stencil->side; i++) {
        const double value = sin(G_PI * (double)(half_periods * (i + 1) % (2 * span)) / (double)span);
        br_real_set(values, real_bytes, first + i, value);
    }
    return (Wave){br_buffer_from(bench, values, (guint64)length * real_bytes), values,
                  cos(G_PI * (double)half_periods / (double)span)};
}

static double prepare(BrBench *bench, gpointer state)
{
    Stencil *stencil = state;
    const guint items_x = br_parameter(bench, "GROUP_X", 1), items_y = br_parameter(bench, "GROUP_Y", 1);
    const guint tile_x = items_x * br_parameter(bench, "WIDTH", 1),
                tile_y = items_y * br_parameter(bench, "ROWS", 1);
    if (stencil->side % tile_x != 0 || stencil->side % tile_y != 0)
        return 0;
    stencil->start = br_kernel(bench, "stencil_start");
    stencil->sweep = br_kernel(bench, "stencil_sweep");
    stencil->by_rows = BR_GRID(stencil->side + HALO_ROWS, items_x);
    stencil->by_tiles = BR_GRID_2D(stencil->side / tile_x, stencil->side / tile_y, items_x, items_y);
    return (double)OPERATIONS * stencil->side * stencil->side * stencil->sweeps;
}

static void reset(BrBench *bench, gpointer state)
{
    const Stencil *stencil = state;
    br_launch(bench, stencil->start, stencil->by_rows, BR_BUFFER(stencil->grids[0]),
              BR_BUFFER(stencil->grids[1]), BR_BUFFER(stencil->across.values),
              BR_BUFFER(stencil->down.values), BR_UINT(stencil->pitch));
}

static void sweep(BrBench *bench, const Stencil *stencil, guint from)
{
    br_launch(bench, stencil->sweep, stencil->by_tiles, BR_BUFFER(stencil->grids[1 - from]),
              BR_BUFFER(stencil->grids[from]), BR_UINT(stencil->pitch), real_argument(stencil, centre_weight),
              real_argument(stencil, edge_weight), real_argument(stencil, corner_weight));
}

static void step(BrBench *bench, gpointer state)
{
    const Stencil *stencil = state;
    for (guint i = 0; i < stencil->sweeps; i++)
        sweep(bench, stencil, i % 2);
}

/* Only declares the grid: `reset` leaves it wrong. */
static void poison(BrBench *bench, gpointer state)
{
    const Stencil *stencil = state;
    br_output_part(bench, stencil->grids[0], 0, stencil->grids[0]->size,
                   br_real_element(stencil->precision->real_bytes));
}

/* The device checks every point and the halo, and the host a few rows. The rounding of the weights scales the
 * whole mode in every sweep; the other roundings add up as a random walk. */
static void check_mode(BrBench *bench, const Stencil *stencil)
{
    const guint real_bytes = stencil->precision->real_bytes;
    const double x = stencil->across.cosine, y = stencil->down.cosine;
    const double growth =
        pow(centre_weight + 2 * edge_weight * (x + y) + 4 * corner_weight * x * y, stencil->sweeps);
    const double error_growth = pow(centre_weight + 4 * edge_weight + 4 * corner_weight, stencil->sweeps);
    const double sweep_error = ROUNDINGS * br_real_epsilon(real_bytes), steps = stencil->sweeps + 2;
    const double relative = sweep_error * steps, absolute = sweep_error * sqrt(steps) * error_growth;
    br_expect_no_mismatch(
        bench, "point", br_kernel(bench, "check_mode"), stencil->by_rows, BR_BUFFER(stencil->grids[0]),
        BR_BUFFER(stencil->across.values), BR_BUFFER(stencil->down.values), BR_UINT(stencil->pitch),
        real_argument(stencil, growth), real_argument(stencil, relative), real_argument(stencil, absolute));

    const guint64 row_bytes = (guint64)stencil->pitch * real_bytes;
    gpointer points = br_pageable(bench, row_bytes);
    for (guint sample = 0; sample < SAMPLE_ROWS; sample++) {
        const guint64 row = br_sample_index(bench, sample, stencil->side) + 1;
        br_download(bench, stencil->grids[0], row * row_bytes, points, row_bytes);
        for (guint i = 0; i < stencil->pitch && br_ok(bench); i++) {
            const double expected = br_real_get(stencil->across.host_values, real_bytes, i) *
                                    br_real_get(stencil->down.host_values, real_bytes, row) * growth;
            br_expect_near(bench, br_real_get(points, real_bytes, i), expected,
                           relative * fabs(expected) + absolute, "point", row * stencil->pitch + i);
        }
    }
}

/* A smooth mode hardly tells one neighbour from another. So one more sweep, of noise, is checked too. */
static void check_neighbours(BrBench *bench, const Stencil *stencil)
{
    const guint real_bytes = stencil->precision->real_bytes;
    br_fill_reals(bench, stencil->grids[0], &(BrReals){br_seed(bench), 0, 1, real_bytes});
    sweep(bench, stencil, 0);
    br_expect_no_mismatch(bench, "after a sweep of noise, point", br_kernel(bench, "check_sweep"),
                          stencil->by_rows, BR_BUFFER(stencil->grids[1]), BR_BUFFER(stencil->grids[0]),
                          BR_UINT(stencil->pitch), real_argument(stencil, centre_weight),
                          real_argument(stencil, edge_weight), real_argument(stencil, corner_weight),
                          real_argument(stencil, 2 * ROUNDINGS * br_real_epsilon(real_bytes)));
}

static void check(BrBench *bench, gpointer state)
{
    check_mode(bench, state);
    check_neighbours(bench, state);
}

/* Two grids together are at least as large as one streamed buffer. */
static guint choose_side(BrBench *bench, guint real_bytes)
{
    if (br_size_class(bench) > 0)
        return (guint)SHOC_SMALLEST_SIDE << (br_size_class(bench) - 1);
    guint side = TINY_SIDE;
    const guint64 bytes = br_scale(bench) == BR_SCALE_TINY ? 0 : br_problem_bytes(bench, 2, 0, 32 * BR_MIB);
    while ((guint64)2 * side * side * real_bytes < bytes)
        side *= 2;
    return side;
}

static void run(BrBench *bench, gconstpointer data)
{
    const Precision *precision = data;
    br_use_real(bench, precision->real_bytes);
    br_define(bench, "MARGIN=%d", MARGIN);
    const guint side = choose_side(bench, precision->real_bytes);
    Stencil stencil = {
        .precision = precision,
        .side = side,
        .pitch = MARGIN + side,
        .sweeps = br_size_class(bench) > 0 ? SHOC_SWEEPS
                                           : (guint)br_by_scale(bench, 2, 10, br_on_cpu(bench) ? 10 : 50),
    };
    for (guint i = 0; i < G_N_ELEMENTS(stencil.grids); i++)
        stencil.grids[i] =
            br_buffer(bench, (guint64)stencil.pitch * (side + HALO_ROWS) * precision->real_bytes);
    stencil.across = new_wave(bench, &stencil, across_radians, MARGIN, stencil.pitch);
    stencil.down = new_wave(bench, &stencil, down_radians, 1, side + HALO_ROWS);

    const BrTask task = {
        .gpu_variants = precision->gpu_variants,
        .cpu_variants = precision->cpu_variants,
        .clock = BR_CLOCK_HOST, /* as in SHOC */
        .prepare = prepare,
        .reset = reset,
        .step = step,
        .poison = poison,
        .check = check,
    };
    BrTiming timing = br_measure(bench, &task, &stencil);
    /* SHOC's time includes one upload and one download, so fewer sweeps bear their share of those. */
    const guint64 bytes = (guint64)side * side * precision->real_bytes;
    timing.seconds += br_bus_seconds(bench, bytes, bytes) * stencil.sweeps / SHOC_SWEEPS;
    br_detail_size(bench, 2 * bytes);
    br_detail_count(bench, "side", side);
    br_detail_count(bench, "sweeps", stencil.sweeps);
    br_detail_traffic(bench, timing.work, 2.0 * (double)bytes * stencil.sweeps);
    br_report(bench, br_key(bench), br_rate(timing), br_real_limit(precision->real_bytes));
}

#define GPU " GROUP_X=32 GROUP_Y=4 ROWS=4,8"
#define CPU " GROUP_X=8 GROUP_Y=1 ROWS=4"

static const BrCase cases[] = {
    {"stencil", run, &(Precision){sizeof(float), "WIDTH=4" GPU, "WIDTH=16" CPU}},
    {"stencil_dp", run, &(Precision){sizeof(double), "WIDTH=2" GPU, "WIDTH=8" CPU}},
    {0},
};

const BrWorkload br_workload_stencil = {.name = "stencil", .source = "stencil.cl", .cases = cases};
