#include "wrappers/workloads/common/packed.h"

#include <math.h>
#include <string.h>

#include "wrappers/measure/data.h"

enum {
    RANDOM_EXPONENTS = 3 /* a mask of the exponent's low bits, which are all set in its bias */
};

typedef struct {
    const char *name;
    BrElement element;
    guint bytes;
    guint exponent_bits; /* 0 for an integer */
    guint unused_bits;   /* at the low end */
} Format;

static const Format formats[] = {
    [BR_NUMBER_FP64] = {"FP64", BR_ELEMENT_DOUBLE, 8, 11, 0},
    [BR_NUMBER_FP32] = {"FP32", BR_ELEMENT_FLOAT, 4, 8, 0},
    [BR_NUMBER_TF32] = {"TF32", BR_ELEMENT_FLOAT, 4, 8, 13},
    [BR_NUMBER_FP16] = {"FP16", BR_ELEMENT_HALF, 2, 5, 0},
    [BR_NUMBER_BF16] = {"BF16", BR_ELEMENT_BFLOAT16, 2, 8, 0},
    [BR_NUMBER_FP8] = {"FP8", BR_ELEMENT_BYTE, 1, 4, 0},
    [BR_NUMBER_INT32] = {"INT32", BR_ELEMENT_WORD, 4, 0, 0},
    [BR_NUMBER_INT8] = {"INT8", BR_ELEMENT_BYTE, 1, 0, 0},
};

static guint64 low_bits(guint count)
{
    return ((guint64)1 << count) - 1;
}

static guint fraction_bits(const Format *format)
{
    return 8 * format->bytes - 1 - format->exponent_bits;
}

const char *br_packed_name(BrNumberType type)
{
    return formats[type].name;
}

guint br_packed_bytes(BrNumberType type)
{
    return formats[type].bytes;
}

BrElement br_packed_element(BrNumberType type)
{
    return formats[type].element;
}

double br_packed_rounding(BrNumberType type)
{
    const Format *format = &formats[type];
    return format->exponent_bits > 0 ? ldexp(0.5, (int)format->unused_bits - (int)fraction_bits(format)) : 0;
}

/* Ignores the bits above the number. An infinity or a NaN comes out as a value that no check would accept. */
static double decode(const Format *format, guint64 bits)
{
    const guint width = fraction_bits(format);
    const double fraction = (double)(bits & low_bits(width)), unit = (double)((guint64)1 << width);
    const gboolean negative = bits >> (8 * format->bytes - 1) & 1;
    if (format->exponent_bits == 0)
        return negative ? fraction - unit : fraction;
    const int exponent = (int)(bits >> width & low_bits(format->exponent_bits));
    const int bias = (int)low_bits(format->exponent_bits - 1);
    const double magnitude = ldexp((exponent > 0) + fraction / unit, MAX(exponent, 1) - bias);
    return negative ? -magnitude : magnitude;
}

double br_packed_at(BrNumberType type, gconstpointer array, guint64 index)
{
    guint64 bits = 0;
    memcpy(&bits, (const guint8 *)array + index * formats[type].bytes, formats[type].bytes);
    return decode(&formats[type], GUINT64_FROM_LE(bits));
}

BrPackedMasks br_packed_masks(BrNumberType type)
{
    const Format *format = &formats[type];
    if (format->exponent_bits == 0)
        return (BrPackedMasks){G_MAXUINT64, 0};
    const guint width = fraction_bits(format);
    const guint64 sign = (guint64)1 << (8 * format->bytes - 1);
    const guint64 fraction = low_bits(width) & ~low_bits(format->unused_bits);
    BrPackedMasks masks = {0, 0};
    for (guint shift = 0; shift < 64; shift += 8 * format->bytes) {
        masks.random |= (sign | (guint64)RANDOM_EXPONENTS << width | fraction) << shift;
        masks.fixed |= (low_bits(format->exponent_bits - 1) - RANDOM_EXPONENTS) << width << shift;
    }
    return masks;
}

void br_packed_operands(BrNumberType type, guint32 seed, guint64 first, guint count, double *values)
{
    const BrPackedMasks masks = br_packed_masks(type);
    for (guint i = 0; i < count; i++) {
        const guint64 byte = (first + i) * formats[type].bytes, word = byte / 8 * 2;
        const guint64 noise = (guint64)br_noise(seed, word + 1) << 32 | br_noise(seed, word);
        values[i] = decode(&formats[type], ((noise & masks.random) | masks.fixed) >> byte % 8 * 8);
    }
}
