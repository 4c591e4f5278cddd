#include "wrappers/workloads/common/perceptron.h"

#include <math.h>

#include "wrappers/workloads/common/normal.h"

enum {
    SEED = 76
};

/* Of one image: the hidden neurons' outputs, and the error's derivative by each neuron's weighted sum. */
typedef struct {
    double hidden[BR_HIDDEN];
    double hidden_error[BR_HIDDEN], output_error[BR_CLASSES];
} Trace;

void br_perceptron_start(float parameters[BR_PARAMETERS])
{
    for (guint i = 0; i < BR_PARAMETERS; i++) {
        const gboolean hidden = i < BR_OUTPUT_WEIGHTS || (i >= BR_HIDDEN_BIASES && i < BR_OUTPUT_BIASES);
        parameters[i] = (float)(br_normal(SEED, i) / sqrt(hidden ? BR_PIXELS : BR_HIDDEN));
    }
}

static double sigmoid(double sum)
{
    return 1 / (1 + exp(-sum));
}

static Trace propagate(const double *parameters, const float *image, guint label, double *outputs)
{
    Trace trace = {0};
    for (guint h = 0; h < BR_HIDDEN; h++) {
        double sum = parameters[BR_HIDDEN_BIASES + h];
        for (guint p = 0; p < BR_PIXELS; p++)
            sum += parameters[h * BR_PIXELS + p] * image[p];
        trace.hidden[h] = sigmoid(sum);
    }
    for (guint o = 0; o < BR_CLASSES; o++) {
        const double *weights = &parameters[BR_OUTPUT_WEIGHTS + o * BR_HIDDEN];
        double sum = parameters[BR_OUTPUT_BIASES + o];
        for (guint h = 0; h < BR_HIDDEN; h++)
            sum += weights[h] * trace.hidden[h];
        outputs[o] = sigmoid(sum);
        trace.output_error[o] = (outputs[o] - (o == label)) * outputs[o] * (1 - outputs[o]);
        for (guint h = 0; h < BR_HIDDEN; h++)
            trace.hidden_error[h] +=
                trace.output_error[o] * weights[h] * trace.hidden[h] * (1 - trace.hidden[h]);
    }
    return trace;
}

static void descend(double *parameters, const float *image, const Trace *trace, double rate)
{
    for (guint h = 0; h < BR_HIDDEN; h++) {
        for (guint p = 0; p < BR_PIXELS; p++)
            parameters[h * BR_PIXELS + p] -= rate * trace->hidden_error[h] * image[p];
        parameters[BR_HIDDEN_BIASES + h] -= rate * trace->hidden_error[h];
    }
    for (guint o = 0; o < BR_CLASSES; o++) {
        for (guint h = 0; h < BR_HIDDEN; h++)
            parameters[BR_OUTPUT_WEIGHTS + o * BR_HIDDEN + h] -=
                rate * trace->output_error[o] * trace->hidden[h];
        parameters[BR_OUTPUT_BIASES + o] -= rate * trace->output_error[o];
    }
}

void br_perceptron_step(double parameters[BR_PARAMETERS], BrImageBatch *batch, double learning_rate)
{
    Trace traces[BR_BATCH];
    for (guint i = 0; i < BR_BATCH; i++)
        traces[i] = propagate(parameters, batch->images[i], batch->labels[i], batch->outputs[i]);
    for (guint i = 0; i < BR_BATCH; i++)
        descend(parameters, batch->images[i], &traces[i], learning_rate / BR_BATCH);
}
