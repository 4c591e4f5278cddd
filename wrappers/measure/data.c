#include "wrappers/measure/data.h"

#include <math.h>

#include "wrappers/measure/mismatch.h"

enum {
    BLOCK_WORDS = 1 << 16,
    SAMPLES = 16,
    SAMPLE_WORDS = 256,
    DATA_GROUP = 64,
    DATA_RUN = 64
};

typedef struct {
    guint shift;
    guint32 offset;
} NoiseShape;

static const NoiseShape forms[] = {[BR_NOISE_BITS] = {0, 0}, [BR_NOISE_FLOATS] = {10, 0x3F800000}};

static guint32 scramble(guint32 x)
{
    x *= 0x9E3779B1U;
    x ^= x >> 15;
    return x * 0x85EBCA77U;
}

static guint32 noise_low(guint32 seed, guint64 index)
{
    return scramble((guint32)(index % BLOCK_WORDS) + (seed << 16));
}

static guint32 noise_high(guint32 seed, guint64 index)
{
    return scramble(scramble(seed + 1) + (guint32)(index / BLOCK_WORDS));
}

guint32 br_noise(guint32 seed, guint64 index)
{
    return noise_low(seed, index) + noise_high(seed, index);
}

float br_uniform(guint32 seed, guint64 index)
{
    return (float)(br_noise(seed, index) >> 8) * 0x1p-24F;
}

/* The hash is SplitMix64's. */
guint64 br_sample_index(const BrBench *bench, guint sample, guint64 count)
{
    guint64 random = ((guint64)br_seed(bench) << 32 | sample) * 0x9E3779B97F4A7C15U;
    random = (random ^ random >> 30) * 0xBF58476D1CE4E5B9U;
    random = (random ^ random >> 27) * 0x94D049BB133111EBU;
    random ^= random >> 31;
    return sample == 0 ? 0 : sample == 1 ? count - 1 : random % count;
}

/* The low hashes of one block, which all blocks share. */
static guint32 *low_table(guint32 seed, guint shift)
{
    guint32 *table = g_new(guint32, BLOCK_WORDS);
    for (guint i = 0; i < BLOCK_WORDS; i++)
        table[i] = noise_low(seed, i) >> shift;
    return table;
}

void br_noise_words(guint32 *words, guint64 count, guint32 seed, BrNoiseForm form)
{
    g_autofree guint32 *table = low_table(seed, forms[form].shift);
    for (guint64 start = 0; start < count; start += BLOCK_WORDS) {
        const guint32 high = forms[form].offset + (noise_high(seed, start) >> forms[form].shift);
        const guint64 length = MIN(BLOCK_WORDS, count - start);
        for (guint64 i = 0; i < length; i++)
            words[start + i] = table[i] + high;
    }
}

guint32 br_noise_sum(guint64 count, guint32 seed, BrNoiseForm form)
{
    const guint shift = forms[form].shift;
    guint32 sum = (guint32)count * forms[form].offset;
    for (guint64 i = 0; i < BLOCK_WORDS; i++)
        sum += (noise_low(seed, i) >> shift) * (guint32)(count / BLOCK_WORDS + (i < count % BLOCK_WORDS));
    for (guint64 start = 0; start < count; start += BLOCK_WORDS)
        sum += (noise_high(seed, start) >> shift) * (guint32)MIN(BLOCK_WORDS, count - start);
    return sum;
}

double br_real_at(const BrReals *reals, guint64 index)
{
    const float fraction = br_uniform(reals->seed, index);
    if (reals->real_bytes == sizeof(float))
        return fmaf(fraction, (float)(reals->high - reals->low), (float)reals->low);
    return fma(fraction, reals->high - reals->low, reals->low);
}

static gpointer helper(BrBench *bench, const char *name)
{
    return br_kernel_from(bench, "data.cl", "", name);
}

static BrGrid grid_for(guint64 count)
{
    return BR_GRID(br_divide_up(count, DATA_GROUP * DATA_RUN), DATA_GROUP);
}

void br_fill_noise(BrBench *bench, const BrBuffer *buffer, guint32 seed, BrNoiseForm form)
{
    const guint64 count = buffer->size / sizeof(guint32);
    br_launch(bench, helper(bench, "br_fill_noise"), grid_for(count), BR_BUFFER(buffer), BR_ULONG(count),
              BR_UINT(seed), BR_UINT(forms[form].shift), BR_UINT(forms[form].offset));
}

