/* Trains the network of common/perceptron.h. Each batch waits on the one before it, and is about as short as
 * a launch, so one group makes a whole pass over the images with the weights in its registers.
 *
 * The first layer is cut into shares of TILE neurons by one in SLICES of the vectors of pixels. An item holds
 * one share on a GPU, and all of them on a CPU. */
#include "noise.cl"
#include "unrolled.cl"

#define PIXELS (SIDE * SIDE)
#define VECTORS (PIXELS / WIDTH)
#define SLICE_VECTORS (VECTORS / SLICES)
#define TILES (HIDDEN / TILE)
#define SHARES (TILES * SLICES / GROUP)

/* The second layer's weights and all biases, which follow the first layer's weights. */
#define HIDDEN_BIASES (CLASSES * HIDDEN)
#define OUTPUT_BIASES (HIDDEN_BIASES + HIDDEN)
#define SMALL_PARAMETERS (OUTPUT_BIASES + CLASSES)

/* A CPU's weights do not fit its registers anyway. */
#define FOR_EACH_VECTOR(v)                                                                                   \
    UNROLL_BY(CPU ? 1 : SLICE_VECTORS)                                                                       \
    for (uint v = 0; v < SLICE_VECTORS; v++)

/* A lone item has nobody to wait for, and barriers in loops can keep a CPU's compiler busy for minutes. */
#if GROUP == 1
#define wait_for_group()
#else
#define wait_for_group() barrier(CLK_LOCAL_MEM_FENCE)
#endif

typedef VECTOR(float, WIDTH) Pixels;

typedef struct {
    uint neuron, slice; /* the first of each */
    Pixels weights[TILE][SLICE_VECTORS];
} Share;

typedef struct {
    float parameters[SMALL_PARAMETERS];
    float partial[SLICES][BATCH * HIDDEN];
    float hidden[BATCH * HIDDEN];
    /* The steps to take along each neuron's weighted sum, for each image. */
    float hidden_step[BATCH * HIDDEN], output_step[BATCH * CLASSES];
} Layers;

FUNCTION uint label_of(uint image)
{
    return mul_hi(noise(LABEL_SEED, image), (uint)CLASSES);
}

FUNCTION float sigmoid(float sum)
{
    return 1 / (1 + exp(-sum));
}

FUNCTION float sum_of_lanes(Pixels wide)
{
#if WIDTH == 16
    const float4 four = (wide.lo + wide.hi).lo + (wide.lo + wide.hi).hi;
#else
    const float4 four = wide;
#endif
    return (four.x + four.y) + (four.z + four.w);
}

FUNCTION void weigh_pixels(__local Layers *layers, const Share *share, __global const Pixels *batch)
{
    UNROLL_BY(CPU ? 1 : 2)
    for (uint image = 0; image < BATCH; image++) {
        Pixels sums[TILE];
        FOR_EACH_INDEX (t, TILE)
            sums[t] = ZERO(Pixels);
        FOR_EACH_VECTOR (v) {
            const Pixels pixels = batch[image * VECTORS + share->slice + v * SLICES];
            FOR_EACH_INDEX (t, TILE)
                sums[t] = sums[t] + share->weights[t][v] * pixels;
        }
        FOR_EACH_INDEX (t, TILE)
            layers->partial[share->slice][image * HIDDEN + share->neuron + t] = sum_of_lanes(sums[t]);
    }
}

FUNCTION void adjust_share(__local const Layers *layers, Share *share, __global const Pixels *batch)
{
    UNROLL_BY(CPU ? 1 : 2)
    for (uint image = 0; image < BATCH; image++) {
        float steps[TILE];
        FOR_EACH_INDEX (t, TILE)
            steps[t] = layers->hidden_step[image * HIDDEN + share->neuron + t];
        FOR_EACH_VECTOR (v) {
            const Pixels pixels = batch[image * VECTORS + share->slice + v * SLICES];
            FOR_EACH_INDEX (t, TILE)
                share->weights[t][v] = share->weights[t][v] + steps[t] * pixels;
        }
    }
}

FUNCTION void finish_forward(__local Layers *layers, __global float *outputs, uint first_image)
{
    for (uint i = get_local_id(0); i < BATCH * HIDDEN; i += GROUP) {
        float sum = layers->parameters[HIDDEN_BIASES + i % HIDDEN];
        FOR_EACH_INDEX (slice, SLICES)
            sum += layers->partial[slice][i];
        layers->hidden[i] = sigmoid(sum);
    }
    wait_for_group();
    for (uint i = get_local_id(0); i < BATCH * CLASSES; i += GROUP) {
        const uint image = i / CLASSES, neuron = i % CLASSES;
        float sum = layers->parameters[OUTPUT_BIASES + neuron];
        FOR_EACH_INDEX (h, HIDDEN)
            sum += layers->parameters[neuron * HIDDEN + h] * layers->hidden[image * HIDDEN + h];
        const float output = sigmoid(sum), wanted = neuron == label_of(first_image + image);
        outputs[i] = output;
        layers->output_step[i] = (float)LEARNING_RATE / BATCH * (wanted - output) * output * (1 - output);
    }
    wait_for_group();
}

