/* The host's replay, in double precision, of the network that neuralnet.cl trains. */
#pragma once

#include <glib.h>

enum {
    BR_IMAGE_SIDE = 28,
    BR_PIXELS = BR_IMAGE_SIDE * BR_IMAGE_SIDE,
    BR_HIDDEN = 30,
    BR_CLASSES = 10,
    BR_BATCH = 10,
    BR_LEARNING_RATE = 3,

    /* A network's parameters: each hidden neuron's weights, then each output neuron's, then their biases. */
    BR_OUTPUT_WEIGHTS = BR_HIDDEN * BR_PIXELS,
    BR_HIDDEN_BIASES = BR_OUTPUT_WEIGHTS + BR_CLASSES * BR_HIDDEN,
    BR_OUTPUT_BIASES = BR_HIDDEN_BIASES + BR_HIDDEN,
    BR_PARAMETERS = BR_OUTPUT_BIASES + BR_CLASSES,
};

typedef struct {
    float images[BR_BATCH][BR_PIXELS];
    guint labels[BR_BATCH];
    double outputs[BR_BATCH][BR_CLASSES];
} BrImageBatch;

/* Normal parameters, whose variance is one over their neuron's number of inputs. */
void br_perceptron_start(float parameters[BR_PARAMETERS]);

/* Fills in the batch's outputs, and then takes one step of gradient descent on their squared error. */
void br_perceptron_step(double parameters[BR_PARAMETERS], BrImageBatch *batch, double learning_rate);
