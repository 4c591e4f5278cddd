#include "wrappers/workloads/common/burn-data.h"

#include <math.h>
#include <string.h>

#include "wrappers/measure/data.h"
#include "wrappers/workloads/common/packed.h"

/* As in burn.cl. */
enum {
    ITEMS = BR_BURN_ITEMS,
    SETS = BR_BURN_SETS,
    ROWS = 64,
    FMA_COLUMNS = 128,
    SLOTS = 16,
    TILES = 4,
    TILE_DEPTH = 16,
};

static const double sum_tolerance = 0x1p-9; /* of the terms' sum and the root of their squares */

static guint32 scrambled(guint32 word)
{
    word *= 0x9E3779B1U;
    return (word ^ word >> 15) * 0x85EBCA77U;
}

static guint32 folded(guint32 digest, guint32 bits)
{
    return (digest << 5 | digest >> 27) + bits;
}

static guint fma_rows(const BrBurnMix *mix)
{
    return mix->mmas > 0 || mix->width > 4 ? 4 : 8;
}

static gsize halves_in_set(const BrBurnMix *mix)
{
    return (gsize)TILES * (ROWS + mix->columns) * TILE_DEPTH;
}

double br_burn_operations(const BrBurnMix *mix, BrBurnPart part)
{
    const guint in_slot = part == BR_BURN_MATRIX ? mix->mmas * ROWS * mix->columns * TILE_DEPTH
                                                 : mix->fmas * ITEMS * fma_rows(mix) * 2 * mix->width;
    return 2.0 * mix->teams * SLOTS * in_slot;
}

/* A fused multiply-add rounds alike on every device, so the host has the very bits. */
static guint32 fma_digest(const BrBurnMix *mix, const float *a, guint item, guint lane)
{
    const gsize depth = (gsize)SLOTS * mix->fmas;
    const float *b = a + depth * ROWS;
    const guint half = FMA_COLUMNS / 2 / mix->width;
    const guint row = (item % 2 + item / (2 * half) * 2) * fma_rows(mix) % ROWS;
    guint32 digest = 0;
    for (guint i = 0; i < 2 * fma_rows(mix); i++) {
        const guint column = (item / 2 % half + i % 2 * half) * mix->width + lane;
        float sum = 0;
        for (gsize k = 0; k < depth; k++)
            sum = fmaf(a[k * ROWS + row + i / 2], b[k * FMA_COLUMNS + column], sum);
        guint32 bits = 0;
        memcpy(&bits, &sum, sizeof bits);
        digest = folded(digest, bits);
    }
    return digest;
}

static void make_reals(BrBench *bench, BrBurnData *data)
{
    const BrBurnMix *mix = &data->mix;
    const gsize in_set = (gsize)SLOTS * mix->fmas * (ROWS + FMA_COLUMNS), lanes = (gsize)ITEMS * mix->width;
    float *reals = br_pageable(bench, SETS * in_set * sizeof *reals);
    data->fma_digests = br_pageable(bench, SETS * lanes * sizeof(guint32));
    for (gsize i = 0; br_ok(bench) && i < SETS * in_set; i++)
        reals[i] = (float)(gint32)(br_noise(br_seed(bench), i) | 1) * 0x1p-31F;
    for (gsize i = 0; br_ok(bench) && i < SETS * lanes; i++)
        data->fma_digests[i] = fma_digest(mix, reals + i / lanes * in_set, (guint)(i % lanes / mix->width),
                                          (guint)(i % mix->width));
    data->reals = br_buffer_from(bench, reals, SETS * in_set * sizeof *reals);
}

