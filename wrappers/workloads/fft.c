/* SHOC's FFT: batches of 512-point complex transforms, in place. A second kernel repeats every transform, and
 * the host recomputes samples by the definition. */
#include <complex.h>
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/vendor/vendor.h"
#include "wrappers/workloads/common/bus.h"

enum {
    SEED = 311,
    POINTS = 512,
    OPERATIONS = 5 * POINTS * 9, /* the customary 5 N log2 N */
    TRANSFORM_ITEMS = 64,
    TINY_TRANSFORMS = 16,
    SAMPLES = 4,
    ROUNDINGS = 64, /* the error allowed, in units of the last place of a typical value */
};

typedef struct {
    const char *key;
    guint real_bytes;
    gboolean inverse;
} FftCase;

typedef struct {
    BrFft fft;
    BrReals input;
    double complex roots[POINTS];
    const BrBuffer *device_roots;
    const BrRoutine *routine; /* NULL for our kernel */
    gpointer plan;
    gpointer kernel;
    BrGrid grid;
} Batch;

static gboolean is_single(const Batch *batch)
{
    return batch->fft.real_bytes == sizeof(float);
}

static guint64 pair_bytes(const Batch *batch)
{
    return (guint64)2 * batch->fft.real_bytes;
}

static void make_roots(BrBench *bench, Batch *batch)
{
    float complex rounded[POINTS];
    for (guint i = 0; i < POINTS; i++) {
        batch->roots[i] = cexp((batch->fft.inverse ? 2 : -2) * G_PI * i / POINTS * I);
        rounded[i] = (float complex)batch->roots[i];
    }
    batch->device_roots = is_single(batch) ? br_buffer_from(bench, rounded, sizeof rounded)
                                           : br_buffer_from(bench, batch->roots, sizeof batch->roots);
}

static double prepare(BrBench *bench, gpointer state)
{
    Batch *batch = state;
    const guint per_group = br_parameter(bench, "BATCH", 1);
    if (batch->routine) {
        batch->plan = batch->routine->plan(bench, &batch->fft);
    } else if (per_group > 0 && batch->fft.transforms % per_group == 0 &&
               per_group * TRANSFORM_ITEMS <= br_info(bench)->max_group_items) {
        batch->kernel = br_kernel(bench, "fft");
        batch->grid = BR_GRID(batch->fft.transforms / per_group, per_group * TRANSFORM_ITEMS);
    } else {
        return 0;
    }
    return (double)batch->fft.transforms * OPERATIONS;
}

static void reset(BrBench *bench, gpointer state)
{
    const Batch *batch = state;
    br_fill_reals(bench, batch->fft.data, &batch->input);
}

static void step(BrBench *bench, gpointer state)
{
    const Batch *batch = state;
    if (batch->routine)
        batch->routine->enqueue(bench, batch->plan);
    else
        br_launch(bench, batch->kernel, batch->grid, BR_BUFFER(batch->fft.data),
                  BR_BUFFER(batch->device_roots));
}

/* Only declares the data: `reset` leaves it wrong. */
static void poison(BrBench *bench, gpointer state)
{
    const BrFft *fft = &((Batch *)state)->fft;
    br_output_part(bench, fft->data, 0, fft->data->size, br_real_element(fft->real_bytes));
}

static double complex input_at(const Batch *batch, guint64 index)
{
    return br_real_at(&batch->input, 2 * index) + br_real_at(&batch->input, 2 * index + 1) * I;
}

static double complex pair_at(const Batch *batch, gconstpointer pairs, guint64 index)
{
    return is_single(batch) ? ((const float complex *)pairs)[index] : ((const double complex *)pairs)[index];
}

static double tolerance(const Batch *batch)
{
    return ROUNDINGS * br_real_epsilon(batch->fft.real_bytes) * sqrt(POINTS);
}

