/* A generated chemical mechanism with the shape of the one in SHOC's S3D, and its rates on the host.
 *
 * Temperatures are in thousands of kelvins and pressures in atmospheres, and a concentration of 1 is that of
 * an ideal gas at 1 of both. Coefficients are integers, in 1/BR_COEFFICIENT_UNIT, so that kernels have them
 * exactly. */
#pragma once

#include <glib.h>

enum {
    BR_ELEMENTS = 3,
    BR_SPECIES = 22,           /* that are transported */
    BR_STEADY_SPECIES = 10,    /* radicals in a quasi-steady state, numbered after those */
    BR_RADICAL_REACTIONS = 8,  /* for each radical, which is their first reactant */
    BR_PLAIN_REACTIONS = 105,  /* among transported species */
    BR_FALLOFF_REACTIONS = 21, /* pressure-dependent, with one product */
    BR_REACTIONS = BR_STEADY_SPECIES * BR_RADICAL_REACTIONS + BR_PLAIN_REACTIONS + BR_FALLOFF_REACTIONS,
    BR_COEFFICIENT_UNIT = 4096,
};

typedef struct {
    int atoms[BR_ELEMENTS];
    int weight;
    int efficiency; /* as a third body */
    int gibbs[5];   /* G/RT, as the factors of 1, ln T, 1/T, T and T^2 */
} BrSpecies;

typedef struct {
    int species[4];   /* two reactants and two products */
    int arrhenius[3]; /* ln k, as the factors of 1, ln T and 1/T */
    int falloff[4]; /* the same for the ratio of the low-pressure to the high-pressure k; ln of Troe's centre
                     */
} BrReaction;

/* The radicals' reactions come first, then the plain ones, then those that fall off. All are reversible.
 * mechanism.cl reads this structure as it is. */
typedef struct {
    BrSpecies species[BR_SPECIES + BR_STEADY_SPECIES];
    BrReaction reactions[BR_REACTIONS];
} BrMechanism;

typedef struct {
    double temperature, pressure;
    double masses[BR_SPECIES]; /* in proportion to the mass fractions */
} BrGas;

typedef struct {
    double net[BR_SPECIES];
    double gross[BR_SPECIES]; /* production plus destruction, which rounding errors are in proportion to */
} BrProduction;

/* Always the same one. */
void br_mechanism_generate(BrMechanism *mechanism);

/* The mechanism as the macros that s3d.cl describes, in the form of br_define(). */
char *br_mechanism_defines(const BrMechanism *mechanism);

BrProduction br_mechanism_rates(const BrMechanism *mechanism, const BrGas *gas);
