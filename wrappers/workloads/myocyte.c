/* An analogue of Rodinia's Myocyte: the host integrates 91 equations, and goes to the device for every
 * evaluation of their right-hand side. So the time is that of the round trips.
 *
 * myocyte.cl describes the system, which has a closed solution. The step is fixed, so that every device makes
 * the same number of trips; the method's estimate of its error is checked instead of steering it. */
#include <math.h>

#include "wrappers/measure/data.h"

enum {
    SEED = 831,
    STATES = 91,
    OSCILLATORS = (STATES + 1) / 2,
    GROUP = 64,
    STAGES = 13,
};

static const double step_length = 0.1;
/* A float's roundings in the kernel's two sums of all states come to 8e-6 at the very worst. */
static const double slope_tolerance = 1e-5;
static const double state_tolerance = 1e-4;
static const double estimate_tolerance = 1e-6;

/* Fehlberg's pair of orders 7 and 8: NASA TR R-287 (1968). */
static const double stage_weights[STAGES][STAGES] = {
    {0},
    {2. / 27},
    {1. / 36, 1. / 12},
    {1. / 24, 0, 1. / 8},
    {5. / 12, 0, -25. / 16, 25. / 16},
    {1. / 20, 0, 0, 1. / 4, 1. / 5},
    {-25. / 108, 0, 0, 125. / 108, -65. / 27, 125. / 54},
    {31. / 300, 0, 0, 0, 61. / 225, -2. / 9, 13. / 900},
    {2, 0, 0, -53. / 6, 704. / 45, -107. / 9, 67. / 90, 3},
    {-91. / 108, 0, 0, 23. / 108, -976. / 135, 311. / 54, -19. / 60, 17. / 6, -1. / 12},
    {2383. / 4100, 0, 0, -341. / 164, 4496. / 1025, -301. / 82, 2133. / 4100, 45. / 82, 45. / 164, 18. / 41},
    {3. / 205, 0, 0, 0, 0, -6. / 41, -3. / 205, -3. / 41, 3. / 41, 6. / 41},
    {-1777. / 4100, 0, 0, -341. / 164, 4496. / 1025, -289. / 82, 2193. / 4100, 51. / 82, 33. / 164, 12. / 41,
     0, 1},
};
static const double solution_weights[STAGES] = {0,       0,        0,        0, 0,         34. / 105, 9. / 35,
                                                9. / 35, 9. / 280, 9. / 280, 0, 41. / 840, 41. / 840};
static const double error_weights[STAGES] = {
    [0] = 41. / 840, [10] = 41. / 840, [11] = -41. / 840, [12] = -41. / 840};

/* As the kernel reads it. */
typedef struct {
    float growth, frequency;
} Oscillator;

typedef struct {
    double states[STATES];
    double estimates[STATES]; /* of the error of the step that led here */
} Moment;

typedef struct {
    guint steps;
    Oscillator oscillators[OSCILLATORS];
    Moment *moments;                 /* steps + 1 */
    float *states;                   /* pinned, like `slopes` */
    float (*slopes)[STAGES][STATES]; /* of each step */
    BrBuffer *device_oscillators, *device_states, *device_slopes;
    gpointer kernel;
} Myocyte;

static double drawn(guint oscillator, guint which, double low, double high)
{
    return low + (high - low) * br_uniform(SEED + which, oscillator);
}

static void reflect(double numbers[STATES])
{
    double sum = 0;
    for (guint i = 0; i < STATES; i++)
        sum += numbers[i];
    for (guint i = 0; i < STATES; i++)
        numbers[i] -= sum * (2.0 / STATES);
}

static void solve_exactly(const Myocyte *cell, double time, double states[STATES])
{
    for (guint i = 0; i < STATES; i++) {
        const Oscillator *oscillator = &cell->oscillators[i / 2];
        const double first_radius = drawn(i / 2, 2, 0.1, 0.6);
        const double radius = 1 / sqrt(1 + (pow(first_radius, -2) - 1) * exp(-2 * time * oscillator->growth));
        const double phase = oscillator->frequency * (time + drawn(i / 2, 3, 0, 2 * G_PI));
        states[i] = radius * (i % 2 ? sin(phase) : cos(phase));
    }
    reflect(states);
}

static double prepare(BrBench *bench, gpointer state)
{
    ((Myocyte *)state)->kernel = br_kernel(bench, "find_slopes");
    return 1;
}

/* Adds a step along the weighted slopes of the first `stages` of step `done`. */
static void add_slopes(const Myocyte *cell, guint done, const double *weights, guint stages,
                       double *restrict sums)
{
    for (guint stage = 0; stage < stages; stage++)
        for (guint i = 0; weights[stage] != 0 && i < STATES; i++)
            sums[i] += step_length * weights[stage] * cell->slopes[done][stage][i];
}

/* Where a stage wants the slopes. */
static void find_stage_states(const Myocyte *cell, guint done, guint stage, float states[STATES])
{
    Moment trial = cell->moments[done];
    add_slopes(cell, done, stage_weights[stage], stage, trial.states);
    for (guint i = 0; i < STATES; i++)
        states[i] = (float)trial.states[i];
}

