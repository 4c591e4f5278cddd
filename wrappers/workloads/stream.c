/* STREAM: copy, scale, add, triad and dot. Each is measured alone, on random arrays, into a poisoned one. */
#include <math.h>

#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"

enum {
    X_SEED = 91,
    Y_SEED = 92,
    SAMPLES = 8,
    SAMPLE_ELEMENTS = 256,
    CHECK_GROUP = 64, /* DATA_GROUP and DATA_RUN of data.cl */
    CHECK_RUN = 64,
    MAX_DOT_ELEMENTS = 1 << 16, /* of a group, so that the check's integers hold their sum */
};

/* The defaults of stream.cl, which a prebuilt binary has. */
#define PREBUILT_SHAPE "GROUP=64 WIDTH=4 COUNT=4"

#define SCALAR 3.0

/* The result is x * x_weight + y * y_weight, or the sum of x * y. */
typedef struct {
    guint arrays; /* that are moved */
    double x_weight, y_weight;
    gboolean is_dot;
} Operation;

typedef struct {
    const Operation *operation;
    guint real_bytes;
    BrReals x_reals, y_reals;
    BrBuffer *x, *y;
    BrBuffer *out; /* for the dot product, a sum for each group */
    BrBuffer *total;
    gpointer kernel, total_kernel;
    BrGrid grid;
    guint64 group_elements;
} Stream;

static double prepare(BrBench *bench, gpointer state)
{
    Stream *stream = state;
    const guint real_bytes = stream->real_bytes, items = br_parameter(bench, "GROUP", 1);
    stream->group_elements =
        (guint64)items * br_parameter(bench, "COUNT", 1) * br_parameter(bench, "WIDTH", 1);
    stream->grid = BR_GRID(stream->x->size / real_bytes / stream->group_elements, items);
    if (stream->grid.groups[0] == 0 || items > br_info(bench)->max_group_items ||
        (stream->operation->is_dot && stream->group_elements > MAX_DOT_ELEMENTS))
        return 0;
    stream->kernel = br_kernel(bench, br_key(bench));
    if (stream->operation->is_dot) {
        stream->total_kernel = br_kernel(bench, "stream_total");
        stream->out = br_buffer(bench, stream->grid.groups[0] * real_bytes);
        stream->total = br_buffer(bench, real_bytes);
    }
    return (double)stream->x->size * stream->operation->arrays;
}

static void step(BrBench *bench, gpointer state)
{
    const Stream *stream = state;
    br_launch(bench, stream->kernel, stream->grid, BR_BUFFER(stream->out), BR_BUFFER(stream->x),
              BR_BUFFER(stream->y), br_real_argument(stream->real_bytes, SCALAR));
    if (stream->operation->is_dot)
        br_launch(bench, stream->total_kernel, BR_GRID(1, stream->grid.items[0]), BR_BUFFER(stream->total),
                  BR_BUFFER(stream->out), BR_UINT(stream->grid.groups[0]));
}

static void poison(BrBench *bench, gpointer state)
{
    const Stream *stream = state;
    br_output(bench, stream->out, br_real_element(stream->real_bytes));
    if (stream->operation->is_dot)
        br_output(bench, stream->total, br_real_element(stream->real_bytes));
}

/* The device compares every element, and the host confirms that on samples. Each of them and the timed kernel
 * round twice at most. */
static void check_elements(BrBench *bench, const Stream *stream)
{
    const Operation *operation = stream->operation;
    const guint real_bytes = stream->real_bytes;
    const guint64 count = stream->out->size / real_bytes;
    const double tolerance = 3 * br_real_epsilon(real_bytes);
    br_expect_no_mismatch(
        bench, "element", br_kernel(bench, "stream_check_elements"),
        BR_GRID(br_divide_up(count, CHECK_GROUP * CHECK_RUN), CHECK_GROUP), BR_BUFFER(stream->out),
        BR_ULONG(count), BR_UINT(X_SEED), BR_UINT(Y_SEED), br_real_argument(real_bytes, operation->x_weight),
        br_real_argument(real_bytes, operation->y_weight), br_real_argument(real_bytes, tolerance));

    gpointer out = br_pageable(bench, SAMPLE_ELEMENTS * real_bytes);
    for (guint sample = 0; sample < SAMPLES; sample++) {
        const guint64 first = br_sample_index(bench, sample, count - SAMPLE_ELEMENTS + 1);
        br_download(bench, stream->out, first * real_bytes, out, SAMPLE_ELEMENTS * real_bytes);
        for (guint64 i = 0; i < SAMPLE_ELEMENTS && br_ok(bench); i++) {
            const double expected = operation->x_weight * br_real_at(&stream->x_reals, first + i) +
                                    operation->y_weight * br_real_at(&stream->y_reals, first + i);
            br_expect_near(bench, br_real_get(out, real_bytes, i), expected, tolerance * expected, "element",
                           first + i);
        }
    }
}

/* The same for the groups' sums. All terms are positive, and the rounding errors of n of them grow as the
 * root of n. */