static void check_sample(BrBench *bench, const Batch *batch, guint64 transform)
{
    const guint64 first = transform * POINTS;
    g_autofree gpointer output = g_malloc0(POINTS * pair_bytes(batch));
    br_download(bench, batch->fft.data, first * pair_bytes(batch), output, POINTS * pair_bytes(batch));
    double complex input[POINTS];
    for (guint i = 0; i < POINTS; i++)
        input[i] = input_at(batch, first + i);
    for (guint bin = 0; bin < POINTS && br_ok(bench); bin++) {
        double complex sum = 0;
        for (guint i = 0; i < POINTS; i++)
            sum += input[i] * batch->roots[i * bin % POINTS];
        const double complex actual = pair_at(batch, output, bin);
        br_expect_near(bench, creal(actual), creal(sum), tolerance(batch), "a part of output", first + bin);
        br_expect_near(bench, cimag(actual), cimag(sum), tolerance(batch), "a part of output", first + bin);
    }
}

static void check(BrBench *bench, gpointer state)
{
    const Batch *batch = state;
    const guint bytes = batch->fft.real_bytes;
    const BrReals *input = &batch->input;
    br_expect_no_mismatch(
        bench, "a part of output", br_kernel(bench, "check_transforms"),
        BR_GRID(batch->fft.transforms, TRANSFORM_ITEMS), BR_BUFFER(batch->fft.data),
        BR_BUFFER(batch->device_roots), BR_UINT(input->seed), br_real_argument(bytes, input->low),
        br_real_argument(bytes, input->high - input->low), br_real_argument(bytes, tolerance(batch)));
    for (guint sample = 0; sample < SAMPLES; sample++)
        check_sample(bench, batch, br_sample_index(bench, sample, batch->fft.transforms));
}

static guint64 choose_bytes(BrBench *bench, const Batch *batch)
{
    static const guint64 class_mib[] = {1, 8, 96, 256};
    if (br_scale(bench) == BR_SCALE_TINY)
        return pair_bytes(batch) * POINTS * TINY_TRANSFORMS;
    if (br_size_class(bench) > 0)
        return class_mib[br_size_class(bench) - 1] * BR_MIB;
    /* A CPU is held by its arithmetic rather than its memory, so more data would only take longer. */
    if (br_on_cpu(bench))
        return br_fit_bytes(bench, br_by_scale(bench, 0, 2, 8) * BR_MIB * br_info(bench)->compute_units, 1);
    return br_streaming_bytes(bench, 1, BR_GIB);
}

static void run(BrBench *bench, gconstpointer data)
{
    const FftCase *form = data;
    Batch batch = {
        .fft = {.real_bytes = form->real_bytes, .inverse = form->inverse, .points = POINTS},
        .input = {SEED, -1, 1, form->real_bytes},
    };
    br_use_real(bench, form->real_bytes);
    batch.routine = br_chosen_routine(bench, BR_OPERATION_FFT);
    br_define(bench, "INVERSE=%d", form->inverse);

    const guint64 bytes = choose_bytes(bench, &batch);
    batch.fft.transforms = bytes / (POINTS * pair_bytes(&batch));
    batch.fft.data = br_buffer(bench, bytes);
    make_roots(bench, &batch);

    BrTask task = {.prepare = prepare, .reset = reset, .step = step, .poison = poison, .check = check};
    if (batch.routine) {
        task.clock = batch.routine->clock;
    } else {
        /* A narrow subgroup leaves an item the registers that doubles need. */
        task.gpu_variants =
            batch.fft.real_bytes == sizeof(float) ? "BATCH=1,4" : "BATCH=1,4 | BATCH=1 SUBGROUP=16";
        task.cpu_variants = "BATCH=1";
    }
    const BrTiming timing = br_measure(bench, &task, &batch);
    br_detail_size(bench, bytes);
    br_detail_count(bench, "transforms", batch.fft.transforms);
    br_detail_traffic(bench, timing.work, 2.0 * (double)bytes);
    br_report_with_bus(bench, form->key, timing, br_real_limit(form->real_bytes), bytes, bytes);
}

static const BrCase cases[] = {
    {"fft_sp fft_sp_pcie", run, &(FftCase){"fft_sp", sizeof(float), FALSE}},
    {"ifft_sp ifft_sp_pcie", run, &(FftCase){"ifft_sp", sizeof(float), TRUE}},
    {"fft_dp fft_dp_pcie", run, &(FftCase){"fft_dp", sizeof(double), FALSE}},
    {"ifft_dp ifft_dp_pcie", run, &(FftCase){"ifft_dp", sizeof(double), TRUE}},
    {0},
};

const BrWorkload br_workload_fft = {.name = "fft", .source = "fft.cl", .cases = cases};