FUNCTION void propagate_back(__local Layers *layers)
{
    for (uint i = get_local_id(0); i < BATCH * HIDDEN; i += GROUP) {
        float sum = 0;
        FOR_EACH_INDEX (o, CLASSES)
            sum +=
                layers->parameters[o * HIDDEN + i % HIDDEN] * layers->output_step[i / HIDDEN * CLASSES + o];
        layers->hidden_step[i] = sum * layers->hidden[i] * (1 - layers->hidden[i]);
    }
    wait_for_group();
    for (uint i = get_local_id(0); i < SMALL_PARAMETERS; i += GROUP) {
        float step = 0;
        if (i < HIDDEN_BIASES)
            FOR_EACH_INDEX (image, BATCH)
                step += layers->output_step[image * CLASSES + i / HIDDEN] *
                        layers->hidden[image * HIDDEN + i % HIDDEN];
        else if (i < OUTPUT_BIASES)
            FOR_EACH_INDEX (image, BATCH)
                step += layers->hidden_step[image * HIDDEN + i - HIDDEN_BIASES];
        else
            FOR_EACH_INDEX (image, BATCH)
                step += layers->output_step[image * CLASSES + i - OUTPUT_BIASES];
        layers->parameters[i] += step;
    }
}

/* Takes the network from `before` to `after`, and stores its outputs for each image as it meets it. */
KERNEL(GROUP, 1)
nn_pass(__global Pixels *restrict after, __global float *restrict outputs,
        __global const Pixels *restrict before, __global const Pixels *restrict images, uint first,
        uint count, uint learns)
{
    SHARED Layers layers;
    Share shares[SHARES];
    for (uint s = 0; s < SHARES; s++) {
        shares[s].neuron = (get_local_id(0) * SHARES + s) % TILES * TILE;
        shares[s].slice = (get_local_id(0) * SHARES + s) / TILES;
        FOR_EACH_INDEX (t, TILE)
            FOR_EACH_VECTOR (v)
                shares[s].weights[t][v] =
                    before[(shares[s].neuron + t) * VECTORS + shares[s].slice + v * SLICES];
    }
    for (uint i = get_local_id(0); i < SMALL_PARAMETERS; i += GROUP)
        layers.parameters[i] = ((__global const float *)before)[HIDDEN * PIXELS + i];

    for (uint done = 0; done < count; done += BATCH) {
        __global const Pixels *batch = images + (first + done) * VECTORS;
        for (uint s = 0; s < SHARES; s++)
            weigh_pixels(&layers, &shares[s], batch);
        wait_for_group();
        finish_forward(&layers, outputs + done * CLASSES, first + done);
        if (learns) {
            propagate_back(&layers);
            for (uint s = 0; s < SHARES; s++)
                adjust_share(&layers, &shares[s], batch);
        }
    }

    for (uint s = 0; s < SHARES; s++)
        FOR_EACH_INDEX (t, TILE)
            FOR_EACH_VECTOR (v)
                after[(shares[s].neuron + t) * VECTORS + shares[s].slice + v * SLICES] =
                    shares[s].weights[t][v];
    for (uint i = get_local_id(0); i < SMALL_PARAMETERS; i += GROUP)
        ((__global float *)after)[HIDDEN * PIXELS + i] = layers.parameters[i];
}

/* The segments of each digit on a seven-segment display: the top, middle and bottom bars, then the upper
 * left, upper right, lower left and lower right strokes. */
TABLE uint digit_segments[CLASSES] = {0x7D, 0x50, 0x37, 0x57, 0x5A, 0x4F, 0x6F, 0x51, 0x7F, 0x5F};

#define SEGMENTS 7
#define FLAWED_ONE_IN 8
#define STROKE 3
#define DIGIT_WIDTH 13
#define DIGIT_HEIGHT 19
#define BAR_PITCH ((DIGIT_HEIGHT - STROKE) / 2)

/* The segments that cover a pixel, counted from the digit's corner. */
FUNCTION uint segments_at(uint x, uint y)
{
    if (x >= DIGIT_WIDTH || y >= DIGIT_HEIGHT)
        return 0;
    const uint bar = y % BAR_PITCH < STROKE ? 1u << (y / BAR_PITCH) : 0;
    const uint sides = x < STROKE ? 1 : x >= DIGIT_WIDTH - STROKE ? 2 : 0;
    return bar | sides << (y < DIGIT_HEIGHT / 2 ? 3 : 5);
}

/* Untimed, with a group for each image: its label's digit, moved by up to two pixels, in uneven ink on noise.
 * Some have a wrong segment, so that there is always something left to learn. */
KERNEL(GROUP, 1) nn_draw(__global float *images)
{
    const uint image = get_group_id(0), moves = noise(LABEL_SEED + 1, image) >> 8;
    const uint left = (SIDE - DIGIT_WIDTH) / 2 - 2 + moves % 5,
               top = (SIDE - DIGIT_HEIGHT) / 2 - 2 + moves / 5 % 5;
    const uint flaw = moves / 25 % (FLAWED_ONE_IN * SEGMENTS);
    const uint segments = digit_segments[label_of(image)] ^ (flaw < SEGMENTS ? 1u << flaw : 0);
    for (uint i = get_local_id(0); i < PIXELS; i += GROUP) {
        const float shade = uniform(LABEL_SEED + 2, image * PIXELS + i);
        images[image * PIXELS + i] =
            segments & segments_at(i % SIDE - left, i / SIDE - top) ? 1 - shade / 2 : shade / 8;
    }
}

#include "neuralnet-check.cl"
