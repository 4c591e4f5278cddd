/* SHOC's Spmv: a sparse matrix times a vector, in three layouts of one matrix. */
#include <math.h>

#include "wrappers/vendor/vendor.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/sparse-matrix.h"

enum {
    X_SEED = 64,
    SPARSITY = 100,      /* one element in this many is not zero */
    ROW_MULTIPLE = 1024, /* so that no group is partly idle */
    TINY_ROWS = 256,
    TINY_NONZEROS = 36 * TINY_ROWS, /* rows both shorter and longer than a warp */
    WARP = 32,
    CPU_RUN = 128,
};

typedef enum {
    SCALAR,
    VECTOR,
    ELLPACK,
} Method;

static const char *const kernels[] = {
    [SCALAR] = "spmv_csr_scalar", [VECTOR] = "spmv_csr_vector", [ELLPACK] = "spmv_ellpackr"};

typedef struct {
    const char *name;
    BrSparseLayout layout;
    Method method;
} SpmvCase;

/* Those that a library can compute come first, since an unsupported form ends the case. */
static const SpmvCase forms[] = {
    {"csr_scalar", BR_SPARSE_CSR, SCALAR},
    {"csr_vector", BR_SPARSE_CSR, VECTOR},
    {"csr_scalar_pad", BR_SPARSE_PADDED_CSR, SCALAR},
    {"csr_vector_pad", BR_SPARSE_PADDED_CSR, VECTOR},
    {"ellpackr", BR_SPARSE_ELLPACK_R, ELLPACK},
};

typedef struct {
    BrSparseMatrix matrix;
    BrReals elements; /* of x */
    BrSpmv problem;
    Method method;
    gpointer kernel;
    BrGrid grid;
    const BrRoutine *routine; /* NULL for our own kernels */
    gpointer plan;
} Spmv;

static double prepare(BrBench *bench, gpointer state)
{
    Spmv *spmv = state;
    if (spmv->routine) {
        spmv->plan = spmv->routine->plan(bench, &spmv->problem);
    } else {
        const guint group = br_parameter(bench, "GROUP", 1);
        guint64 items = spmv->matrix.rows;
        if (spmv->method == VECTOR && br_parameter(bench, "RUN", 0) == 0)
            items *= br_parameter(bench, "WARP", WARP);
        if (spmv->method == ELLPACK)
            items /= br_parameter(bench, "RUN", 1);
        if (items % group != 0)
            return 0;
        spmv->kernel = br_kernel(bench, kernels[spmv->method]);
        spmv->grid = BR_GRID(items / group, group);
    }
    return 2.0 * (double)spmv->matrix.entries;
}

static void step(BrBench *bench, gpointer state)
{
    const Spmv *spmv = state;
    const BrSpmv *problem = &spmv->problem;
    if (spmv->routine)
        spmv->routine->enqueue(bench, spmv->plan);
    else
        br_launch(bench, spmv->kernel, spmv->grid, BR_BUFFER(problem->y), BR_BUFFER(problem->values),
                  BR_BUFFER(problem->columns), BR_BUFFER(problem->starts), BR_BUFFER(problem->x),
                  BR_UINT(problem->rows));
}

static void poison(BrBench *bench, gpointer state)
{
    const BrSpmv *problem = &((Spmv *)state)->problem;
    br_output(bench, problem->y, br_real_element(problem->real_bytes));
}

static void check(BrBench *bench, gpointer state)
{
    const Spmv *spmv = state;
    br_expect_sparse_product(bench, &spmv->matrix, &spmv->elements, spmv->problem.y);
}

static guint choose_rows(BrBench *bench, guint real_bytes)
{
    static const guint classes[] = {0, 1024, 8192, 12288, 16384};
    if (br_scale(bench) == BR_SCALE_TINY)
        return TINY_ROWS;
    if (br_size_class(bench) > 0)
        return classes[br_size_class(bench)];
    /* Twice the room, for ELLPACK-R's padding. The cap keeps the entries' indices within 31 bits. */
    const guint64 bytes = MIN(br_problem_bytes(bench, 2, 0, 32 * BR_MIB), 8 * BR_GIB);
    const double rows = sqrt((double)bytes / (double)(real_bytes + sizeof(guint32)) * SPARSITY);
    return (guint)ceil(rows / ROW_MULTIPLE) * ROW_MULTIPLE;
}