static void evaluate(BrBench *bench, const Myocyte *cell, guint done, guint stage)
{
    find_stage_states(cell, done, stage, cell->states);
    br_enqueue_upload(bench, cell->device_states, 0, cell->states, cell->device_states->size);
    br_launch(bench, cell->kernel, BR_GRID(1, GROUP), BR_BUFFER(cell->device_slopes),
              BR_BUFFER(cell->device_states), BR_BUFFER(cell->device_oscillators));
    br_enqueue_download(bench, cell->device_slopes, 0, cell->slopes[done][stage], cell->device_slopes->size);
    br_finish(bench);
}

static void step(BrBench *bench, gpointer state)
{
    const Myocyte *cell = state;
    for (guint done = 0; done < cell->steps && br_ok(bench); done++) {
        Moment *from = &cell->moments[done], *to = from + 1;
        for (guint stage = 0; stage < STAGES; stage++)
            evaluate(bench, cell, done, stage);
        for (guint i = 0; i < STATES; i++) {
            to->states[i] = from->states[i];
            to->estimates[i] = 0;
        }
        add_slopes(cell, done, solution_weights, STAGES, to->states);
        add_slopes(cell, done, error_weights, STAGES, to->estimates);
    }
}

static void poison(BrBench *bench, gpointer state)
{
    const Myocyte *cell = state;
    br_poison(bench, cell->device_slopes);
    br_host_output(bench, cell->slopes, cell->steps * sizeof *cell->slopes, BR_ELEMENT_FLOAT);
}

static void check_slopes(BrBench *bench, const Myocyte *cell, guint done, guint stage)
{
    float states[STATES];
    find_stage_states(cell, done, stage, states);
    double z[2 * OSCILLATORS] = {0}, slopes[2 * OSCILLATORS];
    for (guint i = 0; i < STATES; i++)
        z[i] = states[i];
    reflect(z);
    for (guint i = 0; i < STATES; i += 2) {
        const Oscillator *oscillator = &cell->oscillators[i / 2];
        const double growth = oscillator->growth * (1 - z[i] * z[i] - z[i + 1] * z[i + 1]);
        slopes[i] = growth * z[i] - oscillator->frequency * z[i + 1];
        slopes[i + 1] = growth * z[i + 1] + oscillator->frequency * z[i];
    }
    reflect(slopes);
    for (guint i = 0; i < STATES; i++)
        if (!(fabs(cell->slopes[done][stage][i] - slopes[i]) <= slope_tolerance))
            br_expect(bench, FALSE, "in stage %u of step %u, slope %u is %.6f, not %.6f", stage + 1, done + 1,
                      i, cell->slopes[done][stage][i], slopes[i]);
}

static void check_moment(BrBench *bench, const Myocyte *cell, guint done)
{
    const Moment *moment = &cell->moments[done];
    double exact[STATES];
    solve_exactly(cell, done * step_length, exact);
    for (guint i = 0; i < STATES; i++) {
        br_expect(bench, fabs(moment->states[i] - exact[i]) <= state_tolerance,
                  "after step %u, state %u is %.6f, not %.6f", done, i, moment->states[i], exact[i]);
        br_expect_near(bench, moment->estimates[i], 0, estimate_tolerance, "the estimated error of step",
                       done);
    }
}

/* The early stages have next to no weight in the solution, so the host also computes every slope again. */
static void check(BrBench *bench, gpointer state)
{
    const Myocyte *cell = state;
    for (guint done = 0; done < cell->steps && br_ok(bench); done++) {
        for (guint stage = 0; stage < STAGES; stage++)
            check_slopes(bench, cell, done, stage);
        check_moment(bench, cell, done + 1);
    }
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    Myocyte cell = {.steps = (guint)br_by_scale(bench, 2, 20, 200)};
    for (guint i = 0; i < OSCILLATORS; i++)
        cell.oscillators[i] =
            (Oscillator){(float)drawn(i, 0, 0.1, 1), 2 * i + 1 < STATES ? (float)drawn(i, 1, 1, 4) : 0};
    cell.moments = br_pageable(bench, (cell.steps + 1) * sizeof(Moment));
    cell.states = br_pinned(bench, sizeof(float[STATES]));
    cell.slopes = br_pinned(bench, cell.steps * sizeof *cell.slopes);
    cell.device_oscillators = br_buffer_from(bench, cell.oscillators, sizeof cell.oscillators);
    cell.device_states = br_buffer(bench, sizeof(float[STATES]));
    cell.device_slopes = br_buffer(bench, sizeof(float[STATES]));
    if (!br_ok(bench))
        return;
    solve_exactly(&cell, 0, cell.moments[0].states);
    br_define(bench, "STATES=%d OSCILLATORS=%d GROUP=%d", STATES, OSCILLATORS, GROUP);
    const BrTask task = {
        .clock = BR_CLOCK_HOST, .prepare = prepare, .step = step, .poison = poison, .check = check};
    const BrTiming timing = br_measure(bench, &task, &cell);
    br_detail_count(bench, "round_trips", (guint64)cell.steps * STAGES);
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"myocyte", run, NULL}, {0}};

const BrWorkload br_workload_myocyte = {.name = "myocyte", .source = "myocyte.cl", .cases = cases};
