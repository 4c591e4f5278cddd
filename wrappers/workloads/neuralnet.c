/* An analogue of SHOC's NeuralNet: the same network and schedule, on generated digits, with one launch for
 * each pass over the images. Its figures cannot be ranked against SHOC's. */
#include "wrappers/measure/data.h"
#include "wrappers/measure/mismatch.h"
#include "wrappers/workloads/common/bus.h"
#include "wrappers/workloads/common/perceptron.h"

enum {
    LABEL_SEED = 77, /* and the next two, for the images */
    EPOCHS = 10,
    TRAINING_IMAGES = 5000,
    TEST_IMAGES = 1000,
    IMAGE_BYTES = BR_PIXELS * sizeof(float),
    REPLAYED_BATCHES = 3,
    REPLAYED_EPOCH = 2, /* the number of its sample */
    NEURON_ITEMS = 49,  /* that share a neuron in a GPU's check */
};
static const double least_accuracy = 0.8;
static const double tolerance = 2e-5; /* of an output, which lies between 0 and 1 */

/* An epoch of training, or the test. Each keeps its network and its outputs, so that it can be replayed.
 */
typedef struct {
    guint first, count; /* of its images */
    gboolean learns;
    const BrBuffer *before, *after, *outputs;
} Pass;

typedef struct {
    guint epochs;
    Pass passes[EPOCHS + 1];
    const BrBuffer *images;
    gpointer kernel;
    BrGrid grid;
} Training;

static double prepare(BrBench *bench, gpointer state)
{
    Training *training = state;
    const guint items = br_parameter(bench, "GROUP", 1);
    if (items > br_info(bench)->max_group_items)
        return 0;
    br_launch(bench, br_kernel(bench, "nn_draw"), BR_GRID(training->images->size / IMAGE_BYTES, items),
              BR_BUFFER(training->images));
    training->kernel = br_kernel(bench, "nn_pass");
    training->grid = BR_GRID(1, items);
    return (double)training->epochs * training->passes[0].count;
}

static void step(BrBench *bench, gpointer state)
{
    const Training *training = state;
    for (const Pass *pass = training->passes; pass <= &training->passes[training->epochs]; pass++)
        br_launch(bench, training->kernel, training->grid, BR_BUFFER(pass->after), BR_BUFFER(pass->outputs),
                  BR_BUFFER(pass->before), BR_BUFFER(training->images), BR_UINT(pass->first),
                  BR_UINT(pass->count), BR_UINT(pass->learns));
}

static void poison(BrBench *bench, gpointer state)
{
    const Training *training = state;
    for (guint i = 0; i <= training->epochs; i++) {
        br_output(bench, training->passes[i].after, BR_ELEMENT_FLOAT);
        br_output(bench, training->passes[i].outputs, BR_ELEMENT_FLOAT);
    }
}

static guint label_of(guint image)
{
    return (guint)((guint64)br_noise(LABEL_SEED, image) * BR_CLASSES >> 32);
}

/* The passes' networks, from the first one's `before` on, and their outputs, each gathered in one buffer. */
static void gather(BrBench *bench, const Training *training, const BrBuffer **networks,
                   const BrBuffer **outputs)
{
    const Pass *passes = training->passes, *test = &passes[training->epochs];
    const guint64 network_bytes = test->after->size, epoch_bytes = passes->outputs->size;
    const guint64 all_network_bytes = (training->epochs + 2) * network_bytes;
    const guint64 all_output_bytes = training->epochs * epoch_bytes + test->outputs->size;
    guint8 *all_networks = br_pageable(bench, all_network_bytes),
           *all_outputs = br_pageable(bench, all_output_bytes);
    br_download(bench, passes->before, 0, all_networks, network_bytes);
    for (guint i = 0; i <= training->epochs && br_ok(bench); i++) {
        br_download(bench, passes[i].after, 0, all_networks + (i + 1) * network_bytes, network_bytes);
        br_download(bench, passes[i].outputs, 0, all_outputs + i * epoch_bytes, passes[i].outputs->size);
    }
    *networks = br_buffer_from(bench, all_networks, all_network_bytes);
    *outputs = br_buffer_from(bench, all_outputs, all_output_bytes);
}

/* neuralnet-check.cl says how. */
static void replay_on_device(BrBench *bench, const Training *training)
{
    const BrBuffer *networks = NULL, *outputs = NULL;
    gather(bench, training, &networks, &outputs);
    const BrBuffer *hidden = br_buffer(bench, outputs->size / BR_CLASSES * BR_HIDDEN);
    const guint passes = training->epochs + 1, items = training->grid.items[0] == 1 ? 1 : NEURON_ITEMS;
    const guint epoch_images = training->passes[0].count,
                test_images = training->passes[training->epochs].count;
    br_expect_no_mismatch(bench, "parameter", br_kernel(bench, "nn_check_hidden"),
                          BR_GRID_2D(BR_HIDDEN, passes, items, 1), BR_BUFFER(hidden), BR_BUFFER(networks),
                          BR_BUFFER(outputs), BR_BUFFER(training->images), BR_UINT(epoch_images),
                          BR_UINT(test_images));
    br_expect_no_mismatch(bench, "output or parameter", br_kernel(bench, "nn_check_outputs"),
                          BR_GRID_2D(1, passes, BR_CLASSES, 1), BR_BUFFER(hidden), BR_BUFFER(networks),
                          BR_BUFFER(outputs), BR_UINT(epoch_images), BR_UINT(test_images));
}

