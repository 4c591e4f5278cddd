/* Pseudo-random data that the host and the device compute alike, and the common checks of output.
 *
 * A word of noise is the sum of one hash of its index's low 16 bits and one of the rest. It is
 * incompressible, any word can be had alone, and the sum of billions has a closed form. Seeds below 65536
 * give different data, but not independent enough to serve as the coordinates of one point. Kernels get the
 * same from noise.cl. */
#pragma once

#include "wrappers/measure/real.h"

/* Not a number as a float, nor as either half of a double. */
#define BR_POISON 0x7FFBAD5EU

guint32 br_noise(guint32 seed, guint64 index);

/* In [0, 1), with 24 bits. */
float br_uniform(guint32 seed, guint64 index);

/* An index below `count`. Samples 0 and 1 are the first and the last, and the others follow br_seed(). */
guint64 br_sample_index(const BrBench *bench, guint sample, guint64 count);

typedef enum {
    BR_NOISE_BITS,   /* br_noise() itself */
    BR_NOISE_FLOATS, /* bit patterns of floats in [1, 2), for paths that may not carry NaNs unchanged */
} BrNoiseForm;

void br_fill_noise(BrBench *bench, const BrBuffer *buffer, guint32 seed, BrNoiseForm form);
void br_noise_words(guint32 *words, guint64 count, guint32 seed, BrNoiseForm form);

/* The sum, modulo 2^32, of the first `count` words. */
guint32 br_noise_sum(guint64 count, guint32 seed, BrNoiseForm form);

/* Fills with floats or doubles (`real_bytes` is 4 or 8) in [low, high). br_real_at() gives each of them
 * exactly. */
typedef struct {
    guint32 seed;
    double low, high;
    guint real_bytes;
} BrReals;

void br_fill_reals(BrBench *bench, const BrBuffer *buffer, const BrReals *reals);
double br_real_at(const BrReals *reals, guint64 index);

void br_fill_word(BrBench *bench, const BrBuffer *buffer, guint32 word);
void br_poison(BrBench *bench, const BrBuffer *buffer);

/* Each ends the case with a wrong answer, and returns br_ok(). */

/* No element, of 4 or 8 bytes, is still poison. Random 32-bit words can be poison by chance; reals cannot. */
gboolean br_expect_written(BrBench *bench, const BrBuffer *buffer, guint element_bytes);

/* Every word is BR_NOISE_BITS of `seed`, as the device finds; the host confirms that on samples. */
gboolean br_expect_noise(BrBench *bench, const BrBuffer *buffer, guint32 seed);

/* The same for host memory, all of it. */
gboolean br_expect_host_noise(BrBench *bench, const guint32 *words, guint64 count, guint32 seed);

/* The words of `partials` add up to `expected`, modulo 2^32; poison left among them spoils the sum. */
gboolean br_expect_sum(BrBench *bench, const BrBuffer *partials, guint32 expected);

/* The buffer's words are the `period` words of `expected`, over and over. */
gboolean br_expect_repeating(BrBench *bench, const BrBuffer *buffer, const guint32 *expected, guint period);

/* |actual - expected| <= tolerance. `what` and `index` say where. */
gboolean br_expect_near(BrBench *bench, double actual, double expected, double tolerance, const char *what,
                        guint64 index);
