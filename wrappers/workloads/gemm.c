/* SHOC's GEMM: C = A op(B) - C. The device checks all of C, and the host recomputes samples of it. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/vendor/vendor.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/projection.h"

enum {
    SEED_A = 301,
    SEED_B,
    SEED_C,
    SAMPLES = 16,
    LEAST_SIDE = 256, /* every tile divides it */
    TINY_DEPTH = 32,
    MOST_SIDE = 16384,
    MANY_CORES = 16,
};

static const double lowest = 0.5, highest = 2;

/* So that the last, partly filled round of groups weighs little. */
static const double least_launch_s = 0.003;

typedef struct {
    const char *key;
    guint real_bytes;
    gboolean transposes_b;
} GemmCase;

typedef struct {
    BrGemm gemm;
    const BrRoutine *routine; /* NULL for our kernel */
    gpointer plan;
    gpointer kernel;
    BrGrid grid;
} Product;

static gboolean is_single(const BrGemm *gemm)
{
    return gemm->real_bytes == sizeof(float);
}

static BrReals entries(const BrGemm *gemm, guint32 seed)
{
    return (BrReals){seed, lowest, highest, gemm->real_bytes};
}

static void fill(BrBench *bench, const BrGemm *gemm, const BrBuffer *matrix, guint32 seed)
{
    const BrReals reals = entries(gemm, seed);
    br_fill_reals(bench, matrix, &reals);
}

/* Whether the variant suits the sizes and the device. */
static gboolean choose_grid(BrBench *bench, Product *product)
{
    const BrGemm *gemm = &product->gemm;
    const guint block = br_parameter(bench, "BLOCK", 0), depth = br_parameter(bench, "DEPTH", 0);
    const guint down = br_parameter(bench, "DOWN", 1), across = br_parameter(bench, "ACROSS", 1);
    const guint rows = block ? block : down * br_parameter(bench, "ROWS", 0);
    const guint columns = block ? block : across * br_parameter(bench, "COLUMNS", 0);
    if (rows == 0 || columns == 0 || depth == 0 || gemm->m % rows != 0 || gemm->n % columns != 0)
        return FALSE;
    product->grid = BR_GRID_2D(gemm->m / rows, gemm->n / columns, down * across, 1);
    const guint64 local_bytes = (guint64)2 * depth * (rows + columns) * gemm->real_bytes;
    return block ||
           (gemm->k % depth == 0 && gemm->k >= 2 * depth &&
            down * across <= br_info(bench)->max_group_items && local_bytes < br_info(bench)->local_bytes);
}

static double prepare(BrBench *bench, gpointer state)
{
    Product *product = state;
    if (product->routine)
        product->plan = product->routine->plan(bench, &product->gemm);
    else if (choose_grid(bench, product))
        product->kernel = br_kernel(bench, "gemm");
    else
        return 0;
    return 2.0 * product->gemm.m * product->gemm.n * product->gemm.k;
}

static void reset(BrBench *bench, gpointer state)
{
    const BrGemm *gemm = &((Product *)state)->gemm;
    fill(bench, gemm, gemm->c, SEED_C);
}

static void step(BrBench *bench, gpointer state)
{
    const Product *product = state;
    const BrGemm *gemm = &product->gemm;
    if (product->routine)
        product->routine->enqueue(bench, product->plan);
    else
        br_launch(bench, product->kernel, product->grid, BR_BUFFER(gemm->c), BR_BUFFER(gemm->a),
                  BR_BUFFER(gemm->b), BR_UINT(gemm->m), BR_UINT(gemm->n), BR_UINT(gemm->k));
}

/* Only declares C: `reset` leaves it wrong. */
static void poison(BrBench *bench, gpointer state)
{
    const BrGemm *gemm = &((Product *)state)->gemm;
    br_output_part(bench, gemm->c, 0, gemm->c->size, br_real_element(gemm->real_bytes));
}