/* The host follows the first batches of a pass, and takes nothing from the device but the network before it.
 */
static void replay_on_host(BrBench *bench, const Training *training, const Pass *pass)
{
    const float *before = br_fetch(bench, pass->before), *outputs = br_fetch(bench, pass->outputs);
    g_autofree double *parameters = g_new0(double, BR_PARAMETERS);
    g_autofree BrImageBatch *batch = g_new0(BrImageBatch, 1);
    for (guint i = 0; i < BR_PARAMETERS && br_ok(bench); i++)
        parameters[i] = before[i];
    for (guint done = 0; done < MIN(REPLAYED_BATCHES * BR_BATCH, pass->count); done += BR_BATCH) {
        const guint first = pass->first + done;
        br_download(bench, training->images, (guint64)first * IMAGE_BYTES, batch->images,
                    sizeof batch->images);
        for (guint i = 0; i < BR_BATCH; i++)
            batch->labels[i] = label_of(first + i);
        br_perceptron_step(parameters, batch, pass->learns ? BR_LEARNING_RATE : 0);
        for (guint i = 0; i < BR_BATCH * BR_CLASSES && br_ok(bench); i++)
            br_expect_near(bench, outputs[done * BR_CLASSES + i],
                           batch->outputs[i / BR_CLASSES][i % BR_CLASSES], tolerance, "an output for image",
                           first + i / BR_CLASSES);
    }
}

static double accuracy_of(BrBench *bench, const Pass *test)
{
    const float *outputs = br_fetch(bench, test->outputs);
    guint right = 0;
    for (guint image = 0; image < test->count && br_ok(bench); image++, outputs += BR_CLASSES) {
        guint guess = 0;
        for (guint i = 1; i < BR_CLASSES; i++)
            guess = outputs[i] > outputs[guess] ? i : guess;
        right += guess == label_of(test->first + image);
    }
    return (double)right / test->count;
}

static void check(BrBench *bench, gpointer state)
{
    const Training *training = state;
    const Pass *test = &training->passes[training->epochs];
    replay_on_device(bench, training);
    replay_on_host(bench, training,
                   &training->passes[br_sample_index(bench, REPLAYED_EPOCH, training->epochs)]);
    const double accuracy = accuracy_of(bench, test);
    br_detail_number(bench, "accuracy", accuracy);
    /* Two batches teach nothing. */
    if (br_scale(bench) != BR_SCALE_TINY)
        br_expect(bench, accuracy >= least_accuracy, "only %.1f%% of the test images were recognised",
                  100 * accuracy);
}

static void plan_passes(BrBench *bench, Training *training)
{
    const gboolean tiny = br_scale(bench) == BR_SCALE_TINY;
    const guint images = tiny ? 2 * BR_BATCH : TRAINING_IMAGES, tests = tiny ? BR_BATCH : TEST_IMAGES;
    training->epochs = (guint)br_by_scale(bench, 1, 2, EPOCHS);
    training->images = br_buffer(bench, (guint64)(images + tests) * IMAGE_BYTES);

    g_autofree float *start = g_new(float, BR_PARAMETERS);
    br_perceptron_start(start);
    const BrBuffer *network = br_buffer_from(bench, start, BR_PARAMETERS * sizeof *start);
    for (guint i = 0; i <= training->epochs; i++) {
        Pass *pass = &training->passes[i];
        *pass = i < training->epochs ? (Pass){.count = images, .learns = TRUE}
                                     : (Pass){.first = images, .count = tests};
        pass->before = network;
        pass->after = network = br_buffer(bench, network->size);
        pass->outputs = br_buffer(bench, (guint64)pass->count * BR_CLASSES * sizeof(float));
    }
}

static void run(BrBench *bench, G_GNUC_UNUSED gconstpointer data)
{
    br_define(bench, "SIDE=%d HIDDEN=%d CLASSES=%d BATCH=%d LEARNING_RATE=%d LABEL_SEED=%d", BR_IMAGE_SIDE,
              BR_HIDDEN, BR_CLASSES, BR_BATCH, BR_LEARNING_RATE, LABEL_SEED);
    br_define(bench, "NEURON_ITEMS=%d", NEURON_ITEMS);
    Training training = {0};
    plan_passes(bench, &training);
    const BrTask task = {
        .gpu_variants = "WIDTH=4 TILE=2 SLICES=14 GROUP=210 | WIDTH=4 TILE=2 SLICES=28 GROUP=420",
        .cpu_variants = "WIDTH=16 TILE=3 SLICES=1 GROUP=1",
        .prepare = prepare,
        .step = step,
        .poison = poison,
        .check = check,
    };
    const BrTiming timing = br_measure(bench, &task, &training);
    br_detail_size(bench, training.images->size);
    br_detail_count(bench, "epochs", training.epochs);
    br_detail_count(bench, "launches", training.epochs + 1);
    br_report(bench, "nn_learning", br_rate(timing), BR_LIMIT_NONE);

    double seconds = timing.seconds;
    for (guint i = 0; i <= training.epochs; i++)
        seconds += br_bus_seconds(bench, (guint64)training.passes[i].count * IMAGE_BYTES, 0);
    br_report(bench, "nn_learning_pcie", timing.work / seconds, BR_LIMIT_NONE);
}

static const BrCase cases[] = {{"nn_learning nn_learning_pcie", run, NULL}, {0}};

const BrWorkload br_workload_neuralnet = {.name = "neuralnet", .source = "neuralnet.cl", .cases = cases};
