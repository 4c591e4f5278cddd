#include "wrappers/measure/corrupt.h"

#include <math.h>
#include <string.h>

#include "wrappers/measure/data.h"

enum {
    NEIGHBOURS = 256, /* the elements that show the typical magnitude */
    PIECE_WORDS = 64,
};

/* `fraction_bits` is 0 for an integer. */
typedef struct {
    guint bytes;
    int fraction_bits;
} ElementLayout;

static const ElementLayout layouts[] = {
    [BR_ELEMENT_BYTE] = {1, 0},   [BR_ELEMENT_SHORT] = {2, 0},   [BR_ELEMENT_WORD] = {4, 0},
    [BR_ELEMENT_LONG] = {8, 0},   [BR_ELEMENT_HALF] = {2, 10},   [BR_ELEMENT_BFLOAT16] = {2, 7},
    [BR_ELEMENT_FLOAT] = {4, 23}, [BR_ELEMENT_DOUBLE] = {8, 52},
};

static guint64 sign_bit(ElementLayout layout)
{
    return (guint64)1 << (8 * layout.bytes - 1);
}

static int largest_exponent(ElementLayout layout)
{
    return (int)((sign_bit(layout) - 1) >> layout.fraction_bits);
}

/* 0 for a real that is not finite. */
static double magnitude_of(ElementLayout layout, guint64 bits)
{
    const guint64 one = (guint64)1 << layout.fraction_bits;
    const int exponent = (int)((bits & (sign_bit(layout) - 1)) >> layout.fraction_bits);
    if (exponent == largest_exponent(layout))
        return 0;
    return ldexp((double)(bits % one + (exponent > 0 ? one : 0)),
                 MAX(exponent, 1) - largest_exponent(layout) / 2 - layout.fraction_bits);
}

/* Rounds up, so that a magnitude that has grown at all has other bits. */
static guint64 bits_of(ElementLayout layout, double magnitude)
{
    const int bias = largest_exponent(layout) / 2, exponent = MAX(ilogb(magnitude), 1 - bias);
    return ((guint64)(exponent + bias - 1) << layout.fraction_bits) +
           (guint64)ceil(ldexp(magnitude, layout.fraction_bits - exponent));
}

static guint64 read_element(ElementLayout layout, const guint8 *elements, guint64 index)
{
    guint64 bits = 0;
    memcpy(&bits, elements + index * layout.bytes, layout.bytes);
    return GUINT64_FROM_LE(bits);
}

/* The sign stays, and the magnitude grows by 3 to 6% of itself or of its neighbours' mean. */
static guint64 plausible_real(ElementLayout layout, guint64 bits, const guint8 *neighbours, guint64 count,
                              GRand *random)
{
    double mean = 0;
    for (guint64 i = 0; i < count; i++)
        mean += magnitude_of(layout, read_element(layout, neighbours, i)) / (double)count;
    const double magnitude = magnitude_of(layout, bits), typical = mean > 0 ? fmax(mean, magnitude) : 1;
    return (bits & sign_bit(layout)) |
           bits_of(layout, magnitude + typical * g_rand_double_range(random, 0.03, 0.06));
}

static void move_bytes(BrBench *bench, const BrOutput *output, gboolean write, guint64 offset, gpointer bytes,
                       guint64 count)
{
    if (output->buffer && write)
        br_upload(bench, output->buffer, output->offset + offset, bytes, count);
    else if (output->buffer)
        br_download(bench, output->buffer, output->offset + offset, bytes, count);
    else
        memcpy(write ? output->host + offset : bytes, write ? bytes : output->host + offset, count);
}

static const BrOutput *choose_output(const BrBench *bench, GRand *random, GString *story)
{
    const gint32 index = g_rand_int_range(random, 0, (gint32)bench->outputs->len);
    g_string_append_printf(story, "in output %d of %u, ", index + 1, bench->outputs->len);
    return &g_array_index(bench->outputs, BrOutput, index);
}

void br_corrupt_element(BrBench *bench, BrFault fault, GRand *random, GString *story)
{
    const BrOutput *output = choose_output(bench, random, story);
    const ElementLayout layout = layouts[output->element];
    const guint64 count = output->bytes / layout.bytes, near = MIN(NEIGHBOURS, count);
    const guint64 index = (guint64)(g_rand_double(random) * (double)count), first = MIN(index, count - near);
    guint8 neighbours[NEIGHBOURS * sizeof(guint64)] = {0};
    move_bytes(bench, output, FALSE, first * layout.bytes, neighbours, near * layout.bytes);

    const guint64 right = read_element(layout, neighbours, index - first);
    guint64 wrong = right ^ 1; /* an integer that is off by one */
    if (layout.fraction_bits > 0)
        wrong = fault == BR_FAULT_NAN ? sign_bit(layout) - 1
                                      : plausible_real(layout, right, neighbours, near, random);
    else if (fault == BR_FAULT_NAN)
        wrong = right ^ (guint64)1 << g_rand_int_range(random, 0, 8 * (gint32)layout.bytes);
    g_string_append_printf(story,
                           "element %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                           " went from 0x%" G_GINT64_MODIFIER "x to 0x%" G_GINT64_MODIFIER "x",
                           index, count, right, wrong);
    if (wrong == right)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the fault changed nothing");
    move_bytes(bench, output, TRUE, index * layout.bytes, &(guint64){GUINT64_TO_LE(wrong)}, layout.bytes);
}

void br_poison_piece(BrBench *bench, GRand *random, GString *story)
{
    const BrOutput *output = choose_output(bench, random, story);
    guint32 piece[PIECE_WORDS] = {0}, poison[PIECE_WORDS];
    for (guint i = 0; i < PIECE_WORDS; i++)
        poison[i] = BR_POISON;
    const guint64 bytes = MIN(sizeof piece, output->bytes), pieces = output->bytes / bytes;
    const guint64 offset = (guint64)(g_rand_double(random) * (double)pieces) * bytes;
    move_bytes(bench, output, FALSE, offset, piece, bytes);
    if (memcmp(piece, poison, bytes) == 0)
        br_kernels_fail(&bench->error, BR_KERNELS_FAILED, "the fault changed nothing");
    move_bytes(bench, output, TRUE, offset, poison, bytes);
    g_string_append_printf(story, "%" G_GUINT64_FORMAT " bytes at %" G_GUINT64_FORMAT " kept their poison",
                           bytes, offset);
}