/* Roundings add up as a random walk: this is over 10 standard deviations of one entry's error. */
static double entry_tolerance(const BrGemm *gemm)
{
    const double mean = (lowest + highest) / 2, entry = mean * mean * gemm->k;
    return 3 * br_real_epsilon(gemm->real_bytes) * entry * sqrt(gemm->k);
}

static double expected_entry(const BrGemm *gemm, guint64 row, guint64 column)
{
    const BrReals a = entries(gemm, SEED_A), b = entries(gemm, SEED_B), c = entries(gemm, SEED_C);
    double sum = 0;
    for (guint64 i = 0; i < gemm->k; i++)
        sum += br_real_at(&a, i * gemm->m + row) *
               br_real_at(&b, gemm->transposes_b ? i * gemm->n + column : column * gemm->k + i);
    return sum - br_real_at(&c, column * gemm->m + row);
}

static void check_samples(BrBench *bench, const BrGemm *gemm)
{
    g_autofree gpointer entry = g_malloc0(gemm->real_bytes);
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 index = br_sample_index(bench, sample, (guint64)gemm->m * gemm->n);
        br_download(bench, gemm->c, index * gemm->real_bytes, entry, gemm->real_bytes);
        br_expect_near(bench, br_real_get(entry, gemm->real_bytes, 0),
                       expected_entry(gemm, index % gemm->m, index / gemm->m), entry_tolerance(gemm), "entry",
                       index);
    }
}

static void check(BrBench *bench, gpointer state)
{
    const BrGemm *gemm = &((Product *)state)->gemm;
    const BrReals before = entries(gemm, SEED_C);
    br_expect_product(bench, gemm, &before, entry_tolerance(gemm));
    check_samples(bench, gemm);
}

static guint auto_side(const BrBench *bench, const BrGemm *gemm)
{
    const BrDeviceInfo *info = br_info(bench);
    if (br_on_cpu(bench))
        return br_scale(bench) == BR_SCALE_QUICK ? 512 : info->compute_units < MANY_CORES ? 1024 : 2048;
    if (br_scale(bench) == BR_SCALE_QUICK)
        return 2048;
    const double limit = info->limits[br_real_limit(gemm->real_bytes)];
    guint side = is_single(gemm) ? 4096 : 2048;
    while (side < MOST_SIDE && (2 * pow(side, 3) < limit * least_launch_s ||
                                3.0 * side * side * gemm->real_bytes < (double)info->cache_bytes))
        side *= 2;
    return side;
}

static guint fit_side(BrBench *bench, guint side, guint real_bytes)
{
    const guint64 fitting = br_fit_bytes(bench, (guint64)side * side * real_bytes, 3);
    while (side > LEAST_SIDE && ((guint64)side * side * real_bytes > fitting ||
                                 br_stalls_display(bench, 2 * pow(side, 3), br_real_limit(real_bytes))))
        side /= 2;
    return side;
}

static void choose_size(BrBench *bench, BrGemm *gemm)
{
    static const guint class_sides[] = {256, 1024, 2048, 4096};
    const guint class = br_size_class(bench);
    if (br_scale(bench) == BR_SCALE_TINY)
        gemm->m = LEAST_SIDE, gemm->n = LEAST_SIDE / 2, gemm->k = TINY_DEPTH;
    else if (class > 0)
        gemm->m = gemm->n = gemm->k = class_sides[class - 1] / (is_single(gemm) ? 1 : 2);
    else
        gemm->m = gemm->n = gemm->k = fit_side(bench, auto_side(bench, gemm), gemm->real_bytes);
}

/* The smallest tiles are for small matrices, and for GPUs with few registers. A narrow SUBGROUP leaves each
 * item more of them. */
static const char single_gpu[] = "WIDTH=4 DOWN=16 ACROSS=8 ROWS=8 COLUMNS=16 DEPTH=8 RESIDENT=2 |"
                                 "WIDTH=4 DOWN=16 ACROSS=16 ROWS=8 COLUMNS=8 DEPTH=8 RESIDENT=2 |"
                                 "WIDTH=4 DOWN=8 ACROSS=16 ROWS=4 COLUMNS=4 DEPTH=16 RESIDENT=2";
