/* The time for ten iterations of conjugate gradients on a dense matrix, as in ArrayFire's benchmark.
 *
 * That program's matrix is so nearly diagonal that a few iterations exhaust a float, and no check could miss
 * the rest. Ours is random and symmetric, with a diagonal that lets each iteration halve the residual. The
 * values have no bearing on the time. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"

enum {
    MATRIX_SEED = 821,
    TARGET_SEED,
    GUESS_SEED,
    ITERATIONS = 10,
    FILL_GROUP = 64,
    SAMPLED_ROWS = 16,
};

/* The diagonal, over the radius of the semicircle that the other entries' eigenvalues fill. */
static const double dominance = 1.25;

/* The guess's share of the first residual: enough to be missed, too little to change the convergence. */
static const double guess_share = 0.1;

/* Midway, as a ratio, to the residual of one iteration fewer. */
static const double residual_margin = G_SQRT2;

typedef struct {
    guint n;
    float diagonal;
    BrReals target_values;
    BrBuffer *matrix, *target, *guess;
    BrBuffer *solution, *residual, *direction, *product;
    gpointer multiply, begin, advance;
    BrGrid rows, one_group;
} Solver;

static double prepare(BrBench *bench, gpointer state)
{
    Solver *solver = state;
    const guint items = br_parameter(bench, "GROUP", 1), lanes = br_parameter(bench, "ROW_ITEMS", 1);
    const guint vector_items = br_parameter(bench, "VECTOR_GROUP", 1);
    if (solver->n % vector_items != 0)
        return 0;
    solver->multiply = br_kernel(bench, "multiply");
    solver->begin = br_kernel(bench, "begin");
    solver->advance = br_kernel(bench, "advance");
    solver->rows = BR_GRID(solver->n * lanes / items, items);
    solver->one_group = BR_GRID(1, vector_items);
    br_launch(bench, br_kernel(bench, "make_matrix"),
              BR_GRID_2D(solver->n / FILL_GROUP, solver->n, FILL_GROUP, 1), BR_BUFFER(solver->matrix),
              BR_FLOAT(solver->diagonal), BR_UINT(MATRIX_SEED));
    return 1;
}

static void multiply(BrBench *bench, const Solver *solver, const BrBuffer *vector, gboolean backwards)
{
    br_launch(bench, solver->multiply, solver->rows, BR_BUFFER(solver->product), BR_BUFFER(solver->matrix),
              BR_BUFFER(vector), BR_UINT(backwards));
}

static void step(BrBench *bench, gpointer state)
{
    const Solver *solver = state;
    multiply(bench, solver, solver->guess, FALSE);
    br_launch(bench, solver->begin, solver->one_group, BR_BUFFER(solver->solution),
              BR_BUFFER(solver->residual), BR_BUFFER(solver->direction), BR_BUFFER(solver->product),
              BR_BUFFER(solver->target), BR_BUFFER(solver->guess));
    for (guint i = 0; i < ITERATIONS; i++) {
        multiply(bench, solver, solver->direction, i % 2 == 0);
        br_launch(bench, solver->advance, solver->one_group, BR_BUFFER(solver->solution),
                  BR_BUFFER(solver->residual), BR_BUFFER(solver->direction), BR_BUFFER(solver->product));
    }
}

static void poison(BrBench *bench, gpointer state)
{
    const Solver *solver = state;
    br_output(bench, solver->solution, BR_ELEMENT_FLOAT);
    br_poison(bench, solver->residual);
    br_poison(bench, solver->direction);
    br_poison(bench, solver->product);
}

/* One row of b - A x, from the host's own matrix. */
static double true_residual(const Solver *solver, const float *x, guint row)
{
    double residual = br_real_at(&solver->target_values, row);
    for (guint column = 0; column < solver->n; column++) {
        const guint32 index = br_noise(MATRIX_SEED, (guint64)MAX(row, column) * solver->n + MIN(row, column));
        residual -= x[column] * (column == row ? solver->diagonal : 2.0 * br_uniform(MATRIX_SEED, index) - 1);
    }
    return residual;
}

