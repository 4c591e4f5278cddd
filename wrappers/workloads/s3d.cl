/* The chemical production rates at WIDTH grid points for each item, with no intermediate in global memory.
 *
 * common/mechanism.h describes the mechanism. SPECIES_ROWS(ROW) and REACTION_ROWS(ROW) call ROW with the
 * members of each Species and Reaction. A GPU gets straight-line code from them, so that every array is in
 * registers. A CPU, which can index its stack, gets tables and a far shorter build, as does a variant with
 * TABLES. */
#include "unrolled.cl"

typedef VECTOR(REAL, WIDTH) Real;

typedef struct {
    int number, weight, efficiency;
    int g0, g1, g2, g3, g4;
} Species;

typedef struct {
    int number, a, b, c, d;
    int k0, k1, k2;
    int low0, low1, low2, centre;
} Reaction;

/* With a species' activity as its concentration times exp(G/RT), a + b = c + d runs at k times
 * affinity[a] affinity[b] (activity[a] activity[b] - activity[c] activity[d]), where an affinity is
 * exp(-G/RT). So the reverse rates need no exponentials of their own. */
typedef struct {
    Real t, log_t, inverse_t;
    Real moles, third_body;
    Real activity[SPECIES], affinity[SPECIES + RADICALS];
    Real rate[SPECIES];
    Real used[PER_RADICAL],
        made[PER_RADICAL]; /* by each reaction of the radical in hand, at an activity of 1 */
} Point;

/* The other species of those reactions, a byte for each. They index a Point, which stays in registers only if
 * the compiler knows them early: an array of them would be too late for AMD's. */
typedef struct {
    ulong b, c, d;
} Partners;

#if PER_RADICAL > 8
#error a ulong cannot hold the partners
#endif
#define PARTNER(bytes, slot) ((int)((bytes) >> 8 * (slot)) & 0xFF)
#define SET_PARTNER(bytes, slot, number)                                                                     \
    ((bytes) = ((slot) > 0 ? (bytes) : 0) | (ulong)(number) << 8 * (slot))

#define VALUE(coefficient) ((REAL)(coefficient) * ((REAL)1 / UNIT))

/* OpenCL's own division of floats is within 2.5 units in the last place, and NVIDIA's quick one is as good.
 * CUDA's would round correctly, at a third of the kernel's time. */
#if HAS_QUICK_FUNCTIONS
#define QUOTIENT(a, b) (sizeof(REAL) == sizeof(float) ? native_divide((float)(a), (float)(b)) : (a) / (b))
#else
#define QUOTIENT(a, b) ((a) / (b))
#endif

FUNCTION Real log_arrhenius(const Point *p, int k0, int k1, int k2)
{
    return VALUE(k0) + VALUE(k1) * p->log_t + VALUE(k2) * p->inverse_t;
}

FUNCTION void add_species(Point *p, Species s, __global const Real *masses, ulong stride)
{
    p->affinity[s.number] =
        exp(-log_arrhenius(p, s.g0, s.g1, s.g2) - (VALUE(s.g3) + VALUE(s.g4) * p->t) * p->t);
    if (s.number < SPECIES) {
        const Real moles = masses[s.number * stride] * ((REAL)1 / s.weight);
        p->moles += moles;
        p->third_body += VALUE(s.efficiency) * moles;
        p->activity[s.number] = QUOTIENT(moles, p->affinity[s.number]);
    }
}

/* The radical is used up as fast as it is made. */
FUNCTION void settle_radical(Point *p, const Partners *partners)
{
    Real made = 0, used = 0;
    FOR_EACH_INDEX (i, PER_RADICAL) {
        made += p->made[i];
        used += p->used[i];
    }
    const Real activity = QUOTIENT(made, used);
    FOR_EACH_INDEX (i, PER_RADICAL) {
        const Real progress = activity * p->used[i] - p->made[i];
        p->rate[PARTNER(partners->b, i)] -= progress;
        p->rate[PARTNER(partners->c, i)] += progress;
        p->rate[PARTNER(partners->d, i)] += progress;
    }
}