static void make_problem(BrBench *bench, Spmv *spmv, guint real_bytes)
{
    const guint rows = choose_rows(bench, real_bytes);
    const guint64 nonzeros =
        br_scale(bench) == BR_SCALE_TINY ? TINY_NONZEROS : (guint64)rows * rows / SPARSITY;
    spmv->matrix = br_sparse_matrix(bench, rows, nonzeros, real_bytes);
    spmv->elements = (BrReals){X_SEED, 0, 10, real_bytes};
    spmv->problem = (BrSpmv){
        .real_bytes = real_bytes,
        .rows = rows,
        .nonzeros = nonzeros,
        .columns = spmv->matrix.columns,
        .values = spmv->matrix.values,
        .x = br_buffer(bench, (guint64)rows * real_bytes),
        .y = br_buffer(bench, (guint64)rows * real_bytes),
    };
    br_fill_reals(bench, spmv->problem.x, &spmv->elements);
    br_detail_count(bench, "rows", rows);
}

static void measure_form(BrBench *bench, Spmv *spmv, const SpmvCase *form, const char *key)
{
    const BrSparseMatrix *matrix = &spmv->matrix;
    spmv->problem.starts = matrix->index;
    spmv->method = form->method;
    g_autofree char *cpu_variants = g_strdup_printf("GROUP=2 RUN=%d", CPU_RUN);
    const BrTask task = {
        .name = form->name,
        .gpu_variants = spmv->routine ? NULL : "GROUP=128 DEPTH=6 ONCE=0,1 | GROUP=128 DEPTH=2 ONCE=0",
        .cpu_variants = spmv->routine ? NULL : cpu_variants,
        .warps = form->method == VECTOR ? 16 | 32 | 64 : 0,
        .clock = spmv->routine ? spmv->routine->clock : BR_CLOCK_DEVICE,
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, spmv);
    if (!br_ok(bench))
        return;
    const guint64 input_bytes = matrix->entries * (matrix->real_bytes + sizeof(guint32)) +
                                matrix->index->size + spmv->problem.x->size;
    br_detail_size(bench, input_bytes + spmv->problem.y->size);
    br_detail_count(bench, "entries", matrix->entries);
    br_detail_traffic(bench, timing.work, (double)(input_bytes + spmv->problem.y->size));
    br_report_with_bus(bench, key, timing, br_real_limit(matrix->real_bytes), input_bytes,
                       spmv->problem.y->size);
}

static void run(BrBench *bench, gconstpointer data)
{
    const guint real_bytes = *(const guint *)data;
    br_use_real(bench, real_bytes);
    Spmv spmv = {.routine = br_chosen_routine(bench, BR_OPERATION_SPMV)};
    make_problem(bench, &spmv, real_bytes);

    const SpmvCase *previous = NULL;
    for (const SpmvCase *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
        g_autofree char *key =
            g_strdup_printf("spmv_%s_%s", form->name, real_bytes == sizeof(float) ? "sp" : "dp");
        g_autofree char *pcie_key = g_strconcat(key, "_pcie", NULL);
        if (!br_wants(bench, key) && !br_wants(bench, pcie_key))
            continue;
        if (!br_require(bench, !spmv.routine || form->layout == BR_SPARSE_CSR,
                        "no vendor library takes a padded or ELLPACK-R matrix"))
            return;
        if (!previous || previous->layout != form->layout)
            br_sparse_lay_out(bench, &spmv.matrix, form->layout);
        previous = form;
        measure_form(bench, &spmv, form, key);
    }
}

#define WITH_PCIE(form, precision) "spmv_csr_" form "_" precision " spmv_csr_" form "_" precision "_pcie "
#define KEYS(precision)                                                                                      \
    WITH_PCIE("scalar", precision)                                                                           \
    WITH_PCIE("vector", precision)                                                                           \
    WITH_PCIE("scalar_pad", precision) WITH_PCIE("vector_pad", precision) "spmv_ellpackr_" precision

static const BrCase cases[] = {
    {KEYS("sp"), run, &(guint){sizeof(float)}},
    {KEYS("dp"), run, &(guint){sizeof(double)}},
    {0},
};

const BrWorkload br_workload_spmv = {.name = "spmv", .source = "spmv.cl", .cases = cases};