BrBurnData br_burn_data(BrBench *bench, const BrBurnMix *mix)
{
    BrBurnData data = {.mix = *mix};
    make_reals(bench, &data);
    const gsize words = SETS * halves_in_set(mix) / 2;
    const BrPackedMasks masks = br_packed_masks(BR_NUMBER_FP16);
    data.host_halves = br_pageable(bench, words * sizeof(guint32));
    for (gsize i = 0; br_ok(bench) && i < words; i++)
        data.host_halves[i] =
            (br_noise(br_seed(bench) + 1, i) & (guint32)masks.random) | (guint32)masks.fixed;
    data.halves = br_buffer_from(bench, data.host_halves, words * sizeof(guint32));
    data.matrix_digests = br_pageable(bench, sizeof(guint32) * SETS * ITEMS);
    data.witnessed = br_buffer(bench, sizeof(float) * BR_BURN_WITNESSES * SETS * ROWS * MAX(mix->columns, 1));
    br_poison(bench, data.witnessed);
    return data;
}

/* Sum `index` of an item lies where NVIDIA's PTX manual puts it. */
static void expect_product(BrBench *bench, const BrBurnMix *mix, const double *a, guint item, guint index,
                           double seen)
{
    const gsize row = item / 32 * 16 + item % 32 / 4 + index / 2 % 2 * 8,
                column = index / 4 * 8 + item % 4 * 2 + index % 2;
    const double *b = a + (gsize)TILES * ROWS * TILE_DEPTH;
    double sum = 0, squares = 0;
    for (gsize tile = 0; tile < TILES; tile++) {
        for (gsize k = 0; k < TILE_DEPTH; k++) {
            const double term =
                a[(tile * ROWS + row) * TILE_DEPTH + k] * b[(tile * mix->columns + column) * TILE_DEPTH + k];
            sum += term;
            squares += term * term;
        }
    }
    const double passes = (double)SLOTS * mix->mmas / TILES;
    br_expect_near(bench, seen / passes, sum, sum_tolerance * (sqrt(squares) + fabs(sum)),
                   "the matrix units' sum", row * mix->columns + column);
}

void br_burn_learn_sums(BrBench *bench, const BrBurnData *data)
{
    const BrBurnMix *mix = &data->mix;
    const guint in_item = mix->columns / 2, in_set = ITEMS * in_item;
    const guint32 *first = br_fetch(bench, data->witnessed);
    g_autofree double *operands = g_new0(double, halves_in_set(mix));
    for (gsize set = 0; set < SETS && br_ok(bench); set++) {
        for (gsize i = 0; i < halves_in_set(mix); i++)
            operands[i] = br_packed_at(BR_NUMBER_FP16, data->host_halves, set * halves_in_set(mix) + i);
        const guint32 *x = first + set * in_set, *y = x + (gsize)SETS * in_set, *z = y + (gsize)SETS * in_set;
        for (guint i = 0; i < in_set && br_ok(bench); i++) {
            const guint32 bits = (x[i] & y[i]) | (x[i] & z[i]) | (y[i] & z[i]);
            expect_product(bench, mix, operands, i / in_item, i % in_item,
                           br_packed_at(BR_NUMBER_FP32, &bits, 0));
            guint32 *digest = &data->matrix_digests[set * ITEMS + i / in_item];
            *digest = folded(*digest, bits);
        }
    }
}

void br_burn_digests(const BrBurnData *data, guint set, guint rounds, guint32 digests[BR_BURN_PARTS])
{
    const BrBurnMix *mix = &data->mix;
    guint32 team[BR_BURN_PARTS] = {0};
    for (guint item = 0; item < ITEMS; item++) {
        team[BR_BURN_MATRIX] += scrambled(rounds * data->matrix_digests[set * ITEMS + item] + item);
        for (guint i = item * mix->width; i < (item + 1) * mix->width; i++)
            team[BR_BURN_FMA] += scrambled(rounds * data->fma_digests[set * ITEMS * mix->width + i] + i);
        for (guint lane = 0; lane < 4; lane++)
            team[BR_BURN_MEMORY] += scrambled(rounds * mix->loads * scrambled(lane + 1) + item);
    }
    for (BrBurnPart part = 0; part < BR_BURN_PARTS; part++)
        digests[part] = mix->teams * team[part];
}
