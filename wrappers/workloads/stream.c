/* STREAM: copy, scale, add, triad and dot. Each is measured alone, on random arrays, into a poisoned one. */
#include <math.h>

#include "wrappers/measure/data.h"

enum {
    X_SEED = 91,
    Y_SEED = 92,
    SAMPLES = 8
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
    if (stream->grid.groups[0] == 0 || items > br_info(bench)->max_group_items)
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
    br_poison(bench, stream->out);
    if (stream->operation->is_dot)
        br_poison(bench, stream->total);
}

static void check_elements(BrBench *bench, const Stream *stream, guint64 first)
{
    const guint real_bytes = stream->real_bytes;
    gpointer out = br_pageable(bench, stream->group_elements * real_bytes);
    br_download(bench, stream->out, first * real_bytes, out, stream->group_elements * real_bytes);
    for (guint64 i = 0; i < stream->group_elements && br_ok(bench); i++) {
        const double expected = stream->operation->x_weight * br_real_at(&stream->x_reals, first + i) +
                                stream->operation->y_weight * br_real_at(&stream->y_reals, first + i);
        br_expect_near(bench, br_real_get(out, stream->real_bytes, i), expected,
                       2 * br_real_epsilon(stream->real_bytes) * expected, "element", first + i);
    }
}

static void check_dot(BrBench *bench, const Stream *stream)
{
    const guint64 groups = stream->grid.groups[0];
    gconstpointer partials = br_fetch(bench, stream->out), total = br_fetch(bench, stream->total);
    if (!br_ok(bench))
        return;
    /* All terms are positive, and the rounding errors of n of them grow as the root of n. */
    for (guint sample = 0; sample < SAMPLES; sample++) {
        const guint64 group = br_sample_index(bench, sample, groups);
        double expected = 0;
        for (guint64 i = group * stream->group_elements; i < (group + 1) * stream->group_elements; i++)
            expected += br_real_at(&stream->x_reals, i) * br_real_at(&stream->y_reals, i);
        br_expect_near(bench, br_real_get(partials, stream->real_bytes, group), expected,
                       br_real_epsilon(stream->real_bytes) * sqrt((double)stream->group_elements) * expected,
                       "the sum of group", group);
    }
    double sum = 0;
    for (guint64 group = 0; group < groups; group++)
        sum += br_real_get(partials, stream->real_bytes, group);
    br_expect_near(bench, br_real_get(total, stream->real_bytes, 0), sum,
                   4 * br_real_epsilon(stream->real_bytes) * sqrt((double)groups) * sum, "total", 0);
}

static void check(BrBench *bench, gpointer state)
{
    const Stream *stream = state;
    br_expect_written(bench, stream->out, stream->real_bytes);
    if (stream->operation->is_dot)
        check_dot(bench, stream);
    for (guint sample = 0; !stream->operation->is_dot && sample < SAMPLES; sample++)
        check_elements(bench, stream,
                       br_sample_index(bench, sample, stream->grid.groups[0]) * stream->group_elements);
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
