/* Checks the rates at WIDTH points for each item, by the textbook's form of mechanism.c rather than that of
 * s3d.cl. The mechanism is read from memory, so the arrays that it indexes are in local memory. */
#include "mismatch.cl"

typedef VECTOR(REAL, WIDTH) Real;

/* As in mechanism.h. */
typedef struct {
    int atoms[3], weight, efficiency, gibbs[5];
} Species;

typedef struct {
    int species[4], arrhenius[3], falloff[4];
} Reaction;

typedef struct {
    Species species[SPECIES + RADICALS];
    Reaction reactions[REACTIONS];
} Mechanism;

/* One species at the points of all items. */
typedef Real Row[GROUP];
#define OWN(rows, species) (rows)[species][get_local_id(0)]

typedef struct {
    Real t, log_t, inverse_t, third_body;
    __local Row *concentration, *gibbs;
} State;

typedef struct {
    Real forward, reverse;
} Progress;

FUNCTION REAL value(int coefficient)
{
    return (REAL)coefficient * ((REAL)1 / UNIT);
}

FUNCTION Real log_arrhenius(__global const int *factors, const State *state)
{
    return value(factors[0]) + value(factors[1]) * state->log_t + value(factors[2]) * state->inverse_t;
}

/* A radical's concentration starts at 1. */
FUNCTION void fill_state(State *state, __global const Species *species, Real pressure,
                         __global const Real *masses)
{
    const Real t = state->t;
    Real moles = 0;
    for (int i = 0; i < SPECIES + RADICALS; i++) {
        OWN(state->gibbs, i) = log_arrhenius(species[i].gibbs, state) + value(species[i].gibbs[3]) * t +
                               value(species[i].gibbs[4]) * t * t;
        OWN(state->concentration, i) = 1;
    }
    for (int i = 0; i < SPECIES; i++) {
        OWN(state->concentration, i) = masses[i * get_global_size(0)] / (REAL)species[i].weight;
        moles += OWN(state->concentration, i);
    }
    const Real density = pressure / (moles * t);
    state->third_body = 0;
    for (int i = 0; i < SPECIES; i++) {
        OWN(state->concentration, i) *= density;
        state->third_body += value(species[i].efficiency) * OWN(state->concentration, i);
    }
}

FUNCTION Progress progress_of(__global const Mechanism *mechanism, int number, const State *state)
{
    __global const Reaction *reaction = &mechanism->reactions[number];
    __global const int *species = reaction->species;
    Real k = exp(log_arrhenius(reaction->arrhenius, state));
    Real products = OWN(state->concentration, species[2]);
    Real change =
        OWN(state->gibbs, species[2]) - OWN(state->gibbs, species[0]) - OWN(state->gibbs, species[1]);
    if (number < FIRST_FALLOFF) {
        products *= OWN(state->concentration, species[3]);
        change += OWN(state->gibbs, species[3]);
    } else {
        const Real reduced = exp(log_arrhenius(reaction->falloff, state)) * state->third_body;
        const Real decades = log10(reduced);
        k *= reduced / (1 + reduced) * exp(value(reaction->falloff[3]) / (1 + decades * decades));
        products *= state->inverse_t;
    }
    const Progress progress = {k * OWN(state->concentration, species[0]) *
                                   OWN(state->concentration, species[1]),
                               k * exp(change) * products};
    return progress;
}

FUNCTION void settle_radicals(__global const Mechanism *mechanism, const State *state)
{
    for (int radical = 0; radical < RADICALS; radical++) {
        Real made = 0, used = 0;
#pragma unroll 1
        for (int i = 0; i < PER_RADICAL; i++) {
            const Progress progress = progress_of(mechanism, radical * PER_RADICAL + i, state);
            made += progress.reverse;
            used += progress.forward;
        }
        OWN(state->concentration, SPECIES + radical) = made / used;
    }
}

/* `tolerance` is a share of a species' gross rate. */
KERNEL(GROUP, 1)
check_rates(__global Tally *tally, __global const Real *rates, __global const Real *temperatures,
            __global const Real *pressures, __global const Real *masses, __global const Mechanism *mechanism,
            REAL tolerance)
{
    SHARED Row concentration[SPECIES + RADICALS], gibbs[SPECIES + RADICALS], net[SPECIES], gross[SPECIES];
    const ulong at = get_global_id(0);
    const Real t = temperatures[at];
    State state = {t, log(t), 1 / t, t, concentration, gibbs};
    fill_state(&state, mechanism->species, pressures[at], masses + at);
    settle_radicals(mechanism, &state);

    for (int i = 0; i < SPECIES; i++)
        OWN(net, i) = OWN(gross, i) = 0;
    for (int number = 0; number < REACTIONS; number++) {
        const Progress progress = progress_of(mechanism, number, &state);
        for (int i = 0; i < 4; i++) {
            const int species = mechanism->reactions[number].species[i];
            if (species < SPECIES && (i < 3 || number < FIRST_FALLOFF)) {
                OWN(net, species) += (REAL)(i < 2 ? -1 : 1) * (progress.forward - progress.reverse);
                OWN(gross, species) += progress.forward + progress.reverse;
            }
        }
    }

    Mismatches found = {0};
    for (int i = 0; i < SPECIES; i++) {
        const ulong index = i * get_global_size(0) + at;
        __global const REAL *seen = (__global const REAL *)(rates + index);
        __local const REAL *expected = (__local const REAL *)&OWN(net, i);
        __local const REAL *moved = (__local const REAL *)&OWN(gross, i);
        for (uint k = 0; k < WIDTH; k++)
            EXPECT_NEAR(REAL)(&found, index * WIDTH + k, seen[k], expected[k], tolerance * moved[k]);
    }
    add_to_tally(tally, &found);
}
