/* Checks every output and parameter of neuralnet.cl, which includes this.
 *
 * All passes are replayed at once, each from the network that it began with. The replay takes its errors from
 * the outputs that the pass stored, so each hidden neuron learns without the others. A second kernel then
 * finds the outputs from those neurons, and they must be the stored ones: by induction over the batches, all
 * is then right.
 *
 * `networks` has the first network and the one after each pass. `outputs` and `hidden` have a row for each
 * image of each pass. The grid's second dimension is the pass; the last is the test. */
#include "mismatch.cl"

#define PARAMETERS (HIDDEN * PIXELS + SMALL_PARAMETERS)
#define SMALL(index) (HIDDEN * PIXELS + (index))
#define FOLLOWERS (GROUP == 1 ? 1 : NEURON_ITEMS)
#define FOLLOWED_VECTORS (VECTORS / FOLLOWERS)

/* Over an epoch, rounding moves a parameter by up to 5e-6, and an output neuron's weighted sum by up to 1e-4.
 * A typical parameter is 0.04, and an output changes by no larger a share of itself than that sum does. */
#define PARAMETER_TOLERANCE 1e-4f
#define SUM_TOLERANCE 3e-3f
#define OUTPUT_ROUNDING 1e-6f

typedef struct {
    uint first_image, first_row, count;
    float rate;         /* for each image */
    uint before, after; /* where its networks start */
} Replay;

FUNCTION Replay replay_of_group(uint epoch_images, uint test_images)
{
    const uint pass = get_group_id(1), test = pass + 1 == get_num_groups(1);
    const Replay replay = {test ? epoch_images : 0,
                           pass * epoch_images,
                           test ? test_images : epoch_images,
                           test ? 0.0f : (float)LEARNING_RATE / BATCH,
                           pass * PARAMETERS,
                           (pass + 1) * PARAMETERS};
    return replay;
}

/* The step along an output neuron's weighted sum, for the pass's image `done`. */
FUNCTION float stored_step(const Replay *replay, __global const float *outputs, uint done, uint digit)
{
    const float stored = outputs[(replay->first_row + done) * CLASSES + digit];
    return replay->rate * stored * (1 - stored) * ((digit == label_of(replay->first_image + done)) - stored);
}

FUNCTION void expect_parameter(Mismatches *found, __global const float *networks, uint index, float expected)
{
    expect_near_float(found, index, networks[index], expected, PARAMETER_TOLERANCE * (1 + fabs(expected)));
}