void br_fill_reals(BrBench *bench, const BrBuffer *buffer, const BrReals *reals)
{
    const guint64 count = buffer->size / reals->real_bytes;
    const gboolean single = reals->real_bytes == sizeof(float);
    br_launch(bench, helper(bench, single ? "br_fill_float" : "br_fill_double"), grid_for(count),
              BR_BUFFER(buffer), BR_ULONG(count), BR_UINT(reals->seed),
              br_real_argument(reals->real_bytes, reals->low),
              br_real_argument(reals->real_bytes, reals->high - reals->low));
}

void br_fill_word(BrBench *bench, const BrBuffer *buffer, guint32 word)
{
    const guint64 count = buffer->size / sizeof(guint32);
    br_launch(bench, helper(bench, "br_fill_word"), grid_for(count), BR_BUFFER(buffer), BR_ULONG(count),
              BR_UINT(word));
}

void br_poison(BrBench *bench, const BrBuffer *buffer)
{
    br_fill_word(bench, buffer, BR_POISON);
}

gboolean br_expect_written(BrBench *bench, const BrBuffer *buffer, guint element_bytes)
{
    const guint64 count = buffer->size / element_bytes;
    return br_expect_no_mismatch(bench, "element", helper(bench, "br_find_poison"), grid_for(count),
                                 BR_BUFFER(buffer), BR_ULONG(count), BR_UINT(element_bytes / sizeof(guint32)),
                                 BR_UINT(BR_POISON));
}

static gboolean expect_word(BrBench *bench, guint32 actual, guint32 expected, guint64 index)
{
    return br_expect(bench, actual == expected, "word %" G_GUINT64_FORMAT " is 0x%08x, not 0x%08x", index,
                     actual, expected);
}

gboolean br_expect_noise(BrBench *bench, const BrBuffer *buffer, guint32 seed)
{
    const guint64 count = buffer->size / sizeof(guint32);
    br_expect_no_mismatch(bench, "word", helper(bench, "br_find_not_noise"), grid_for(count),
                          BR_BUFFER(buffer), BR_ULONG(count), BR_UINT(seed));

    guint32 words[SAMPLE_WORDS] = {0};
    const guint64 length = MIN(SAMPLE_WORDS, count);
    for (guint sample = 0; sample < SAMPLES && br_ok(bench); sample++) {
        const guint64 start = br_sample_index(bench, sample, count - length + 1);
        br_download(bench, buffer, start * sizeof *words, words, length * sizeof *words);
        for (guint64 i = 0; i < length; i++)
            expect_word(bench, words[i], br_noise(seed, start + i), start + i);
    }
    return br_ok(bench);
}

gboolean br_expect_host_noise(BrBench *bench, const guint32 *words, guint64 count, guint32 seed)
{
    g_autofree guint32 *table = low_table(seed, 0);
    for (guint64 start = 0; start < count && br_ok(bench); start += BLOCK_WORDS) {
        const guint32 high = noise_high(seed, start);
        const guint64 length = MIN(BLOCK_WORDS, count - start);
        guint32 differences = 0;
        for (guint64 i = 0; i < length; i++)
            differences |= words[start + i] ^ (table[i] + high);
        for (guint64 i = 0; differences && i < length; i++)
            expect_word(bench, words[start + i], table[i] + high, start + i);
    }
    return br_ok(bench);
}

gboolean br_expect_sum(BrBench *bench, const BrBuffer *partials, guint32 expected)
{
    const guint32 *words = br_fetch(bench, partials);
    guint32 sum = 0;
    for (guint64 i = 0; words && i < partials->size / sizeof *words; i++)
        sum += words[i];
    return br_expect(bench, sum == expected, "the sum is 0x%08x, not 0x%08x", sum, expected);
}

gboolean br_expect_repeating(BrBench *bench, const BrBuffer *buffer, const guint32 *expected, guint period)
{
    const guint32 *words = br_fetch(bench, buffer);
    for (guint64 i = 0; br_ok(bench) && i < buffer->size / sizeof *words; i++)
        expect_word(bench, words[i], expected[i % period], i);
    return br_ok(bench);
}

gboolean br_expect_near(BrBench *bench, double actual, double expected, double tolerance, const char *what,
                        guint64 index)
{
    return br_expect(bench, fabs(actual - expected) <= tolerance,
                     "%s %" G_GUINT64_FORMAT " is %.9g, not %.9g", what, index, actual, expected);
}