static void check_partials(BrBench *bench, const Stream *stream, gconstpointer partials)
{
    const guint64 groups = stream->grid.groups[0];
    const double tolerance = br_real_epsilon(stream->real_bytes) * sqrt((double)stream->group_elements);
    br_expect_no_mismatch(bench, "the sum of group", br_kernel(bench, "stream_check_partials"),
                          BR_GRID(br_divide_up(groups, CHECK_GROUP), CHECK_GROUP), BR_BUFFER(stream->out),
                          BR_UINT(groups), BR_UINT(X_SEED), BR_UINT(Y_SEED),
                          br_real_argument(stream->real_bytes, tolerance));
    for (guint sample = 0; sample < SAMPLES / 2 && br_ok(bench); sample++) {
        const guint64 group = br_sample_index(bench, sample, groups);
        long double expected = 0;
        for (guint64 i = group * stream->group_elements; i < (group + 1) * stream->group_elements; i++)
            expected += br_real_at(&stream->x_reals, i) * br_real_at(&stream->y_reals, i);
        br_expect_near(bench, br_real_get(partials, stream->real_bytes, group), (double)expected,
                       tolerance * (double)expected, "the sum of group", group);
    }
}

static void check_dot(BrBench *bench, const Stream *stream)
{
    gconstpointer partials = br_fetch(bench, stream->out), total = br_fetch(bench, stream->total);
    check_partials(bench, stream, partials);
    if (!br_ok(bench))
        return;
    const guint64 groups = stream->grid.groups[0], items = stream->grid.items[0];
    long double sum = 0;
    for (guint64 group = 0; group < groups; group++)
        sum += br_real_get(partials, stream->real_bytes, group);
    /* The most additions that a term goes through. */
    const double depth = (double)(br_divide_up(groups, items) + g_bit_storage(items));
    br_expect_near(bench, br_real_get(total, stream->real_bytes, 0), (double)sum,
                   depth * br_real_epsilon(stream->real_bytes) * (double)sum, "total", 0);
}

static void check(BrBench *bench, gpointer state)
{
    const Stream *stream = state;
    (stream->operation->is_dot ? check_dot : check_elements)(bench, stream);
}

static BrBuffer *random_array(BrBench *bench, guint64 bytes, const BrReals *reals)
{
    BrBuffer *array = br_buffer(bench, bytes);
    br_fill_reals(bench, array, reals);
    return array;
}

/* Vectors are 16 bytes on a GPU and 64 on a CPU. */
static const char *variants(const Operation *operation, gboolean single, gboolean cpu)
{
    if (cpu)
        return single ? "GROUP=4 WIDTH=16 COUNT=512 STREAM=2,0" : "GROUP=4 WIDTH=8 COUNT=512 STREAM=2,0";
    if (operation->is_dot)
        return single ? "GROUP=512,256 WIDTH=4 COUNT=8" : "GROUP=512,256 WIDTH=2 COUNT=8";
    return single ? "GROUP=1024,512,256 WIDTH=4 COUNT=1" : "GROUP=1024,512,256 WIDTH=2 COUNT=1";
}

static void run(BrBench *bench, gconstpointer data)
{
    const Operation *operation = data;
    const char *precision = br_setting(bench, "precision", "double");
    const gboolean single = g_str_equal(precision, "single");
    if (!single && !g_str_equal(precision, "double"))
        br_kernels_fail(br_error(bench), BR_KERNELS_FAILED, "precision takes single or double, not '%s'",
                        precision);
    const guint real_bytes = single ? sizeof(float) : sizeof(double);
    br_use_real(bench, real_bytes);

    const guint64 bytes = br_streaming_bytes(bench, 3, 4 * BR_GIB) / br_by_scale(bench, 2, 1, 1);
    Stream stream = {.operation = operation,
                     .real_bytes = real_bytes,
                     .x_reals = {X_SEED, 1, 2, real_bytes},
                     .y_reals = {Y_SEED, 1, 2, real_bytes}};
    stream.x = random_array(bench, bytes, &stream.x_reals);
    stream.y = operation->is_dot || operation->y_weight != 0 ? random_array(bench, bytes, &stream.y_reals)
                                                             : stream.x;
    stream.out = operation->is_dot ? NULL : br_buffer(bench, bytes);

    const BrTask task = {
        .gpu_variants = br_is_prebuilt(bench) ? PREBUILT_SHAPE : variants(operation, single, FALSE),
        .cpu_variants = br_is_prebuilt(bench) ? PREBUILT_SHAPE : variants(operation, single, TRUE),
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &stream);
    br_detail_size(bench, bytes * operation->arrays);
    br_detail_times(bench, &timing);
    br_report(bench, br_key(bench), br_rate(timing), BR_LIMIT_MEMORY);
}

static const BrCase cases[] = {
    {"stream_copy", run, &(Operation){2, 1, 0, FALSE}},
    {"stream_scale", run, &(Operation){2, SCALAR, 0, FALSE}},
    {"stream_add", run, &(Operation){3, 1, 1, FALSE}},
    {"stream_triad", run, &(Operation){3, 1, SCALAR, FALSE}},
    {"stream_dot", run, &(Operation){2, 0, 0, TRUE}},
    {0},
};

const BrWorkload br_workload_stream = {.name = "stream", .source = "stream.cl", .cases = cases};