/* A group follows one hidden neuron, and stores its value for each image. */
KERNEL(FOLLOWERS, 1)
nn_check_hidden(__global Tally *tally, __global float *hidden, __global const float *networks,
                __global const float *outputs, __global const Pixels *images, uint epoch_images,
                uint test_images)
{
    SHARED float dots[BATCH][FOLLOWERS];
    SHARED float steps[BATCH][CLASSES], values[BATCH], own_steps[BATCH], onward[CLASSES];
    const Replay replay = replay_of_group(epoch_images, test_images);
    const uint neuron = get_group_id(0), item = get_local_id(0);
    Pixels weights[FOLLOWED_VECTORS];
    for (uint v = 0; v < FOLLOWED_VECTORS; v++)
        for (uint lane = 0; lane < WIDTH; lane++)
            LANE(float, weights[v], lane) =
                networks[replay.before + neuron * PIXELS + (v * FOLLOWERS + item) * WIDTH + lane];
    float bias = networks[replay.before + SMALL(HIDDEN_BIASES + neuron)];
    for (uint digit = item; digit < CLASSES; digit += FOLLOWERS)
        onward[digit] = networks[replay.before + SMALL(digit * HIDDEN + neuron)];

    for (uint batch = 0; batch < replay.count; batch += BATCH) {
        __global const Pixels *pixels = images + (replay.first_image + batch) * VECTORS + item;
        for (uint image = 0; image < BATCH; image++) {
            Pixels dot = ZERO(Pixels);
            for (uint v = 0; v < FOLLOWED_VECTORS; v++)
                dot += weights[v] * pixels[image * VECTORS + v * FOLLOWERS];
            dots[image][item] = sum_of_lanes(dot);
        }
        wait_for_group();
        for (uint image = item; image < BATCH; image += FOLLOWERS) {
            float dot = 0, blame = 0;
            for (uint i = 0; i < FOLLOWERS; i++)
                dot += dots[image][i];
            for (uint digit = 0; digit < CLASSES; digit++) {
                steps[image][digit] = stored_step(&replay, outputs, batch + image, digit);
                blame += onward[digit] * steps[image][digit];
            }
            const float value = sigmoid(dot + bias);
            hidden[(replay.first_row + batch + image) * HIDDEN + neuron] = values[image] = value;
            own_steps[image] = blame * value * (1 - value);
        }
        wait_for_group();
        float bias_change = 0;
        for (uint image = 0; image < BATCH; image++) {
            for (uint v = 0; v < FOLLOWED_VECTORS; v++)
                weights[v] += own_steps[image] * pixels[image * VECTORS + v * FOLLOWERS];
            bias_change += own_steps[image];
        }
        bias += bias_change;
        for (uint digit = item; digit < CLASSES; digit += FOLLOWERS) {
            float change = 0;
            for (uint image = 0; image < BATCH; image++)
                change += steps[image][digit] * values[image];
            onward[digit] += change;
        }
    }

    Mismatches found = {0};
    for (uint v = 0; v < FOLLOWED_VECTORS; v++)
        for (uint lane = 0; lane < WIDTH; lane++)
            expect_parameter(&found, networks,
                             replay.after + neuron * PIXELS + (v * FOLLOWERS + item) * WIDTH + lane,
                             LANE(float, weights[v], lane));
    if (item == 0)
        expect_parameter(&found, networks, replay.after + SMALL(HIDDEN_BIASES + neuron), bias);
    add_to_tally(tally, &found);
}

/* An item follows one output neuron. */
KERNEL(CLASSES, 1)
nn_check_outputs(__global Tally *tally, __global const float *hidden, __global const float *networks,
                 __global const float *outputs, uint epoch_images, uint test_images)
{
    const Replay replay = replay_of_group(epoch_images, test_images);
    const uint digit = get_local_id(0);
    float weights[HIDDEN], bias = networks[replay.before + SMALL(OUTPUT_BIASES + digit)];
    FOR_EACH_INDEX (h, HIDDEN)
        weights[h] = networks[replay.before + SMALL(digit * HIDDEN + h)];

    Mismatches found = {0};
    for (uint batch = 0; batch < replay.count; batch += BATCH) {
        const uint first_row = replay.first_row + batch;
        float changes[HIDDEN] = {0}, bias_change = 0;
        for (uint image = 0; image < BATCH; image++) {
            __global const float *values = hidden + (first_row + image) * HIDDEN;
            const uint index = (first_row + image) * CLASSES + digit;
            const float step = stored_step(&replay, outputs, batch + image, digit);
            float dot = bias;
            FOR_EACH_INDEX (h, HIDDEN) {
                dot += weights[h] * values[h];
                changes[h] += step * values[h];
            }
            bias_change += step;
            const float expected = sigmoid(dot);
            expect_near_float(&found, index, outputs[index], expected,
                              expected * (SUM_TOLERANCE * (1 - expected) + OUTPUT_ROUNDING));
        }
        FOR_EACH_INDEX (h, HIDDEN)
            weights[h] += changes[h];
        bias += bias_change;
    }
    FOR_EACH_INDEX (h, HIDDEN)
        expect_parameter(&found, networks, replay.after + SMALL(digit * HIDDEN + h), weights[h]);
    expect_parameter(&found, networks, replay.after + SMALL(OUTPUT_BIASES + digit), bias);
    add_to_tally(tally, &found);
}