static const char double_gpu[] = "WIDTH=2 DOWN=16 ACROSS=16 ROWS=8 COLUMNS=8 DEPTH=8 RESIDENT=1 |"
                                 "WIDTH=2 DOWN=16 ACROSS=8 ROWS=8 COLUMNS=8 DEPTH=8 RESIDENT=2 |"
                                 "WIDTH=2 DOWN=8 ACROSS=8 ROWS=4 COLUMNS=4 DEPTH=8 RESIDENT=2 |"
                                 "WIDTH=2 DOWN=8 ACROSS=8 ROWS=4 COLUMNS=4 DEPTH=8 RESIDENT=2 SUBGROUP=16";

/* For 16 registers of 32 bytes, and for 32 of 64. */
#define CPU(width, rows) "BLOCK=128 DEPTH=128 WIDTH=" #width " ROWS=" #rows " COLUMNS=4"
static const char single_cpu[] = CPU(8, 16) "|" CPU(16, 64);
static const char double_cpu[] = CPU(4, 8) "|" CPU(8, 32);

static void run(BrBench *bench, gconstpointer data)
{
    const GemmCase *form = data;
    Product product = {.gemm = {.real_bytes = form->real_bytes, .transposes_b = form->transposes_b}};
    BrGemm *gemm = &product.gemm;
    const gboolean single = is_single(gemm);
    br_use_real(bench, gemm->real_bytes);
    product.routine = br_chosen_routine(bench, BR_OPERATION_GEMM);
    br_define(bench, "TRANSPOSED=%d", gemm->transposes_b);

    choose_size(bench, gemm);
    gemm->a = br_buffer(bench, (guint64)gemm->m * gemm->k * gemm->real_bytes);
    gemm->b = br_buffer(bench, (guint64)gemm->k * gemm->n * gemm->real_bytes);
    gemm->c = br_buffer(bench, (guint64)gemm->m * gemm->n * gemm->real_bytes);
    fill(bench, gemm, gemm->a, SEED_A);
    fill(bench, gemm, gemm->b, SEED_B);

    BrTask task = {.prepare = prepare, .reset = reset, .step = step, .poison = poison, .check = check};
    if (product.routine) {
        task.clock = product.routine->clock;
    } else {
        task.gpu_variants = single ? single_gpu : double_gpu;
        task.cpu_variants = single ? single_cpu : double_cpu;
    }
    const BrTiming timing = br_measure(bench, &task, &product);

    const guint64 bytes = gemm->a->size + gemm->b->size + gemm->c->size;
    /* A library may use tensor cores for doubles, which lose nothing there. */
    const BrLimit limit = single ? BR_LIMIT_FP32 : product.routine ? BR_LIMIT_TENSOR_FP64 : BR_LIMIT_FP64;
    br_detail_size(bench, bytes);
    br_detail_count(bench, "n", gemm->n);
    br_detail_traffic(bench, timing.work, (double)(bytes + gemm->c->size));
    br_report_with_bus(bench, form->key, timing, limit, bytes, gemm->c->size);
}

static const BrCase cases[] = {
    {"sgemm_n sgemm_n_pcie", run, &(GemmCase){"sgemm_n", sizeof(float), FALSE}},
    {"sgemm_t sgemm_t_pcie", run, &(GemmCase){"sgemm_t", sizeof(float), TRUE}},
    {"dgemm_n dgemm_n_pcie", run, &(GemmCase){"dgemm_n", sizeof(double), FALSE}},
    {"dgemm_t dgemm_t_pcie", run, &(GemmCase){"dgemm_t", sizeof(double), TRUE}},
    {0},
};

const BrWorkload br_workload_gemm = {.name = "gemm", .source = "gemm.cl", .cases = cases};
