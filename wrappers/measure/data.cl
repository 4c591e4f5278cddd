/* Fills and inspects buffers, untimed. Each item takes DATA_RUN words: side by side on a CPU, interleaved on
 * a GPU. */
#include "mismatch.cl"
#include "noise.cl"

/* As in data.c. Every device has groups of this size. */
#define DATA_GROUP 64
#define DATA_RUN 64

#define FOR_EACH_OF_RUN(i, count)                                                                            \
    for (ulong k = 0, i = get_group_id(0) * (ulong)(DATA_GROUP * DATA_RUN) +                                 \
                          get_local_id(0) * (CPU ? DATA_RUN : 1);                                            \
         k < DATA_RUN && i < (count); k++, i += CPU ? 1 : DATA_GROUP)

KERNEL(DATA_GROUP, 1) br_fill_word(__global uint *out, ulong count, uint word)
{
    FOR_EACH_OF_RUN (i, count)
        out[i] = word;
}

KERNEL(DATA_GROUP, 1) br_fill_noise(__global uint *out, ulong count, uint seed, uint shift, uint offset)
{
    FOR_EACH_OF_RUN (i, count)
        out[i] = offset + (noise_low(seed, (uint)i) >> shift) + (noise_high(seed, i) >> shift);
}

KERNEL(DATA_GROUP, 1) br_fill_float(__global float *out, ulong count, uint seed, float low, float range)
{
    FOR_EACH_OF_RUN (i, count)
        out[i] = fma(uniform(seed, i), range, low);
}

#if HAS_DOUBLES
KERNEL(DATA_GROUP, 1) br_fill_double(__global double *out, ulong count, uint seed, double low, double range)
{
    FOR_EACH_OF_RUN (i, count)
        out[i] = fma((double)uniform(seed, i), range, low);
}
#endif

KERNEL(DATA_GROUP, 1)
br_find_not_noise(__global Tally *tally, __global const uint *in, ulong count, uint seed)
{
    Mismatches found = {0};
    FOR_EACH_OF_RUN (i, count)
        expect_word(&found, i, in[i], noise(seed, i));
    add_to_tally(tally, &found);
}

/* An element is `words` wide, and is poison when its first and last word are. */
KERNEL(DATA_GROUP, 1)
br_find_poison(__global Tally *tally, __global const uint *in, ulong count, uint words, uint poison)
{
    Mismatches found = {0};
    FOR_EACH_OF_RUN (i, count)
        if ((in[i * words] == poison) & (in[i * words + words - 1] == poison))
            note_mismatch(&found, MISMATCH_UNWRITTEN, i, poison, 0);
    add_to_tally(tally, &found);
}