/* |r| / |b|. */
static double relative_residual(const Solver *solver, const float *residuals)
{
    double residual = 0, target = 0;
    for (guint row = 0; row < solver->n; row++) {
        const double b = br_real_at(&solver->target_values, row);
        residual += (double)residuals[row] * residuals[row];
        target += b * b;
    }
    return sqrt(residual / target);
}

/* On a semicircle of eigenvalues, k iterations divide the residual by U_k(dominance), Chebyshev's polynomial
 * of the second kind. */
static double expected_residual(void)
{
    return sinh(acosh(dominance)) / sinh((ITERATIONS + 1) * acosh(dominance));
}

/* The residual that the iterations carry along must be as small as their number makes it, and must be the
 * solution's true one in every row. Any product that is wrong anywhere parts the two. Rounding parts them by
 * less than a fifth of the tolerance, since b is at most 1 and a row's n roundings add up as their root. */
static void check(BrBench *bench, gpointer state)
{
    const Solver *solver = state;
    const double tolerance = FLT_EPSILON * sqrt(solver->n);
    br_expect_no_mismatch(bench, "the residual of row", br_kernel(bench, "check_residual"),
                          BR_GRID(solver->n / FILL_GROUP, FILL_GROUP), BR_BUFFER(solver->residual),
                          BR_BUFFER(solver->solution), BR_BUFFER(solver->target), BR_FLOAT(solver->diagonal),
                          BR_UINT(MATRIX_SEED), BR_FLOAT(tolerance));
    const float *solution = br_fetch(bench, solver->solution), *residuals = br_fetch(bench, solver->residual);
    if (!br_ok(bench))
        return;
    for (guint sample = 0; sample < SAMPLED_ROWS; sample++) {
        const guint row = (guint)br_sample_index(bench, sample, solver->n);
        br_expect_near(bench, residuals[row], true_residual(solver, solution, row), tolerance,
                       "the residual of row", row);
    }
    const double residual = relative_residual(solver, residuals);
    if (br_expect(bench, residual <= residual_margin * expected_residual(),
                  "the residual is %.3g, where %d iterations leave %.3g", residual, ITERATIONS,
                  expected_residual()))
        br_detail_number(bench, "residual", residual);
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    const guint n = (guint)br_by_scale(bench, 256, 2048, 4096);
    const double radius = 2 * sqrt(n / 3.0); /* entries in [-1, 1) have a variance of a third */
    Solver solver = {.n = n,
                     .diagonal = (float)(dominance * radius),
                     .target_values = {TARGET_SEED, -1, 1, sizeof(float)},
                     .matrix = br_buffer(bench, (guint64)n * n * sizeof(float))};
    BrBuffer **vectors[] = {&solver.target,   &solver.guess,     &solver.solution,
                            &solver.residual, &solver.direction, &solver.product};
    for (gsize i = 0; i < G_N_ELEMENTS(vectors); i++)
        *vectors[i] = br_buffer(bench, n * sizeof(float));
    const double guess = guess_share / solver.diagonal;
    br_fill_reals(bench, solver.target, &solver.target_values);
    br_fill_reals(bench, solver.guess, &(BrReals){GUESS_SEED, -guess, guess, sizeof(float)});
    br_define(bench, "N=%u FILL_GROUP=%d", n, FILL_GROUP);
    const BrTask task = {
        .gpu_variants = "WIDTH=4 ROW_ITEMS=32 GROUP=128 VECTOR_GROUP=256",
        .cpu_variants = "WIDTH=16 ROW_ITEMS=1 GROUP=32 VECTOR_GROUP=32",
        .warps = 32 | 64,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &solver);
    br_detail_count(bench, "rows", n);
    br_report(bench, br_key(bench), timing.seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"conjugate_gradient", run, NULL}, {0}};

const BrWorkload br_workload_conjugate = {.name = "conjugate", .source = "conjugate.cl", .cases = cases};