FUNCTION Real falloff(const Point *p, Reaction r)
{
    const Real reduced = exp(log_arrhenius(p, r.low0, r.low1, r.low2)) * p->third_body;
    const Real decades = log10(reduced);
    return QUOTIENT(reduced, 1 + reduced) * exp(QUOTIENT(VALUE(r.centre), 1 + decades * decades));
}

FUNCTION void add_reaction(Point *p, Partners *partners, Reaction r)
{
    const bool falls_off = r.number >= FIRST_FALLOFF;
    Real k = exp(log_arrhenius(p, r.k0, r.k1, r.k2)) * p->affinity[r.a] * p->affinity[r.b];
    if (falls_off)
        k *= falloff(p, r);
    const Real products = p->activity[r.c] * (falls_off ? p->inverse_t : p->activity[r.d]);
    if (r.a >= SPECIES) {
        const int slot = r.number % PER_RADICAL;
        p->used[slot] = k * p->activity[r.b];
        p->made[slot] = k * products;
        SET_PARTNER(partners->b, slot, r.b);
        SET_PARTNER(partners->c, slot, r.c);
        SET_PARTNER(partners->d, slot, r.d);
        if (slot == PER_RADICAL - 1)
            settle_radical(p, partners);
        return;
    }
    const Real progress = k * (p->activity[r.a] * p->activity[r.b] - products);
    p->rate[r.a] -= progress;
    p->rate[r.b] -= progress;
    p->rate[r.c] += progress;
    if (!falls_off)
        p->rate[r.d] += progress;
}

// clang-format off
#if CPU || TABLES
#define SPECIES_ROW(n, w, e, g0, g1, g2, g3, g4) {n, w, e, g0, g1, g2, g3, g4},
#define REACTION_ROW(n, a, b, c, d, k0, k1, k2, l0, l1, l2, f) {n, a, b, c, d, k0, k1, k2, l0, l1, l2, f},
TABLE Species species[] = {SPECIES_ROWS(SPECIES_ROW)};
TABLE Reaction reactions[] = {REACTION_ROWS(REACTION_ROW)};
#define ADD_SPECIES() for (int i = 0; i < SPECIES + RADICALS; i++) add_species(&p, species[i], masses + at, stride)
#define ADD_REACTIONS() for (int i = 0; i < REACTIONS; i++) add_reaction(&p, &partners, reactions[i])
#else
#define SPECIES_ROW(n, w, e, g0, g1, g2, g3, g4) \
    { const Species s = {n, w, e, g0, g1, g2, g3, g4}; add_species(&p, s, masses + at, stride); }
#define REACTION_ROW(n, a, b, c, d, k0, k1, k2, l0, l1, l2, f) \
    { const Reaction r = {n, a, b, c, d, k0, k1, k2, l0, l1, l2, f}; add_reaction(&p, &partners, r); }
#define ADD_SPECIES() SPECIES_ROWS(SPECIES_ROW)
#define ADD_REACTIONS() REACTION_ROWS(REACTION_ROW)
#endif
// clang-format on

/* Each array of `masses` and `rates` has a species at all points. */
KERNEL(GROUP, 1)
s3d_rates(__global Real *restrict rates, __global const Real *restrict temperatures,
          __global const Real *restrict pressures, __global const Real *restrict masses)
{
    const ulong at = get_global_id(0), stride = get_global_size(0);
    Point p;
    Partners partners;
    p.t = temperatures[at];
    p.log_t = log(p.t);
    p.inverse_t = 1 / p.t;
    p.moles = p.third_body = 0;
    ADD_SPECIES();

    const Real density = pressures[at] * p.inverse_t / p.moles;
    p.third_body *= density;
    FOR_EACH_INDEX (i, SPECIES) {
        p.activity[i] *= density;
        p.rate[i] = 0;
    }
    ADD_REACTIONS();

    FOR_EACH_INDEX (i, SPECIES)
        rates[at + i * stride] = p.rate[i];
}
