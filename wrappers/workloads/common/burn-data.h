/* The operands of burn.cl, and the digests that a sound device makes of them. */
#pragma once

#include "wrappers/measure/bench.h"

/* As in burn.cl. */
enum {
    BR_BURN_ITEMS = 128,
    BR_BURN_SETS = 13,     /* of operands. Group g of launch n works on set (n + g) % BR_BURN_SETS */
    BR_BURN_WITNESSES = 3, /* the first groups also write out their matrix units' sums */
    BR_BURN_FAR_PERIOD = 32,
};

/* A group has a digest for each. */
typedef enum {
    BR_BURN_MATRIX,
    BR_BURN_FMA,
    BR_BURN_MEMORY,
    BR_BURN_PARTS
} BrBurnPart;

/* The macros of a variant. */
typedef struct {
    guint teams, mmas, columns, fmas, width, loads;
} BrBurnMix;

/* It lasts as long as a br_buffer(). */
typedef struct {
    BrBurnMix mix;
    const BrBuffer *halves, *reals, *witnessed;
    guint32 *host_halves;
    guint32 *matrix_digests; /* of one round, by set and item */
    guint32 *fma_digests;    /* by set, item and lane */
} BrBurnData;

/* Random operands, from br_seed(). */
BrBurnData br_burn_data(BrBench *bench, const BrBurnMix *mix);

/* Matrix units round in their own way, so their right bits must be learnt: once every witness has had every
 * set, this takes the bits that most of them gave, and expects those to be the host's product but for
 * rounding. */
void br_burn_learn_sums(BrBench *bench, const BrBurnData *data);

/* A group's digests after so many rounds, less the launch's number. */
void br_burn_digests(const BrBurnData *data, guint set, guint rounds, guint32 digests[BR_BURN_PARTS]);

/* The operations in one round of one group. */
double br_burn_operations(const BrBurnMix *mix, BrBurnPart part);
